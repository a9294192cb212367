package mutants

import (
	"math/big"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine/witness"
)

// whyWeak knows the faults that only mutants reach, and that LLVM's developers would not fix.
func whyWeak(m *mutant, c *witness.Counterexample) finding.Text {
	addsUndef := slices.ContainsFunc(m.Edits, func(e mutate.Edit) bool { return e.Kind == mutate.Undef })
	switch {
	case addsUndef && has(m.Function, usesUndef):
		return "This needs an `undef` that the test does not have, which LLVM's passes do not always allow for."
	case needsProvenance(c) && has(m.Function, isIntToPtr), leavesObject(c) && has(m.Function, endsRoundTrip):
		return "This only folds a pointer's round trip through an integer, which LLVM does on purpose."
	case has(m.Function, mayRound) && mayBeRounding(c):
		return "This only rounds or overflows otherwise, next to a fast-math flag that allows as much."
	}
	return ""
}

func has(f *ir.Function, test func(*ir.Instruction) bool) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool { return slices.ContainsFunc(b.Instrs, test) })
}

func usesUndef(inst *ir.Instruction) bool {
	return slices.ContainsFunc(inst.Operands, func(v ir.Value) bool {
		c, ok := v.(ir.Constant)
		return ok && holdsUndef(c)
	})
}

func holdsUndef(c ir.Constant) bool {
	_, isUndef := c.(*ir.Undef)
	return isUndef || slices.ContainsFunc(ir.Parts(c), holdsUndef)
}

// needsProvenance tells whether a fault rests on a pointer that has one object's address and another's provenance.
func needsProvenance(c *witness.Counterexample) bool {
	return c.Does == witness.ChangesProvenance || slices.ContainsFunc(c.Input.Answers, func(a witness.Answer) bool { return a.Stray })
}

func isIntToPtr(inst *ir.Instruction) bool { return inst.Op == ir.OpIntToPtr }

func endsRoundTrip(inst *ir.Instruction) bool {
	if !isIntToPtr(inst) {
		return false
	}
	address, ok := inst.Operands[0].(*ir.Instruction)
	return ok && address.Op == ir.OpPtrToInt
}

func leavesObject(c *witness.Counterexample) bool {
	return c.Undefined != nil && c.Undefined.Fault == witness.OutOfBounds
}

func mayRound(inst *ir.Instruction) bool {
	return inst.Flags&(ir.Reassoc|ir.ARcp|ir.Contract|ir.AFn) != 0
}

// mayBeRounding is false only of two floats that differ by more than their last digits, or by more than an overflow.
// Through memory or a compare, there is no telling. Reduction removes a flag that plays no part.
func mayBeRounding(c *witness.Counterexample) bool {
	const lastDigits = 16
	source, target := c.Source.AtPlace, c.Target.AtPlace
	switch {
	case c.Kind != witness.WrongValue:
		return false
	case source == nil || target == nil || !source.IsFloat() || source.Type != target.Type:
		return true
	}
	isFinite := func(s *witness.Scalar) bool { return !s.Bits.And(s.Format.Inf()).Eq(s.Format.Inf()) }
	return isFinite(source) != isFinite(target) || source.Bits.Sub(target.Bits).Big(true).CmpAbs(big.NewInt(lastDigits)) <= 0
}
