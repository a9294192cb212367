package cpprules

import (
	"iter"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/rules/internal/engine"
)

// pass is one rule's run over one configuration of a C++ source.
type pass struct {
	*engine.Pass
	// code has the bodies of the changed functions only.
	code *flow.File
}

func open(s *engine.Source) (func(*engine.Pass, func(*pass)), error) {
	trees, unread, err := syntax.ParseAll(cppText(s), s.Focus.Overlaps)
	if err != nil {
		return nil, err
	}
	if len(unread) > 0 {
		s.Skip("its `#if` lines make too many configurations, so %d branches from line %d on were not checked", len(unread), trees[0].Line(unread[0].Start))
	}
	var configurations []*flow.File
	for _, tree := range trees {
		skipGaps(s, tree)
		configurations = append(configurations, flow.New(s.Path, tree, library(s)))
	}
	return func(p *engine.Pass, run func(*pass)) {
		for _, code := range configurations {
			(&pass{p, code}).run(run)
		}
	}, nil
}

// run adds what a rule finds in this configuration and in no earlier one.
func (p *pass) run(rule func(*pass)) {
	earlier := p.Remarks
	p.Remarks = nil
	if err := p.code.Limit(func() { rule(p) }); err != nil {
		p.Remarks = nil
		p.SkipRule("the rule %s stopped at its limit of steps: a function is too large", p.Rule.ID)
	}
	p.Remarks = slices.Concat(earlier, slices.DeleteFunc(p.Remarks, func(r *engine.Remark) bool {
		return slices.ContainsFunc(earlier, func(other *engine.Remark) bool { return other.Line == r.Line && other.Subject == r.Subject })
	}))
}

func (p *pass) value(n *syntax.Node) *flow.Value { return p.code.Value(n) }
func (p *pass) at(n *syntax.Node) flow.Point     { return p.code.At(n) }
func (p *pass) call(n *syntax.Node) *api.Call    { return p.code.Call(n) }

// skipGaps records the changed code that does not parse.
func skipGaps(s *engine.Source, code *syntax.File) {
	gaps := slices.DeleteFunc(code.Gaps(), func(gap syntax.Gap) bool {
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
func (p *pass) nodes(kinds ...syntax.Kind) iter.Seq[*syntax.Node] { return p.code.Root.All(kinds...) }

// calls yields the file's calls of the functions or methods, in source order.
func (p *pass) calls(names ...string) iter.Seq[*syntax.Node] { return p.code.Root.Calls(names...) }

// isUnder tells whether the file's path has one of the parts, such as "lib/IR/".
func (p *pass) isUnder(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains("/"+p.Path, "/"+part) })
}

// isChanged tells whether the change touches a line of the span.
func (p *pass) isChanged(span syntax.Span) bool { return p.Changed.Overlaps(p.lineRange(span)) }

// matters tells whether a finding on the span could be new, or account for a new one. Rules ask before costly work.
func (p *pass) matters(span syntax.Span) bool { return p.AtBase || p.isChanged(span) }

func (p *pass) lineRange(span syntax.Span) (first, last int) {
	// Completing hunks into functions may add a last line.
	return min(p.code.Line(span.Start), len(p.Lines)), min(p.code.Line(max(span.Start, span.End-1)), len(p.Lines))
}

// report reports a node, unless it is next to code that did not parse.
func (p *pass) report(n *syntax.Node, format string, args ...any) remark {
	return p.reportSpan(n, n.Span, format, args...)
}

// reportSpan is report for a part of a node, or for text that has no node of its own.
func (p *pass) reportSpan(n *syntax.Node, span syntax.Span, format string, args ...any) remark {
	first, last := p.lineRange(span)
	r := p.ReportLines(first, last, format, args...).About(scopeOf(n), p.code.Text(span))
	if n != p.code.Root && n.NearGap() {
		p.Remarks = p.Remarks[:len(p.Remarks)-1]
	}
	return remark{r, p}
}

func scopeOf(n *syntax.Node) string {
	function := n.Body()
	if class := function.Qualifier(); class != "" {
		return class + "::" + function.Name()
	}
	return function.Name()
}

// reportFlaw is report for a fault that any edit of the function can cause, such as the removal of a test.
// It is new wherever the merge base lacks it, even on a line that the change did not touch.
func (p *pass) reportFlaw(n *syntax.Node, format string, args ...any) remark {
	r := p.report(n, format, args...)
	if !p.File.Partial && p.Focus.Overlaps(p.lineRange(n.Body().Span)) {
		r.EvenOnOldLines()
	}
	return r
}

// reportEither is for a fault that two places make together. It sits on n,
// unless the change touches only the other, and is the same finding on either.
func (p *pass) reportEither(n, other *syntax.Node, format string, args ...any) remark {
	anchor := n
	if !p.isChanged(n.Span) && p.isChanged(other.Span) {
		anchor = other
	}
	r := p.reportFlaw(anchor, format, args...)
	r.Subject = n.Text()
	return r
}
