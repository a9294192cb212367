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
			"invoke. For an `Instruction` of which nothing is known, or any definition in machine IR or VPlan, it goes to the summary.",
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
				p.reportAfter(at)
			}
		}
	},
}

func (p *pass) reportAfter(at flow.Position) {
	def, name := at.Anchor, anchorName(at)
	phi, terminator := def.MayBe(api.PHI), def.MayBe(api.Terminator)
	isIR := !isMachineCode(at) && firstLegalPoint(at) == "getFirstInsertionPt()"
	advice := afterDefAdvice
	if !isIR {
		advice = finding.Textf("For a PHI, insert at its block's %s.", firstLegalPoint(at))
	}
	// With cast, here and below, the author claims to know something of the value.
	mayUnwind := isIR && terminator >= flow.Open && p.meetsExceptions()
	switch {
	case phi == flow.Surely:
		if !strings.HasPrefix(strings.ToLower(name), "last") && !p.isLastPHI(def) {
			p.reportPosition(at, "%s is a PHI, so in a block with a second PHI this inserts among them, which is invalid IR. %s", name, advice).
				inlineIf(!slices.ContainsFunc(at.Inserted(), mayBeAnother))
		}
	case terminator == flow.Surely && isIR:
		p.reportPosition(at, "%s is a terminator, so nothing can follow it in its block. %s", name, advice)
	case phi == flow.Possibly && !isIR:
		p.reportPosition(at, "If %s is a PHI followed by another, the position right after it is not legal. %s", name, advice).InSummary()
	case !isIR, def.Value.Object().Call().Creates(), phi == flow.Restricted, phi == flow.Open && !isPlainInstruction(at):
	case phi >= flow.Open:
		p.reportPosition(at, "If %s is a PHI followed by another, or an invoke, the position right after it is not legal. %s", name, advice).
			inlineIf(phi == flow.Possibly && !def.Value.IsCall("cast"))
	case mayUnwind && !def.Value.IsCall("cast"):
		p.reportPosition(at, "If %s is an invoke, nothing can follow it in its block. %s", name, advice).inlineIf(def.Value.Type().Is("CallBase"))
	}
}

// mayBeAnother tells whether an existing instruction that is put after a PHI may well be one itself.
func mayBeAnother(inserted flow.Use) bool {
	return inserted.Value.IsCall("clone") && !isSurelyNoPHI(inserted)
}

// isLastPHI tells whether the function itself made a PHI, and put it at no place that other PHIs follow.
func (p *pass) isLastPHI(phi flow.Use) bool {
	made := phi.Value.Object()
	if origins := made.Origins(); len(origins) > 0 && !made.IsLoopCarried() && made.Source != flow.Parameter && !made.Is(syntax.Call) {
		return !slices.ContainsFunc(origins, func(origin flow.Use) bool { return !origin.Value.Object().Call().Creates() })
	}
	return made.Call().Creates() && !slices.ContainsFunc(p.code.Positions(), func(at flow.Position) bool {
		precedesPHIs := at.Relation == flow.BlockStart && p.chanceOfPHIs(at.Anchor) > flow.Open || at.Relation == flow.Before && at.Anchor.MayBe(api.PHI) == flow.Surely
		return at.Site.Body() == made.Node.Body() && precedesPHIs && slices.ContainsFunc(at.Inserted(), func(u flow.Use) bool { return u.Value == made })
	})
}

// namesAClass matches the names that say which instruction they hold.
var namesAClass = regexp.MustCompile(`(?i)call|load|store|alloca|gep|cast|cmp|select|^(CI|LI|SI|AI|II)$`)

// isPlainInstruction tells whether the anchor is an instruction, and its name claims no class. A name
// of unknown type counts where an IR builder shows that it is an instruction.
func isPlainInstruction(at flow.Position) bool {
	def, t := at.Anchor.Node.Object(), at.Anchor.Value.Type()
	if def.Is(syntax.Identifier) && namesAClass.MatchString(def.Text()) {
		return false
	}
	return t.IsA("Instruction") || !t.Known() && def.Is(syntax.Identifier) && api.IsIRBuilder(at.Builder.Type())
}
