// Package review turns a change and its settings into a report. It does no I/O
// of its own: content comes through the change.
package review

import (
	"context"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/report"
	"reviewbot/rules"
)

// Progress hears how far a stage of a review has got; total is zero if it cannot tell. Calls may be concurrent.
type Progress func(stage string, done, total int)

// Run reviews a change. It fails only if the context ends or the change's
// source is interrupted; any lesser trouble is listed in the report. progress may be nil.
func Run(ctx context.Context, c *change.Change, settings *config.Config, progress Progress) (*report.Report, error) {
	r := newReviewer(c, settings, progress)
	for _, stage := range []func(context.Context){r.admitFiles, r.runRules, r.judgeTests, r.digestTests, r.finish} {
		stage(ctx)
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
		if err := c.Interrupted(); err != nil {
			return nil, err
		}
	}
	return r.report, nil
}

// reviewer carries one review through its stages.
type reviewer struct {
	change   *change.Change
	settings *config.Config
	progress Progress
	// files are those that some rule reads. All but the removed ones are loaded.
	files []*change.File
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
		RuleWasOn: func(rule, path string) bool { return settings.For(path).IsOn(rule) },
	}}
}

func (r *reviewer) runRules(context.Context) {
	r.progress("running rules", 0, 0)
	findings, skipped := rules.Run(r.change, r.files, r.settings)
	r.report.Findings = append(r.report.Findings, findings...)
	r.report.Skipped = append(r.report.Skipped, skipped...)
}
