package syntax

// Test returns the expression that an if, a loop, a switch or a ?: tests. For
// a variable declared in the condition, that is its name.
func (n *Node) Test() *Node {
	condition := n.Field("condition")
	if condition.Is(Condition) {
		condition = condition.Field("value")
	}
	if condition.Is(Declaration) {
		return condition.Field("declarator").NameNode()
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

// IsCastInCondition reports whether n is a cast whose result is tested as if it were a dyn_cast's.
func (n *Node) IsCastInCondition() bool {
	// A PointerUnion, which is cast to a pointer type, may hold null.
	if !n.isCastOf("cast") || n.TypeArgs()[0].Spelled().Pointer {
		return false
	}
	v := n.Initializes()
	return n.Parent.Is(Condition) && n.IsTested() || v.Is(InCondition) && v.Decl.Parent.Is(Condition) && !v.Decl.Parent.Parent.Is(Switch)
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
