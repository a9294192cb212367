package rerun

import (
	"path"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/report"
)

// match notes which CHECK line each line of the output meets, and reports those that none does.
func (r *runner) match(check lit.Check, output *judge.Output) {
	checks, part, err := r.Head.CheckFile(check)
	var result filecheck.Result
	if err == nil {
		result, err = checks.Match(output.Text)
	}
	if err != nil {
		r.Skip(finding.Textf("the output of the RUN line at line %d was not matched: %s", check.Run.Line, err), report.RuleFails)
		return
	}
	var failures []*filecheck.Failure
	for _, block := range result.Blocks {
		for _, match := range block.Matches {
			output.CheckLines[match.InputLine] = match.Directive.Line + part.Offset
		}
		if block.Failure != nil {
			failures = append(failures, block.Failure)
		}
	}
	if len(failures) == 0 {
		r.passed++
		return
	}
	isNew := func(f *filecheck.Failure) bool { return r.Diff.Added.Has(f.Directive.Line + part.Offset) }
	older := failuresOf(checks, output.Base())
	failures = slices.DeleteFunc(failures, func(f *filecheck.Failure) bool { return older[f.Directive] && !isNew(f) })
	switch {
	case len(failures) == 0:
		r.Skip(finding.Textf("the RUN line at line %d fails with the base build too", check.Run.Line), report.RuleFails)
	case slices.ContainsFunc(failures, r.needsFileName):
		r.Skip("its CHECK lines expect the test's own name, which the build is not told", report.RuleFails)
	default:
		r.reportFailure(check, failures[max(slices.IndexFunc(failures, isNew), 0)], part.Offset, len(failures)-1)
	}
}

// failuresOf returns the directives on which an output, which may be nil, fails.
func failuresOf(checks *filecheck.File, output *judge.Output) map[*filecheck.Directive]bool {
	if output == nil {
		return nil
	}
	result, _ := checks.Match(output.Text) // With an error there are no blocks, and so no excuse.
	failed := map[*filecheck.Directive]bool{}
	for _, block := range result.Blocks {
		if block.Failure != nil {
			failed[block.Failure.Directive] = true
		}
	}
	return failed
}

func (r *runner) needsFileName(f *filecheck.Failure) bool {
	return strings.Contains(f.Directive.Text, path.Base(r.File.Path))
}

func (r *runner) reportFailure(check lit.Check, failure *filecheck.Failure, offset, others int) {
	d := failure.Directive
	line := d.Line + offset
	if d.Line == 0 {
		line = check.Run.Line
	}
	var also finding.Text
	if others > 0 {
		also = finding.Textf(", nor the CHECK lines under %s", finding.Count(others, "other label"))
	}
	title := finding.Textf("Where the directive should match, line %d of the output is", failure.InputLine)
	if d.Kind == filecheck.Not {
		title = finding.Textf("Line %d of the output has what the directive excludes", failure.InputLine)
	}
	const maxShown = 500
	r.Report(finding.Finding{
		Rule: report.RuleFails, Severity: finding.Error, Inline: true, Line: line, EndLine: line, Subject: d.Text, Means: judge.WithBuild,
		Message: finding.Textf("Under the RUN line at line %d, the build's output does not satisfy this %s%s. "+
			"Regenerate the CHECK lines, or rebuild if the build is not of this change.", check.Run.Line, d.Name(), also),
		Evidence: []finding.Evidence{{Title: title, Content: failure.InputText[:min(len(failure.InputText), maxShown)]}},
	})
}

func (r *runner) reportCrash(check lit.Check, result tool.Result) {
	r.Report(finding.Finding{
		Rule: report.RuleFails, Severity: finding.Error, Inline: true, Line: check.Run.Line, EndLine: check.Run.Line,
		Subject: check.Run.Text, Means: judge.WithBuild,
		Message: finding.Textf("Under this RUN line the build %s, so the test fails.", result.Describe()),
	})
}
