package cpprules

import (
	"slices"
	"strings"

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
			"terminator. The comment is inline where the function shows that a PHI can get there, and otherwise in the summary.",
		Silent: "Entry blocks and new blocks, a builder that is moved before it builds, and instructions whose class, " +
			"opcode or tests rule a PHI out, here or in the file's callers. A loop that replaces every PHI of a block. " +
			"Machine code that shows no sign of being in SSA form.",
		Bad: "B.SetInsertPoint(I);\nI->replaceUsesOfWith(Op, B.CreateFreeze(Op));",
		Good: "if (auto *Phi = dyn_cast<PHINode>(I))\n  B.SetInsertPoint(Phi->getIncomingBlock(Op)->getTerminator());\n" +
			"else\n  B.SetInsertPoint(I);\nOp.set(B.CreateFreeze(Op));",
	},
	Run: func(p *pass) {
		for _, at := range p.code.Positions() {
			if at.Relation != flow.BlockStart && at.Relation != flow.Before || at.IsTestedNot(api.PHI) {
				continue
			}
			switch inserted := firstNonPHI(at); {
			case !inserted.Value.Exists() || isMachineCode(at) && !p.isInSSAForm(at):
			case at.Relation == flow.BlockStart:
				p.reportAtBlockStart(at, inserted)
			default:
				p.reportBefore(at, inserted)
			}
		}
	},
}

func (p *pass) reportAtBlockStart(at flow.Position, inserted flow.Use) {
	chance, first := p.chanceOfPHIs(at.Anchor), at.Inserted()[0]
	// Code that starts a block with a PHI, an alloca or a landing pad knows what kind of block it has.
	knowsBlock := first != inserted || inserted.Value.Type().Is("AllocaInst", "LandingPadInst")
	if chance < flow.Open || knowsBlock && chance == flow.Open {
		return
	}
	p.reportPosition(at, "If %s has PHIs, this puts another instruction before them, which is invalid IR. Insert at its %s.",
		anchorName(at), firstLegalPoint(at)).inlineIf(chance > flow.Open && !knowsBlock && isSurelyNoPHI(inserted))
}

func (p *pass) reportBefore(at flow.Position, inserted flow.Use) {
	anchor, name := at.Anchor, anchorName(at)
	chance := anchor.MayBe(api.PHI)
	if chance >= flow.Open && anchor.At.Precedes(inserted.At) {
		chance = min(chance, flow.Use{Value: anchor.Value, At: inserted.At, Node: anchor.Node}.MayBe(api.PHI))
	}
	if chance == flow.Possibly && isMachineCode(at) && anchor.Value.Object().Source == flow.Parameter {
		return // A backend's callers choose the function by the opcode.
	}
	switch set := p.operandSetter(at, chance); {
	case chance < flow.Open:
	case chance == flow.Surely:
		if isSurelyNoPHI(inserted) && !p.replacesEveryPHI(at) {
			p.reportPosition(at, "%s is a PHI, so another instruction before it is invalid IR. Code that uses the PHI goes at its block's %s, and code that feeds it before the incoming block's terminator.", name, firstLegalPoint(at))
		}
	case set.Exists():
		// Code that replaces one value in a user of its own choice may know what that is.
		source := anchor.Value.Object().Source
		isAnyUser := source == flow.Parameter || source == flow.Element || !set.IsCall("replaceUsesOfWith") ||
			set.Arg(0).Has(func(v *flow.Value) bool { return v.Operand.Same(anchor.Value) })
		p.reportPosition(at, "If %s is a PHI, its new operand is built among the PHIs and does not dominate the incoming edge. For a PHI, insert before the incoming block's terminator, and add a test with one.", name).
			inlineIf((chance == flow.Possibly || isAnyUser) && !p.sortsOutPHIs(at))
	case chance == flow.Possibly && isSurelyNoPHI(inserted):
		p.reportPosition(at, "Nothing here keeps %s from being a PHI, and an instruction before one is invalid IR. For a PHI, insert at its block's %s, or before the incoming block's terminator if the code feeds it.", name, firstLegalPoint(at)).InSummary()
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

// operandSetter returns the call that makes a value built at the position an operand of the anchor, in a way that suits any opcode.
func (p *pass) operandSetter(at flow.Position, chance flow.Chance) *flow.Value {
	setter := flow.Nothing
	if chance < flow.Open || strings.HasPrefix(at.Site.Name(), "move") {
		return setter
	}
	user, inserted := at.Anchor.Value, at.Inserted()
	p.at(at.Site).WalkWhileHeld(user.Object(), func(n *syntax.Node) bool {
		set := p.value(n)
		isBuilt := func(u flow.Use) bool {
			return set.Arg(-1).Has(func(v *flow.Value) bool { return v == u.Value }) && !isPHI(u)
		}
		if !setter.Exists() && set.Node == n && setsAnyOperand(set, user) && slices.ContainsFunc(inserted, isBuilt) &&
			(flow.Use{Value: user, At: set.At}).MayBe(api.PHI) >= flow.Open {
			setter = set
		}
		return !setter.Exists()
	})
	return setter
}

func setsAnyOperand(set, user *flow.Value) bool {
	owner := user.Object()
	switch use := set.Operand.Object(); {
	case set.IsCall("set", "setReg"):
		return owner.IsCall("getUser", "getParent") && owner.Operand.Same(use) || use.Source == flow.Element && use.Operand.Operand.Same(user)
	case set.IsCall("setOperand") && use.Same(user):
		// An index that is fixed, or looked up from the user, shows that its kind is known.
		index := set.Arg(0)
		return !index.Is(syntax.Number, syntax.Qualified) && !slices.ContainsFunc(index.Args, user.Same) && !index.Node.Is(syntax.Ternary)
	}
	return set.IsCall("replaceUsesOfWith") && set.Operand.Same(user)
}
