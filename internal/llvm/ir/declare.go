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
