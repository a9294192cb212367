package syntax

import (
	"slices"
	"strings"
)

// Type is a type as it is written, or as it has been resolved. The zero Type is unknown.
type Type struct {
	Name      string // without scopes and template arguments
	Qualifier string // the scopes written before the name
	Args      []Type
	Pointer   bool
	Reference bool // to an lvalue
	Const     bool
	Array     bool
	Builtin   bool
	// Lineage holds the class and then all its bases, if the class is known. Their
	// names are qualified, but not by llvm: "Value", "mlir::Value".
	Lineage []string
}

// Is reports whether the type has one of the names, be it a pointer, a reference or a value.
func (t Type) Is(names ...string) bool { return !t.Array && slices.Contains(names, t.Name) }

// IsA reports whether the type is one of the classes, or derives from one.
func (t Type) IsA(classes ...string) bool {
	return !t.Array && slices.ContainsFunc(classes, func(class string) bool { return slices.Contains(t.Lineage, class) })
}

// Class returns the qualified name of the class, or nothing if it is not a known one.
func (t Type) Class() string {
	if len(t.Lineage) == 0 {
		return ""
	}
	return t.Lineage[0]
}

// Known reports whether the type has a name.
func (t Type) Known() bool { return t.Name != "" }

// IsObject reports whether the type is known, and is neither a pointer nor a reference.
func (t Type) IsObject() bool { return t.Known() && !t.Pointer && !t.Reference }

// Arg returns the i-th template argument.
func (t Type) Arg(i int) Type {
	if i >= len(t.Args) {
		return Type{}
	}
	return t.Args[i]
}

// Type returns the type of an expression, as far as [File.TypeOf] can tell.
func (n *Node) Type() Type {
	if n == nil || n.file.TypeOf == nil {
		return Type{}
	}
	return n.file.TypeOf(n)
}

// Spelled returns the type that n writes out: n is a template argument, a
// parameter, a new expression, a C cast, a base class, or a function, for its result.
func (n *Node) Spelled() Type {
	switch {
	case n == nil:
		return Type{}
	case n.Is(CCast):
		return n.Field("type").Spelled()
	case n.Field("type") == nil:
		return named(n)
	}
	return n.SpelledFor(n.Field("declarator"))
}

// SpelledFor combines a declaration's type with the *, & and [] of one of its declarators.
func (n *Node) SpelledFor(declarator *Node) Type {
	t := named(n.Field("type"))
	t.Const = n.HasSpecifier("const")
	for declarator != nil {
		switch strings.TrimPrefix(string(declarator.Kind), "abstract_") {
		case "pointer_declarator":
			t.Array = t.Array || t.Pointer
			t.Pointer = true
		case "reference_declarator":
			t.Reference = !strings.HasPrefix(declarator.Text(), "&&")
		case "array_declarator":
			t.Array = true
		}
		if declarator.Is("abstract_pointer_declarator") {
			declarator = declarator.Field("declarator")
		} else {
			declarator, _ = declarator.towardsName()
		}
	}
	return t
}

func named(n *Node) Type {
	t := Type{Name: n.Name(), Qualifier: n.Scopes(), Builtin: n.Is("primitive_type", "sized_type_specifier")}
	for _, argument := range n.TypeArgs() {
		t.Args = append(t.Args, argument.Spelled())
	}
	return t
}
