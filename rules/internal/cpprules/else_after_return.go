package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var elseAfterReturn = &rule{
	ID:       "else-after-return",
	Group:    engine.Style,
	Severity: finding.Nit,
	Summary:  true,
	Doc: engine.Doc{
		Title: "else after a return, break, continue or goto",
		Why:   "The coding standards leave out `else` after a branch that jumps away, which saves a level of nesting.",
		Silent: "`if constexpr`, an `else` that uses a variable of the condition or runs while an object declared there " +
			"lives, preprocessor lines in between, one more link in an old chain, and `flang/`.",
		Bad:  "if (!L)\n  return nullptr;\nelse\n  return L->getHeader();",
		Good: "if (!L)\n  return nullptr;\nreturn L->getHeader();",
	},
	Run: func(p *pass) {
		for otherwise := range p.nodes(syntax.Else) {
			branch := otherwise.Parent
			jump := branch.Field("consequence").Jump()
			if jump == nil || branch.Parent.Is(syntax.Else) || p.isUnder("flang/") || p.extendsOldChain(otherwise) ||
				isConstexprIf(branch) || needsConditionScope(otherwise) || p.code.HasDirective(branch.Span) {
				continue
			}
			keyword := syntax.Span{Start: otherwise.Start, End: otherwise.Start + len("else")}
			remark := p.reportSpan(otherwise, keyword, "The branch before this `else` ends in %s. Drop the `else`, as the coding standards ask.", strings.TrimSuffix(string(jump.Kind), "_statement"))
			remark.About(scopeOf(branch), "else")
			remark.edit(p.withoutElse(otherwise)...)
		}
	},
}

func isConstexprIf(branch *syntax.Node) bool {
	return strings.HasPrefix(strings.TrimSpace(branch.Text()[len("if"):]), "const")
}

// needsConditionScope tells whether the else uses a variable of the condition, or would
// run after the destructor of one, such as a lock, once it is moved out.
func needsConditionScope(otherwise *syntax.Node) bool {
	return otherwise.Parent.Field("condition").Has(func(n *syntax.Node) bool {
		v := n.Var()
		if v == nil || v.Name != n {
			return false
		}
		isTrivial := v.Spelled.Pointer || v.Spelled.Builtin || n.Type().Pointer
		return !isTrivial || slices.ContainsFunc(v.Uses, func(use *syntax.Node) bool { return use.Within(otherwise) })
	})
}

// mayDeclare tells whether a statement may bring a name or an object into its block, as a macro can.
func mayDeclare(statement *syntax.Node) bool {
	if statement.Is(syntax.Statement) {
		name := statement.Child(0).Name()
		return name != "" && name == strings.ToUpper(name) && !statement.Child(0).Is(syntax.Member) && statement.Child(0).Receiver() == nil
	}
	return !statement.IsJump() && !statement.Is(syntax.If, syntax.For, syntax.RangeFor, syntax.While, syntax.Do, syntax.Switch, syntax.Block, syntax.DebugBlock)
}

func (p *pass) extendsOldChain(otherwise *syntax.Node) bool {
	for link := otherwise.Child(0).Field("alternative"); link != nil && !p.AtBase; link = link.Child(0).Field("alternative") {
		if link.Is(syntax.Else) && !p.Changed.Has(p.code.Line(link.Start)) {
			return true
		}
	}
	return false
}

// withoutElse moves a short else that declares nothing out to the level of its if.
func (p *pass) withoutElse(otherwise *syntax.Node) []edit {
	const mostLines = 6
	branch, body := otherwise.Parent, otherwise.Child(0)
	statements := body.Statements()
	first, last := p.lineRange(otherwise.Span)
	if !branch.Parent.Is(syntax.Block, syntax.Case) || len(statements) == 0 || last-first >= mostLines || body.Is(syntax.If) && body.Field("alternative") != nil ||
		slices.ContainsFunc(statements, mayDeclare) {
		return nil
	}
	inner := body.Text()
	if body.Is(syntax.Block) {
		inner = strings.TrimSpace(inner[1 : len(inner)-1])
	}
	indent := p.code.Indent(branch.Start)
	text := strings.ReplaceAll(inner, "\n"+p.code.Indent(statements[0].Start), "\n"+indent)
	span := otherwise.Span
	if before := branch.Field("consequence"); p.code.Line(before.End) == first {
		span.Start, text = before.End, "\n"+indent+text
	}
	// What follows on the line must not end up in a trailing comment.
	if comments := p.code.CommentsIn(syntax.Span{Start: statements[len(statements)-1].End, End: span.End}); len(comments) > 0 {
		return nil
	}
	return []edit{{span, text}}
}
