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
	addsUndef := slices.ContainsFunc(m.edits, func(e mutate.Edit) bool { return e.Kind == mutate.Undef })
	switch {
	case addsUndef && hasUndef(m.function):
		return "This needs an `undef` that the test does not have, which LLVM's passes do not always allow for."
	case mayRound(m.function) && differsByRounding(c):
		return "This only rounds or overflows otherwise, next to a fast-math flag that allows as much."
	}
	return ""
}

func hasUndef(f *ir.Function) bool {
	var holdsUndef func(c ir.Constant) bool
	holdsUndef = func(c ir.Constant) bool {
		_, isUndef := c.(*ir.Undef)
		return isUndef || slices.ContainsFunc(ir.Parts(c), holdsUndef)
	}
	for inst := range f.Instructions {
		for _, operand := range inst.Operands {
			if c, ok := operand.(ir.Constant); ok && holdsUndef(c) {
				return true
			}
		}
	}
	return false
}

func mayRound(f *ir.Function) bool {
	for inst := range f.Instructions {
		if inst.Flags&(ir.Reassoc|ir.ARcp|ir.Contract|ir.AFn) != 0 {
			return true
		}
	}
	return false
}

// differsByRounding is true of floats that differ in their last digits, or of which one has left the finite range.
func differsByRounding(c *witness.Counterexample) bool {
	const lastDigits = 16
	source, target := c.Source.AtPlace, c.Target.AtPlace
	if c.Kind != witness.WrongValue || source == nil || target == nil || !source.IsFloat() || source.Type != target.Type {
		return false
	}
	isFinite := func(s *witness.Scalar) bool { return !s.Bits.And(s.Format.Inf()).Eq(s.Format.Inf()) }
	return isFinite(source) != isFinite(target) || source.Bits.Sub(target.Bits).Big(true).CmpAbs(big.NewInt(lastDigits)) <= 0
}
