package dxil

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
)

// rewriter transforms one function.
type rewriter struct {
	*scalarizer
	f *ir.Function
	// successors maps an erased instruction to its replacement. Uses are redirected as they are reached.
	successors map[ir.Value]ir.Value
	spills     []*spill
}

func (s *scalarizer) rewriteFunction(f *ir.Function) error {
	if err := s.checkModelled(f); err != nil {
		return err
	}
	r := &rewriter{scalarizer: s, f: f, successors: map[ir.Value]ir.Value{}}
	defer r.redirectAll()
	for _, block := range f.ReversePostOrder() {
		for _, inst := range slices.Clone(block.Instrs) {
			r.redirect(inst)
			if err := r.visit(inst); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkModelled refuses a function that the reference would print wrongly, and doubts one that a later layout would change.
func (s *scalarizer) checkModelled(f *ir.Function) error {
	for inst := range f.Instructions {
		if len(inst.Records) > 0 || inst.Metadata.Get("dbg") != nil {
			return reference.Unsupported("debug information is not modelled")
		}
		if inst.AlignDefaulted && holdsVectors(accessedType(inst)) {
			s.Doubt(f, "it leaves a vector's alignment to the data layout, which differs between releases")
		}
	}
	return nil
}

func accessedType(inst *ir.Instruction) *ir.Type {
	switch inst.Op {
	case ir.OpAlloca:
		return inst.ElemType
	case ir.OpStore:
		return inst.Operands[0].Type()
	}
	return inst.Typ
}

func (r *rewriter) visit(inst *ir.Instruction) error {
	switch inst.Op {
	case ir.OpAlloca:
		r.visitAlloca(inst)
	case ir.OpLoad, ir.OpStore:
		return r.visitAccess(inst)
	case ir.OpGetElementPtr:
		return r.visitGEP(inst)
	case ir.OpExtractElement, ir.OpInsertElement:
		return r.visitLaneAccess(inst)
	}
	return nil
}

func (r *rewriter) visitAlloca(old *ir.Instruction) {
	if !holdsVectors(old.ElemType) {
		return
	}
	suffix := ".scalarized"
	if r.atPR {
		suffix = ".scalarize"
	}
	if len(old.Operands) > 0 && !isOne(old.Operands[0]) {
		r.Violate(r.f, old.Pos, "The array that replaces this `alloca` loses its element count, so all but the first "+
			"element lie outside the allocation. Pass the count on to the new `alloca`.")
	}
	r.replace(old, r.newAlloca(scalarized(old.ElemType), old.Align).Named(old.Name+suffix).InsertBefore(old))
}

func isOne(v ir.Value) bool {
	n, ok := v.(*ir.ConstInt)
	return ok && n.Int64() == 1
}

func (r *rewriter) newAlloca(t *ir.Type, align uint64) *ir.Instruction {
	return &ir.Instruction{Op: ir.OpAlloca, Typ: ir.PointerType(r.Module.Layout.AllocaAddrSpace), ElemType: t, Align: align}
}

// visitAccess recreates a load or store whose address is a constant GEP, around an instruction for that address.
func (r *rewriter) visitAccess(old *ir.Instruction) error {
	pointer := &old.Operands[len(old.Operands)-1]
	expr := constantGEP(*pointer)
	if expr == nil {
		if twin := r.replaced[*pointer]; twin != nil {
			*pointer = twin
		}
		return nil
	}
	address := expand(expr, old)
	access := ir.NewLoad(old.Typ, address, old.Align)
	if old.Op == ir.OpStore {
		access = ir.NewStore(old.Operands[0], address, old.Align)
	}
	r.checkOrderingKept(old)
	r.replace(old, access.Named(old.Name).InsertBefore(old))
	return r.visitGEP(address)
}

func (r *rewriter) checkOrderingKept(access *ir.Instruction) {
	lost := "volatile"
	if access.Atomic != nil {
		lost = "atomic"
	} else if !access.Flags.Has(ir.Volatile) {
		return
	}
	r.Violate(r.f, access.Pos, finding.Textf("The pass recreates this %s, as its address is a constant GEP, and drops %s. "+
		"Redirect the pointer operand of the existing instruction instead.", access.Op, lost))
}

// replace erases an instruction in favour of a value.
func (r *rewriter) replace(old *ir.Instruction, replacement ir.Value) {
	r.successors[old] = replacement
	old.Erase()
}

func (r *rewriter) redirect(inst *ir.Instruction) {
	for use := range inst.Uses {
		for r.successors[*use] != nil {
			*use = r.successors[*use]
		}
		if c, ok := (*use).(ir.Constant); ok {
			*use = r.current(c)
		}
	}
}

func (r *rewriter) redirectAll() {
	for inst := range r.f.Instructions {
		r.redirect(inst)
	}
}
