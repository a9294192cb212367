package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var undefPlaceholder = &rule{
	ID:       "undef-placeholder",
	Group:    engine.API,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "undef as a placeholder",
		Why: "LLVM is replacing `undef` with `poison`, which folds better. As the start of an `insertelement` or " +
			"`insertvalue` chain, or as an unused shuffle operand, use `PoisonValue::get`, provided that every lane " +
			"is overwritten or unused.",
		Silent: "Every other use, such as uninitialised memory; and repositories whose own formatting job already " +
			"comments on `UndefValue::get`, as llvm-project's does.",
		Bad:  "Value *Pair = B.CreateInsertValue(UndefValue::get(Ty), First, 0);",
		Good: "Value *Pair = B.CreateInsertValue(PoisonValue::get(Ty), First, 0);",
	},
	Run: func(p *pass) {
		for call := range p.calls("get") {
			if call.Qualifier() == "UndefValue" && slices.ContainsFunc(p.value(call).MayUses(), isPlaceholder) &&
				(p.AtBase || p.isChanged(call.Span) && !p.projectChecksUndef()) {
				p.report(call, "This `undef` is only a placeholder. If every lane is overwritten or unused, use `PoisonValue::get`.")
			}
		}
	},
}

func isPlaceholder(u flow.Use) bool {
	use := u.Node
	user := use.PassedTo()
	if user.IsCall("CreateShuffleVector") || user.Name() == "ShuffleVectorInst" {
		return user.Arg(1) == use
	}
	return user.Arg(0) == use && (user.IsCall("CreateInsertElement", "CreateInsertValue") ||
		user.Type().Is("InsertElementInst", "InsertValueInst") && !user.IsCast())
}

func (p *pass) projectChecksUndef() bool {
	script, _ := p.Change.Target("llvm/utils/git/code-format-helper.py")
	return strings.Contains(script, "UndefValue::get")
}
