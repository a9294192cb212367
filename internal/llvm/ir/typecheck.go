package ir

import (
	"errors"
	"fmt"
	"math/bits"
)

func allowedFlags(op Opcode) Flags {
	switch op {
	case OpAdd, OpSub, OpMul, OpShl, OpTrunc:
		return NUW | NSW
	case OpUDiv, OpSDiv, OpLShr, OpAShr:
		return Exact
	case OpOr:
		return Disjoint
	case OpZExt:
		return NNeg
	case OpUIToFP:
		return NNeg | Fast
	case OpICmp:
		return SameSign
	case OpGetElementPtr:
		return InBounds | NUSW | NUW
	case OpFNeg, OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem, OpFCmp, OpFPTrunc, OpFPExt, OpSIToFP, OpPhi, OpSelect, OpCall:
		return Fast
	case OpLoad, OpStore, OpAtomicRMW:
		return Volatile | Elementwise
	case OpCmpXchg:
		return Volatile | Weak
	case OpAlloca:
		return InAlloca | SwiftError
	case OpLandingPad:
		return Cleanup
	}
	return 0
}

// require returns t if the operands are as the opcode needs them.
func require(ok bool, inst *Instruction, needs string, t *Type) (*Type, error) {
	if !ok {
		return nil, fmt.Errorf("%s needs %s", inst.Op, needs)
	}
	return t, nil
}

// resultType checks an instruction's operands and flags, and returns the type that they give it.
// The parser and the verifier both hold instructions to it.
func resultType(inst *Instruction) (*Type, error) {
	t, err := operandsType(inst)
	switch {
	case err != nil:
		return nil, err
	case !allowedFlags(inst.Op).Has(inst.Flags):
		return nil, fmt.Errorf("%s cannot be %s", inst.Op, inst.Flags&^allowedFlags(inst.Op))
	case inst.Flags&Fast != 0 && inst.Op != OpFCmp && !holdsFloats(t):
		return nil, fmt.Errorf("fast-math flags need a floating-point result, not %s", t)
	case t.Kind == FunctionKind || t.Kind == LabelKind || t.Kind == MetadataKind:
		return nil, fmt.Errorf("%s cannot produce %s", inst.Op, t)
	}
	return t, nil
}

func holdsFloats(t *Type) bool {
	if t.Kind == StructKind && !t.isIdentified() && len(t.Fields) > 0 && all(t.Fields, t.Fields[0].Equal) {
		t = t.Fields[0]
	}
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	return t.Scalar().IsFloat()
}

func (i *Instruction) operandType(n int) *Type { return i.Operands[n].Type() }

func operandsType(inst *Instruction) (*Type, error) {
	count, isPlain := operandCount(inst.Op)
	switch {
	case isPlain && len(inst.Operands) != count && (inst.Op != OpGetElementPtr || len(inst.Operands) == 0):
		return nil, fmt.Errorf("%s needs %d operands", inst.Op, count)
	case inst.Op.IsCast():
		if from := inst.operandType(0); !castIsValid(inst.Op, from, inst.Typ) {
			return nil, fmt.Errorf("%s cannot turn %s into %s", inst.Op, from, inst.Typ)
		}
		return inst.Typ, nil
	case inst.Op == OpGetElementPtr:
		return gepType(inst)
	case inst.Op == OpExtractValue || inst.Op == OpInsertValue:
		return memberOperationType(inst)
	case inst.Op >= OpExtractElement && inst.Op <= OpShuffleVector:
		return vectorOperationType(inst)
	case isPlain:
		return arithmeticType(inst)
	case inst.Call != nil:
		return callType(inst)
	case inst.Op >= OpAlloca && inst.Op <= OpAtomicRMW:
		return memoryOperationType(inst)
	}
	return controlType(inst)
}

func arithmeticType(inst *Instruction) (*Type, error) {
	t, last := inst.operandType(0), inst.operandType(len(inst.Operands)-1)
	scalar := t.Scalar()
	switch inst.Op {
	case OpFreeze:
		return t, nil
	case OpSelect:
		return require(scalar.Equal(I1) && (!t.IsVector() || sameShape(t, last)) && inst.operandType(1).Equal(last) && last.Kind != TokenKind,
			inst, "a condition of i1 or as many lanes of it, and two values of one type", last)
	case OpICmp:
		return require(t.Equal(last) && (scalar.IsInt() || scalar.IsPointer()) && inst.Pred >= IntEQ,
			inst, "integers or pointers of one type", t.WithScalar(I1))
	case OpFCmp:
		return require(t.Equal(last) && scalar.IsFloat() && inst.Pred <= FloatTrue,
			inst, "floating-point operands of one type", t.WithScalar(I1))
	case OpFNeg, OpFAdd, OpFSub, OpFMul, OpFDiv, OpFRem:
		return require(t.Equal(last) && scalar.IsFloat(), inst, "floating-point operands of one type", t)
	}
	return require(t.Equal(last) && scalar.IsInt(), inst, "integer operands of one type", t)
}

// sameShape reports whether two types are both scalars, or vectors of one length.
func sameShape(a, b *Type) bool {
	return a.IsVector() == b.IsVector() && (!a.IsVector() || a.Len == b.Len && a.Scalable == b.Scalable)
}

func castIsValid(op Opcode, from, to *Type) bool {
	if op == OpBitCast {
		return bitCastIsValid(from, to)
	}
	a, b := from.Scalar(), to.Scalar()
	ok := false
	switch op {
	case OpTrunc, OpZExt, OpSExt:
		ok = a.IsInt() && b.IsInt() && a.Bits != b.Bits && (a.Bits > b.Bits) == (op == OpTrunc)
	case OpFPTrunc, OpFPExt:
		ok = a.IsFloat() && b.IsFloat() && a.Bits != b.Bits && (a.Bits > b.Bits) == (op == OpFPTrunc)
	case OpFPToUI, OpFPToSI:
		ok = a.IsFloat() && b.IsInt()
	case OpUIToFP, OpSIToFP:
		ok = a.IsInt() && b.IsFloat()
	case OpPtrToInt, OpPtrToAddr:
		ok = a.IsPointer() && b.IsInt()
	case OpIntToPtr:
		ok = a.IsInt() && b.IsPointer()
	case OpAddrSpaceCast:
		ok = a.IsPointer() && b.IsPointer() && a.AddrSpace != b.AddrSpace
	}
	return ok && sameShape(from, to)
}

func bitCastIsValid(from, to *Type) bool {
	lanes := func(t *Type) int { return max(t.Len, 1) }
	width := func(t *Type) int {
		if t.Kind == X86AMXKind {
			return amxBits
		}
		return lanes(t) * t.Scalar().Bits
	}
	a, b := from.Scalar(), to.Scalar()
	switch {
	case from.IsAggregate() || to.IsAggregate() || from.Scalable != to.Scalable:
		return false
	case a.IsPointer() != b.IsPointer():
		// The sizes must agree too, which only the data layout can tell.
		return a.IsByte() || b.IsByte()
	case a.IsPointer():
		return a.AddrSpace == b.AddrSpace && lanes(from) == lanes(to)
	}
	return width(from) == width(to)
}

// pointsTo reports whether t is ptr, or a typed pointer to elem.
func pointsTo(t, elem *Type) bool { return t.IsPointer() && (t.Elem == nil || t.Elem.Equal(elem)) }

func gepType(inst *Instruction) (*Type, error) {
	base, indices := inst.Operands[0], inst.Operands[1:]
	if !pointsTo(base.Type().Scalar(), inst.ElemType) {
		return nil, fmt.Errorf("getelementptr needs a pointer to %s, not %s", inst.ElemType, base.Type())
	}
	t := GEPType(inst.ElemType, base, indices)
	if t == nil {
		return nil, fmt.Errorf("the indices do not fit %s", inst.ElemType)
	}
	return require(all(indices, func(index Value) bool {
		return index.Type().Scalar().IsInt() && (!index.Type().IsVector() || sameShape(index.Type(), t))
	}), inst, "integer indices, and vectors of one length", t)
}

func memberOperationType(inst *Instruction) (*Type, error) {
	member := inst.operandType(0)
	for _, index := range inst.Indices {
		if !member.IsAggregate() || index >= member.NumElements() {
			return nil, fmt.Errorf("the indices do not fit %s", inst.operandType(0))
		}
		member = member.Element(index)
	}
	if inst.Op == OpExtractValue {
		return require(len(inst.Indices) > 0, inst, "an index", member)
	}
	return require(len(inst.Indices) > 0 && member.Equal(inst.operandType(1)), inst, "an index, and a value of that member's type", inst.operandType(0))
}

func vectorOperationType(inst *Instruction) (*Type, error) {
	t, second := inst.operandType(0), inst.operandType(1)
	switch {
	case !t.IsVector():
		return nil, fmt.Errorf("%s needs a vector, not %s", inst.Op, t)
	case inst.Op == OpExtractElement:
		return require(second.IsInt(), inst, "an integer index", t.Elem)
	case inst.Op == OpInsertElement:
		return require(second.Equal(t.Elem) && inst.operandType(2).IsInt(), inst, "an element of the vector's type and an integer index", t)
	}
	return require(second.Equal(t) && maskIsValid(inst.Operands[2], t),
		inst, "two vectors of one type and a constant mask of their lanes", inst.operandType(2).WithScalar(t.Elem))
}

func maskIsValid(v Value, source *Type) bool {
	mask, ok := v.(Constant)
	if t := v.Type(); !ok || !t.IsVector() || !t.Elem.Equal(I32) || t.Scalable != source.Scalable {
		return false
	}
	if IsZero(mask) || isBlank(mask) {
		return true
	}
	return !source.Scalable && !is[*ConstExpr](mask) && all(Parts(mask), func(c Constant) bool {
		lane, ok := c.(*ConstInt)
		return ok && lane.Uint64() < 2*uint64(source.Len) || isBlank(c)
	})
}

func callType(inst *Instruction) (*Type, error) {
	sig, callee := inst.Call.Sig, inst.Call.Callee.Type()
	if !pointsTo(callee, sig) {
		return nil, fmt.Errorf("the callee has type %s, but is called as %s", callee, sig)
	}
	if n := len(inst.Operands); n < len(sig.Params) || n > len(sig.Params) && !sig.Variadic {
		return nil, fmt.Errorf("%s cannot take %d arguments", sig, n)
	}
	for i, want := range sig.Params {
		if got := inst.operandType(i); !got.Equal(want) {
			return nil, fmt.Errorf("argument %d has type %s, but %s is expected", i+1, got, want)
		}
	}
	return sig.Result, nil
}

func memoryOperationType(inst *Instruction) (*Type, error) {
	n := len(inst.Operands)
	if inst.Align != 0 && bits.OnesCount64(inst.Align) != 1 {
		return nil, errors.New("alignment must be a power of two")
	}
	switch inst.Op {
	case OpAlloca:
		return require(inst.Typ.IsPointer() && (n == 0 || inst.operandType(0).IsInt()), inst, "an integer count", inst.Typ)
	case OpLoad:
		return require(n == 1 && pointsTo(inst.operandType(0), inst.Typ), inst, "a pointer to what it loads", inst.Typ)
	case OpStore:
		return require(n == 2 && pointsTo(inst.operandType(1), inst.operandType(0)), inst, "a value and a pointer to its type", Void)
	case OpCmpXchg:
		t := inst.operandType(1)
		return require(pointsTo(inst.operandType(0), t) && t.Equal(inst.operandType(2)), inst, "a pointer and two values of one type", StructType(t, I1))
	case OpAtomicRMW:
		return require(pointsTo(inst.operandType(0), inst.operandType(1)), inst, "a pointer and a value", inst.operandType(1))
	}
	return Void, nil
}

func controlType(inst *Instruction) (*Type, error) {
	operands := inst.Operands
	hasType := func(t *Type) func(Value) bool { return func(v Value) bool { return v.Type().Equal(t) } }
	switch inst.Op {
	case OpPhi:
		return require(len(operands) == len(inst.Incoming) && all(operands, hasType(inst.Typ)) && inst.Typ.Kind != TokenKind,
			inst, "incoming values of its own type, which is not token", inst.Typ)
	case OpBr:
		return require(len(operands) == 1 && all(operands, hasType(Label)) ||
			len(operands) == 3 && inst.operandType(0).Equal(I1) && all(operands[1:], hasType(Label)),
			inst, "a label, or an i1 and two labels", Void)
	case OpSwitch:
		return require(switchIsValid(inst), inst, "an integer, and different constants of its type", Void)
	case OpIndirectBr:
		return require(inst.operandType(0).IsPointer(), inst, "a pointer", Void)
	case OpCatchSwitch, OpCatchRet, OpCleanupRet, OpCatchPad, OpCleanupPad:
		return require(inst.operandType(0).Kind == TokenKind, inst, "a token", inst.Typ)
	case OpRet, OpResume, OpVAArg:
		return require(inst.Successors() == nil, inst, "values, not labels", inst.Typ)
	}
	return inst.Typ, nil
}

func switchIsValid(inst *Instruction) bool {
	seen := map[string]bool{}
	for i := 2; i < len(inst.Operands); i += 2 {
		c, ok := inst.Operands[i].(*ConstInt)
		if !ok || !c.Typ.Equal(inst.operandType(0)) || seen[c.Signed.String()] {
			return false
		}
		seen[c.Signed.String()] = true
	}
	return inst.operandType(0).IsInt()
}
