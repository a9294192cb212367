package refine

import (
	"context"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/search"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Solver decides refinement symbolically. It has its own, exact, meaning for each operation, as
// the interpreter's over-approximation of the source is right for refuting and wrong for proving.
// Its tests hold the two together through [Interpreter].
type Solver interface {
	// Solve reports whether it has a proof. It may be called concurrently.
	Solve(ctx context.Context, problem Problem) (proved bool, effort Effort)
}

// Problem is a pair that the search has left open.
type Problem struct {
	Source, Target *ir.Function
	Options        Options
	// MayBeVacuous says that no input is known on which the source is defined. A proof must then show one.
	MayBeVacuous bool
	// Refutes replays an input in the interpreter. Once it is true, the problem is solved.
	Refutes func(witness.Input) bool
}

// Effort is a solver's work, in units of about 50 ms that do not depend on the clock.
type Effort struct {
	// Quick is spent on first tries, and Patient comes out of [Options.Patience].
	Quick, Patient int
}

// DefaultPatience is the most that is worth spending on one pair in a review.
const DefaultPatience = 20

// stepsPerEffort are those that take about as long as a unit of [Effort].
const stepsPerEffort = DefaultSteps

// isOpen reports whether only the choice of inputs, or of the source's own choices, kept the search from a verdict.
func (r Result) isOpen() bool {
	return r.Verdict == report.NoCounterexample || r.Limit.Kind == limit.SourceChoices || r.Limit.Kind == limit.AlwaysUndefined
}

// prove improves on a sampled result. The solver's input counts only if the interpreter agrees.
func prove(ctx context.Context, source, target *ir.Function, options Options, sampled Result) Result {
	if sampled.Verdict == report.NoCounterexample && isUnchanged(source, target) {
		return Result{Verdict: report.Confirmed, By: report.BySolver, Unchanged: true, Compared: sampled.Compared, Steps: sampled.Steps}
	}
	result := sampled
	proved, effort := options.Solver.Solve(ctx, Problem{
		Source: source, Target: target, Options: options, MayBeVacuous: sampled.Compared == 0,
		Refutes: func(input witness.Input) bool {
			if replayed := replay(source, target, input, options, true); replayed.Verdict == report.Refuted {
				result, result.NeedsSolver = replayed, true
			}
			return result.NeedsSolver
		},
	})
	if proved && (options.Machine || isProvable(source, target)) {
		result = Result{Verdict: report.Confirmed, By: report.BySolver, Compared: sampled.Compared}
	}
	result.Steps, result.Effort = sampled.Steps+(effort.Quick+effort.Patient)*stepsPerEffort, effort
	return result
}

// isProvable is false if a target may be wrong in a way that neither trying every input nor a proof looks at.
func isProvable(source, target *ir.Function) bool {
	return !attribute.AddsUnchecked(source, target) && len(search.DuplicatedParams(source, target)) == 0
}

// isUnchanged is false if the target names a group of attributes that it does not show.
func isUnchanged(source, target *ir.Function) bool {
	for in := range target.Instructions {
		if in.Call != nil && in.Call.UndefinedGroup {
			return false
		}
	}
	return (!target.UndefinedGroup || len(source.Attrs) > 0) && ir.SameFunction(source, target)
}
