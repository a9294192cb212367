package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

const afterDefAdvice finding.Text = "Use `getInsertionPointAfterDef()`, and give up if it is empty."

var insertAfterDef = &rule{
	ID:       "insert-after-def",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Insertion right after an instruction that may be a PHI or a terminator",
		Why: "After a PHI there may be more PHIs, and after an invoke or another terminator there is nothing. " +
			"`getInsertionPointAfterDef()` finds the first legal point, or none. The comment is inline if the " +
			"instruction is a PHI or a terminator, or is any value of the input, or a `CallBase` that may be an " +
			"invoke. For a parameter or a loop variable of which nothing is known, and any definition in machine IR or VPlan, it goes to the summary.",
		Silent: "Instructions whose class, opcode or tests rule both out, here or in the file's callers; those that the " +
			"function created; a PHI put after a PHI; and `getNextNode()` used only to walk. Invokes count only under " +
			"`llvm/` and `clang/`, less `targets-without-exceptions`, and in files that mention exception handling.",
		Bad:  "B.SetInsertPoint(Phi->getNextNode());",
		Good: "std::optional<BasicBlock::iterator> After = Phi->getInsertionPointAfterDef();\nif (!After)\n  return false;\nB.SetInsertPoint(*After);",
	},
	Run: func(p *pass) {
		for _, at := range p.code.Positions() {
			if at.Relation != flow.After || at.IsTestedNot(api.PHI) || p.usesOtherIR(at.Site) {
				continue
			}
			inserted := at.Inserted()
			if len(inserted) == 0 || !isPHI(inserted[0]) {
				p.checkAfter(at, inserted)
			}
		}
	},
}

func (p *pass) checkAfter(at flow.Position, inserted []flow.Use) {
	def, name := at.Anchor, anchorName(at)
	phi, terminator := def.MayBe(api.PHI), def.MayBe(api.Terminator)
	if len(inserted) > 0 && len(at.InsertedIf(api.PHI)) == 0 {
		phi = flow.Never // The builder is moved again for a PHI.
	}
	isIR := !isMachineCode(at) && firstLegalPoint(at) == "getFirstInsertionPt()"
	advice := afterDefAdvice
	if !isIR {
		advice = finding.Textf("For a PHI, insert at its block's %s.", firstLegalPoint(at))
	}
	switch {
	case phi == flow.Surely:
		if !strings.HasPrefix(strings.ToLower(name), "last") && !p.isLastPHI(at) {
			p.reportPosition(at, "%s is a PHI, so in a block with a second PHI this inserts among them, which is invalid IR. %s", name, advice).
				inlineIf(!slices.ContainsFunc(inserted, mayBeAnother))
		}
	case terminator == flow.Surely && isIR:
		p.reportPosition(at, "%s is a terminator, so nothing can follow it in its block. %s", name, advice)
	case phi == flow.Possibly && !isIR:
		p.reportPosition(at, "If %s is a PHI followed by another, the position right after it is not legal. %s", name, advice).
			inlineIf(p.lostPHIGuard(at.Site))
	case !isIR, def.Value.Object().Call().Creates(), phi == flow.Restricted, phi == flow.Open && !isPlainInstruction(at):
	case phi >= flow.Open:
		p.reportPosition(at, "If %s is a PHI followed by another, or an invoke, the position right after it is not legal. %s", name, advice).
			inlineIf(phi == flow.Possibly && def.Value.ComesFrom(isTakenAsItComes) && !def.Value.IsCall("cast") || p.lostPHIGuard(at.Site))
	case terminator < flow.Open, claimsToKnow(def), !p.meetsExceptions():
	case def.Value.Type().Is("CallBase"), terminator == flow.Possibly:
		p.reportPosition(at, "If %s is an invoke, nothing can follow it in its block. %s", name, advice).inlineIf(def.Value.Type().Is("CallBase"))
	}
}

func isTakenAsItComes(v *flow.Value) bool { return v.IsArbitrary() || v.Source == flow.Parameter }

// claimsToKnow tells whether the author casts a value without asking what it is.
func claimsToKnow(def flow.Use) bool {
	return def.Value.IsCall("cast") && !def.At.Tests(func(test *flow.Value) bool { return testsClassOf(test, def.Value) })
}

// mayBeAnother tells whether an existing instruction that is put after a PHI may well be one itself.
func mayBeAnother(inserted flow.Use) bool {
	return inserted.Value.IsCall("clone") && !isSurelyNoPHI(inserted)
}

// isLastPHI tells whether a PHI is what a loop over them all has left behind, or the
// function itself made it, and put it at no place that other PHIs follow.
func (p *pass) isLastPHI(at flow.Position) bool {
	made := at.Anchor.Value.Object()
	if loop := made.Node.Statement(); made.Source == flow.Element && made.Operand.IsCall("phis") && !at.Site.Within(loop) {
		return !loop.Has((*syntax.Node).IsJump)
	}
	if origins := made.Origins(); len(origins) > 0 && !made.IsLoopCarried() && made.Source != flow.Parameter && !made.Is(syntax.Call) {
		return !slices.ContainsFunc(origins, func(origin flow.Use) bool { return !origin.Value.Object().Call().Creates() })
	}
	return made.Call().Creates() && !slices.ContainsFunc(p.code.Positions(), func(put flow.Position) bool {
		if put.Site.Body() != made.Node.Body() || !slices.ContainsFunc(put.Inserted(), func(u flow.Use) bool { return u.Value == made }) {
			return false
		}
		return put.Relation == flow.BlockStart && p.chanceOfPHIs(put.Anchor) > flow.Open || put.Relation == flow.Before && put.Anchor.MayBe(api.PHI) == flow.Surely
	})
}

// namesAClass matches the names that say which instruction they hold.
var namesAClass = regexp.MustCompile(`(?i)call|load|store|alloca|gep|cast|cmp|select|^(CI|LI|SI|AI|II)$`)

// isPlainInstruction tells whether the anchor is an instruction, and its name claims no class. A name
// of unknown type counts where an IR builder shows that it is an instruction. What the
// function takes from a data member or moves about, the pass has chosen.
func isPlainInstruction(at flow.Position) bool {
	def, t := at.Anchor.Node.Object(), at.Anchor.Value.Type()
	source := at.Anchor.Value.Object()
	isChosen := source.Source == flow.Expression && !source.IsCall("pop_back_val") || source.Source == flow.Merge || at.Site.IsCall("moveAfter", "moveBefore")
	if isChosen || def.Is(syntax.Identifier) && namesAClass.MatchString(def.Text()) {
		return false
	}
	return t.IsA("Instruction") || !t.Known() && def.Is(syntax.Identifier) && api.IsIRBuilder(at.Builder.Type())
}
