package refine

import (
	"context"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Solver decides refinement symbolically. It has its own, exact, meaning for each operation, as
// the interpreter's over-approximation of the source is right for refuting and wrong for proving.
// Its tests hold the two together through [Interpreter].
type Solver interface {
	// Solve gives a proof, an input to replay, or neither.
	Solve(ctx context.Context, source, target *ir.Function, options Options) (proved bool, candidate *witness.Input)
}

// prove improves on a sampled result. The solver's input counts only if the interpreter agrees.
func prove(ctx context.Context, source, target *ir.Function, options Options, sampled Result) Result {
	proved, candidate := options.Solver.Solve(ctx, source, target, options)
	if proved && (options.Machine || !attribute.AddsUnchecked(source, target)) {
		return Result{Verdict: report.Confirmed, By: report.BySolver, Compared: sampled.Compared, Steps: sampled.Steps}
	}
	if candidate == nil {
		return sampled
	}
	replayed := replay(source, target, *candidate, options, true)
	if replayed.Verdict != report.Refuted {
		return sampled
	}
	replayed.Steps += sampled.Steps
	return replayed
}
