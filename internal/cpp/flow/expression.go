package flow

import (
	"cmp"

	"reviewbot/internal/cpp/syntax"
)

func (b *builder) here() Point { return Point{b.current, b.current.end} }

func (b *builder) newValue(source Source, n *syntax.Node, operand *Value, args ...*Value) *Value {
	return &Value{Source: source, Node: n, Operand: operand, Args: args, At: b.here()}
}

// note gives a node its value, at the current point.
func (b *builder) note(n *syntax.Node, v *Value) { *b.slot(n) = Use{v, b.here(), n} }

// place makes a node the next step.
func (b *builder) place(n *syntax.Node, v *Value) {
	b.note(n, v)
	b.steps = append(b.steps, n)
	b.current.end = len(b.steps)
}

func (b *builder) expression(n *syntax.Node) *Value {
	if n == nil {
		return Nothing
	}
	v := b.evaluate(n)
	b.place(n, v)
	if v.Exists() && !n.Is(syntax.Declaration, syntax.Assignment) {
		v.uses = append(v.uses, n)
	}
	if n.Is(syntax.Call) && b.file.Call(n).NeverReturns() {
		b.enter()
	}
	return v
}

func (b *builder) expressions(list []*syntax.Node) []*Value {
	values := make([]*Value, len(list))
	for i, n := range list {
		values[i] = b.expression(n)
	}
	return values
}

func (b *builder) evaluate(n *syntax.Node) *Value {
	switch n.Kind {
	case syntax.Identifier:
		return b.read(n)
	case syntax.Declaration:
		return b.declaration(n)
	case syntax.Call, syntax.New, syntax.BracedValue:
		return b.call(n)
	case syntax.Member, syntax.Pointer, syntax.Unary:
		return b.newValue(Expression, n, b.expression(n.Operand()))
	case syntax.CCast:
		return b.newValue(Expression, n, b.expression(n.Field("value")))
	case syntax.Subscript:
		return b.newValue(Expression, n, b.expression(n.Operand()), b.expression(n.Field("indices").Child(0)))
	case syntax.Assignment:
		return b.assignment(n)
	case syntax.Increment:
		return b.increment(n)
	case syntax.Ternary:
		return b.ternary(n)
	case syntax.Lambda:
		b.lambdaBody(n)
	case syntax.Block:
		b.statement(n)
	case syntax.Qualified, syntax.Sizeof, syntax.Decltype, syntax.Strings, syntax.Function, "template_function":
	default:
		if n.IsOp(syntax.Binary, "&&", "||") {
			yes, no := b.branch(n)
			b.enter(append(yes, no...)...)
			return b.use(n).Value
		}
		return b.newValue(Expression, n, Nothing, b.expressions(n.Children)...)
	}
	return b.newValue(Expression, n, Nothing)
}

func (b *builder) call(n *syntax.Node) *Value {
	if n.IsAssert() {
		yes, _ := b.branch(n.Arg(0))
		b.enter(yes...)
		return b.newValue(Expression, n, Nothing, b.use(n.Arg(0)).Value)
	}
	operand := b.expression(n.Receiver())
	if callee := n.Field("function"); callee.Var() != nil || callee.Is(syntax.Call, syntax.Lambda, syntax.Subscript, syntax.Pointer) {
		b.expression(callee)
	}
	args := b.expressions(n.Args())
	v := b.newValue(Expression, n, operand, args...)
	for _, arg := range n.Args() {
		if name := b.outputOf(arg); name != nil {
			b.write(name, b.newValue(Output, name, v))
		}
	}
	return v
}

// declaration returns the value of the last variable, which is what a condition tests.
func (b *builder) declaration(n *syntax.Node) *Value {
	v := Nothing
	for _, declarator := range n.Children {
		if !declarator.Fills("declarator") {
			continue
		}
		name, init := declarator.NameNode(), cmp.Or(declarator.Field("value"), n.Field("value"))
		switch t := name.Type(); {
		case init == nil:
			v = b.newValue(Unknown, name, Nothing)
		case len(declarator.Args()) == 1 && (t.Pointer || t.Reference || t.Builtin) && !t.Array:
			v = b.expression(declarator.Arg(0))
		case declarator.Is(syntax.InitDeclarator) && init.Is(syntax.Arguments, syntax.BracedList):
			v = b.call(declarator)
			b.place(declarator, v)
		default:
			v = b.expression(init)
		}
		b.defineAll(declarator, v)
	}
	return v
}

// defineAll gives a declarator's name its value, or each name of a structured binding a part of it.
func (b *builder) defineAll(declarator *syntax.Node, v *Value) {
	if name := declarator.NameNode(); name != nil {
		b.define(name, v)
		return
	}
	for name := range cmp.Or(declarator.Field("declarator"), declarator).All(syntax.Identifier) {
		b.define(name, b.newValue(Output, name, v))
	}
}

func (b *builder) assignment(n *syntax.Node) *Value {
	left := n.Field("left")
	v := b.expression(n.Field("right"))
	if n.Op != "=" {
		v = b.newValue(Expression, n, Nothing, b.expression(left), v)
	} else if !left.Is(syntax.Identifier) {
		b.expression(left)
	}
	b.write(left, v)
	return v
}

func (b *builder) increment(n *syntax.Node) *Value {
	before := b.expression(n.Operand())
	after := b.newValue(Expression, n, before)
	b.write(n.Operand(), after)
	if n.Operand().Outer().Start == n.Start {
		return before
	}
	return after
}

func (b *builder) ternary(n *syntax.Node) *Value {
	yes, no := b.branch(n.Field("condition"))
	var arms []Use
	var ends []*block
	for i, arm := range []*syntax.Node{n.Field("consequence"), n.Field("alternative")} {
		b.enter([][]*block{yes, no}[i]...)
		v := b.expression(arm)
		if !b.current.dead {
			arms, ends = append(arms, Use{v, b.here(), arm}), append(ends, b.current)
		}
	}
	b.enter(ends...)
	merge := b.newValue(Merge, n, Nothing)
	for _, arm := range arms {
		merge.addInput(arm)
	}
	return merge
}

func (v *Value) addInput(input Use) {
	if input.Value.Exists() && input.Value != v {
		v.inputs, input.Value.merges = append(v.inputs, input), append(input.Value.merges, v)
	}
}
