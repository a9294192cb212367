package rules

import (
	"errors"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"reviewbot/internal/cpp"
)

var cppRules = []*Rule{
	alwaysTrueComment,
	assertConstant,
	assertOnlyVariable,
	assertSideEffect,
	bannedCall,
	bannedStd,
	builderResultCast,
	castIdiom,
	commentTypo,
	constexprDiscouraged,
	constexprRemoved,
	danglingTwine,
	danglingView,
	deprecatedAPI,
	dynCastDeref,
	elseAfterReturn,
	eraseWhileIterating,
	errorMessageStyle,
	insertAfterDef,
	insertAtPHI,
	insertPointUnchecked,
	mapSelfAssign,
	matchSpecificSamePattern,
	phiPositionUnwrapped,
	privateConstantFold,
	stalePoisonFlags,
	staticOverAnonymousNamespace,
	ternaryStatement,
	undefPlaceholder,
	unorderedIteration,
	unsequencedBuilderArgs,
	useAfterErase,
	wideIntExtract,
}

// cppPass is one rule's run over a C++ source.
type cppPass struct {
	*pass
	// code has the bodies of the changed functions only. It is nil for a rule about comments.
	code *cpp.File
}

var cppLanguage = language{
	reads: isCpp,
	has:   func(r *Rule) bool { return r.cpp != nil },
	open: func(s *source) (func(*pass), error) {
		parse := sync.OnceValue(s.parseCpp)
		return func(p *pass) {
			if p.rule.Group == Comments {
				p.rule.cpp(&cppPass{pass: p})
			} else if code := parse(); code != nil {
				(&cppPass{p, code}).run()
			}
		}, nil
	},
}

func isCpp(file string) bool {
	return slices.Contains([]string{".cpp", ".h", ".cc", ".cxx", ".hpp"}, path.Ext(file))
}

func (p *cppPass) run() {
	if err := p.code.Limit(func() { p.rule.cpp(p) }); errors.Is(err, cpp.ErrTooComplex) {
		p.remarks = nil
		p.skip("the rule %s stopped at its limit of steps: a function is too large", p.rule.ID)
	}
}

// parseCpp returns nil for a source that cannot be parsed, and records what was skipped.
func (s *source) parseCpp() *cpp.File {
	code, err := cpp.Parse(s.cppText(), s.focus.Overlaps)
	if err != nil {
		s.skip("it could not be parsed: %s", err)
		return nil
	}
	gaps := slices.DeleteFunc(code.Gaps(), func(gap cpp.Gap) bool {
		span := gap.Span
		if gap.Function != nil {
			span = gap.Function.Span
		}
		return !s.changed.Overlaps(code.Line(span.Start), code.Line(max(span.Start, span.End-1)))
	})
	const mostListed = 5
	for i, gap := range gaps {
		switch line := code.Line(gap.Start); {
		case i == mostListed:
			s.skip("%d more places do not parse as C++, and the code around them was not checked", len(gaps)-i)
			return code
		case gap.TooDeep:
			s.skip("the code at line %d is nested deeper than the limit, and was not checked", line)
		case gap.Function != nil:
			s.skip("the function %s does not parse as C++ at line %d, and the code around that was not checked", gap.Function.Name(), line)
		default:
			s.skip("line %d does not parse as C++, and the code around it was not checked", line)
		}
	}
	return code
}

// nodes yields the file's nodes of the kinds, in source order.
func (p *cppPass) nodes(kinds ...cpp.Kind) iter.Seq[*cpp.Node] { return p.code.Root.All(kinds...) }

// calls yields the file's calls of the functions or methods, in source order.
func (p *cppPass) calls(names ...string) iter.Seq[*cpp.Node] { return p.code.Root.Calls(names...) }

// isUnder tells whether the file's path has one of the parts, such as "lib/IR/".
func (p *cppPass) isUnder(parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains("/"+p.path, "/"+part) })
}

// isChanged tells whether the change touches a line of the span.
func (p *cppPass) isChanged(span cpp.Span) bool { return p.changed.Overlaps(p.lineRange(span)) }

// matters tells whether a finding on the span could be new, or account for a new one. Rules ask before costly work.
func (p *cppPass) matters(span cpp.Span) bool { return p.atBase || p.isChanged(span) }

func (p *cppPass) lineRange(span cpp.Span) (first, last int) {
	// Completing hunks into functions may add a last line.
	return min(p.code.Line(span.Start), len(p.lines)), min(p.code.Line(max(span.Start, span.End-1)), len(p.lines))
}

// report reports a node, unless it is next to code that did not parse.
func (p *cppPass) report(n *cpp.Node, format string, args ...any) cppRemark {
	return p.reportSpan(n, n.Span, format, args...)
}

// reportSpan is report for a part of a node, or for text that has no node of its own.
func (p *cppPass) reportSpan(n *cpp.Node, span cpp.Span, format string, args ...any) cppRemark {
	first, last := p.lineRange(span)
	r := p.reportLines(first, last, format, args...).about(scopeOf(n), p.code.Text(span))
	if n != p.code.Root && n.NearGap() {
		p.remarks = p.remarks[:len(p.remarks)-1]
	}
	return cppRemark{r, p}
}

func scopeOf(n *cpp.Node) string {
	function := n.Body()
	if class := function.Qualifier(); class != "" {
		return class + "::" + function.Name()
	}
	return function.Name()
}

// reportPosition reports an insertion position. It stays the same finding however the position is spelled.
func (p *cppPass) reportPosition(at cpp.Position, format string, args ...any) cppRemark {
	r := p.report(at.Arg, format, args...)
	r.Subject = at.Anchor.Object().Text()
	return r
}

// reportEither is for a fault that two places make together. It sits on n,
// unless the change touches only the other, and is the same finding on either.
func (p *cppPass) reportEither(n, other *cpp.Node, format string, args ...any) cppRemark {
	anchor := n
	if !p.isChanged(n.Span) && p.isChanged(other.Span) {
		anchor = other
	}
	r := p.report(anchor, format, args...)
	r.Subject = n.Text()
	return r
}
