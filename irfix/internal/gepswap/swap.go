package gepswap

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

// swap exchanges the indices of two GEPs, if only the inner one varies in the outer GEP's loop.
func (c *combiner) swap(inner, outer *ir.Instruction) bool {
	loop := c.loops.Innermost(outer.Block)
	variant, invariant := inner.Operands[1], outer.Operands[1]
	if c.mode == never || loop == nil || c.uses[inner] != 1 || loop.IsInvariant(variant) || !loop.IsInvariant(invariant) {
		return false
	}
	c.checkInBounds(inner, outer)
	if !c.isLeftAlone(inner, outer) {
		c.unit.Doubt(c.f, "other folds of InstCombine may apply to the swapped GEPs")
	}
	if outer.Typ.IsVector() && !inner.Operands[0].Type().IsVector() && c.mode != inPlace {
		c.recreate(inner, outer)
		return true
	}
	inner.Operands[1], outer.Operands[1] = invariant, variant
	c.swapped[inner], c.swapped[outer] = true, true
	if !ir.GEPType(inner.ElemType, inner.Operands[0], inner.Operands[1:]).Equal(inner.Typ) {
		c.unit.Violate(c.f, outer.Pos, "Swapping the indices in place leaves the inner GEP with the wrong type. Recreate both GEPs.")
	}
	return true
}

// recreate swaps by making new GEPs, as the inner one changes between scalar and vector.
func (c *combiner) recreate(inner, outer *ir.Instruction) {
	place := func(gep, old *ir.Instruction) *ir.Instruction {
		gep.Pos, c.swapped[gep] = old.Pos, true
		c.count(gep, 1)
		return gep.InsertBefore(old)
	}
	first := ir.NewGEP(inner.Flags, inner.ElemType, inner.Operands[0], outer.Operands[1])
	var base ir.Value = driver.FoldGEP(first)
	if base == nil {
		base = place(first.Named(inner.Name), inner)
	} else {
		c.flagSharedConstant(first, outer.Pos)
	}
	second := place(ir.NewGEP(outer.Flags, outer.ElemType, base, inner.Operands[1]), outer)
	second.TakeName(outer)
	c.replace(outer, second)
}

// flagSharedConstant reproduces a bug. The new inner GEP is taken for an instruction and given
// inbounds, though it has folded to a constant, which initializers may share.
func (c *combiner) flagSharedConstant(gep *ir.Instruction, at ir.Pos) {
	flagged, plain := gep.AsConstant(), gep.AsConstant()
	plain.Flags = 0
	for _, g := range c.unit.Module.Globals {
		if flagged.Flags != 0 && g.Init != nil && ir.SameValue(g.Init, plain) {
			g.Init = flagged
			c.unit.Violate(c.f, at, finding.Textf("The swap's inner GEP folds to a constant that %s shares, and marking it "+
				"`inbounds` changes that initializer. Pass the flag to the builder instead of setting it afterwards.", "@"+g.Name))
		}
	}
}

// isLeftAlone tells whether InstCombine has no cause to sink, merge or canonicalise two GEPs.
func (c *combiner) isLeftAlone(inner, outer *ir.Instruction) bool {
	switch base := inner.Operands[0].(type) {
	case *ir.Param:
	case *ir.Instruction:
		if base.Op != ir.OpLoad && base.Op != ir.OpCall {
			return false
		}
	default:
		return false
	}
	indexBits := c.unit.Module.Layout.IndexBits(outer.Typ.Scalar().AddrSpace)
	return inner.Block == outer.Block && !slices.ContainsFunc([]ir.Value{inner.Operands[1], outer.Operands[1]}, func(index ir.Value) bool {
		return index.Type().Scalar().Bits != indexBits
	})
}

// checkInBounds reports an inbounds that the new intermediate address need not honour. That
// address lies between the old base and the result only if both offsets have one sign.
func (c *combiner) checkInBounds(inner, outer *ir.Instruction) {
	if !(inner.Flags | outer.Flags).Has(ir.InBounds) {
		return
	}
	if (inner.Flags & outer.Flags).Has(ir.InBounds) && signOf(inner.Operands[1], maxSignDepth)&signOf(outer.Operands[1], maxSignDepth) != 0 {
		return
	}
	c.unit.Violate(c.f, outer.Pos, "The swap keeps `inbounds`, but adding this index first can leave the object, "+
		"and the result is then poison where it was not. Keep the flag only if both GEPs have it and their offsets have the same sign.")
}
