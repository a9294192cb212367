package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// Dictionary holds what a change speaks of. Edits that bring one of these in are favoured.
type Dictionary struct {
	Opcodes []ir.Opcode
	// Intrinsics are named without their types, as "llvm.umax".
	Intrinsics []string
	Predicates []ir.Predicate
	Flags      ir.Flags
	Constants  []int64
}

// favours reports whether the words of an edit name anything in the dictionary.
func (d *Dictionary) favours(words phrase) bool {
	return slices.ContainsFunc(words.args, func(arg any) bool {
		switch arg := arg.(type) {
		case phrase:
			return d.favours(arg)
		case ir.Opcode:
			return slices.Contains(d.Opcodes, arg)
		case operation:
			return slices.Contains(d.Intrinsics, string(arg)) || slices.Contains(d.Opcodes, opcodes[arg])
		case ir.Predicate:
			return slices.Contains(d.Predicates, arg)
		case ir.Flags:
			return d.Flags&arg != 0
		case *ir.ConstInt:
			return slices.Contains(d.Constants, arg.Int64())
		}
		return false
	})
}
