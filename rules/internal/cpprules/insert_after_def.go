package cpprules

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

const afterDefAdvice finding.Text = "Use `getInsertionPointAfterDef()`, and give up if it is empty."

const invokeMessage = "If %s is an invoke, nothing can follow it in its block. %s"

var insertAfterDef = &rule{
	ID:       "insert-after-def",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Insertion right after an instruction that may be a PHI or a terminator",
		Why: "After a PHI there may be more PHIs, and after an invoke or another terminator there is nothing. " +
			"`getInsertionPointAfterDef()` finds the first legal point, or none. The comment is inline if the " +
			"instruction is declared as a PHI or a terminator, or is a `dyn_cast` of a parameter or an operand, or a " +
			"`CallBase` that may be an invoke. For a plain `Instruction`, which callers often restrict, it goes to the summary.",
		Silent: "Instructions of any other class or just created, parameters for which the file's callers pass only such, " +
			"guards against both PHIs and terminators, a PHI put after a PHI, and `getNextNode()` used only to walk. Invokes " +
			"count only under `llvm/` and `clang/`, less `targets-without-exceptions`, and in files that mention exception handling.",
		Bad:  "B.SetInsertPoint(Phi->getNextNode());",
		Good: "std::optional<BasicBlock::iterator> After = Phi->getInsertionPointAfterDef();\nif (!After)\n  return false;\nB.SetInsertPoint(*After);",
	},
	Run: func(p *pass) {
		for _, at := range p.code.Positions() {
			def := at.Anchor
			if at.Relation != cpp.After || def.Origin().CreatedClass() != "" || at.InsertsPHI() || p.usesOtherIR(def) {
				continue
			}
			name := def.Object().Code()
			notPHI, notTerminator := at.Source.GuardedAgainstPHI(), at.Source.GuardedAgainstTerminator()
			switch class := def.Class(); {
			case class == "PHINode":
				if namesPHI(at.Inserted()) || strings.HasPrefix(strings.ToLower(name), "last") {
					continue
				}
				p.reportPosition(at, "%s is a PHI, so in a block with a second PHI this inserts among them, which is invalid IR. %s", name, afterDefAdvice)
			case class == "InvokeInst", class == "CallBrInst", def.Origin().IsCall("getTerminator") && class == "Instruction":
				p.reportPosition(at, "%s is a terminator, so nothing can follow it in its block. %s", name, afterDefAdvice)
			case class == "CallBase":
				// With cast, the author knows what is called.
				isKnownCall := def.Value().IsCall("cast") || mayBeIntrinsic(def)
				if !notTerminator && !isKnownCall && p.meetsExceptions() && !p.callersRestrict(at) {
					p.reportPosition(at, invokeMessage, name, afterDefAdvice)
				}
			case notPHI && (notTerminator || !p.meetsExceptions()), !isPlainInstruction(at), p.callersRestrict(at):
			case notPHI:
				p.reportPosition(at, invokeMessage, name, afterDefAdvice).InSummary()
			default:
				remark := p.reportPosition(at, "If %s is a PHI followed by another, or an invoke, the position right after it is not legal. %s", name, afterDefAdvice)
				if notTerminator || !isAnyValue(def) {
					remark.InSummary()
				}
			}
		}
	},
}

func namesPHI(n *cpp.Node) bool {
	return n.Is(cpp.Identifier) && (strings.Contains(strings.ToLower(n.Text()), "phi") || strings.HasSuffix(n.Text(), "PN"))
}

// callersRestrict tells whether the anchor is a parameter, for which the file passes no PHI and no invoke.
func (p *pass) callersRestrict(at cpp.Position) bool {
	return p.matters(at.Arg.Span) && at.Anchor.Origin().Var().EveryCallerPasses(func(argument *cpp.Node) bool {
		class := cmp.Or(argument.Origin().CreatedClass(), argument.Class())
		isWide := slices.Contains([]string{"Instruction", "PHINode", "CallBase", "InvokeInst", "CallBrInst"}, class)
		return class == "other" || argument.Origin().IsBuilderCall() && !isWide || cpp.IsInstructionClass(class) && !isWide
	})
}

// isAnyValue tells whether the code admits that it knows nothing of a parameter or an operand.
func isAnyValue(def *cpp.Node) bool {
	origin := def.Origin()
	return def.Value().IsDynCast() && (origin.Var().Is(cpp.Parameter) || origin.IsCall("getOperand", "getIncomingValue"))
}

// namesAClass matches the names that say which instruction they hold.
var namesAClass = regexp.MustCompile(`(?i)call|load|store|alloca|gep|cast|cmp|select|^(CI|LI|SI|AI|II)$`)

func mayBeIntrinsic(call *cpp.Node) bool {
	return call.Guarded(func(test *cpp.Node) bool { return test.IsCall("getIntrinsicID", "isIntrinsic") })
}

// isPlainInstruction tells whether nothing narrows the anchor's class. A name
// of unknown type counts where an IR builder shows that it is an instruction.
func isPlainInstruction(at cpp.Position) bool {
	def := at.Anchor.Object()
	if def.Is(cpp.Identifier) && namesAClass.MatchString(def.Text()) {
		return false
	}
	if class := at.Anchor.Class(); class != "" {
		return class == "Instruction"
	}
	return def.Is(cpp.Identifier) && at.Source.HasCall("getNextNode", "getIterator") &&
		(at.Site.IsCall("SetInsertPoint") || at.Builder.Type().IsIRBuilder())
}
