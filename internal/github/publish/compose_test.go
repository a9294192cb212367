package publish

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/finding"
	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
)

func TestACleanPullRequestGetsNothing(t *testing.T) {
	s := newFile(t, "fine")
	s.run(Result{})
	if writes := s.gh.Writes(); len(writes) != 0 {
		t.Errorf("wrote %v", writes)
	}
}

func TestAnchors(t *testing.T) {
	// The hunks are lines 7 to 13 and 27 to 33.
	base := repeated("line %d", 40)
	head := slices.Clone(base)
	head[9], head[29] = "warning: x", "changed"
	for name, c := range map[string]struct {
		line, endLine           int
		wantStart, wantLine     int
		noPatch, keepSuggestion bool
	}{
		"one line":                {line: 10, endLine: 10, wantLine: 10, keepSuggestion: true},
		"a whole hunk":            {line: 7, endLine: 13, wantStart: 7, wantLine: 13, keepSuggestion: true},
		"past a hunk's end":       {line: 8, endLine: 14, wantLine: 10},
		"across hunks":            {line: 11, endLine: 31, wantLine: 30},
		"touching only context":   {line: 5, endLine: 7, wantLine: 7},
		"just before a hunk":      {line: 6, endLine: 6},
		"just after a hunk":       {line: 34, endLine: 34},
		"in a file with no patch": {line: 10, endLine: 10, noPatch: true},
	} {
		t.Run(name, func(t *testing.T) {
			spec := fake.Spec{Base: file(base...), Head: file(head...)}
			if c.noPatch {
				spec.NoPatch = []string{"a.cpp"}
			}
			s := newScene(t, spec)
			in := s.review()
			f := &in.Report.Findings[0]
			f.Line, f.EndLine, f.Suggestion = c.line, c.endLine, new("better")
			if c.wantLine == 0 {
				s.post(in, Result{Folded: 1})
			} else {
				s.post(in, Result{Inline: 1})
				got := s.Comments()[0]
				if got.StartLine != c.wantStart || got.Line != c.wantLine || strings.Contains(got.Body, "```suggestion") != c.keepSuggestion {
					t.Errorf("got %+v", got)
				}
			}
			if writes := s.gh.Writes(); len(writes) != 1 {
				t.Errorf("GitHub refused an anchor: %v", writes)
			}
		})
	}
}

func TestASuggestionThatChangesNothingIsDropped(t *testing.T) {
	s := newFile(t, "warning: x")
	in := s.review()
	in.Report.Findings[0].Suggestion = new("warning: x")
	s.post(in, Result{Inline: 1})
	if body := s.Comments()[0].Body; strings.Contains(body, "suggestion") {
		t.Error(body)
	}
}

func TestCapsKeepTheWorstInline(t *testing.T) {
	for name, c := range map[string]struct {
		lines     []string
		wantLines []int
	}{
		"nits": {slices.Concat(repeated("nit: n%d", 5), repeated("warning: w%d", 2)), []int{6, 7, 1, 2, 3}},
		"all":  {slices.Concat(repeated("nit: n%d", 1), repeated("warning: w%d", 10), repeated("error: e%d", 1)), []int{12, 2, 3, 4, 5, 6, 7, 8, 9, 10}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newFile(t, c.lines...)
			s.run(Result{Inline: len(c.wantLines), Folded: 2})
			var got []int
			for _, comment := range s.Comments() {
				got = append(got, comment.Line)
			}
			if body := s.Reviews()[0].Body; !slices.Equal(got, c.wantLines) || strings.Count(body, "I object") != 2 {
				t.Errorf("comments on %v, and the body:\n%s", got, body)
			}
		})
	}
}

func TestManyPushesDoNotBuryThePage(t *testing.T) {
	s := newFile(t, "fine")
	for push, inline := range []int{10, 10, 10, 0} {
		s.Push(file(repeated("warning: w%d", 10*(push+1))...))
		s.run(Result{Inline: inline, Folded: 10 - inline, Earlier: 10 * push})
	}
}

func TestLongTextsAreCutToFit(t *testing.T) {
	s := newFile(t, repeated("warning: "+strings.Repeat("é", 80)+"%d", maxFindings)...)
	in := s.review()
	in.Report.Findings[0].Evidence = slices.Repeat([]finding.Evidence{{Content: strings.Repeat("x", 20_000)}}, 10)
	s.post(in, Result{Inline: 10, Folded: maxFindings - 10})
	body := s.Reviews()[0].Body
	if leftOut := maxFindings - 10 - strings.Count(body, "I object"); !strings.Contains(body, fmt.Sprintf("%d more findings left out", leftOut)) {
		t.Errorf("the body does not count the %d left out; it ends in %q", leftOut, body[len(body)-200:])
	}
	s.Push(file("fine"))
	s.run(Result{Fixed: 10})
}

func TestTheBodySaysThatSomethingWasNotChecked(t *testing.T) {
	s := newFile(t, "warning: x")
	in := s.review()
	in.Report.Skipped = []report.Skip{{Path: "big.ll", Reason: "too large"}}
	s.post(in, Result{Inline: 1})
	if body := s.Reviews()[0].Body; !strings.Contains(body, "1 skipped") {
		t.Error(body)
	}
}

func TestSummaryFindingsAloneCanBeHeldBack(t *testing.T) {
	s := newFile(t, "nit: x", "warning: y")
	s.options.InlineOnly = true
	in := s.review()
	in.Report.Findings[0].Inline, in.Report.Findings[1].Inline = false, false
	s.post(in, Result{})
	in.Report.Findings[1].Inline = true
	s.post(in, Result{Inline: 1, Folded: 1})
}
