package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// retyping changes the types of many values at once, and keeps the function's shape so that a
// fold still fires. An instruction that cannot take the new types keeps its own, between conversions.
type retyping struct {
	// change is given each numeric type, and each vector.
	change func(*ir.Type) *ir.Type
	// only lists the values that change; nil for all.
	only []ir.Value
	// from and to are set where one integer type is exchanged. Its limits, in wider constants, then follow it.
	from, to *ir.Type
	// withPointers has change given scalar pointers too.
	withPointers bool
	// keepsNumbers keeps the value of a constant, where otherwise it keeps its role.
	keepsNumbers bool
}

func (r retyping) typ(t *ir.Type) *ir.Type {
	switch {
	case isNumeric(t) || t.IsVector() || t.IsPointer() && r.withPointers:
		return r.change(t)
	case t.Kind == ir.ArrayKind:
		if elem := r.typ(t.Elem); !holdsScalable(elem) {
			return ir.ArrayType(t.Len, elem)
		}
	case t.Kind == ir.StructKind && t.Name == "":
		changed := &ir.Type{Kind: ir.StructKind, Packed: t.Packed}
		for _, field := range t.Fields {
			changed.Fields = append(changed.Fields, r.typ(field))
		}
		// Of structs, only the result of an overflow intrinsic can be scalable in every release.
		if !holdsScalable(changed) || len(t.Fields) == 2 && isNumeric(t.Fields[0]) && isBoolean(t.Fields[1]) {
			return changed
		}
	}
	return t
}

func holdsScalable(t *ir.Type) bool {
	return t.Scalable || slices.ContainsFunc(t.Fields, holdsScalable)
}

// covers leaves out allocas, which give one pointer whatever they hold.
func (r retyping) covers(v ir.Value) bool {
	if inst, ok := v.(*ir.Instruction); ok && inst.Op == ir.OpAlloca && r.withPointers {
		return false
	}
	return r.only == nil || slices.Contains(r.only, v)
}

// former is an instruction as it was.
type former struct {
	inst         *ir.Instruction
	typ          *ir.Type
	operands     []ir.Value
	operandTypes []*ir.Type
}

func (r retyping) apply(f *ir.Function) {
	var touched []former
	result := f.Sig.Result
	for inst := range f.Instructions {
		isTouched := r.covers(inst) || slices.ContainsFunc(inst.Operands, r.covers)
		if inst.Op == ir.OpRet && isTouched {
			result = r.typ(f.Sig.Result)
		}
		if isTouched || inst.Op == ir.OpRet {
			touched = append(touched, former{inst, inst.Typ, slices.Clone(inst.Operands), signature(ir.Void, inst.Operands).Params})
		}
	}
	for _, p := range f.Params {
		if r.covers(p) {
			p.Typ, p.Attrs = r.typ(p.Typ), r.attributes(p.Attrs, p.Typ, r.typ(p.Typ))
		}
	}
	for _, old := range touched {
		if r.covers(old.inst) {
			old.inst.Typ = r.typ(old.typ)
		}
	}
	returnAttrs := r.attributes(f.RetAttrs, f.Sig.Result, result)
	setSignature(f, result)
	f.RetAttrs = returnAttrs
	for _, old := range touched {
		if !r.adapt(old) {
			isolate(old)
		}
	}
}

// adapt gives an instruction's constants, callee and so on the new types, and reports whether that suits it.
func (r retyping) adapt(old former) bool {
	inst := old.inst
	for n, operand := range inst.Operands {
		if c, ok := operand.(ir.Constant); ok && (!isIndex(inst, n) && !inst.IsImmediate(n) || c.Type().IsVector()) {
			inst.Operands[n] = r.constant(c, isShiftAmount(inst, n))
		}
	}
	if slices.ContainsFunc(inst.Operands, func(v ir.Value) bool { return v == nil }) {
		return false
	}
	if !inst.Typ.Equal(old.typ) {
		splatOperands(inst)
		inst.Metadata = slices.DeleteFunc(inst.Metadata, func(a ir.Attachment) bool { return a.Kind != "noundef" })
	}
	switch {
	case inst.Op == ir.OpRet && len(inst.Operands) > 0:
		inst.Operands[0] = before(inst).convert(inst.Operands[0], inst.Block.Func.Sig.Result)
	case inst.Op.IsCast():
		return adaptCast(inst)
	case inst.Call != nil:
		return r.adaptCall(old)
	case inst.Op == ir.OpShuffleVector:
		adaptShuffle(old)
	case inst.Op == ir.OpExtractElement || inst.Op == ir.OpInsertElement:
		return adaptLaneAccess(inst)
	case inst.ElemType != nil && r.only == nil && !inst.Block.Func.Module.TypedPointers:
		if elem := r.typ(inst.ElemType); elem.Scalable || !holdsScalable(elem) {
			inst.ElemType = elem
		}
	case inst.Atomic != nil:
		return false
	}
	return inst.WellTyped()
}

// splatOperands widens the scalars that an instruction which works lane by lane now meets. A select's condition may stay one.
func splatOperands(inst *ir.Instruction) {
	laneWise := inst.Op.IsBinary() || inst.Op.IsCast() || isCompare(inst) || inst.Op == ir.OpSelect || inst.Op == ir.OpPhi
	for _, u := range operands(inst) {
		if t := u.value().Type(); laneWise && inst.Typ.IsVector() && !t.IsVector() && isLocal(u.value()) && (inst.Op != ir.OpSelect || u.n > 0) {
			u.set(before(u.point()).reshape(u.value(), inst.Typ.WithScalar(t)))
		}
	}
}

func isShiftAmount(inst *ir.Instruction, n int) bool {
	return n == 1 && inst.Op >= ir.OpShl && inst.Op <= ir.OpAShr
}

// adaptCast turns an extension into a truncation or into nothing, as the widths now ask.
func adaptCast(inst *ir.Instruction) bool {
	from := inst.Operands[0].Type()
	switch {
	case from.Equal(inst.Typ):
		replaceWith(inst, inst.Operands[0])
		return true
	case inst.WellTyped():
		return true
	case from.Scalar().IsInt() && inst.Typ.Scalar().IsInt() || from.Scalar().IsFloat() && inst.Typ.Scalar().IsFloat():
		op, flags := inst.Op, inst.Flags
		inst.Op, inst.Flags = castBetween(from.Scalar(), inst.Typ.Scalar()), 0
		if inst.WellTyped() {
			return true
		}
		inst.Op, inst.Flags = op, flags
	}
	return false
}

func (r retyping) adaptCall(old former) bool {
	inst, m := old.inst, old.inst.Block.Func.Module
	sig, callee := signature(inst.Typ, inst.Operands), inst.Callee()
	if inst.Typ.Equal(old.typ) && slices.EqualFunc(sig.Params, old.operandTypes, (*ir.Type).Equal) {
		return true
	}
	var declared *ir.Function
	switch name := intrinsicOf(inst); {
	case name != "":
		if suitsFamily(inst, familyOf(name)) && ir.HasIntrinsic(string(name), sig) {
			declared = m.DeclareIntrinsic(string(name), sig)
		}
	case callee != nil && callee.IsDeclaration() && !callee.Sig.Variadic && (inst.Typ.IsVoid() || len(inst.Operands) == 0):
		// Such a callee only makes or takes a value. Any other may be a library function, whose type matters.
		declared = m.DeclareOverload(callee.Name, sig, append([]*ir.Type{inst.Typ}, sig.Params...)...)
	}
	if declared == nil {
		return false
	}
	inst.Call.Callee, inst.Call.Sig, inst.Call.RetAttrs = declared, sig, r.attributes(inst.Call.RetAttrs, old.typ, inst.Typ)
	for n, attrs := range inst.Call.ArgAttrs {
		inst.Call.ArgAttrs[n] = r.attributes(attrs, old.operandTypes[n], sig.Params[n])
	}
	return true
}

// suitsFamily checks what the table of intrinsics leaves open: that the shapes of operands and result agree.
func suitsFamily(call *ir.Instruction, family *family) bool {
	if family == nil || call.Typ.IsVoid() || !keepsUnverifiedRules(call) {
		return false
	}
	if family.form == acrossLanes {
		vector := call.Operands[len(call.Operands)-1].Type()
		return vector.IsVector() && vector.Elem.Equal(call.Typ) && call.Operands[0].Type().Scalar().Equal(call.Typ)
	}
	shape := numericPart(call.Typ).WithScalar(ir.I1)
	for n, operand := range call.Operands {
		if !call.IsImmediate(n) && !operand.Type().WithScalar(ir.I1).Equal(shape) {
			return false
		}
	}
	return call.Typ.Kind != ir.StructKind || call.Typ.Fields[1].Equal(shape)
}

// adaptShuffle takes each lane from the same operand as before.
func adaptShuffle(old former) {
	inst, source := old.inst, old.inst.Operands[0].Type()
	if !inst.Typ.IsVector() || !source.IsVector() {
		return
	}
	inst.Operands[2] = old.operands[2]
	if inst.Typ.Scalable {
		inst.Operands[2] = ir.Zero(inst.Typ.WithScalar(ir.I32))
		return
	}
	lanes, width := inst.ShuffleMask(), old.operandTypes[0].Len
	inst.Operands[2] = laneMask(inst.Typ.Len, func(n int) int {
		lane := lanes[n%len(lanes)]
		if lane < 0 {
			return lane
		}
		return lane/width*source.Len + lane%width%source.Len
	})
}

func adaptLaneAccess(inst *ir.Instruction) bool {
	vector, last := inst.Operands[0].Type(), len(inst.Operands)-1
	if element := inst.Operands[last-1]; !vector.IsVector() && element.Type().Equal(inst.Typ) {
		replaceWith(inst, element)
		return true
	}
	if index, ok := inst.Operands[last].(*ir.ConstInt); ok && vector.IsVector() {
		inst.Operands[last] = ir.NewInt(index.Typ, int64(index.Uint64()%uint64(vector.Len)))
	}
	return inst.WellTyped()
}

// isolate gives an instruction back its types, and converts its operands and its result.
func isolate(old former) {
	inst, newType := old.inst, old.inst.Typ
	inst.Typ = old.typ
	for n, operand := range old.operands {
		if !isLocal(operand) {
			inst.Operands[n] = operand
		}
	}
	for n, operand := range inst.Operands {
		u := use{inst, n}
		if !operand.Type().Equal(old.operandTypes[n]) {
			u.set(before(u.point()).convert(operand, old.operandTypes[n]))
		}
	}
	if newType.Equal(old.typ) {
		return
	}
	// A stand-in holds the uses while the conversion, which is a use too, is built.
	f, standIn := inst.Block.Func, &ir.Param{Typ: newType}
	f.ReplaceUses(inst, standIn)
	f.ReplaceUses(standIn, after(inst).convert(inst, newType))
}

// attributes keeps those that suit a value's new type.
func (r retyping) attributes(attrs ir.Attributes, from, to *ir.Type) ir.Attributes {
	if from.Equal(to) {
		return attrs
	}
	var kept ir.Attributes
	for _, a := range attrs {
		switch a.Name {
		case "noundef", "nofpclass":
			kept = append(kept, a)
		case "range":
			lo, hi := r.integer(a.Ranges[0].Lo, a.Type, to.Scalar()), r.integer(a.Ranges[0].Hi, a.Type, to.Scalar())
			if !ir.SameValue(lo, hi) {
				kept = append(kept, ir.Attribute{Name: a.Name, Type: to.Scalar(), Ranges: []ir.Range{{Lo: lo.Signed, Hi: hi.Signed}}})
			}
		}
	}
	return kept
}
