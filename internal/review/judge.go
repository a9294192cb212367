package review

import (
	"context"
	"slices"
	"sync/atomic"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/assembly"
	"reviewbot/internal/judge/machineir"
	"reviewbot/internal/judge/missing"
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/judge/rerun"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/smt"
	"reviewbot/internal/report"
	"reviewbot/irfix"
	"reviewbot/rules"
)

const (
	// maxReviewSteps lets 10,000 functions each use up their own budget.
	maxReviewSteps = 10_000 * refine.DefaultSteps
	// maxReviewPatience is about 5 s of a solver's work beyond its quick tries. The tests share it equally.
	maxReviewPatience = 5 * refine.DefaultPatience
	// Steps are added up between batches, so that the same files pass the limit on every run.
	judgeBatch = 16
	// maxJudgedSize bounds the text of the large tests, as each may use up a file's budget of steps.
	maxJudgedSize = 64 << 20
	largeTest     = 1 << 20
)

// methods are the ways of judging CHECK lines. A build's run of the tests comes first, so that the others judge its output.
func (r *reviewer) methods() judge.Methods {
	var methods judge.Methods
	if r.tools.Build != nil {
		methods = append(methods, rerun.Method(r.tools.Build, r.tools.Base))
	}
	var proving refinement.Proving
	if r.solver != nil {
		proving = refinement.Proving{Solver: r.solver, Patience: maxReviewPatience / max(len(r.judged), 1)}
	}
	return append(methods, reference.Method(irfix.Select), proving.Method(refinement.IR, machineir.Language, assembly.Language))
}

// judgeTests judges the CHECK lines of the test files, side by side.
func (r *reviewer) judgeTests(ctx context.Context) {
	tests := r.admitTests(maxJudgedSize)
	r.judged = tests
	if r.tools.Solver != "" && len(tests) > 0 {
		r.progress("starting the solver", 0, 0)
		r.solver = smt.Open(ctx, r.tools.Solver)
		defer func() {
			r.solver.Close()
			r.report.Notes = append(r.report.Notes, r.solver.Notes()...)
		}()
	}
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

// admitTests returns the small tests, and the large ones that fit in so many bytes. It lists the others as skipped.
func (r *reviewer) admitTests(limit int) (tests []*change.File) {
	reason := finding.Textf("with the large tests before it, it exceeds the limit of %d MiB for judging CHECK lines", limit>>20)
	for _, file := range r.files {
		if !mayBeTest(file.Path) {
			continue
		}
		text, _ := file.Head()
		size := len(text)
		if size < largeTest {
			size = 0
		}
		if size <= limit {
			limit -= size
			tests = append(tests, file)
			continue
		}
		for _, rule := range rules.All() {
			if rule.Group == rules.Checks && r.wasOn(rule.ID, file.Path) {
				r.report.Skipped = append(r.report.Skipped, report.Skip{Path: file.Path, Rule: rule.ID, Reason: reason})
			}
		}
	}
	return tests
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
