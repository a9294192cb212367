package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

const (
	// columnLimit is that of LLVM's formatter.
	columnLimit       = 80
	longestSuggestion = 2000
)

// remark is a finding whose suggestion can be given as edits to the source.
type remark struct {
	*engine.Remark
	pass *pass
}

// dependsOnLayout matches code whose meaning changes when its lines are joined, moved or indented.
var dependsOnLayout = regexp.MustCompile(`R"[^\n]*\n|\\\n|__LINE__`)

// edit replaces a span of the source.
type edit struct {
	syntax.Span
	text string
}

func insertion(at int, text string) edit { return edit{syntax.Span{Start: at, End: at}, text} }

// replace suggests other text for a span.
func (r remark) replace(span syntax.Span, text string) { r.edit(edit{span, text}) }

// edit suggests edits that do not overlap, and widens the remark to their
// lines. It suggests nothing that loses a comment, crosses a directive or
// makes a line too long for the formatter.
func (r remark) edit(edits ...edit) {
	// Widening a remark on old lines could make it look new.
	if len(edits) == 0 || !r.pass.Changed.Overlaps(r.Line, r.EndLine) {
		return
	}
	code := r.pass.code
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	lines := code.Lines(syntax.Span{Start: edits[0].Start, End: edits[len(edits)-1].End})
	first, last := r.pass.lineRange(syntax.Span{Start: lines.Start, End: lines.End + 1})
	// The lines differ from the file's where a hunk was completed.
	if lines.End-lines.Start > longestSuggestion || code.Text(lines) != strings.Join(r.pass.Lines[first-1:last], "\n") {
		return
	}
	var text strings.Builder
	at := lines.Start
	for _, e := range edits {
		if dependsOnLayout.MatchString(code.Text(e.Span)) {
			return
		}
		for _, comment := range code.CommentsIn(e.Span) {
			if !strings.Contains(e.text, code.Text(comment)) {
				return
			}
		}
		text.WriteString(code.Source[at:e.Start] + e.text)
		at = e.End
	}
	text.WriteString(code.Source[at:lines.End])
	if code.HasDirective(lines) || width(text.String()) > r.pass.widthLimit(lines) {
		return
	}
	r.Line, r.EndLine = min(r.Line, first), max(r.EndLine, last)
	r.Suggest(strings.Join(slices.Concat(r.pass.Lines[r.Line-1:first-1], []string{text.String()}, r.pass.Lines[last:r.EndLine]), "\n"))
}

// widthLimit allows a project whose lines are longer than LLVM's to keep them so.
func (p *pass) widthLimit(lines syntax.Span) int {
	const nearby = 2000
	around := syntax.Span{Start: max(0, lines.Start-nearby), End: min(len(p.code.Source), lines.End+nearby)}
	return max(columnLimit, width(p.code.Text(around)))
}

func width(text string) int {
	widest := 0
	for line := range strings.SplitSeq(text, "\n") {
		widest = max(widest, len(line))
	}
	return widest
}

// negated returns the source of a condition's opposite.
func negated(condition *syntax.Node) string {
	left, right := condition.Field("left"), condition.Field("right")
	switch {
	case condition.IsOp(syntax.Unary, "!"):
		return condition.Operand().Code()
	case condition.IsOp(syntax.Binary, "==", "!=") && !left.Parenthesized() && !right.Parenthesized():
		return left.Code() + map[string]string{"==": " != ", "!=": " == "}[condition.Op] + right.Code()
	case isPrimary(condition):
		return "!" + condition.Code()
	}
	return "!(" + condition.Code() + ")"
}

// isPrimary tells whether an operator can be put next to the expression without parentheses.
func isPrimary(n *syntax.Node) bool {
	return n.Is(syntax.Identifier, syntax.Qualified, syntax.Member, syntax.Call, syntax.Subscript)
}

// inlineIf sends the finding to the summary unless it is sure enough.
func (r remark) inlineIf(sure bool) {
	if !sure {
		r.InSummary()
	}
}

// asStyle is for the cases of a rule that are pure style: nits, in the summary.
func (r remark) asStyle() remark {
	r.As(finding.Nit)
	r.InSummary()
	return r
}
