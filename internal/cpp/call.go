package cpp

import (
	"iter"
	"slices"
	"strings"
)

// Name returns the last part of what n calls, names or declares, without
// template arguments: "cast" for llvm::cast<T>(V), "size" for V.size().
func (n *Node) Name() string {
	n = n.nameNode()
	if n == nil {
		return ""
	}
	return n.Text()
}

// NameSpan returns where [Node.Name] is written.
func (n *Node) NameSpan() Span { return n.nameNode().Span }

func (n *Node) nameNode() *Node {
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
	case New, "type_descriptor":
		return n.Field("type"), false
	case Member:
		return n.Field("field"), false
	case Qualified, "template_function", "template_method", "template_type", "class_specifier", "struct_specifier":
		return n.Field("name"), false
	case "dependent_name", "dependent_type", "reference_declarator", "parenthesized_declarator", "placeholder_type_specifier":
		return n.Child(-1), false
	case Function, initDeclarator, functionDeclarator, "pointer_declarator", "array_declarator":
		return n.Field("declarator"), false
	}
	return nil, false
}

// Qualifier returns the scopes written before the name, without a leading
// llvm: "ConstantExpr" for llvm::ConstantExpr::get().
func (n *Node) Qualifier() string {
	var scopes []string
	for ; n != nil; n, _ = n.towardsName() {
		if scope := n.Field("scope").Name(); scope != "" && (scope != "llvm" || len(scopes) > 0) {
			scopes = append(scopes, scope)
		}
	}
	return strings.Join(scopes, "::")
}

// TypeArgs returns the template arguments written after the name.
func (n *Node) TypeArgs() []*Node {
	name := n.nameNode()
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

// Args returns the arguments of a call or of a new expression.
func (n *Node) Args() []*Node {
	if list := n.Field("arguments"); n.Is(Call, New) && list != nil {
		return list.Children
	}
	return nil
}

// Arg returns the i-th argument, counting from the end if i is negative.
func (n *Node) Arg(i int) *Node {
	if !n.Is(Call, New) {
		return nil
	}
	return n.Field("arguments").Child(i)
}

// PassedTo returns the call or new expression of which n is an argument.
func (n *Node) PassedTo() *Node {
	if list := n.Up(); list.Is(Arguments) && list.Parent.Is(Call, New) {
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

// Origin is like [Node.Object], and also looks through single-assignment locals.
func (n *Node) Origin() *Node {
	for {
		n = n.Object()
		value := n.Var().Value()
		if value == nil {
			return n
		}
		n = value
	}
}

// Aliases reports whether n and other are the same object, seen through casts
// and through locals that hold a cast of it.
func (n *Node) Aliases(other *Node) bool {
	return n.root().Same(other.root())
}

func (n *Node) root() *Node {
	for {
		n = n.Object()
		value := n.Var().Value()
		if !value.Object().Is(Identifier) && !value.IsCast() {
			return n
		}
		n = value
	}
}

// IsDereferenced reports whether n is the operand of -> or of a unary *.
func (n *Node) IsDereferenced() bool {
	return n.Fills("argument") && (n.Parent.IsOp(Member, "->") || n.Parent.IsOp(Pointer, "*"))
}

// IsPattern reports whether n is one of PatternMatch's m_ matchers.
func (n *Node) IsPattern() bool { return n.Is(Call) && strings.HasPrefix(n.Name(), "m_") }

// IsBoundBy reports whether one of the matchers, such as m_APInt, binds the name in its function.
func (n *Node) IsBoundBy(matchers ...string) bool {
	binds := func(use *Node) bool { return use.Same(n) && use.PassedTo().IsCall(matchers...) }
	if v := n.Var(); v != nil {
		return slices.ContainsFunc(v.Uses, binds)
	}
	return n.Is(Identifier) && n.Body().Has(binds)
}
