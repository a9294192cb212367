package review

import (
	"context"
	"slices"
	"sync/atomic"

	"reviewbot/internal/change"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/assembly"
	"reviewbot/internal/judge/machineir"
	"reviewbot/internal/judge/missing"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/judge/rerun"
	"reviewbot/internal/refine"
	"reviewbot/irfix"
)

const (
	// maxReviewSteps lets 10,000 functions each use up their own budget.
	maxReviewSteps = 10_000 * refine.DefaultSteps
	// Steps are added up between batches, so that the same files pass the limit on every run.
	judgeBatch = 16
)

// methods are the ways of judging CHECK lines.
var methods = judge.Methods{
	reference.Method(irfix.Select),
	refinement.Method(refinement.IR, machineir.Language, assembly.Language),
}

// methods puts a build's run of the tests first, so that the others judge its output.
func (r *reviewer) methods() judge.Methods {
	if r.tools.Build == nil {
		return methods
	}
	return append(judge.Methods{rerun.Method(r.tools.Build, r.tools.Base)}, methods...)
}

// judgeTests judges the CHECK lines of the test files, side by side.
func (r *reviewer) judgeTests(ctx context.Context) {
	tests := slices.DeleteFunc(slices.Clone(r.files), func(file *change.File) bool { return !mayBeTest(file.Path) })
	var started atomic.Int64
	for batch := range slices.Chunk(tests, judgeBatch) {
		results := change.Map(batch, func(file *change.File) judge.Result {
			return r.judgeTest(ctx, file, func() { r.progress("judging CHECK lines", int(started.Add(1))-1, len(tests)) })
		})
		for _, result := range results {
			r.take(result)
		}
	}
	r.take(missing.Review(ctx, r.change, tests, r.settings))
}

func (r *reviewer) take(result judge.Result) {
	r.report.Findings = append(r.report.Findings, result.Findings...)
	r.report.Checks = append(r.report.Checks, result.Checks...)
	r.report.Skipped = append(r.report.Skipped, result.Skipped...)
	r.report.Cleared = append(r.report.Cleared, result.Cleared...)
	r.steps -= result.Steps
}

func (r *reviewer) judgeTest(ctx context.Context, file *change.File, onStart func()) (result judge.Result) {
	switch {
	case file.Status == change.Removed:
		return result
	case r.steps < 0:
		return r.methods().Skip(file, r.settings, "the tests before it used up the review's budget of steps")
	case ctx.Err() == nil:
		onStart()
		result = r.methods().File(ctx, r.change, file, r.settings)
	}
	if ctx.Err() != nil {
		for _, skip := range r.methods().Skip(file, r.settings, whyStopped(ctx)).Skipped {
			skip.Fault = true
			result.Skipped = append(result.Skipped, skip)
		}
	}
	return result
}
