package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
)

func (m *Mutator) has(op operation) bool { return release.Intrinsics[string(op)].In(m.release) }

func (m *Mutator) hasAttribute(name string) bool { return release.Attributes[name].In(m.release) }

// FlagsFor returns the flags that the release reads on an instruction.
func (m *Mutator) FlagsFor(inst *ir.Instruction) ir.Flags {
	flags := inst.AllowedFlags()
	switch {
	case !release.Flags[inst.Op.String()].In(m.release):
		return flags & (ir.InBounds | ir.NUSW)
	case inst.Typ.IsAggregate(), inst.Op == ir.OpSIToFP || inst.Op == ir.OpUIToFP:
		// Fast-math flags came late to these, and few folds look at them.
		return flags &^ ir.Fast
	}
	return flags
}

// canAdd knows that nusw is part of inbounds, but came later as a word of its own.
func (m *Mutator) canAdd(inst *ir.Instruction, flags ir.Flags) bool {
	allowed := m.FlagsFor(inst)
	return !inst.Flags.Has(flags) && allowed.Has(flags) && (flags != ir.NUSW || allowed.Has(ir.NUW))
}

// usesOpaquePointers tells a function that says ptr from one that has no pointers, whose module
// does not show which kind an edit must add.
func usesOpaquePointers(f *ir.Function) bool {
	isOpaque := func(v ir.Value) bool { return v.Type().Scalar().IsPointer() && v.Type().Scalar().Elem == nil }
	return len(f.Module.Globals) > 0 && isOpaque(f.Module.Globals[0]) || slices.ContainsFunc(placesOf(f)[1:], func(v ir.Value) bool {
		inst, ok := v.(*ir.Instruction)
		return isOpaque(v) || ok && slices.ContainsFunc(inst.Operands, isOpaque)
	})
}
