package cpprules

import (
	"strings"

	"reviewbot/internal/cpp/syntax"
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
			isOr := condition.IsOp(syntax.Binary, "||")
			switch {
			case condition.IsString():
				p.report(assert, "A string is always true, so this assert cannot fail. Add the condition, or use `llvm_unreachable` if control must not get here.")
			case isOr && right.IsString():
				operator := edit{syntax.Span{Start: left.Outer().End, End: right.Outer().Start}, ""}
				operator.text = strings.Replace(p.code.Text(operator.Span), "||", "&&", 1)
				p.report(assert, "A string is always true, so with `||` this assert cannot fail. Join the message with `&&`.").
					edit(append(parenthesize(left), operator)...)
			case isOr && right.IsOp(syntax.Binary, "&&") && !right.Parenthesized() && right.Field("right").IsString():
				p.report(assert, "`&&` binds the message to the last alternative only, and GCC warns about that. Put the condition in parentheses.").
					asStyle().edit(insertion(left.Outer().Start, "("), insertion(right.Field("left").Outer().End, ")"))
			case isAlwaysFalse(condition) && !recovers(assert.Statement()) && !assert.Statement().Previous().Has(isOutput):
				p.report(assert, "Without assertions, control runs on past this `assert(false)`. Use `llvm_unreachable`, or a real error if input can get here.").asStyle()
			}
		}
	},
}

// parenthesize protects alternatives from an && after them.
func parenthesize(n *syntax.Node) []edit {
	if !n.IsOp(syntax.Binary, "||") || n.Parenthesized() {
		return nil
	}
	return []edit{insertion(n.Start, "("), insertion(n.End, ")")}
}

func isAlwaysFalse(condition *syntax.Node) bool {
	first := condition.Operands("&&")[0]
	return first.Is(syntax.False) || first.Text() == "0"
}

// recovers tells whether any code runs after a statement, in which case llvm_unreachable would change release builds.
// The flow graph cannot say, as it ends at a failed assert.
func recovers(statement *syntax.Node) bool {
	for ; statement != nil && !statement.Is(syntax.Function, syntax.Lambda); statement = statement.Parent {
		next := statement.Next()
		if statement.Is(syntax.For, syntax.RangeFor, syntax.While, syntax.Do) || next != nil && !next.Is(syntax.Else) && statement.Parent.Is(syntax.Block, syntax.Case) {
			return true
		}
	}
	return false
}

// isOutput marks an assert(false) that only stops debug builds after a reported error.
func isOutput(n *syntax.Node) bool {
	return n.IsOp(syntax.Binary, "<<") && n.Has((*syntax.Node).IsString)
}
