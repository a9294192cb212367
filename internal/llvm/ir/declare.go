package ir

// DeclareIntrinsic returns m's declaration of an intrinsic, named without its types as in
// "llvm.umax", for a signature. It adds the declaration if m lacks it.
func (m *Module) DeclareIntrinsic(name string, sig *Type) *Function {
	f := NewFunction(name, sig)
	f.Name = completeIntrinsic(f, name)
	if declared := m.Function(f.Name); declared != nil {
		return declared
	}
	m.Add(f)
	return f
}

// Declare returns the function of this name and type, which it declares if m lacks it.
// A name that something else has is changed as by [Module.Add].
func (m *Module) Declare(name string, sig *Type) *Function {
	if f := m.Function(name); f != nil && f.Sig.Equal(sig) {
		return f
	}
	f := NewFunction(name, sig)
	f.AddrSpace = m.Layout.ProgramAddrSpace
	m.Add(f)
	return f
}

// DeclareOverload is [Module.Declare] with the types added to the name, as an intrinsic's are.
func (m *Module) DeclareOverload(name string, sig *Type, types ...*Type) *Function {
	return m.Declare(mangledName(name, types), sig)
}
