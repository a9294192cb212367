package cpp

import (
	"slices"
	"strings"
)

// Type is a type as far as syntax shows it. The zero Type is unknown.
type Type struct {
	Name      string // without scopes and template arguments
	Qualifier string // as in [Node.Qualifier]
	Args      []*Node
	Pointer   bool
	Reference bool
	Array     bool
	Builtin   bool
}

// Is reports whether the type has one of the names, be it a pointer, a reference or a value.
func (t Type) Is(names ...string) bool { return !t.Array && slices.Contains(names, t.Name) }

// Known reports whether the type could be resolved.
func (t Type) Known() bool { return t.Name != "" }

// Arg returns the type of the i-th template argument.
func (t Type) Arg(i int) Type {
	if i >= len(t.Args) {
		return Type{}
	}
	return t.Args[i].describedType()
}

func (n *Node) describedType() Type {
	return n.file.followAliases(spelledType(n, n.Field("declarator")))
}

// spelledType combines a declaration's type with the *, & and [] of a declarator.
func spelledType(declaration, declarator *Node) Type {
	spelled := declaration.Field("type")
	t := Type{
		Name: spelled.Name(), Qualifier: spelled.Qualifier(), Args: spelled.TypeArgs(),
		Builtin: spelled.Is("primitive_type", "sized_type_specifier"),
	}
	for ; declarator != nil; declarator, _ = declarator.towardsName() {
		switch strings.TrimPrefix(string(declarator.Kind), "abstract_") {
		case "pointer_declarator":
			t.Array = t.Array || t.Pointer
			t.Pointer = true
		case "reference_declarator":
			t.Reference = true
		case "array_declarator":
			t.Array = true
		}
	}
	return t
}

func (f *File) followAliases(t Type) Type {
	const longestChain = 8
	for range longestChain {
		target, ok := f.aliases[t.Name]
		if !ok || t.Qualifier != "" {
			break
		}
		target.Pointer = target.Pointer || t.Pointer
		target.Reference = target.Reference || t.Reference
		target.Array = target.Array || t.Array
		t = target
	}
	return t
}

// ReturnType returns the declared result of a function.
func (n *Node) ReturnType() Type { return n.describedType() }

// Type returns what an expression is declared as: by its variable, by the cast
// or creation that it comes from, or by one of the few methods whose result is known.
func (n *Node) Type() Type {
	switch {
	case n == nil:
		return Type{}
	case n.variable != nil:
		return n.variable.Type()
	case n.Is(Pointer):
		t := n.Operand().Type()
		t.Pointer = n.Op == "&"
		return t
	case n.Is(Subscript):
		return n.Operand().indexedType()
	case n.Is(New):
		return Type{Name: n.Name(), Qualifier: n.Field("type").Qualifier(), Pointer: true}
	case n.IsCast():
		t := n.TypeArgs()[0].describedType()
		t.Pointer = true
		return t
	case n.Is(Call):
		if class := n.resultClass(); class != "" {
			return Type{Name: class, Pointer: true}
		}
	}
	return Type{}
}

// Type returns the variable's type, with auto and this file's aliases resolved.
func (v *Var) Type() Type {
	if v.resolved == nil {
		t := v.resolveType()
		v.resolved = &t
	}
	return *v.resolved
}

func (v *Var) resolveType() Type {
	if v.Spelled.Name != "auto" {
		return v.Name.file.followAliases(v.Spelled)
	}
	t := v.Init.Type()
	if v.Storage == LoopVariable {
		t = v.Range().elementType()
	}
	t.Pointer = t.Pointer || v.Spelled.Pointer
	t.Reference = v.Spelled.Reference
	return t
}

func (n *Node) resultClass() string {
	name, receiver := n.Name(), n.Receiver()
	switch {
	case receiver == nil:
		if class := n.Qualifier(); strings.HasPrefix(name, "Create") && IsInstructionClass(class) {
			return class
		}
	case n.IsBuilderCall():
		return builderResults[name]
	case name == "getTerminator" && (receiver.Type().Is("BasicBlock") || !receiver.Type().Known() && !n.MayBeNamesake()):
		return "Instruction"
	case name == "getParent" && receiver.Type().IsInstruction():
		return "BasicBlock"
	case name == "getType" && (receiver.Type().IsInstruction() || receiver.Type().Is("Value", "Constant")):
		return "Type"
	case name == "getEntryBlock" && receiver.Type().Is("Function"), name == "GetInsertBlock":
		return "BasicBlock"
	}
	return ""
}

// elementType returns the type of the elements of a range.
func (n *Node) elementType() Type {
	container := n.Type()
	switch {
	case n.IsCall("make_early_inc_range", "reverse"):
		return n.Arg(0).elementType()
	case n.IsCall("instructions"), container.Is("BasicBlock"):
		return Type{Name: "Instruction"}
	case container.Is("Function"):
		return Type{Name: "BasicBlock"}
	case container.Is("MachineBasicBlock"):
		return Type{Name: "MachineInstr"}
	case n.IsCall("phis") && !n.Receiver().Type().Is("MachineBasicBlock"):
		return Type{Name: "PHINode"}
	case n.IsCall("users"):
		return Type{Name: "User", Pointer: true}
	case n.IsCall("uses", "operands"):
		return Type{Name: "Use"}
	case container.IsSequence(), container.Is("ArrayRef", "SetVector", "SmallSetVector", "SmallPtrSet", "DenseSet", "set"):
		return container.Arg(0)
	}
	return Type{}
}

// IsSequence reports whether the type is one of the vectors.
func (t Type) IsSequence() bool { return t.Is("SmallVector", "SmallVectorImpl", "vector") }

// indexedType returns the type of n[i].
func (n *Node) indexedType() Type {
	switch t := n.Type(); {
	case t.Array:
		t.Array = false
		return t
	case t.Pointer:
		t.Pointer = false
		return t
	case t.IsSequence(), t.Is("ArrayRef", "MutableArrayRef"):
		return t.Arg(0)
	}
	return Type{}
}
