package cpp

import "slices"

// Fact is a condition whose truth is known at some point of a function.
type Fact struct {
	Cond  *Node
	Holds bool
	// label is set for a case of a switch on Cond.
	label *Node
}

// equality returns the two sides, if the fact says that they are equal.
func (f Fact) equality() (subject, value *Node) {
	switch {
	case f.label != nil:
		return f.Cond, f.label
	case f.Holds && f.Cond.IsOp(Binary, "=="), !f.Holds && f.Cond.IsOp(Binary, "!="):
		return f.Cond.Field("left"), f.Cond.Field("right")
	}
	return nil, nil
}

// Facts returns what is known at n, innermost first: from an enclosing if,
// loop, ?:, &&, || or case, and from an earlier assert or early exit in an
// enclosing block. Conditions are taken apart at !, && and ||, and a
// single-assignment local stands for its value too.
func (n *Node) Facts() []Fact {
	var facts []Fact
	for _, guard := range n.guards() {
		facts = guard.split(facts)
	}
	return facts
}

// Guarded reports whether a test occurs anywhere in the conditions that guard
// n, whichever way they went. It suits rules that fall silent on any sign of care.
func (n *Node) Guarded(isTest func(*Node) bool) bool {
	var mentions func(*Node) bool
	mentions = func(part *Node) bool {
		value := part.Var().Value()
		return isTest(part) || value != nil && !value.Is(Lambda) && value.Has(mentions)
	}
	return slices.ContainsFunc(n.guards(), func(guard Fact) bool {
		return guard.Cond.Has(mentions) || guard.label.Has(isTest)
	})
}

// Test returns the expression that an if, a loop, a switch or a ?: tests. For
// a variable declared in the condition, that is its name.
func (n *Node) Test() *Node {
	condition := n.Field("condition")
	if condition.Is(Condition) {
		condition = condition.Field("value")
	}
	if condition.Is(Declaration) {
		return condition.Field("declarator").nameNode()
	}
	return condition
}

// IsTested reports whether only the truth of n is used.
func (n *Node) IsTested() bool {
	parent := n.Up()
	return parent.IsOp(Unary, "!") || parent.IsOp(Binary, "&&", "||") ||
		parent.Is(Ternary, For, Do) && n.Fills("condition") ||
		parent.Is(Condition) && n.Fills("value") && !parent.Parent.Is(Switch)
}

func (n *Node) guards() []Fact {
	var guards []Fact
	for ; n.Up() != nil && !n.Is(Function); n = n.Parent {
		parent := n.Parent
		switch {
		case parent.Is(If, Ternary) && (n.Fills("consequence") || n.Fills("alternative")):
			guards = append(guards, Fact{Cond: parent.Test(), Holds: n.Fills("consequence")})
		case parent.Is(While, For) && (n.Fills("body") || n.Fills("update")):
			guards = append(guards, Fact{Cond: parent.Test(), Holds: true})
		case parent.IsOp(Binary, "&&", "||") && n.Fills("right"):
			guards = append(guards, Fact{Cond: parent.Field("left"), Holds: parent.Op == "&&"})
		case n.Is(Case):
			guards = append(guards, n.caseGuards()...)
		case parent.holdsStatements():
			for earlier := n.Previous(); earlier != nil; earlier = earlier.Previous() {
				n.file.spend(1)
				guards = append(guards, earlier.leavesKnown()...)
			}
		}
	}
	return guards
}

// caseGuards returns a fact for the case, and for the empty ones that fall into it.
func (n *Node) caseGuards() []Fact {
	var guards []Fact
	subject := n.Enclosing(Switch).Test()
	for label := n; label == n || label.Is(Case) && len(label.Children) == 1 && label.Field("value") != nil; label = label.Previous() {
		if value := label.Field("value"); value != nil {
			guards = append(guards, Fact{Cond: subject, label: value})
		}
	}
	return guards
}

// leavesKnown returns what holds after a statement because it did not assert or exit.
func (n *Node) leavesKnown() []Fact {
	call := n.Child(0)
	if n.Is(Statement) && call.IsAssert() {
		return []Fact{{Cond: call.Arg(0), Holds: true}}
	}
	var known []Fact
	for ; n.Is(If); n = n.Field("alternative").Child(0) {
		if !n.Field("consequence").exits() {
			if n.Field("alternative").Child(0).exits() {
				known = append(known, Fact{Cond: n.Test(), Holds: true})
			}
			break
		}
		known = append(known, Fact{Cond: n.Test()})
	}
	return known
}

func (f Fact) split(facts []Fact) []Fact {
	cond := f.Cond
	if cond == nil {
		return facts
	}
	cond.file.spend(1)
	switch {
	case f.label != nil:
		return append(facts, f)
	case cond.IsOp(Unary, "!"):
		return Fact{Cond: cond.Operand(), Holds: !f.Holds}.split(facts)
	case cond.IsOp(Binary, "&&") && f.Holds, cond.IsOp(Binary, "||") && !f.Holds:
		facts = Fact{Cond: cond.Field("left"), Holds: f.Holds}.split(facts)
		return Fact{Cond: cond.Field("right"), Holds: f.Holds}.split(facts)
	case cond.IsOp(Binary, "==", "!=") && cond.Field("right").Is(Null):
		return Fact{Cond: cond.Field("left"), Holds: f.Holds == (cond.Op == "!=")}.split(facts)
	}
	return Fact{Cond: cond.Var().Value(), Holds: f.Holds}.split(append(facts, f))
}

// IsAssert reports whether n is a call of the assert macro.
func (n *Node) IsAssert() bool { return n.IsCall("assert") && n.Field("function").Is(Identifier) }

// InAssert reports whether n is part of an assert's condition.
func (n *Node) InAssert() bool {
	for call := n.Enclosing(Call); call != nil; call = call.Enclosing(Call) {
		if call.IsAssert() {
			return true
		}
	}
	return false
}

// IsDebugOnly reports whether n is inside an assert or LLVM_DEBUG, which release builds drop.
func (n *Node) IsDebugOnly() bool { return n.InAssert() || n.Enclosing(DebugBlock) != nil }
