// Package review turns a change and its settings into a report. It does no I/O
// of its own: content comes through the change.
package review

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/refine/smt"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// Progress hears how far a stage of a review has got; total is zero if it cannot tell. Calls may be concurrent.
type Progress func(stage string, done, total int)

// Run reviews a change. If the context ends, it returns what it has, with the rest
// listed as lost to a fault; a cause that is a finding.Problem is given as the reason.
// It fails only if the change's source is interrupted. progress may be nil.
func Run(ctx context.Context, c *change.Change, settings *config.Config, progress Progress) (*report.Report, error) {
	return Tools{}.Run(ctx, c, settings, progress)
}

// Run is [Run] with the rungs that need these tools.
func (tools Tools) Run(ctx context.Context, c *change.Change, settings *config.Config, progress Progress) (*report.Report, error) {
	r := newReviewer(c, settings, progress)
	r.tools, r.report.RuleWasOn = tools, r.wasOn
	code, tests := r.wantedFiles()
	return r.run(ctx, code, tests)
}

// RunWithoutTests is Run for the C++ alone. It lists the other files as lost to a fault, for a reason.
func RunWithoutTests(ctx context.Context, c *change.Change, settings *config.Config, reason finding.Text) (*report.Report, error) {
	r := newReviewer(c, settings, nil)
	code, tests := r.wantedFiles()
	r.lose(reason, tests...)
	return r.run(ctx, code, nil)
}

func (r *reviewer) run(ctx context.Context, code, tests []*change.File) (*report.Report, error) {
	if err := r.change.Expect(slices.Concat(code, tests)); err != nil {
		return nil, err
	}
	// C++ comes first, so that no test, however slow, can cost its findings.
	for _, files := range [][]*change.File{code, tests} {
		r.runRules(ctx, r.admitFiles(ctx, files))
	}
	slices.SortFunc(r.files, func(a, b *change.File) int { return cmp.Compare(a.Path, b.Path) })
	for _, stage := range []func(context.Context){r.digestTests, r.judgeTests, r.huntMutants} {
		if r.change.Interrupted() == nil || ctx.Err() != nil {
			stage(ctx)
		}
	}
	// The end of the context interrupts the source too.
	if err := r.change.Interrupted(); err != nil && ctx.Err() == nil {
		return nil, err
	}
	r.finish()
	return r.report, nil
}

// whyStopped is the reason for what the end of a context left undone.
func whyStopped(ctx context.Context) finding.Text {
	if problem, ok := errors.AsType[finding.Problem](context.Cause(ctx)); ok {
		return finding.Text(problem)
	}
	return "the review was interrupted"
}

// reviewer carries one review through its stages.
type reviewer struct {
	change   *change.Change
	settings *config.Config
	tools    Tools
	// solver is nil unless the tools name one.
	solver   *smt.Solver
	progress Progress
	// files are those that the rules have read. All but the removed ones are loaded.
	files []*change.File
	// judged are the tests among them that are within the limit for judging.
	judged []*change.File
	// room is how many more bytes of files the review takes in, and steps how much more it interprets.
	room, steps int
	report      *report.Report
}

func newReviewer(c *change.Change, settings *config.Config, progress Progress) *reviewer {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	return &reviewer{change: c, settings: settings, progress: progress, room: maxReviewSize, steps: maxReviewSteps, report: &report.Report{
		Target: c.Name, Title: c.Title, Notes: slices.Clone(c.Notes), Skipped: slices.Clone(c.Skipped),
	}}
}

// runRules takes files into the review once the rules have finished with them.
func (r *reviewer) runRules(ctx context.Context, files []*change.File) {
	if len(files) == 0 {
		return
	}
	r.progress("running rules", 0, 0)
	var findings []finding.Finding
	var skipped []report.Skip
	if !finishes(ctx, func() { findings, skipped = rules.Run(r.change, files, r.settings) }) {
		r.lose(whyStopped(ctx), files...)
		return
	}
	r.report.Findings = append(r.report.Findings, findings...)
	r.report.Skipped = append(r.report.Skipped, skipped...)
	r.files = append(r.files, files...)
}

// finishes waits for work that cannot be cancelled, unless the context ends first.
// The work is then left to itself, and what it writes must not be read.
func finishes(ctx context.Context, work func()) bool {
	if ctx.Err() != nil {
		return false
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// lose lists files that a fault kept from the review.
func (r *reviewer) lose(reason finding.Text, files ...*change.File) {
	for _, file := range files {
		if file.Status != change.Removed {
			r.report.Skipped = append(r.report.Skipped, report.Skip{Path: file.Path, Reason: reason, Fault: true})
		}
	}
}
