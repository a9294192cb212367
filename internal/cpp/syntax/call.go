package syntax

import (
	"iter"
	"slices"
	"strings"
)

// Name returns the last part of what n calls, names or declares, without
// template arguments: "cast" for llvm::cast<T>(V), "size" for V.size().
func (n *Node) Name() string {
	n = n.NameNode()
	if n == nil {
		return ""
	}
	return n.Text()
}

// NameSpan returns where [Node.Name] is written.
func (n *Node) NameSpan() Span { return n.NameNode().Span }

// NameNode returns the node that holds [Node.Name].
func (n *Node) NameNode() *Node {
	if n == nil {
		return nil
	}
	return n.name
}

// towardsName returns the child that holds the name, unless n is the name.
func (n *Node) towardsName() (inner *Node, isName bool) {
	switch n.Kind {
	case Identifier, typeName, "field_identifier", "namespace_identifier", "primitive_type",
		"sized_type_specifier", "operator_name", "destructor_name", "operator_cast", "auto":
		return nil, true
	case Call:
		if callee := n.Field("function"); !callee.Is(Call) {
			return callee, false
		}
	case New, BracedValue, "type_descriptor":
		return n.Field("type"), false
	case Member:
		return n.Field("field"), false
	case Qualified, "template_function", "template_method", "template_type", Class, Struct, Enum:
		return n.Field("name"), false
	case "dependent_name", "dependent_type", "reference_declarator", "parenthesized_declarator", "placeholder_type_specifier":
		return n.Child(-1), false
	case Function, InitDeclarator, FunctionDeclarator, "pointer_declarator", "array_declarator":
		return n.Field("declarator"), false
	}
	return nil, false
}

// Scopes returns the scopes written before the name: "llvm::ConstantExpr" for llvm::ConstantExpr::get().
func (n *Node) Scopes() string {
	var scopes []string
	for ; n != nil; n, _ = n.towardsName() {
		if n.Kind == Qualified && n.Field("scope") != nil {
			scopes = append(scopes, n.Field("scope").Name())
		}
	}
	return strings.Join(scopes, "::")
}

// Qualifier is [Node.Scopes] without a leading llvm.
func (n *Node) Qualifier() string {
	if scopes := n.Scopes(); scopes != "llvm" {
		return strings.TrimPrefix(scopes, "llvm::")
	}
	return ""
}

// TypeArgs returns the template arguments written after the name.
func (n *Node) TypeArgs() []*Node {
	name := n.NameNode()
	if name == n {
		return nil
	}
	if list := name.Up().Field("arguments"); list.Is("template_argument_list") {
		return list.Children
	}
	return nil
}

// TypeArg returns the name of the only template argument: "T" for cast<T>(V).
func (n *Node) TypeArg() string {
	if args := n.TypeArgs(); len(args) == 1 {
		return args[0].Name()
	}
	return ""
}

// IsCall reports whether n calls a function or method of one of the names.
func (n *Node) IsCall(names ...string) bool {
	return n.Is(Call) && slices.Contains(names, n.Name())
}

// Calls yields the calls of the names in n, in source order.
func (n *Node) Calls(names ...string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for call := range n.All(Call) {
			if call.IsCall(names...) && !yield(call) {
				return
			}
		}
	}
}

// HasCall reports whether n holds a call of one of the names.
func (n *Node) HasCall(names ...string) bool {
	return n.Has(func(node *Node) bool { return node.IsCall(names...) })
}

// Receiver returns the object on which a method is called.
func (n *Node) Receiver() *Node {
	if callee := n.Field("function"); callee.Is(Member) {
		return callee.Operand()
	}
	return nil
}

// Args returns the arguments of a call, a new expression, T{...}, or a declarator that calls a constructor.
func (n *Node) Args() []*Node {
	if list := n.argumentList(); list != nil {
		return list.Children
	}
	return nil
}

func (n *Node) argumentList() *Node {
	if n.Is(Call, New) {
		return n.Field("arguments")
	}
	if list := n.Field("value"); n.Is(InitDeclarator, BracedValue) && list.Is(Arguments, BracedList) {
		return list
	}
	return nil
}

// Arg returns the i-th argument, counting from the end if i is negative.
func (n *Node) Arg(i int) *Node { return n.argumentList().Child(i) }

// PassedTo returns the node among whose [Node.Args] n is.
func (n *Node) PassedTo() *Node {
	if list := n.Up(); list != nil && list.Parent.argumentList() == list {
		return list.Parent
	}
	return nil
}

// MethodCall returns the call of which n is the receiver.
func (n *Node) MethodCall() *Node {
	if call := n.Up().Up(); n != nil && call.Receiver() == n {
		return call
	}
	return nil
}

// IsDynCast reports whether n is a cast that yields null for another type.
func (n *Node) IsDynCast() bool {
	return n.isCastOf("dyn_cast", "dyn_cast_or_null", "dyn_cast_if_present")
}

// IsIsa reports whether n tests the class of its argument.
func (n *Node) IsIsa() bool { return n.isCastOf("isa", "isa_and_nonnull", "isa_and_present") }

// IsCast reports whether n is one of LLVM's casts, checked or not, or a static_cast.
func (n *Node) IsCast() bool {
	return n.IsDynCast() || n.isCastOf("cast", "cast_or_null", "cast_if_present", "static_cast")
}

func (n *Node) isCastOf(names ...string) bool {
	return n.IsCall(names...) && n.Receiver() == nil && len(n.Args()) == 1 && len(n.TypeArgs()) > 0
}

// Object returns n without the &, * and casts that leave it the same object.
func (n *Node) Object() *Node {
	for {
		switch {
		case n.Is(Pointer):
			n = n.Operand()
		case n.IsCast():
			n = n.Arg(0)
		default:
			return n
		}
	}
}

// IsDereferenced reports whether n is the operand of -> or of a unary *.
func (n *Node) IsDereferenced() bool {
	return n.Fills("argument") && (n.Parent.IsOp(Member, "->") || n.Parent.IsOp(Pointer, "*"))
}

// IsPattern reports whether n is one of PatternMatch's m_ matchers.
func (n *Node) IsPattern() bool { return n.Is(Call) && strings.HasPrefix(n.Name(), "m_") }

// Named yields the places in n where a name is written.
func (n *Node) Named(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for node := range n.All() {
			if node.name == node && node.Text() == name && !yield(node) {
				return
			}
		}
	}
}

// IsTypeName reports whether a name stands where a type or a scope does.
func (n *Node) IsTypeName() bool { return n.Is(typeName, "namespace_identifier", "primitive_type") }

// Written returns a name with the object, the scopes before it and the template arguments that are written with it.
func (n *Node) Written() *Node {
	for n.Parent.Is(Qualified, Member, "template_function", "template_method", "template_type", "dependent_name") && n.Parent.name == n.name {
		n = n.Parent
	}
	for n.Fills("scope") && n.Parent.Fills("name") && n.Parent.Parent.Is(Qualified) {
		n = n.Parent.Parent
	}
	return n
}

// QualifierOf returns the part of [Node.Qualifier] that comes before one of the names in n.
func (n *Node) QualifierOf(name *Node) string {
	before, _, _ := strings.Cut("::"+n.Qualifier()+"::", "::"+name.Text()+"::")
	return strings.Trim(before, ":")
}
