package cpprules

import (
	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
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
			"Test it before changing any IR. The finding goes to the summary if nothing shows that such an instruction " +
			"gets there, and outside `llvm/` and `clang/` in a file with no sign of exception handling.",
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
			def := p.code.Use(call.Receiver())
			use := p.untestedUse(p.value(call))
			chance := max(def.MayBe(api.PHI), def.MayBe(api.Terminator))
			if use == nil || chance == flow.Never {
				continue
			}
			p.reportFlaw(use, "%s is empty where no legal point exists, as for a `callbr` or a PHI in a `catchswitch` block. Test it before changing any IR.", call.Code()).
				inlineIf(p.meetsExceptions() && chance > flow.Open)
		}
	},
}
