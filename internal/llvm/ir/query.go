package ir

// HasIntrinsic reports whether LLVM 22 has an overload of this type of an intrinsic, such as "llvm.umax".
func HasIntrinsic(name string, sig *Type) bool {
	known := knownIntrinsic(name)
	if known == nil {
		return false
	}
	_, ok := overloads(known.Sig, sig)
	return ok
}

// IsImmediate reports whether argument n of a call must be a number. For an intrinsic that
// LLVM 22's table lacks, any number might have to be.
func (i *Instruction) IsImmediate(n int) bool {
	callee := i.Callee()
	c, _ := i.Operands[n].(Constant)
	if callee == nil || !callee.isIntrinsic() || !is[*ConstInt](c) && !is[*ConstFloat](c) {
		return false
	}
	known := knownIntrinsic(callee.Name)
	return known == nil || len(known.Params) != len(i.Operands) || known.Params[n].Attrs.Has("immarg")
}

// AllowedFlags returns the flags that i may have in LLVM 22.
func (i *Instruction) AllowedFlags() Flags {
	if i.Op != OpFCmp && !holdsFloats(i.Typ) {
		return allowedFlags(i.Op) &^ Fast
	}
	return allowedFlags(i.Op)
}

// WellTyped reports whether the operands and flags of i suit it, and give it its type.
func (i *Instruction) WellTyped() bool {
	t, err := resultType(i)
	return err == nil && t.Equal(i.Typ)
}
