package reference

import (
	"cmp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/report"
)

// verdict is the outcome for one function. That of what lies outside all functions has no name.
type verdict struct {
	function string
	verdict  report.Verdict
	detail   finding.Text
	// A refuted function has the directive that failed, and the line that it was meant for.
	failed *filecheck.Directive
	line   Line
}

func (v *verdict) profileOf(p *profileMatch) string {
	if v.verdict == report.NotModelled {
		return ""
	}
	return p.profile
}

// precedence says which verdict stands when several blocks check one function.
var precedence = []report.Verdict{report.Confirmed, report.NotModelled, report.Refuted}

// tally turns FileCheck's result for each CHECK-LABEL block into one for each function.
type tally struct {
	*profileMatch
	byFunction map[string]*verdict
	// unreliable holds the variables whose last definition did not match, or not on modelled output.
	unreliable map[string]bool
}

// judge fills in the verdicts.
func (p *profileMatch) judge() {
	a := &tally{profileMatch: p, byFunction: map[string]*verdict{}, unreliable: map[string]bool{}}
	for i := range p.result.Blocks {
		a.judgeBlock(i)
	}
	// An unnamed verdict is read as one on the whole RUN line, so it confirms only where it is alone.
	if outside := a.byFunction[""]; outside != nil && (outside.verdict != report.Confirmed || len(a.byFunction) == 1) {
		p.verdicts = append(p.verdicts, outside)
	}
	for _, f := range p.output.Functions {
		unchecked := &verdict{function: f.Name, verdict: report.NotModelled, detail: cmp.Or(f.Unmodelled, "no CHECK line is known to check its body")}
		if f.Name != "" {
			p.verdicts = append(p.verdicts, cmp.Or(a.byFunction[f.Name], unchecked))
		}
	}
}

func (a *tally) give(v verdict) {
	if known := a.byFunction[v.function]; known == nil || slices.Index(precedence, v.verdict) > slices.Index(precedence, known.verdict) {
		a.byFunction[v.function] = &v
	}
}

func (a *tally) judgeBlock(i int) {
	block := a.result.Blocks[i]
	if block.Label == nil && len(block.Directives) == 0 && block.Failure == nil {
		return
	}
	first, last := a.reach(i)
	reason := a.whyUnmodelled(block, first, last)
	switch {
	case reason != "":
		a.giveUpOn(block, reason)
	case block.Failure != nil:
		a.judgeFailure(i, first, last)
	}
	if reason == "" {
		a.confirmChecked(block)
	}
	a.noteDefinitions(block, reason == "")
}

// reach returns the lines of the output on which a block's result depends.
func (a *tally) reach(i int) (first, last int) {
	block := a.result.Blocks[i]
	first, last = max(block.InputLine, 1), len(a.lines)
	if block.Failure != nil && block.Failure.Directive == block.Label {
		return block.Failure.InputLine, last
	}
	if k := slices.IndexFunc(a.result.Blocks[i+1:], func(b filecheck.Block) bool { return b.InputLine > 0 }); k >= 0 {
		last = max(first, a.result.Blocks[i+1+k].InputLine-1)
	}
	endsOpen := len(a.Options.ImplicitNots) > 0 || len(block.Directives) > 0 && block.Directives[len(block.Directives)-1].Kind == filecheck.Not
	switch {
	case block.Failure != nil && isPinned(block.Failure):
		last = block.Failure.InputLine
	case block.Failure == nil && !endsOpen:
		last = first
		for _, match := range block.Matches {
			last = max(last, match.InputLine)
		}
	}
	return first, last
}

// whyUnmodelled says why a block can neither confirm nor refute.
func (a *tally) whyUnmodelled(block filecheck.Block, first, last int) finding.Text {
	for _, f := range a.functionsOn(first, last) {
		if f.Unmodelled != "" && f.Name == a.functionAt(first).Name {
			return f.Unmodelled
		} else if f.Unmodelled != "" {
			return finding.Textf("the CHECK lines reach into %s, and %s", "@"+f.Name, f.Unmodelled)
		}
	}
	for _, d := range append([]*filecheck.Directive{block.Label}, block.Directives...) {
		if d != nil && !a.reference.Prints(d) {
			return finding.Textf("line %d looks for output that is not modelled", a.lineOf(d))
		}
	}
	return ""
}

// giveUpOn marks all that a block is known to check as not modelled.
func (a *tally) giveUpOn(block filecheck.Block, reason finding.Text) {
	lines := []int{block.InputLine}
	for _, match := range block.Matches {
		lines = append(lines, match.InputLine)
	}
	if block.Label == nil && block.Failure == nil && len(lines) > 1 {
		lines = lines[1:]
	}
	for _, line := range lines {
		f := a.functionAt(line)
		a.give(verdict{function: f.Name, verdict: report.NotModelled, detail: cmp.Or(f.Unmodelled, reason)})
	}
}

// confirmChecked confirms the functions of whose body a block checks something, and that it got past.
func (a *tally) confirmChecked(block filecheck.Block) {
	confirm := func(f Function) {
		if block.Failure == nil || f.Name != "" && f.Last <= block.Failure.InputLine {
			a.give(verdict{function: f.Name, verdict: report.Confirmed, detail: a.reference.Caveat})
		} else if f.Name != "" {
			a.give(verdict{function: f.Name, verdict: report.NotModelled, detail: "FileCheck stops at a mismatch before its end"})
		}
	}
	for _, match := range block.Matches {
		f := a.functionAt(match.InputLine)
		if match.InputLine > f.First {
			confirm(f)
		}
	}
	excludes := slices.ContainsFunc(block.Directives, func(d *filecheck.Directive) bool { return d.Kind == filecheck.Not })
	f := a.functionAt(block.InputLine)
	if excludes && (f.Name != "" || block.Label == nil) {
		confirm(f)
	}
}

func (a *tally) judgeFailure(i, first, last int) {
	failure := a.result.Blocks[i].Failure
	d, line := failure.Directive, a.counterpart(failure, last)
	f := a.functionAt(line.Number)
	if reason := a.whyExcused(i, line, a.functionsOn(first, last)); reason != "" {
		a.give(verdict{function: f.Name, verdict: report.NotModelled, detail: finding.Textf("line %d does not match, but %s", a.lineOf(d), reason)})
		return
	}
	a.give(verdict{
		function: f.Name, verdict: report.Refuted, failed: d, line: line,
		detail: finding.Textf("line %d does not match", a.lineOf(d)),
	})
}

// lineOf returns a directive's line in the test file. An implicit one stands on the RUN line.
func (p *profileMatch) lineOf(d *filecheck.Directive) int {
	if d.Line == 0 {
		return p.Run.Line
	}
	return d.Line + p.checked.Offset
}

// whyExcused says why a block's failure does not show that the test is wrong.
func (a *tally) whyExcused(i int, line Line, reached []Function) finding.Text {
	block := a.result.Blocks[i]
	d := block.Failure.Directive
	for _, f := range reached {
		if f.Doubt != "" {
			return f.Doubt
		}
		if slices.ContainsFunc(a.output.Violations, func(v Violation) bool { return v.Function == f.Name }) {
			a.failsOnOwnBug = true
			return "the reference reproduces a known bug here, which the test may expect to be fixed"
		}
	}
	if a.output.Excuse != nil {
		if excuse := a.output.Excuse(d, line); excuse != "" {
			return excuse
		}
	}
	if a.usesUnreliable(block) {
		return "it uses a variable from a line that was not confirmed"
	}
	if a.alternativeSatisfies(i, d) {
		return "a release without a profile may print what it expects"
	}
	return ""
}

func (a *tally) usesUnreliable(block filecheck.Block) bool {
	redefined := map[string]bool{}
	for _, match := range block.Matches {
		for _, name := range definitions(match.Directive) {
			redefined[name] = true
		}
	}
	return slices.ContainsFunc(block.Failure.Directive.Parts, func(part filecheck.Part) bool {
		used := []string{part.Name}
		if part.Kind == filecheck.Numeric {
			used = words(part.Text)
		} else if part.Kind != filecheck.Use {
			return false
		}
		return slices.ContainsFunc(used, func(name string) bool { return a.unreliable[name] && !redefined[name] })
	})
}

func (a *tally) noteDefinitions(block filecheck.Block, modelled bool) {
	matched := map[*filecheck.Directive]bool{}
	for _, match := range block.Matches {
		matched[match.Directive] = modelled
	}
	for _, d := range block.Directives {
		for _, name := range definitions(d) {
			a.unreliable[name] = !matched[d]
		}
	}
}

func definitions(d *filecheck.Directive) []string {
	var names []string
	for _, part := range d.Parts {
		if part.Name != "" && part.Kind != filecheck.Use {
			names = append(names, part.Name)
		}
	}
	return names
}

func (p *profileMatch) refutes() bool {
	return slices.ContainsFunc(p.verdicts, func(v *verdict) bool { return v.verdict == report.Refuted })
}

// excuse turns every refutation into not modelled, if there is a reason.
func (p *profileMatch) excuse(reason finding.Text) {
	for _, v := range p.verdicts {
		if v.verdict == report.Refuted && reason != "" {
			v.verdict, v.detail = report.NotModelled, finding.Textf("%s, but %s", v.detail, reason)
		}
	}
}
