package flow

import "reviewbot/internal/cpp/syntax"

// builder makes a function's graph in one pass over its statements.
type builder struct {
	*function
	*variables
	current *block
	lambda  *syntax.Node
	// breaks and continues collect the jumps out of the innermost loop or switch, and cases the edges into its labels.
	breaks, continues *[]*block
	cases             map[*syntax.Node]*block
	gotos             map[string][]*block
	labels            map[string]*block
}

func build(file *File, node *syntax.Node) *function {
	first, end := node.Index()
	fn := &function{file: file, node: node, uses: make([]Use, end-first), numbers: map[numberKey]int{}}
	b := &builder{function: fn, variables: newVariables(fn), gotos: map[string][]*block{}, labels: map[string]*block{}}
	b.enter()
	b.current.dead = false
	if node.Is(syntax.Function) {
		b.declareParameters(node)
		for _, child := range node.Children {
			if child.Fills("body") || child.Is("field_initializer_list") {
				b.statement(child)
			}
		}
	} else {
		b.statement(node)
	}
	b.completeLoops()
	return fn
}

func (b *builder) declareParameters(owner *syntax.Node) {
	list := owner.Field("declarator").Find(func(n *syntax.Node) bool { return n.Fills("parameters") })
	for parameter := list.Child(0); parameter != nil; parameter = parameter.Next() {
		if name := parameter.Field("declarator").NameNode(); name.Var() != nil {
			b.define(name, b.newValue(Parameter, name, Nothing))
		}
	}
}

// newBlock returns an empty block that follows those of preds which can be reached.
func (b *builder) newBlock(preds ...*block) *block {
	next := &block{function: b.function, index: len(b.blocks), start: len(b.steps), end: len(b.steps), lambda: b.lambda, dead: true}
	b.blocks = append(b.blocks, next)
	for _, pred := range preds {
		if pred == nil || pred.dead {
			continue
		}
		if next.dead {
			next.dominator, next.dead = pred, false
		}
		next.dominator = commonDominator(next.dominator, pred)
		next.preds, pred.succs = append(next.preds, pred), append(pred.succs, next)
	}
	return next
}

// enter goes on in a block after preds. With none, what follows cannot be reached.
func (b *builder) enter(preds ...*block) { b.current = b.newBlock(preds...) }

// edge returns a block after from, in which a fact is known.
func (b *builder) edge(from *block, fact Fact) *block {
	next := b.newBlock(from)
	next.fact = fact
	next.fact.At = from.exit()
	return next
}

// branch evaluates a condition, and returns the blocks in which it has turned out true and false.
func (b *builder) branch(n *syntax.Node) (yes, no []*block) {
	switch {
	case n == nil:
		return []*block{b.current}, nil
	case n.Is(syntax.Condition):
		b.statement(n.Field("initializer"))
		return b.branch(n.Field("value"))
	case n.IsOp(syntax.Unary, "!"):
		no, yes = b.branch(n.Operand())
		b.note(n, b.newValue(Expression, n, b.use(n.Operand()).Value))
		return yes, no
	case n.IsOp(syntax.Binary, "&&", "||"):
		return b.shortCircuit(n)
	}
	condition := b.expression(n)
	if !n.Is(syntax.False) && n.Text() != "0" {
		yes = []*block{b.edge(b.current, Fact{Cond: condition, Holds: true, Test: n})}
	}
	if !n.Is(syntax.True) && !n.IsString() && n.Text() != "1" {
		no = []*block{b.edge(b.current, Fact{Cond: condition, Test: n})}
	}
	return yes, no
}

func (b *builder) shortCircuit(n *syntax.Node) (yes, no []*block) {
	left, right := n.Field("left"), n.Field("right")
	yes, no = b.branch(left)
	if n.Op == "&&" {
		b.enter(yes...)
		yes = nil
	} else {
		b.enter(no...)
		no = nil
	}
	rightYes, rightNo := b.branch(right)
	b.note(n, b.newValue(Expression, n, Nothing, b.use(left).Value, b.use(right).Value))
	return append(yes, rightYes...), append(no, rightNo...)
}

func (b *builder) statement(n *syntax.Node) {
	switch {
	case n == nil, n.Is(syntax.Function, syntax.Class, syntax.Struct, syntax.Enum, syntax.Alias, syntax.Typedef, syntax.Using):
	case n.Is(syntax.Block, syntax.Statement, syntax.Else, "init_statement", "try_statement", "attributed_statement", "field_initializer_list"):
		b.statements(n.Children)
	case n.Is(syntax.DebugBlock, "catch_clause"):
		skipped := b.current
		b.enter(skipped)
		b.statements(n.Children)
		b.enter(skipped, b.current)
	case n.Is(syntax.If):
		b.ifStatement(n)
	case n.Is(syntax.While, syntax.For, syntax.RangeFor, syntax.Do):
		b.loop(n)
	case n.Is(syntax.Switch):
		b.switchStatement(n)
	case n.Is(syntax.Case, syntax.Label):
		b.label(n)
	case n.IsJump(), n.Is("throw_statement"):
		b.jump(n)
	default:
		b.expression(n)
	}
}

func (b *builder) statements(list []*syntax.Node) {
	for _, n := range list {
		b.statement(n)
	}
}

func (b *builder) ifStatement(n *syntax.Node) {
	yes, no := b.branch(n.Field("condition"))
	b.enter(yes...)
	b.statement(n.Field("consequence"))
	ends := []*block{b.current}
	if otherwise := n.Field("alternative"); otherwise != nil {
		b.enter(no...)
		b.statement(otherwise)
		no = []*block{b.current}
	}
	b.enter(append(ends, no...)...)
}

func (b *builder) loop(n *syntax.Node) {
	b.statement(n.Field("initializer"))
	over := b.expression(n.Field("right"))
	b.enter(b.current)
	head := b.current
	head.loop = n

	var breaks, continues, again []*block
	outerBreaks, outerContinues := b.breaks, b.continues
	b.breaks, b.continues = &breaks, &continues
	switch n.Kind {
	case syntax.RangeFor:
		breaks = append(breaks, head)
		b.enter(head)
		b.defineAll(n.Field("declarator"), b.newValue(Element, n.Field("declarator").NameNode(), over))
	case syntax.While, syntax.For:
		again, breaks = b.branch(n.Field("condition"))
		b.enter(again...)
	}
	b.statement(n.Field("body"))
	b.breaks, b.continues = outerBreaks, outerContinues

	b.enter(append(continues, b.current)...)
	b.expression(n.Field("update"))
	again = []*block{b.current}
	if n.Is(syntax.Do) {
		var done []*block
		again, done = b.branch(n.Field("condition"))
		breaks = append(breaks, done...)
	}
	for _, latch := range again {
		jumpBack(latch, head)
	}
	b.enter(breaks...)
}

func jumpBack(from, to *block) {
	if !from.dead {
		from.succs, to.back = append(from.succs, to), append(to.back, from)
	}
}

func (b *builder) switchStatement(n *syntax.Node) {
	condition := n.Field("condition")
	b.statement(condition.Field("initializer"))
	subject := b.expression(condition.Field("value"))

	var breaks []*block
	outerBreaks, outerCases := b.breaks, b.cases
	b.breaks, b.cases = &breaks, map[*syntax.Node]*block{}
	var fallback *syntax.Node
	from, unmatched := b.current, b.current
	for label := range n.All(syntax.Case) {
		switch value := label.Field("value"); {
		case label.Enclosing(syntax.Switch) != n:
		case value == nil:
			fallback = label
		default:
			constant := b.newValue(Expression, value, Nothing)
			b.cases[label] = b.edge(from, Fact{Cond: subject, Holds: true, Test: condition, label: constant})
			unmatched = b.edge(unmatched, Fact{Cond: subject, Test: condition, label: constant})
		}
	}
	if fallback != nil {
		b.cases[fallback] = unmatched
	} else {
		breaks = append(breaks, unmatched)
	}
	b.enter()
	b.statement(n.Field("body"))
	b.breaks, b.cases = outerBreaks, outerCases
	b.enter(append(breaks, b.current)...)
}

func (b *builder) label(n *syntax.Node) {
	if n.Is(syntax.Case) {
		b.enter(b.current, b.cases[n])
	} else {
		name := n.Field("label").Text()
		b.enter(append(b.gotos[name], b.current)...)
		b.labels[name] = b.current
		if b.node.Has(func(jump *syntax.Node) bool {
			return jump.Is(syntax.Goto) && jump.Start > n.Start && jump.Field("label").Text() == name
		}) {
			b.current.loop, b.current.dead = b.node, false
		}
	}
	for _, child := range n.Children {
		if !child.Fills("value") && !child.Fills("label") {
			b.statement(child)
		}
	}
}

func (b *builder) jump(n *syntax.Node) {
	switch name := n.Field("label").Text(); {
	case n.Is(syntax.Return):
		returned := b.expression(n.Child(0))
		b.place(n, returned)
		if !b.current.dead {
			b.returns = append(b.returns, Use{returned, b.here(), n.Child(0)})
		}
	case n.Is(syntax.Break) && b.breaks != nil:
		*b.breaks = append(*b.breaks, b.current)
	case n.Is(syntax.Continue) && b.continues != nil:
		*b.continues = append(*b.continues, b.current)
	case n.Is(syntax.Goto) && b.labels[name] != nil:
		jumpBack(b.current, b.labels[name])
	case n.Is(syntax.Goto):
		b.gotos[name] = append(b.gotos[name], b.current)
	}
	b.enter()
}

// lambdaBody adds the body as a branch that what is known here flows into, but that no walk enters.
func (b *builder) lambdaBody(n *syntax.Node) {
	outer := *b
	b.lambda, b.breaks, b.continues = n, nil, nil
	b.enter(outer.current)
	if !outer.current.dead {
		outer.current.succs = outer.current.succs[:len(outer.current.succs)-1]
	}
	b.declareParameters(n)
	b.statement(n.Field("body"))
	*b = outer
	b.enter(outer.current)
}
