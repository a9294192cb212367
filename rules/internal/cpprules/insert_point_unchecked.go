package cpprules

import (
	"slices"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var insertPointUnchecked = &rule{
	ID:       "insert-point-unchecked",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Result of getInsertionPointAfterDef() used without a test",
		Why: "The result is empty where no legal point exists: for a `callbr`, or a PHI in a `catchswitch` block. " +
			"Test it before changing any IR. Outside `llvm/` and `clang/`, in a file that shows no sign of exception " +
			"handling, the finding goes to the summary.",
		Silent: "A result that is tested or goes through `value_or`, a receiver whose class is neither a PHI nor a " +
			"terminator, and the backends listed in `targets-without-exceptions`.",
		Bad:  "B.SetInsertPoint(*I->getInsertionPointAfterDef());",
		Good: "auto After = I->getInsertionPointAfterDef();\nif (!After)\n  return nullptr;\nB.SetInsertPoint(*After);",
	},
	Run: func(p *pass) {
		if p.lacksExceptions() {
			return
		}
		for call := range p.calls("getInsertionPointAfterDef") {
			def, use := call.Receiver(), call.FirstUse()
			if use == nil || !slices.Contains([]string{"", "Instruction", "PHINode", "CallBase", "InvokeInst", "CallBrInst"}, def.Class()) {
				continue
			}
			if created := def.Origin().CreatedClass(); created != "" && created != "PHINode" && created != "InvokeInst" {
				continue
			}
			testedEarlier := call.Body().Has(func(n *cpp.Node) bool {
				return n.Start < call.Start && n.Same(call) && (n.IsTested() || n.MethodCall().IsCall("has_value") || n.Initializes() != nil)
			})
			isSafe := testedEarlier || use.Var().Is(cpp.InCondition) || use.GuardedAgainstPHI() && use.GuardedAgainstTerminator() || use.Guarded(use.Same)
			if !isSafe && (use.IsDereferenced() || use.MethodCall().IsCall("value")) {
				remark := p.report(use, "%s is empty where no legal point exists, as for a `callbr` or a PHI in a `catchswitch` block. Test it before changing any IR.", call.Code())
				if !p.meetsExceptions() {
					remark.InSummary()
				}
			}
		}
	},
}
