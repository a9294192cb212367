// Package confirm judges the CHECK lines of one test file: against a reference
// transform's output, and as a refinement of the test's input.
package confirm

import (
	"context"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/report"
)

// Result is what judging one file gave.
type Result struct {
	Findings []finding.Finding
	Checks   []report.Check
	Skipped  []report.Skip
	// Steps is the work that the refinement checks took.
	Steps int
}

// Reads tells whether a test is in LLVM IR. Of any other, File only lists the RUN lines.
func Reads(path string) bool { return strings.HasSuffix(path, ".ll") }

var (
	referenceRules = []string{report.RuleMismatch, report.RuleInvariant}
	allRules       = []string{report.RuleMismatch, report.RuleInvariant, report.RuleMiscompile}
)

// File gives every RUN line of a test at least one verdict. It may be called
// for several files at once, and returns early if the context ends.
func File(ctx context.Context, c *change.Change, file *change.File, settings *config.Config) Result {
	j := &judge{change: c, file: file, settings: settings, rules: settings.For(file.Path)}
	if file.Status == change.Removed || !slices.ContainsFunc(allRules, j.rules.IsOn) {
		return Result{}
	}
	if reason := j.load(); reason != "" {
		return Skip(file, settings, reason)
	}
	checks := map[*lit.Run][]lit.Check{}
	for _, check := range j.head.lit.Checks() {
		checks[check.Run] = append(checks[check.Run], check)
	}
	for i := range j.head.lit.Runs {
		run := &j.head.lit.Runs[i]
		if len(checks[run]) == 0 {
			j.notModelled(run, whyUnchecked(run))
		}
		for _, check := range checks[run] {
			if ctx.Err() != nil {
				return j.result
			}
			j.judgeRun(ctx, check)
		}
	}
	j.reportMiscompiles(ctx)
	j.result.Steps = j.refinement.steps
	return j.result
}

// Skip returns the result for a test that is left unjudged.
func Skip(file *change.File, settings *config.Config, reason finding.Text) Result {
	j := &judge{file: file, rules: settings.For(file.Path)}
	j.skip(reason, allRules...)
	return j.result
}

// judge holds what the RUN lines of one file share.
type judge struct {
	change   *change.Change
	file     *change.File
	settings *config.Config
	rules    config.Settings

	head *test
	// base reads the test at the merge base, once. A new file gives change.ErrAbsent.
	base func() (*test, error)
	diff *change.Diff

	refinement refinement
	result     Result
}

// judgeRun judges one FileCheck command by each method that applies to it.
func (j *judge) judgeRun(ctx context.Context, run lit.Check) {
	reason := j.head.whyUnjudgeable(run)
	if !Reads(j.file.Path) {
		reason = "only the CHECK lines of `.ll` tests are judged"
	}
	if reason != "" {
		j.notModelled(run.Run, reason)
		return
	}
	before := len(j.result.Checks)
	j.guard(run, referenceRules, func() { reason = j.byReference(run) })
	j.guard(run, []string{report.RuleMiscompile}, func() {
		if why := j.byRefinement(ctx, run); why != "" {
			reason += ", and " + why
		}
	})
	if len(j.result.Checks) == before {
		j.notModelled(run.Run, reason)
	}
}

// guard confines a panic to one method on one RUN line.
func (j *judge) guard(run lit.Check, rules []string, method func()) {
	if recovered := panics.Try(method); recovered != nil {
		j.giveUp(run, finding.Textf("reviewbot failed on it: %s", recovered.Value), rules...)
	}
}

// giveUp records that rules could not finish on a RUN line.
func (j *judge) giveUp(run lit.Check, reason finding.Text, rules ...string) {
	j.notModelled(run.Run, reason)
	j.skip(finding.Textf("the RUN line at line %d was not judged: %s", run.Run.Line, reason), rules...)
}

func (j *judge) skip(reason finding.Text, rules ...string) {
	for _, rule := range rules {
		if j.rules.IsOn(rule) {
			j.result.Skipped = append(j.result.Skipped, report.Skip{Path: j.file.Path, Rule: rule, Reason: reason})
		}
	}
}

// notModelled gives a whole RUN line that verdict.
func (j *judge) notModelled(run *lit.Run, reason finding.Text) {
	j.record(run, report.Check{Method: report.Reference, Verdict: report.NotModelled, Detail: reason})
}

// record adds a verdict, filling in its path and RUN line.
func (j *judge) record(run *lit.Run, check report.Check) {
	check.Path, check.RunLine = j.file.Path, run.Line
	j.result.Checks = append(j.result.Checks, check)
}

// report adds a finding, filling in its path, unless another RUN line gave it already.
func (j *judge) report(f finding.Finding) {
	f.Path = j.file.Path
	if !slices.ContainsFunc(j.result.Findings, func(known finding.Finding) bool {
		return known.Rule == f.Rule && known.Line == f.Line && known.Scope == f.Scope && known.Subject == f.Subject
	}) {
		j.result.Findings = append(j.result.Findings, f)
	}
}
