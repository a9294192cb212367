package rules

import (
	"strings"

	"reviewbot/internal/cpp"
)

var eraseWhileIterating = &Rule{
	ID:       "erase-while-iterating",
	Group:    Correctness,
	Severity: Error,
	Doc: Doc{
		Title: "Range-for that erases what it iterates over",
		Why: "A range-for steps from the current element, so erasing that element, or pointing the current use " +
			"elsewhere, makes it read freed memory or skip the rest. `make_early_inc_range` steps first, which is " +
			"enough when only the current element dies. A vector or a `DenseMap` needs `erase_if` or `remove_if`.",
		Silent: "Loops over `make_early_inc_range`, a copy, a worklist or `operands()`, and an erase that is followed " +
			"by `break` or `return`.",
		Bad:  "for (Instruction &I : instructions(F))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
		Good: "for (Instruction &I : make_early_inc_range(instructions(F)))\n  if (isInstructionTriviallyDead(&I))\n    I.eraseFromParent();",
	},
	cpp: func(p *cppPass) {
		for loop := range p.nodes(cpp.RangeFor) {
			over := loop.Field("right")
			invalidates := invalidatesList
			if !isIRList(over) {
				invalidates = invalidatesContainer
			}
			call := loop.Field("body").Find(func(call *cpp.Node) bool {
				return call.Is(cpp.Call) && invalidates(call, loop) && call.IsEvaluatedWith(loop) && call.ContinuesLoop(loop)
			})
			switch {
			case call == nil, !p.seesEndOf(loop):
			case !isIRList(over):
				p.report(call, "This erases from %s inside a range-for over it, which invalidates the loop's iterator. Use `erase_if` or `remove_if`, or erase after the loop.", over.Code())
			case erasesOthers(loop, call):
				p.report(call, "This unlinks the current element of %s, from which the loop then steps. Collect the elements first, and change them after the loop.", over.Code())
			default:
				remark := p.reportEither(over, call, "%s on line %d unlinks the current element of %s, from which the loop then steps. Iterate over `make_early_inc_range`, which steps first.",
					call.Name(), p.code.Line(call.Start), over.Code())
				if p.isChanged(over.Span) {
					remark.replace(over.Span, "make_early_inc_range("+over.Text()+")")
				}
			}
		}
	},
}

func isIRList(n *cpp.Node) bool {
	return n.IsCall("users", "uses", "instructions", "phis") || n.Type().Is("BasicBlock", "MachineBasicBlock", "Function")
}

func invalidatesList(call, loop *cpp.Node) bool {
	over := loop.Field("right")
	isCurrent := func(n *cpp.Node) bool {
		origin := n.Origin()
		if over.IsCall("uses") && origin.IsCall("getUser") {
			origin = origin.Receiver().Origin()
		}
		return origin.Var().Range() == over
	}
	switch {
	case call.IsCall("set"):
		return over.IsCall("uses") && isCurrent(call.Receiver())
	case call.IsCall("replaceUsesOfWith"):
		return over.IsCall("users", "uses") && isCurrent(call.Receiver()) && call.Arg(0).Aliases(over.Receiver())
	}
	return !call.IsCall("eraseOp", "replaceOp") && call.Erases() != nil && isCurrent(call.Erases())
}

func invalidatesContainer(call, loop *cpp.Node) bool {
	over := loop.Field("right")
	return call.IsCall("erase") && call.Receiver().Object().Same(over.Object()) &&
		(over.Type().IsSequence() || over.Type().Is("DenseMap", "DenseSet", "SmallDenseMap", "SmallDenseSet"))
}

// erasesOthers tells whether the loop may also free the element that comes next.
func erasesOthers(loop, known *cpp.Node) bool {
	return loop.Has(func(call *cpp.Node) bool {
		return call.Is(cpp.Call) && (strings.HasPrefix(call.Name(), "RecursivelyDelete") ||
			call != known && call.Erases() != nil && !invalidatesList(call, loop))
	})
}
