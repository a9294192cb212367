package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp"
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
		for ternary := range p.nodes(cpp.Ternary) {
			statement, then, otherwise := ternary.Parent, ternary.Field("consequence"), ternary.Field("alternative")
			// A block in parentheses is an expression, whose last statement is its value.
			if !statement.Is(cpp.Statement) || statement.Parent.Is(cpp.DebugBlock) || statement.Parent.Parenthesized() {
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
func mayBeGuard(n *cpp.Node) bool {
	return n.Is(cpp.Call) && guardName.MatchString(n.Name()) || n.Is("compound_literal_expression")
}

func hasEffect(arm *cpp.Node) bool {
	if arm.Is(cpp.CCast) {
		arm = arm.Field("value")
	}
	return arm.Is(cpp.Call, cpp.Assignment, cpp.Increment) && !isNoOp(arm) || arm.IsOp(cpp.Binary, "<<")
}

func isNoOp(arm *cpp.Node) bool {
	if arm.IsCall("void", "static_cast") {
		return len(arm.Args()) == 0 || arm.Arg(0).Is(cpp.Number)
	}
	return arm.Is(cpp.Number, cpp.Null) || arm.Is(cpp.CCast) && arm.Field("value").Is(cpp.Number)
}

func asIfElse(ternary *cpp.Node) []string {
	test, then, otherwise := ternary.Test(), ternary.Field("consequence"), ternary.Field("alternative")
	condition := test.Code()
	if isNoOp(then) || test.IsOp(cpp.Unary, "!") && !isNoOp(otherwise) {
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
func (p *pass) replaceStatement(statement *cpp.Node, lines []string) []edit {
	owner := statement.Parent
	first, last := p.lineRange(owner.Span)
	if owner.Is(cpp.Block) && first == last && len(owner.Children) == 1 {
		indent := "\n" + p.code.Indent(owner.Start)
		return []edit{{owner.Span, "{" + indent + "  " + strings.Join(lines, indent+"  ") + indent + "}"}}
	}
	if !owner.Is(cpp.If, cpp.Else, cpp.For, cpp.RangeFor, cpp.While, cpp.Do) {
		return []edit{{statement.Span, strings.Join(lines, "\n"+p.code.Indent(statement.Start))}}
	}
	span := cpp.Span{Start: len(strings.TrimRight(p.code.Source[:statement.Start], " \t\n")), End: statement.End}
	indent := "\n" + p.code.Indent(owner.Start)
	text := " {" + indent + "  " + strings.Join(lines, indent+"  ") + indent + "}"
	if otherwise := statement.Next(); otherwise.Is(cpp.Else) {
		span.End, text = otherwise.Start, text+" "
	}
	if len(p.code.CommentsIn(cpp.Span{Start: owner.Start, End: span.End})) > 0 {
		return nil
	}
	return []edit{{span, text}}
}
