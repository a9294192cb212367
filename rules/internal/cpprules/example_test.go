package cpprules

import (
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

// Example has the rule of docs/adding-a-rule.md.
var Example = engine.NewLanguage(reader, sizeAsTruth)

var sizeAsTruth = &rule{
	ID:       "size-as-truth",
	Group:    engine.Style,
	Severity: finding.Nit,
	Doc: engine.Doc{
		Title:  "size() used as a condition",
		Why:    "`empty()` says what is meant, and takes constant time on an instruction list.",
		Silent: "Receivers that this file does not declare as a `BasicBlock`.",
		Bad:    "BasicBlock *BB = Phi->getParent();\nif (!BB->size())\n  return;",
		Good:   "BasicBlock *BB = Phi->getParent();\nif (BB->empty())\n  return;",
	},
	Run: func(p *pass) {
		for call := range p.calls("size") {
			if call.IsTested() && call.Receiver().Type().Is("BasicBlock") {
				p.report(call, "%s walks the whole block to learn if it is empty. Use `empty()`.", call.Code())
			}
		}
	},
}
