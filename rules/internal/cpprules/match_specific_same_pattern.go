package cpprules

import (
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var matchSpecificSamePattern = &rule{
	ID:       "match-specific-same-pattern",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "m_Specific of a value that the same pattern binds",
		Why: "`m_Specific(X)` copies `X` when the pattern is built, before `m_Value(X)` has bound it, so the pattern " +
			"compares with a stale or uninitialised value. `m_Deferred(X)` reads it while matching.",
		Silent: "Separate `match` calls, even when `&&` joins them, and the alternatives of `m_CombineOr`.",
		Bad:    "match(V, m_And(m_Value(X), m_Not(m_Specific(X))))",
		Good:   "match(V, m_And(m_Value(X), m_Not(m_Deferred(X))))",
	},
	Run: func(p *pass) {
		for specific := range p.calls("m_Specific") {
			name := specific.Arg(0)
			for inner, pattern := specific, specific.PassedTo(); pattern.IsPattern(); inner, pattern = pattern, pattern.PassedTo() {
				binder := pattern.Find(func(n *syntax.Node) bool {
					return n.IsCall("m_Value", "m_Instruction", "m_VPValue") && n.Arg(0).Same(name) && !n.Within(inner)
				})
				if binder == nil || pattern.IsCall("m_CombineOr", "m_AnyOf") || binder.Start > specific.Start && hadValueBefore(name) {
					continue
				}
				remark := p.report(specific, "`m_Specific` reads %s before matching starts, but this same pattern binds it. Use `m_Deferred`, after the binding.", name.Code())
				if binder.Start < specific.Start {
					remark.replace(specific.NameSpan(), "m_Deferred")
				}
				break
			}
		}
	},
}

func hadValueBefore(name *syntax.Node) bool {
	v := name.Var()
	return !v.Is(syntax.Local) || v.Init != nil && !v.Init.Is(syntax.Null) || v.Uses[0] != name
}
