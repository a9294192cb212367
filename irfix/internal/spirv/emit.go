package spirv

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

// emitter inserts the intrinsics of one function.
type emitter struct {
	profile
	f *ir.Function
}

func emitIntrinsics(f *ir.Function, p profile) {
	if p.sortsBlocks {
		f.Blocks = f.ReversePostOrder()
	}
	e := emitter{p, f}
	original := slices.Collect(f.Instructions)
	for _, inst := range original {
		e.buildOperands(inst)
	}
	for _, inst := range original {
		e.annotate(inst)
		e.lower(inst)
	}
}

// buildOperands replaces an instruction's composite and aggregate undef operands by calls.
func (e emitter) buildOperands(user *ir.Instruction) {
	operands := user.Operands
	if user.Op == ir.OpShuffleVector {
		operands = operands[:2]
	}
	compositePlace, undefPlace := user, user
	if user.Op == ir.OpPhi {
		// After the PHIs, an undef does not dominate its use. LLVM 22 still puts it there.
		undefPlace = pastPhis(user.Block)
		if !e.compositesAtPhi {
			compositePlace = driver.PastAllocas(e.f)
		}
	}
	for i, operand := range operands {
		if isAggregateUndef(operand) {
			operands[i] = e.build(operand, undefPlace)
		} else {
			operands[i] = e.build(operand, compositePlace)
		}
	}
}

func pastPhis(block *ir.Block) *ir.Instruction { return block.Instrs[len(block.Phis())] }

func isAggregateUndef(v ir.Value) bool {
	switch v.(type) {
	case *ir.Undef, *ir.Poison:
		return v.Type().IsAggregate()
	}
	return false
}

// isComposite leaves out vectors of plain numbers, which the backend takes as they are.
func isComposite(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstZero, *ir.ConstString:
		return true
	case *ir.ConstAggregate, *ir.ConstSplat:
		return !c.Type().IsVector() || slices.ContainsFunc(ir.Parts(c.(ir.Constant)), func(lane ir.Constant) bool { return !isNumber(lane) })
	}
	return false
}

func isNumber(c ir.Constant) bool {
	switch c := c.(type) {
	case *ir.ConstInt:
		return slices.Contains([]int{8, 16, 32, 64}, c.Typ.Bits)
	case *ir.ConstFloat:
		return true
	}
	return false
}

// build returns the call that stands for a value, inserted before next, or the value if it needs none.
func (e emitter) build(v ir.Value, next *ir.Instruction) ir.Value {
	var built *ir.Instruction
	switch {
	case isComposite(v):
		built = e.buildComposite(v.(ir.Constant), next)
	case isAggregateUndef(v):
		built = e.call(undef, ir.I32).InsertBefore(next)
	default:
		return v
	}
	e.call(assignType, ir.Void, built, typeOperand(v.Type())).InsertBefore(next)
	return built
}

// buildComposite gives a vector its own type, and an array or struct i32.
func (e emitter) buildComposite(c ir.Constant, next *ir.Instruction) *ir.Instruction {
	t := c.Type()
	var members []ir.Value
	for i := 0; i < t.NumElements() && !ir.IsZero(c); i++ {
		members = append(members, e.build(ir.Element(c, i), next))
	}
	if t.IsAggregate() {
		t = ir.I32
	}
	composite := e.call(constComposite, t, members...).InsertBefore(next)
	return e.call(trackConstant, t, composite, metadataOperand(c)).InsertBefore(next)
}

// lower turns an instruction into its intrinsic, if it has one.
func (e emitter) lower(inst *ir.Instruction) {
	var call *ir.Instruction
	switch inst.Op {
	case ir.OpGetElementPtr:
		inBounds := ir.NewInt(ir.I1, 0)
		if inst.Flags.Has(ir.InBounds) {
			inBounds = ir.NewInt(ir.I1, 1)
		}
		call = e.call(gep, inst.Typ, append([]ir.Value{inBounds}, inst.Operands...)...)
	case ir.OpInsertElement:
		call = e.call(insertElement, inst.Typ, inst.Operands...)
	case ir.OpExtractElement:
		call = e.call(extractElement, inst.Typ, inst.Operands...)
	default:
		return
	}
	// Changing it in place keeps its name and its uses.
	inst.Op, inst.Operands, inst.Call = call.Op, call.Operands, call.Call
	inst.Flags, inst.ElemType, inst.Metadata = 0, nil, nil
}

// pointeeOf returns what a pointer result is known to point to, or i8.
func pointeeOf(inst *ir.Instruction) *ir.Type {
	switch inst.Op {
	case ir.OpAlloca:
		return inst.ElemType
	case ir.OpGetElementPtr:
		return ir.IndexedType(inst.ElemType, inst.Operands[1:])
	}
	return ir.I8
}

// annotate puts a result's annotations directly after its definition, each before the earlier ones.
func (e emitter) annotate(def *ir.Instruction) {
	if def.Typ.IsVoid() {
		return
	}
	add := func(name intrinsic, operands ...ir.Value) {
		index := def.Index() + 1
		if def.Op == ir.OpPhi {
			index = len(def.Block.Phis())
		}
		def.Block.Insert(index, e.call(name, ir.Void, append([]ir.Value{def}, operands...)...))
	}
	if def.Typ.IsPointer() {
		add(assignPointerType, typeOperand(pointeeOf(def)), ir.NewInt(ir.I32, int64(def.Typ.AddrSpace)))
	} else {
		add(assignType, typeOperand(def.Typ))
	}
	if decorations := def.Metadata.Get("spirv.Decorations"); decorations != nil {
		add(assignDecoration, &ir.MetadataValue{MD: decorations})
	}
	if def.Name != "" && (e.namesAll || def.Op == ir.OpAlloca) {
		add(assignName, &ir.MetadataValue{MD: &ir.MDNode{Operands: []ir.Metadata{ir.MDString(def.Name)}}})
	}
}
