package cpprules

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/rules/internal/engine"
)

// pass is one rule's run over a C++ source.
type pass struct {
	*engine.Pass
	// code has the bodies of the changed functions only.
	code *cpp.File
}

func open(s *engine.Source) (func(*engine.Pass, func(*pass)), error) {
	code, err := cpp.Parse(cppText(s), s.Focus.Overlaps)
	if err != nil {
		return nil, err
	}
	skipGaps(s, code)
	return func(p *engine.Pass, run func(*pass)) {
		if err := code.Limit(func() { run(&pass{p, code}) }); errors.Is(err, cpp.ErrTooComplex) {
			p.Remarks = nil
			p.Skip("the rule %s stopped at its limit of steps: a function is too large", p.Rule.ID)
		}
	}, nil
}

// skipGaps records the changed code that does not parse.
func skipGaps(s *engine.Source, code *cpp.File) {
	gaps := slices.DeleteFunc(code.Gaps(), func(gap cpp.Gap) bool {
		span := gap.Span
		if gap.Function != nil {
			span = gap.Function.Span
		}
		return !s.Changed.Overlaps(code.Line(span.Start), code.Line(max(span.Start, span.End-1)))
	})
	const mostListed = 5
	for i, gap := range gaps {
		switch line := code.Line(gap.Start); {
		case i == mostListed:
			s.Skip("%d more places do not parse as C++, and the code around them was not checked", len(gaps)-i)
			return
		case gap.TooDeep:
			s.Skip("the code at line %d is nested deeper than the limit, and was not checked", line)
		case gap.Function != nil:
			s.Skip("the function %s does not parse as C++ at line %d, and the code around that was not checked", gap.Function.Name(), line)
		default:
			s.Skip("line %d does not parse as C++, and the code around it was not checked", line)
		}
	}
}

// nodes yields the file's nodes of the kinds, in source order.
func (p *pass) nodes(kinds ...cpp.Kind) iter.Seq[*cpp.Node] { return p.code.Root.All(kinds...) }

// calls yields the file's calls of the functions or methods, in source order.
func (p *pass) calls(names ...string) iter.Seq[*cpp.Node] { return p.code.Root.Calls(names...) }

// isUnder tells whether the file's path has one of the parts, such as "lib/IR/".
func (p *pass) isUnder(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains("/"+p.Path, "/"+part) })
}

// isChanged tells whether the change touches a line of the span.
func (p *pass) isChanged(span cpp.Span) bool { return p.Changed.Overlaps(p.lineRange(span)) }

// matters tells whether a finding on the span could be new, or account for a new one. Rules ask before costly work.
func (p *pass) matters(span cpp.Span) bool { return p.AtBase || p.isChanged(span) }

func (p *pass) lineRange(span cpp.Span) (first, last int) {
	// Completing hunks into functions may add a last line.
	return min(p.code.Line(span.Start), len(p.Lines)), min(p.code.Line(max(span.Start, span.End-1)), len(p.Lines))
}

// report reports a node, unless it is next to code that did not parse.
func (p *pass) report(n *cpp.Node, format string, args ...any) remark {
	return p.reportSpan(n, n.Span, format, args...)
}

// reportSpan is report for a part of a node, or for text that has no node of its own.
func (p *pass) reportSpan(n *cpp.Node, span cpp.Span, format string, args ...any) remark {
	first, last := p.lineRange(span)
	r := p.ReportLines(first, last, format, args...).About(scopeOf(n), p.code.Text(span))
	if n != p.code.Root && n.NearGap() {
		p.Remarks = p.Remarks[:len(p.Remarks)-1]
	}
	return remark{r, p}
}

func scopeOf(n *cpp.Node) string {
	function := n.Body()
	if class := function.Qualifier(); class != "" {
		return class + "::" + function.Name()
	}
	return function.Name()
}

// reportPosition reports an insertion position. It stays the same finding however the position is spelled.
func (p *pass) reportPosition(at cpp.Position, format string, args ...any) remark {
	r := p.report(at.Arg, format, args...)
	r.Subject = at.Anchor.Object().Text()
	return r
}

// reportEither is for a fault that two places make together. It sits on n,
// unless the change touches only the other, and is the same finding on either.
func (p *pass) reportEither(n, other *cpp.Node, format string, args ...any) remark {
	anchor := n
	if !p.isChanged(n.Span) && p.isChanged(other.Span) {
		anchor = other
	}
	r := p.report(anchor, format, args...)
	r.Subject = n.Text()
	return r
}
