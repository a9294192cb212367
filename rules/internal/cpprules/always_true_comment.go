package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var alwaysTrueComment = &rule{
	ID:       "always-true-comment",
	Group:    engine.Style,
	Severity: finding.Nit,
	Doc: engine.Doc{
		Title: "Comment that calls a tested cast always true",
		Why: "Either the test is needless, and `cast` says so and asserts it, or the comment is wrong, and should " +
			"say when the branch runs.",
		Silent: "Other uses of \"always\", such as about a comparison in the IR, and comments on `cast` or an assert.",
		Bad:    "if (auto *I = dyn_cast<Instruction>(V)) // This is always true here.\n  I->eraseFromParent();",
		Good:   "cast<Instruction>(V)->eraseFromParent();",
	},
	Run: func(p *pass) {
		for branch := range p.nodes(syntax.If) {
			test := p.value(branch.Test()).Node
			if !test.IsDynCast() && !test.IsIsa() {
				continue
			}
			for _, comment := range p.commentsOn(branch) {
				if claimsCertainty.MatchString(p.withPreviousLine(comment)) {
					p.reportSpan(branch, comment, "This comment says that %s always holds, but the code tests it. If it does, use `cast`; otherwise say when the branch runs.", test.Code())
				}
			}
		}
	},
}

var claimsCertainty = regexp.MustCompile(`(?i)(^/[/*]+|[.,:;]|\b(this|this condition|it|cast|dyn_cast|isa|check|test|branch))\s+((is|will|should|must)\s+)?` +
	`(always\s+((be|is)\s+)?(true|succeeds?|holds?|the case|taken)|(cannot|can't|can never|never|won't|not)\s+fails?)\b`)

// withPreviousLine returns a line comment's text, after that of the comment line whose sentence it goes on with.
func (p *pass) withPreviousLine(comment syntax.Span) string {
	text, line := p.code.Text(comment), p.code.Line(comment.Start)
	if line < 2 || !strings.HasPrefix(strings.TrimSpace(p.Lines[line-1]), "//") {
		return text
	}
	previous := strings.TrimSpace(p.Lines[line-2])
	if !strings.HasPrefix(previous, "//") {
		return text
	}
	words := strings.Fields(previous)
	return "// " + strings.Join(words[max(1, len(words)-2):], " ") + strings.TrimLeft(text, "/")
}

// commentsOn returns the comments above and beside an if's condition, and its statement if it has only one.
func (p *pass) commentsOn(branch *syntax.Node) []syntax.Span {
	last := branch.Field("condition")
	if body := branch.Field("consequence").Statements(); len(body) == 1 && !body[0].Is(syntax.If) {
		last = body[0]
	}
	lines := p.code.Lines(syntax.Span{Start: branch.Start, End: last.End})
	for lines.Start > 0 {
		above := p.code.Lines(syntax.Span{Start: lines.Start - 1, End: lines.Start - 1})
		if !strings.HasPrefix(strings.TrimSpace(p.code.Text(above)), "//") {
			break
		}
		lines.Start = above.Start
	}
	return p.code.CommentsIn(lines)
}
