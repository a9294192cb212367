package cpp

// EveryCallerPasses reports whether v is a parameter, the file calls its
// function, and each of those calls passes an argument that is accepted.
func (v *Var) EveryCallerPasses(accepted func(argument *Node) bool) bool {
	if !v.Is(Parameter) || v.reassigned || !v.scope.Is(Function) {
		return false
	}
	file := v.Name.file
	whole := file.withAllBodies()
	if whole != file {
		whole.steps = file.steps
		defer func() { file.steps, whole.steps = whole.steps, 0 }()
	}
	called := false
	for call := range whole.Root.Calls(v.scope.Name()) {
		if !accepted(call.Arg(int(v.Decl.sibling))) {
			return false
		}
		called = true
	}
	return called
}

// withAllBodies parses the file again if bodies were left out, so a rule asks
// about other functions only when it is about to report.
func (f *File) withAllBodies() *File {
	if f.whole == nil {
		f.whole = f
		if whole, err := Parse(f.Source, func(int, int) bool { return true }); err == nil {
			f.whole = whole
		}
	}
	return f.whole
}

// DeclaredResult returns the type that this file's functions of the call's name all return.
func (n *Node) DeclaredResult() Type {
	var result Type
	if !n.Is(Call) || n.Receiver() != nil || n.Qualifier() != "" || n.Field("function").Var() != nil {
		return result
	}
	for _, declaration := range n.file.functionsNamed(n.Name()) {
		n.file.spend(1)
		t := declaration.ReturnType()
		if result.Known() && (t.Name != result.Name || t.Pointer != result.Pointer || t.Reference != result.Reference) {
			return Type{}
		}
		result = t
	}
	return result
}

func (f *File) functionsNamed(name string) []*Node {
	if f.functions == nil {
		f.functions = map[string][]*Node{}
		for _, declarator := range f.byKind[functionDeclarator] {
			f.functions[declarator.Name()] = append(f.functions[declarator.Name()], declarator.Statement())
		}
	}
	return f.functions[name]
}
