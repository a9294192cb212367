package ir

// NewFunction returns a declaration with unnamed parameters, in no module.
func NewFunction(name string, sig *Type) *Function {
	f := &Function{Symbol: Symbol{Name: name}, Sig: sig}
	for _, t := range sig.Params {
		f.Params = append(f.Params, &Param{Typ: t, Func: f})
	}
	return f
}

// NewInstruction returns an instruction in no block. It serves every opcode that needs
// only a type and operands: operators, casts, br, ret, extractelement and so on.
func NewInstruction(op Opcode, t *Type, operands ...Value) *Instruction {
	return &Instruction{Op: op, Typ: t, Operands: operands}
}

// NewCompare returns an icmp or an fcmp, as the predicate says.
func NewCompare(pred Predicate, x, y Value) *Instruction {
	inst := NewInstruction(OpICmp, x.Type().WithScalar(I1), x, y)
	if pred <= FloatTrue {
		inst.Op = OpFCmp
	}
	inst.Pred = pred
	return inst
}

// NewLoad returns a load.
func NewLoad(t *Type, pointer Value, align uint64) *Instruction {
	return &Instruction{Op: OpLoad, Typ: t, Operands: []Value{pointer}, Align: align}
}

// NewStore returns a store.
func NewStore(value, pointer Value, align uint64) *Instruction {
	return &Instruction{Op: OpStore, Typ: Void, Operands: []Value{value, pointer}, Align: align}
}

// NewCall returns a call.
func NewCall(sig *Type, callee Value, args ...Value) *Instruction {
	return &Instruction{Op: OpCall, Typ: sig.Result, Operands: args, Call: &Call{Callee: callee, Sig: sig}}
}

// AddIncoming adds an edge to a phi.
func (i *Instruction) AddIncoming(v Value, from *Block) {
	i.Operands = append(i.Operands, v)
	i.Incoming = append(i.Incoming, from)
}

// NewGEP returns a getelementptr. Its type is nil if the indices do not fit elemType.
func NewGEP(flags Flags, elemType *Type, base Value, indices ...Value) *Instruction {
	if flags.Has(InBounds) {
		flags |= NUSW
	}
	return &Instruction{
		Op: OpGetElementPtr, Typ: GEPType(elemType, base, indices), Flags: flags,
		ElemType: elemType, Operands: append([]Value{base}, indices...),
	}
}

// AsConstant returns the constant expression that computes what i does, unfolded,
// or nil if an operand is not constant.
func (i *Instruction) AsConstant() *ConstExpr {
	expr := &ConstExpr{Op: i.Op, Typ: i.Typ, Flags: i.Flags, Pred: i.Pred, ElemType: i.ElemType, Indices: i.Indices}
	for _, operand := range i.Operands {
		c, ok := operand.(Constant)
		if !ok {
			return nil
		}
		expr.Operands = append(expr.Operands, c)
	}
	return expr
}

// IndexedType returns the type that a getelementptr's indices select, or nil if they do not fit.
func IndexedType(elemType *Type, indices []Value) *Type {
	t := elemType
	for n := 1; n < len(indices) && t != nil; n++ {
		field := -1
		if c, ok := IntValue(indices[n]); ok && c.Typ.Bits == 32 {
			field = int(c.Int64())
		}
		t = t.Element(field)
	}
	return t
}

// GEPType returns a getelementptr's result type, or nil if the indices do not fit.
func GEPType(elemType *Type, base Value, indices []Value) *Type {
	selected := IndexedType(elemType, indices)
	if selected == nil {
		return nil
	}
	result := base.Type()
	if pointer := result.Scalar(); pointer.Elem != nil {
		result = result.WithScalar(&Type{Kind: PointerKind, Elem: selected, AddrSpace: pointer.AddrSpace})
	}
	for _, index := range indices {
		if !result.IsVector() {
			result = index.Type().WithScalar(result)
		}
	}
	return result
}
