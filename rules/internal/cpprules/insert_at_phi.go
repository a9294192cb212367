package cpprules

import (
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var insertAtPHI = &rule{
	ID:       "insert-at-phi",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Instruction inserted before or among PHIs",
		Why: "PHIs must stay together at the top of their block, in LLVM IR, machine IR and VPlan. This reports other " +
			"code put at a PHI, at the start of a block that may have PHIs, or before an instruction that may be one. " +
			"Code that uses a PHI goes at `getFirstInsertionPt()`; code that feeds one goes before the incoming block's " +
			"terminator. The comment is inline where the function shows that a PHI can get there, or the change removes " +
			"what kept PHIs away, and otherwise in the summary.",
		Silent: "Entry blocks and new blocks, a builder that is moved before it builds, and instructions whose class, " +
			"opcode or tests rule a PHI out, here or in the file's callers. A loop that replaces every PHI of a block. " +
			"Machine code that shows no sign of being in SSA form.",
		Bad: "B.SetInsertPoint(I);\nI->replaceUsesOfWith(Op, B.CreateFreeze(Op));",
		Good: "if (auto *Phi = dyn_cast<PHINode>(I))\n  B.SetInsertPoint(Phi->getIncomingBlock(Op)->getTerminator());\n" +
			"else\n  B.SetInsertPoint(I);\nOp.set(B.CreateFreeze(Op));",
	},
	Run: func(p *pass) {
		for _, at := range p.code.Positions() {
			switch {
			case at.Relation != flow.BlockStart && at.Relation != flow.Before, at.IsTestedNot(api.PHI), isMachineCode(at) && !p.isInSSAForm(at):
			case at.Relation == flow.BlockStart:
				p.checkBlockStart(at)
			default:
				p.checkBefore(at)
			}
		}
	},
}

func (p *pass) checkBlockStart(at flow.Position) {
	all := at.Inserted()
	inserted := firstNonPHI(all)
	if !inserted.Value.Exists() {
		return
	}
	chance := p.chanceOfPHIs(at.Anchor)
	// Code that starts a block with a PHI, an alloca or a landing pad knows what kind of block it has.
	knowsBlock := all[0] != inserted || inserted.Value.Type().Is("AllocaInst", "LandingPadInst")
	if chance < flow.Open || knowsBlock && chance == flow.Open {
		return
	}
	p.reportPosition(at, "If %s has PHIs, this puts another instruction before them, which is invalid IR. Insert at its %s.",
		anchorName(at), firstLegalPoint(at)).inlineIf(chance > flow.Open && !knowsBlock && isSurelyNoPHI(inserted) || p.lostPHIGuard(at.Site))
}

func (p *pass) checkBefore(at flow.Position) {
	anchor, name := at.Anchor, anchorName(at)
	chance := anchor.MayBe(api.PHI)
	if chance < flow.Open {
		return
	}
	inserted := firstNonPHI(at.InsertedIf(api.PHI))
	if anchor.At.Precedes(inserted.At) && chance != flow.Surely {
		chance = flow.Use{Value: anchor.Value, At: inserted.At, Node: anchor.Node}.MayBe(api.PHI)
	}
	// A backend's callers choose the function by the opcode.
	isChosen := chance == flow.Possibly && isMachineCode(at) && anchor.Value.Object().Source == flow.Parameter
	if !inserted.Value.Exists() || chance < flow.Open || isChosen {
		return
	}
	switch set := at.OperandSetter(); {
	case chance == flow.Surely:
		if isSurelyNoPHI(inserted) && !p.replacesEveryPHI(at) {
			p.reportPosition(at, "%s is a PHI, so another instruction before it is invalid IR. Code that uses the PHI goes at its block's %s, and code that feeds it before the incoming block's terminator.", name, firstLegalPoint(at))
		}
	case set.Exists():
		// Code that replaces one value in a user of its own choice may know what that is.
		source := anchor.Value.Object().Source
		isAnyUser := source == flow.Parameter || source == flow.Element || !set.IsCall("replaceUsesOfWith") ||
			set.Arg(0).Has(func(v *flow.Value) bool { return v.Operand.Same(anchor.Value) })
		mayBeScreened := set.Node.Body() != at.Site.Body() || isMachineCode(at) && !anchor.Value.Object().IsEach()
		p.reportPosition(at, "If %s is a PHI, its new operand is built among the PHIs and does not dominate the incoming edge. For a PHI, insert before the incoming block's terminator, and add a test with one.", name).
			inlineIf((chance == flow.Possibly || isAnyUser) && !mayBeScreened && !p.sortsOutPHIs(at) || p.lostPHIGuard(at.Site))
	case chance == flow.Possibly && isSurelyNoPHI(inserted):
		p.reportPosition(at, "Nothing here keeps %s from being a PHI, and an instruction before one is invalid IR. For a PHI, insert at its block's %s, or before the incoming block's terminator if the code feeds it.", name, firstLegalPoint(at)).
			inlineIf(p.lostPHIGuard(at.Site))
	}
}

// sortsOutPHIs tells whether the function asks of some other value if it is a PHI, as it does to choose its candidates.
func (p *pass) sortsOutPHIs(at flow.Position) bool {
	return at.Site.Body().Has(func(n *syntax.Node) bool {
		test := p.value(n)
		subject, _ := test.ClassTest()
		return test.TestsFor(api.PHI) && subject.Exists() && !subject.Same(at.Anchor.Value)
	})
}

// replacesEveryPHI tells whether a loop over a block's PHIs erases each, so that none is left to come after.
func (p *pass) replacesEveryPHI(at flow.Position) bool {
	phi, loop := at.Anchor.Value.Object(), at.Site.Loop()
	isEach := phi.Source == flow.Element && phi.Operand.HasCall("phis") || loop.Is(syntax.While) && p.value(loop.Test()).Same(phi)
	return isEach && slices.ContainsFunc(loop.Field("body").Statements(), func(statement *syntax.Node) bool {
		return p.value(p.call(statement.Child(0)).Erases()).Same(phi)
	}) && !loop.Field("body").Has((*syntax.Node).IsJump)
}
