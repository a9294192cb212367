package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var insertAtPHI = &rule{
	ID:       "insert-at-phi",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Instruction inserted before or among PHIs",
		Why: "PHIs must stay together at the top of their block. This reports other code built at a PHI, at the start " +
			"of a block that may have PHIs, or before an arbitrary instruction whose operand it then becomes. Code " +
			"that uses a PHI goes at `getFirstInsertionPt()`; code that feeds one goes before the incoming block's " +
			"terminator. Code built before an arbitrary user goes to the summary.",
		Silent: "Entry blocks and new blocks, a builder that is moved before it builds, and positions that are " +
			"tested for being a PHI or cast to another class. A loop that replaces every PHI of a block. Code that " +
			"knows the opcode: it sets an operand by a fixed index, tests for other classes, or its callers pass no PHI.",
		Bad: "B.SetInsertPoint(I);\nI->replaceUsesOfWith(Op, B.CreateFreeze(Op));",
		Good: "if (auto *Phi = dyn_cast<PHINode>(I))\n  B.SetInsertPoint(Phi->getIncomingBlock(Op)->getTerminator());\n" +
			"else\n  B.SetInsertPoint(I);\nOp.set(B.CreateFreeze(Op));",
	},
	Run: func(p *pass) {
		for _, at := range p.code.Positions() {
			anchor := at.Anchor.Object().Code()
			switch {
			case at.Relation == cpp.BlockStart:
				if mayHavePHIs(at.Anchor) && at.InsertsNonPHI() && !at.Site.GuardedAgainstPHI() {
					p.reportPosition(at, "If %s has PHIs, this puts another instruction before them, which is invalid IR. Insert at `getFirstInsertionPt()`, or in machine IR at `getFirstNonPHI()`.", anchor)
				}
			case at.Relation != cpp.Before:
			case at.Anchor.IsPHI():
				if at.InsertsNonPHI() && !replacesEveryPHI(at) {
					p.reportPosition(at, "%s is a PHI, so another instruction before it is invalid IR. Code that uses the PHI goes at its block's %s, and code that feeds it before the incoming block's terminator.", anchor, firstLegalPoint(at))
				}
			case isArbitraryInstruction(at) && !at.Site.GuardedAgainstPHI():
				p.reportBeforeAnyInstruction(at, anchor)
			}
		}
	},
}

// firstLegalPoint tells machine IR by its builder's methods.
func firstLegalPoint(at cpp.Position) string {
	if strings.HasPrefix(at.Inserted().Name(), "build") {
		return "getFirstNonPHI()"
	}
	return "getFirstInsertionPt()"
}

func (p *pass) reportBeforeAnyInstruction(at cpp.Position, anchor string) {
	switch set := replacement(at); {
	case set != nil:
		if !suggestsOpcode(set) && !p.callersRestrict(at) {
			p.reportPosition(at, "If %s is a PHI, its new operand is built among the PHIs and does not dominate the incoming edge. For a PHI, insert before the incoming block's terminator, and add a test with one.", anchor)
		}
	case isUser(at.Anchor) && at.InsertsNonPHI() && !at.Site.Body().Has((*cpp.Node).IsPHITest):
		p.reportPosition(at, "%s is any user, and if it is a PHI, an instruction before it is invalid IR. For a PHI, insert before the incoming block's terminator.", anchor).InSummary()
	}
}

// replacesEveryPHI tells whether a loop over a block's PHIs erases each, so that none is left to come after.
func replacesEveryPHI(at cpp.Position) bool {
	phi, loop := at.Anchor.Object(), at.Site.Loop()
	isEach := phi.Var().Range().HasCall("phis") || loop.Is(cpp.While) && loop.Test().Same(phi)
	return isEach && slices.ContainsFunc(loop.Field("body").Statements(), func(statement *cpp.Node) bool {
		return statement.Child(0).Erases().Aliases(phi)
	}) && !loop.Field("body").Has((*cpp.Node).IsJump)
}

// isArbitraryInstruction tells whether the anchor's class is open where the position is set, and where it is first used.
func isArbitraryInstruction(at cpp.Position) bool {
	origin, open := at.Anchor.Origin(), []string{"", "Instruction", "User"}
	return slices.Contains(open, at.Anchor.Class()) && origin.CreatedClass() == "" && !origin.IsCall("getTerminator") &&
		slices.Contains(open, at.Anchor.ClassAt(at.Inserted()))
}

func isUser(n *cpp.Node) bool {
	origin := n.Origin()
	return origin.IsCall("getUser", "user_back") || origin.Var().Range().HasCall("users")
}

// mayHavePHIs tells whether the function treats a block as one that control flow joins at.
func mayHavePHIs(block *cpp.Node) bool {
	origin := block.Origin()
	if origin.IsCall("getHeader", "getExitBlock", "getUniqueExitBlock", "getSuccessor", "getNormalDest", "getDefaultDest") ||
		origin.Var().Range().HasCall("successors") || origin.IsCall("getParent") && origin.Receiver().IsPHI() {
		return true
	}
	return !origin.IsCall("Create", "getEntryBlock") && block.Body().Has(func(n *cpp.Node) bool {
		return n.IsCall("phis") && n.Receiver().Aliases(block) || n.IsPHITest() && n.Arg(0).Object().Receiver().Aliases(block)
	})
}

// replacement returns the call that makes a value built at the position an operand of the anchor.
func replacement(at cpp.Position) *cpp.Node {
	if at.Inserted() == nil || at.InsertsPHI() || at.Site.IsCall("moveBefore") {
		return nil
	}
	statements := append([]*cpp.Node{at.Site.Statement()}, slices.Collect(at.Site.Following(nil))...)
	for _, statement := range statements {
		for call := range statement.All(cpp.Call) {
			if call.Start > at.Site.End && call.IsCall("SetInsertPoint") {
				return nil
			}
			if setsOperandOf(call, at.Anchor) && at.Builds(call.Arg(-1)) && !looksUpIndex(call) && !call.GuardedAgainstPHI() {
				return call
			}
		}
	}
	return nil
}

// looksUpIndex tells whether the operand's index is chosen by the user's kind, which is then known.
func looksUpIndex(set *cpp.Node) bool {
	index := set.Arg(0).Value()
	return set.IsCall("setOperand") && (index.Field("arguments").Mentions(set.Receiver()) || index.Test().Mentions(set.Receiver()))
}

// suggestsOpcode tells whether code that sets an operand seems to expect some kinds of instruction only.
func suggestsOpcode(set *cpp.Node) bool {
	return set.IsCall("setOperand") && (set.Arg(0).Value().Is(cpp.Number, cpp.Qualified) || set.Body().Has(func(n *cpp.Node) bool {
		tested, _ := n.ClassTest()
		// A class that an early exit has ruled out says nothing of the others.
		return tested.Aliases(set.Receiver()) && n.TypeArg() != "Instruction" &&
			!slices.ContainsFunc(set.Facts(), func(fact cpp.Fact) bool { return fact.Cond == n && !fact.Holds })
	}))
}

func setsOperandOf(call, user *cpp.Node) bool {
	if call.IsCall("set") {
		use, origin := call.Receiver(), user.Origin()
		operands := use.Var().Range()
		return origin.IsCall("getUser") && origin.Receiver().Aliases(use) || operands.IsCall("operands") && operands.Receiver().Aliases(user)
	}
	return call.IsCall("replaceUsesOfWith", "setOperand") && call.Receiver().Aliases(user)
}
