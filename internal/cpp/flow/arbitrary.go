package flow

import "reviewbot/internal/cpp/syntax"

// IsArbitrary reports whether the input alone decides what v is: an operand, a user, or each instruction of a block.
func (v *Value) IsArbitrary() bool {
	return v.IsEach() || v.Call().ReturnsAnyValue() || v.Source == Output && v.Operand.IsCall("m_Value", "m_Instruction")
}

// IsEach reports whether v is in turn each instruction of a block, each user of a value or each of its operands.
func (v *Value) IsEach() bool { return v.inputRange().Exists() }

// inputRange returns the range of the input over which a loop takes v.
func (v *Value) inputRange() *Value {
	isBlock := func(v *Value) bool { return v.Type().IsA("BasicBlock", "MachineBasicBlock", "VPBasicBlock") }
	switch start := v.Start(); {
	case v.Source == Element:
		if over := v.Operand.Unadapted(); over.Call().ReturnsAnyValue() || isBlock(over) {
			return over
		}
	case v.IsCall("getUser", "getOwner"), v.IsCall("getParent") && v.Operand.Type().IsA("MachineOperand"):
		if uses := v.Operand.Object(); uses.Source == Element && uses.Operand.Unadapted().Call().ReturnsUses() {
			return uses.Operand.Unadapted()
		}
	case start.IsCall("begin") && isBlock(start.Operand):
		return start.Operand
	case start.IsCall("inst_begin", "user_begin"):
		return start
	}
	return Nothing
}

// Start returns the value with which a for loop starts the iterator v.
func (v *Value) Start() *Value {
	if !v.IsLoopCarried() || !v.At.block.loop.Is(syntax.For) || len(v.inputs) == 0 || !v.isStepped() {
		return Nothing
	}
	return v.inputs[0].Value
}

// isScreened reports whether the function has been through the same range before it takes v from it, and may have given up on what it saw.
func (v *Value) isScreened() bool {
	over := v.inputRange()
	isSameRange := func(n *syntax.Node) bool {
		other := v.Sibling(n).Unadapted()
		return other.Same(over) || other.IsCall("users", "uses") && over.IsCall("users", "uses", "user_begin") && other.Operand.Same(over.Operand)
	}
	return over.Exists() && v.At.block.function.node.Has(func(n *syntax.Node) bool {
		if n.End > v.Node.Statement().Start {
			return false
		}
		return n.IsCall("all_of", "any_of", "none_of") && isSameRange(n.Arg(0)) ||
			n.Is(syntax.RangeFor) && isSameRange(n.Field("right")) && n.Has(func(exit *syntax.Node) bool { return exit.Is(syntax.Return) })
	})
}

// isOfEntryBlock reports whether v is each instruction of a function's first block, which has no PHIs.
func (v *Value) isOfEntryBlock() bool {
	return v.inputRange().Object().IsCall("getEntryBlock", "front")
}
