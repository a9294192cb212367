package mir

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// LiftTranslation pairs a function in IR with the Machine IR that GlobalISel made of it for a target.
// It does not change the function. If it cannot, it says what is not modelled.
func LiftTranslation(input *ir.Function, output Function, target *machine.Target) (*machine.Lifted, finding.Text) {
	target = new(*target)
	target.Convention = globalISel{target.Convention}
	return machine.LiftWithin(target, input, func(boundary *machine.Boundary, source, f *ir.Function) {
		body := parseBody(output.Body)
		policy := policyFor(source.Module, body, body)
		policy.isOutput, policy.stackBytes = true, max(policy.stackBytes, survey(source, body))
		newLifter(f, convention{boundary, countStackArguments(input, body)}, policy).lift(body)
	})
}

func countStackArguments(input *ir.Function, body []*block) (count int) {
	for _, in := range instructions(body) {
		if input.Sig.Variadic || slices.Contains(tailCalls, in.opcode) {
			return 0
		}
		if in.opcode == "G_FRAME_INDEX" && len(in.uses) > 0 && strings.HasPrefix(in.uses[0].text, "%fixed-stack.") {
			count++
		}
	}
	return count
}

// survey refuses what Machine IR cannot be compared with, and returns the size of the largest local.
func survey(source *ir.Function, body []*block) (stackBytes int) {
	const largestLocal = 1 << 16
	volatiles := 0
	for in := range source.Instructions {
		for use := range in.Uses {
			if (*use).Type().Scalar().Kind == ir.BFloatKind || in.Typ.Scalar().Kind == ir.BFloatKind {
				machine.Refuse("the Machine IR may not tell `bfloat` from `half`")
			}
		}
		if in.Flags.Has(ir.Volatile) {
			volatiles++
		}
		if in.Op == ir.OpAlloca {
			size := source.Module.Layout.AllocSize(in.ElemType)
			if len(in.Operands) > 0 || size > largestLocal || in.Align > stackAlign {
				machine.Refuse("a local that is large or an array is not modelled")
			}
			stackBytes = max(stackBytes, int(size))
		}
	}
	if volatiles > 0 && countVolatiles(body) > volatiles {
		machine.Refuse("volatile accesses that are split are not modelled")
	}
	return stackBytes
}
