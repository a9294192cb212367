package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var ternaryStatement = &rule{
	ID:       "ternary-statement",
	Group:    engine.Style,
	Severity: finding.Nit,
	Doc: engine.Doc{
		Title: "Ternary used as a statement",
		Why: "A `?:` whose value is dropped, as on void calls, hides control flow in an expression. The suggestion is " +
			"the same choice as `if` and `else`, with an inverted condition made positive.",
		Silent: "A ternary whose value is used or returned, and macro bodies.",
		Bad:    "!IsPhi ? B.SetInsertPoint(I) : B.SetInsertPointPastAllocas(F);",
		Good:   "if (IsPhi)\n  B.SetInsertPointPastAllocas(F);\nelse\n  B.SetInsertPoint(I);",
	},
	Run: func(p *pass) {
		for ternary := range p.nodes(syntax.Ternary) {
			statement, then, otherwise := ternary.Parent, ternary.Field("consequence"), ternary.Field("alternative")
			// A block in parentheses is an expression, whose last statement is its value.
			if !statement.Is(syntax.Statement) || statement.Parent.Is(syntax.DebugBlock) || statement.Parent.Parenthesized() {
				continue
			}
			if hasEffect(then) && (hasEffect(otherwise) || isNoOp(otherwise)) || isNoOp(then) && hasEffect(otherwise) {
				remark := p.report(ternary, "This ternary only chooses a side effect, and its value is dropped. An `if` statement would say so more plainly.")
				if !ternary.Test().Has(mayBeGuard) {
					remark.edit(p.replaceStatement(statement, asIfElse(ternary))...)
				}
			}
		}
	},
}

var guardName = regexp.MustCompile(`^[A-Z]|(?i:(^|[^b])lock|guard|scope)`)

// mayBeGuard tells whether n may make a temporary whose destructor matters.
// It lives through the arms of a ternary, but not through the branches of an if.
func mayBeGuard(n *syntax.Node) bool {
	return n.Is(syntax.Call) && guardName.MatchString(n.Name()) || n.Is(syntax.BracedValue)
}

func hasEffect(arm *syntax.Node) bool {
	if arm.Is(syntax.CCast) {
		arm = arm.Field("value")
	}
	return arm.Is(syntax.Call, syntax.Assignment, syntax.Increment) && !isNoOp(arm) || arm.IsOp(syntax.Binary, "<<")
}

func isNoOp(arm *syntax.Node) bool {
	if arm.IsCall("void", "static_cast") {
		return len(arm.Args()) == 0 || arm.Arg(0).Is(syntax.Number)
	}
	return arm.Is(syntax.Number, syntax.Null) || arm.Is(syntax.CCast) && arm.Field("value").Is(syntax.Number)
}

func asIfElse(ternary *syntax.Node) []string {
	test, then, otherwise := ternary.Test(), ternary.Field("consequence"), ternary.Field("alternative")
	condition := test.Code()
	if isNoOp(then) || test.IsOp(syntax.Unary, "!") && !isNoOp(otherwise) {
		condition, then, otherwise = negated(test), otherwise, then
	}
	lines := []string{"if (" + condition + ")", "  " + then.Code() + ";"}
	if !isNoOp(otherwise) {
		lines = append(lines, "else", "  "+otherwise.Code()+";")
	}
	return lines
}

// replaceStatement puts lines in a statement's place. An unbraced body gains
// braces, or a later else would change sides.
func (p *pass) replaceStatement(statement *syntax.Node, lines []string) []edit {
	owner := statement.Parent
	first, last := p.lineRange(owner.Span)
	if owner.Is(syntax.Block) && first == last && len(owner.Children) == 1 {
		indent := "\n" + p.code.Indent(owner.Start)
		return []edit{{owner.Span, "{" + indent + "  " + strings.Join(lines, indent+"  ") + indent + "}"}}
	}
	if !owner.Is(syntax.If, syntax.Else, syntax.For, syntax.RangeFor, syntax.While, syntax.Do) {
		return []edit{{statement.Span, strings.Join(lines, "\n"+p.code.Indent(statement.Start))}}
	}
	span := syntax.Span{Start: len(strings.TrimRight(p.code.Source[:statement.Start], " \t\n")), End: statement.End}
	indent := "\n" + p.code.Indent(owner.Start)
	text := " {" + indent + "  " + strings.Join(lines, indent+"  ") + indent + "}"
	if otherwise := statement.Next(); otherwise.Is(syntax.Else) {
		span.End, text = otherwise.Start, text+" "
	}
	if len(p.code.CommentsIn(syntax.Span{Start: owner.Start, End: span.End})) > 0 {
		return nil
	}
	return []edit{{span, text}}
}
