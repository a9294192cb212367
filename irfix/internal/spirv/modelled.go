package spirv

import (
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
)

// checkModelled refuses a function whose skeleton LLVM would change in ways that are not modelled.
func checkModelled(f *ir.Function) error {
	if len(f.ReversePostOrder()) != len(f.Blocks) {
		return reference.Unsupported("unreachable blocks are not modelled")
	}
	if f.Sig.Variadic || f.Linkage == "available_externally" ||
		f.Sig.Result.IsAggregate() || slices.ContainsFunc(f.Sig.Params, (*ir.Type).IsAggregate) {
		return reference.Unsupported("its signature or linkage is one that the backend rewrites")
	}
	if hasDeadPhi(f) {
		return reference.Unsupported("whether the backend deletes an unused PHI is not modelled")
	}
	for inst := range f.Instructions {
		if !keepsSkeleton(inst) {
			return reference.Unsupportedf("this use of %s is not modelled", inst.Op)
		}
		for _, operand := range inst.Operands {
			switch operand.(type) {
			case *ir.ConstExpr, *ir.ConstSpecial, *ir.Function:
				return reference.Unsupported("constant expressions and function pointers are not modelled")
			}
			if !isPlain(operand.Type(), maxElements) {
				return reference.Unsupportedf("the type %s is not modelled", operand.Type())
			}
		}
	}
	return nil
}

// hasDeadPhi tells whether deleting unused results, again and again, would reach a PHI.
func hasDeadPhi(f *ir.Function) bool {
	uses := map[ir.Value]int{}
	for inst := range f.Instructions {
		for _, operand := range inst.Operands {
			uses[operand]++
		}
	}
	isDead := func(inst *ir.Instruction) bool { return uses[inst] == 0 && !inst.Typ.IsVoid() }
	dead := slices.DeleteFunc(slices.Collect(f.Instructions), func(inst *ir.Instruction) bool { return !isDead(inst) })
	for i := 0; i < len(dead); i++ {
		if dead[i].Op == ir.OpPhi {
			return true
		}
		for _, operand := range dead[i].Operands {
			uses[operand]--
			if def, ok := operand.(*ir.Instruction); ok && isDead(def) {
				dead = append(dead, def)
			}
		}
	}
	return false
}

func keepsSkeleton(inst *ir.Instruction) bool {
	switch inst.Op {
	case ir.OpRet, ir.OpBr, ir.OpPhi, ir.OpAlloca, ir.OpLoad, ir.OpStore, ir.OpFNeg,
		ir.OpICmp, ir.OpFCmp, ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector:
		return true
	case ir.OpGetElementPtr:
		return !inst.Typ.IsVector()
	case ir.OpSelect:
		return !inst.Typ.IsAggregate()
	case ir.OpExtractValue:
		_, constant := inst.Operands[0].(ir.Constant)
		return !constant
	}
	return inst.Op.IsBinary() || inst.Op.IsCast()
}

// maxElements bounds the scalars of one value, as a composite constant becomes a call for each of its parts.
const maxElements = 256

// isPlain tells whether a type is made of no more than limit numbers and pointers.
func isPlain(t *ir.Type, limit int) bool {
	if t.Scalable || t.Kind == ir.TargetKind || t.Kind == ir.TokenKind || t.NumElements() > limit {
		return false
	}
	parts := t.Fields
	if t.Kind == ir.ArrayKind {
		parts = []*ir.Type{t.Elem}
	}
	return !slices.ContainsFunc(parts, func(part *ir.Type) bool { return !isPlain(part, limit/max(t.NumElements(), 2)) })
}
