package cpprules

import (
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var assertConstant = &rule{
	ID:       "assert-constant",
	Group:    engine.Style,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Assert whose condition is constant",
		Why: "A string is always true, so `assert(\"text\")` and `assert(Cond || \"text\")` check nothing. Two " +
			"forms are nits: `assert(false)` with no code to recover after it, which is `llvm_unreachable`, and " +
			"`A || B && \"text\"`, about which GCC warns.",
		Silent: "`static_assert`, `assert(!\"text\")`, and `assert(false)` followed by code that recovers.",
		Bad:    `assert(Width != 0 || "empty type");`,
		Good:   `assert(Width != 0 && "empty type");`,
	},
	Run: func(p *pass) {
		for assert := range p.calls("assert") {
			condition := assert.Arg(0)
			left, right := condition.Field("left"), condition.Field("right")
			isOr := condition.IsOp(cpp.Binary, "||")
			switch {
			case condition.IsString():
				p.report(assert, "A string is always true, so this assert cannot fail. Add the condition, or use `llvm_unreachable` if control must not get here.")
			case isOr && right.IsString():
				operator := edit{cpp.Span{Start: left.Outer().End, End: right.Outer().Start}, ""}
				operator.text = strings.Replace(p.code.Text(operator.Span), "||", "&&", 1)
				p.report(assert, "A string is always true, so with `||` this assert cannot fail. Join the message with `&&`.").
					edit(append(parenthesize(left), operator)...)
			case isOr && right.IsOp(cpp.Binary, "&&") && !right.Parenthesized() && right.Field("right").IsString():
				p.report(assert, "`&&` binds the message to the last alternative only, and GCC warns about that. Put the condition in parentheses.").
					asStyle().edit(insertion(left.Outer().Start, "("), insertion(right.Field("left").Outer().End, ")"))
			case isAlwaysFalse(condition) && !recovers(assert) && !assert.Statement().Previous().Has(isOutput):
				p.report(assert, "Without assertions, control runs on past this `assert(false)`. Use `llvm_unreachable`, or a real error if input can get here.").asStyle()
			}
		}
	},
}

// parenthesize protects alternatives from an && after them.
func parenthesize(n *cpp.Node) []edit {
	if !n.IsOp(cpp.Binary, "||") || n.Parenthesized() {
		return nil
	}
	return []edit{insertion(n.Start, "("), insertion(n.End, ")")}
}

func isAlwaysFalse(condition *cpp.Node) bool {
	first := condition.Operands("&&")[0]
	return first.Is(cpp.False) || first.Text() == "0"
}

// recovers tells whether any code runs after n, in which case llvm_unreachable would change release builds.
func recovers(n *cpp.Node) bool {
	for range n.Following(nil) {
		return true
	}
	outer := n.Enclosing(cpp.Switch)
	return n.Loop() != nil || n.Enclosing(cpp.Case).Next() != nil || outer != nil && recovers(outer)
}

// isOutput marks an assert(false) that only stops debug builds after a reported error.
func isOutput(n *cpp.Node) bool { return n.IsOp(cpp.Binary, "<<") && n.Has((*cpp.Node).IsString) }
