package dxil

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

func constantGEP(v ir.Value) *ir.ConstExpr {
	if expr, ok := v.(*ir.ConstExpr); ok && expr.Op == ir.OpGetElementPtr {
		return expr
	}
	return nil
}

// expand inserts the instruction that computes a constant GEP, at its user's place in the source.
func expand(expr *ir.ConstExpr, user *ir.Instruction) *ir.Instruction {
	inst := expr.Instruction().InsertBefore(user)
	inst.Pos = user.Pos
	return inst
}

func (r *rewriter) visitGEP(gep *ir.Instruction) error {
	if r.atPR {
		return r.retypeInnermost(gep)
	}
	r.retypeChain(gep)
	return nil
}

// retypeChain expands a GEP's constant bases into instructions, and maps each one's own source type.
func (r *rewriter) retypeChain(gep *ir.Instruction) {
	r.redirect(gep)
	if expr := constantGEP(gep.Operands[0]); expr != nil {
		base := expand(expr, gep)
		outer := r.rebuild(gep, gep.ElemType, base).(*ir.Instruction)
		r.retypeChain(base)
		r.retypeChain(outer)
		return
	}
	base := gep.Operands[0]
	if twin := r.replaced[base]; twin != nil {
		r.rebuild(gep, scalarized(gep.ElemType), twin)
	} else if holdsVectors(gep.ElemType) {
		r.rebuild(gep, scalarized(gep.ElemType), base)
	}
}

// rebuild replaces a GEP by one with the same indices and flags, which folds if all its operands are constant.
func (r *rewriter) rebuild(old *ir.Instruction, elemType *ir.Type, base ir.Value) ir.Value {
	gep := ir.NewGEP(old.Flags, elemType, base, old.Operands[1:]...)
	gep.Pos = old.Pos
	var replacement ir.Value = driver.FoldGEP(gep)
	if replacement == nil {
		replacement = gep.Named(old.Name).InsertBefore(old)
	}
	r.replace(old, replacement)
	return replacement
}

// retypeInnermost gives the innermost GEP of a chain the whole type of the variable that it indexes.
func (r *rewriter) retypeInnermost(gep *ir.Instruction) error {
	innermost, expr := gep, (*ir.ConstExpr)(nil)
	for constantGEP(innermost.Operands[0]) != nil {
		expr = constantGEP(innermost.Operands[0])
		innermost = expr.Instruction()
	}
	base, whole := r.variableOf(innermost)
	if whole == nil {
		return nil
	}
	elemType, indices := innermost.ElemType, innermost.Operands[1:]
	if elemType.Kind == ir.ArrayKind {
		elemType = whole
	}
	if ir.IndexedType(elemType, indices) == nil {
		return reference.Unsupportedf("the pass gives a GEP the type %s, which its indices do not fit", elemType)
	}
	r.checkStrides(gep.Pos, scalarized(innermost.ElemType), elemType, indices)
	if expr == nil {
		r.rebuild(gep, elemType, base)
	} else {
		r.rebuilt[r.Operand(expr)] = driver.FoldGEP(ir.NewGEP(expr.Flags, elemType, base, indices...))
	}
	return nil
}

// variableOf returns the new base of a GEP that must be rebuilt, and that variable's type. Otherwise they are nil.
func (r *rewriter) variableOf(gep *ir.Instruction) (ir.Value, *ir.Type) {
	base := gep.Operands[0]
	if twin := r.replaced[base]; twin != nil {
		return twin, twin.ValueType
	}
	alloca, ok := base.(*ir.Instruction)
	if ok && alloca.Op == ir.OpAlloca && alloca.ElemType.Kind == ir.ArrayKind &&
		!alloca.ElemType.Equal(ir.IndexedType(gep.ElemType, gep.Operands[1:])) {
		return alloca, alloca.ElemType
	}
	return nil, nil
}

// checkStrides reports an index that steps by another number of bytes in the new type than in the right one.
func (r *rewriter) checkStrides(at ir.Pos, right, actual *ir.Type, indices []ir.Value) {
	layout := r.Module.Layout
	for n, index := range indices {
		was, is := layout.AllocSize(ir.IndexedType(right, indices[:n+1])), layout.AllocSize(ir.IndexedType(actual, indices[:n+1]))
		if was != is && !ir.IsZero(index) {
			r.Violate(r.f, at, finding.Textf("The pass gives this GEP the source type %s, so an index that stepped by %d bytes "+
				"now steps by %d and reaches another element. Map the GEP's own source type, not the variable's.", actual, was, is))
			return
		}
	}
}

// current returns a constant with the rebuilt GEPs in it. LLVM shares constants, so rebuilding one changes all its users.
func (s *scalarizer) current(c ir.Constant) ir.Constant {
	expr, ok := c.(*ir.ConstExpr)
	if !ok || len(s.rebuilt) == 0 {
		return c
	}
	if s.replaced[expr.Operands[0]] != nil {
		if rebuilt := s.rebuilt[s.Operand(expr)]; rebuilt != nil {
			return rebuilt
		}
		return c
	}
	updated := *expr
	updated.Operands = slices.Clone(expr.Operands)
	for i, operand := range expr.Operands {
		updated.Operands[i] = s.current(operand)
	}
	return &updated
}
