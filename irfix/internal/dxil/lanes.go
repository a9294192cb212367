package dxil

import (
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

// spill is a vector's copy in an array on the stack.
type spill struct {
	vector ir.Value
	array  *ir.Instruction
	// lanes holds the address of each element.
	lanes []ir.Value
}

func int32Value(n int) ir.Value { return ir.NewInt(ir.I32, int64(n)) }

// visitLaneAccess turns an extractelement or insertelement with a variable index into accesses to an array.
func (r *rewriter) visitLaneAccess(old *ir.Instruction) error {
	vector, index := old.Operands[0], old.Operands[len(old.Operands)-1]
	if _, constant := index.(*ir.ConstInt); constant {
		return nil
	}
	if _, isExpr := vector.(*ir.ConstExpr); isExpr || vector.Type().Scalable || !r.afford(vector.Type().Len) {
		return reference.Unsupportedf("a variable index into this %s is not modelled", vector.Type())
	}
	if def, ok := vector.(*ir.Instruction); ok && def.Op.IsTerminator() {
		return reference.Unsupportedf("a variable index into the result of %s is not modelled", def.Op)
	}
	s := r.spillOf(vector, old.Name)
	elem := vector.Type().Elem
	if elem.Equal(ir.I1) {
		r.Doubt(r.f, "DXIL has no `i1` in memory, and how such a vector is spilled may change")
	}
	align := r.Module.Layout.ABIAlign(elem)
	emit := func(inst *ir.Instruction, suffix string) *ir.Instruction {
		return inst.Named(old.Name + suffix).InsertBefore(old)
	}

	address := emit(ir.NewGEP(ir.InBounds, s.array.ElemType, s.array, int32Value(0), index), ".index")
	lane := emit(ir.NewLoad(elem, address, align), ".load")
	if old.Op == ir.OpExtractElement {
		r.replace(old, lane)
		return nil
	}
	ir.NewStore(old.Operands[1], address, align).InsertBefore(old)
	var result ir.Value = &ir.Poison{Typ: old.Typ}
	for i, laneAddress := range s.lanes {
		value := emit(ir.NewLoad(elem, laneAddress, align), ".load")
		result = emit(ir.NewInstruction(ir.OpInsertElement, old.Typ, result, value, int32Value(i)), ".insert")
	}
	// The array stands for the old vector, which later instructions may read.
	ir.NewStore(lane, address, align).InsertBefore(old)
	r.replace(old, result)
	return nil
}

// spillOf returns a vector's array, filling it on first use where the vector is defined.
func (r *rewriter) spillOf(vector ir.Value, name string) *spill {
	if i := slices.IndexFunc(r.spills, func(s *spill) bool { return ir.SameValue(s.vector, vector) }); i >= 0 {
		return r.spills[i]
	}
	layout, t := r.Module.Layout, scalarized(vector.Type())
	next := driver.PastAllocas(r.f)
	s := &spill{vector: vector, array: r.newAlloca(t, layout.PreferredAlign(t)).Named(name + ".alloca").InsertBefore(next)}
	if def, ok := vector.(*ir.Instruction); ok {
		next = def.Block.Instrs[def.Index()+1]
	}
	for i := range t.Len {
		var lane ir.Value
		if c, ok := vector.(ir.Constant); ok {
			lane = ir.Element(c, i)
		} else {
			lane = ir.NewInstruction(ir.OpExtractElement, t.Elem, vector, ir.NewInt(ir.I64, int64(i))).Named(name + ".extract").InsertBefore(next)
		}
		address := ir.NewGEP(ir.InBounds, t, s.array, int32Value(0), int32Value(i)).Named(name + ".index").InsertBefore(next)
		ir.NewStore(lane, address, layout.ABIAlign(t.Elem)).InsertBefore(next)
		s.lanes = append(s.lanes, address)
	}
	r.spills = append(r.spills, s)
	return s
}
