// Package refine decides whether one function refines another: whether, on every
// input, all that the target does is something that the source may do.
//
// A refutation is always real. Anything less than certain is [report.NotModelled].
package refine

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/exec"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/search"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Unchecked names a function that a target may call where the rest of it is not known. Inputs that get there are not compared.
const Unchecked = exec.Unchecked

// The default budgets.
const (
	DefaultSteps  = 1_500_000
	DefaultMemory = 16 << 20
)

// Options holds the budgets and the age of the semantics. The zero value has the defaults.
//
// No option is needed for a target whose calls have lost their function attributes,
// or which assumes that a global's alignment was raised: neither causes a refutation.
type Options struct {
	// Steps bounds the work, roughly. A step is one instruction on one lane.
	Steps int
	// Memory bounds, in bytes, each function's values and again what it writes.
	Memory int

	// Legacy says that the test may predate today's semantics: breaking !nonnull or !range was
	// undefined behaviour, an undef lane of a shuffle mask gave undef, and equal pointers were interchangeable.
	Legacy bool
	// Machine says that the target is lifted from machine code. No input is then poison or undef, the target may touch
	// bytes beside an object, each of its accesses may be a volatile one, and atomic orderings are not compared.
	Machine bool
	// Seed picks which inputs are sampled.
	Seed uint64
	// Solver, if set, is asked about what the search leaves open.
	Solver Solver
	// Patience is the [Effort] that it may spend if a quick try does not decide.
	Patience int
}

// Result is the verdict on a pair of functions. Package explain puts it into words.
type Result struct {
	Verdict report.Verdict
	// By says how a verdict of confirmed was earned.
	By report.Proof
	// Compared counts the inputs on which the two agreed.
	Compared int
	// Limit says why the verdict is not-modelled.
	Limit limit.Reason
	// Counterexample is set if the verdict is refuted.
	Counterexample *witness.Counterexample
	// Failure is set if the check was cancelled or crashed. The verdict is then not-modelled.
	Failure error
	// Steps is the work done, which includes the Effort of a solver.
	Steps  int
	Effort Effort
	// NeedsSolver says that only the solver found the counterexample.
	NeedsSolver bool
	// Unchanged says that a proof needed no solver, as the target is the source.
	Unchanged bool
}

// Check compares two functions, which may be in different modules. The same
// arguments give the same result. It changes neither, and may run concurrently.
func Check(ctx context.Context, source, target *ir.Function, options Options) Result {
	return guarded(ctx, source, target, func() Result {
		result := check(ctx, source, target, options)
		if options.Solver != nil && result.isOpen() {
			return prove(ctx, source, target, options, result)
		}
		return result
	})
}

// Replay tries one input, from an earlier counterexample or from elsewhere. The verdict
// is refuted, no-counterexample, or not-modelled if the source is undefined or unknown there.
func Replay(ctx context.Context, source, target *ir.Function, input witness.Input, options Options) Result {
	return guarded(ctx, source, target, func() Result { return replay(source, target, input, options, false) })
}

// Reduce is [Replay], but makes a counterexample as simple as it can.
func Reduce(ctx context.Context, source, target *ir.Function, input witness.Input, options Options) Result {
	return guarded(ctx, source, target, func() Result { return replay(source, target, input, options, true) })
}

// guarded runs a check on valid functions only, and keeps a crash from costing more than its verdict.
func guarded(ctx context.Context, source, target *ir.Function, run func() Result) (result Result) {
	crash := panics.Try(func() {
		result = notModelled(cmp.Or(unreadable(source), unreadable(target)))
		if result.Limit.Kind == "" {
			result = run()
		}
	})
	switch {
	case crash != nil:
		return Result{Verdict: report.NotModelled, Limit: limit.Reason{Kind: limit.Crash, Subject: fmt.Sprint(crash.Value)}, Failure: crash.AsError()}
	case ctx.Err() != nil:
		return Result{Verdict: report.NotModelled, Limit: limit.Reason{Kind: limit.Interrupted}, Failure: ctx.Err()}
	}
	return result
}

func (o Options) settings(vscale int) ops.Settings {
	return ops.Settings{VScale: vscale, Legacy: o.Legacy, Machine: o.Machine, Memory: cmp.Or(o.Memory, DefaultMemory)}
}

func replay(source, target *ir.Function, input witness.Input, options Options, reduce bool) Result {
	env, reason := exec.NewEnvironment(source, target, options.settings(cmp.Or(input.VScale, vscales(source)[0])))
	if env == nil {
		return notModelled(reason)
	}
	outcome := search.Replay(compare.New(env), input, cmp.Or(options.Steps, DefaultSteps), reduce)
	result := judge(outcome)
	result.Steps = outcome.Steps
	return result
}

func check(ctx context.Context, source, target *ir.Function, options Options) Result {
	var result Result
	scales := vscales(source)
	for i, vscale := range scales {
		env, reason := exec.NewEnvironment(source, target, options.settings(vscale))
		if env == nil {
			return Result{Verdict: report.NotModelled, Limit: reason, Steps: result.Steps}
		}
		budget := cmp.Or(options.Steps, DefaultSteps)
		if env.Ctx.Scalable {
			budget /= len(scales)
		}
		outcome := search.Run(ctx, compare.New(env), source, target, search.Options{Budget: budget, Seed: options.Seed, OnlyDefined: options.Machine})
		outcome.Exhaustive = outcome.Exhaustive && !env.Ctx.Scalable && (options.Machine || !attribute.AddsUnchecked(source, target))
		steps := result.Steps + outcome.Steps
		// One value of vscale may be too small for the function to be defined.
		if next := judge(outcome); i == 0 || next.Verdict != report.NotModelled {
			result = next
		}
		result.Steps = steps
		if !env.Ctx.Scalable || result.Verdict == report.Refuted {
			break
		}
	}
	return result
}

func notModelled(reason limit.Reason) Result {
	return Result{Verdict: report.NotModelled, Limit: reason}
}

func unreadable(f *ir.Function) limit.Reason {
	switch {
	case f == nil:
		return limit.Reason{Kind: limit.NoTarget}
	case f.Err != nil:
		return limit.Reason{Kind: limit.Unreadable, Subject: "@" + f.Name, Err: f.Err}
	case f.IsDeclaration():
		return limit.Reason{Kind: limit.Declaration, Subject: "@" + f.Name}
	}
	if err := ir.VerifyFunction(f); err != nil {
		return limit.Reason{Kind: limit.Invalid, Subject: "@" + f.Name, Err: err}
	}
	return limit.Reason{}
}

// vscales returns a few values of vscale that f allows.
func vscales(f *ir.Function) []int {
	a, ok := f.Attrs.Get("vscale_range")
	if !ok {
		return []int{1, 2, 4}
	}
	first, second, _ := strings.Cut(strings.Trim(a.Value, "()"), ",")
	low, _ := strconv.Atoi(strings.TrimSpace(first))
	high, err := strconv.Atoi(strings.TrimSpace(second))
	scales := []int{max(low, 1)}
	for next := 2 * scales[0]; len(scales) < 3 && err == nil && (high == 0 || next <= high); next *= 2 {
		scales = append(scales, next)
	}
	return scales
}

func judge(o search.Outcome) Result {
	switch {
	case o.Counterexample != nil:
		return Result{Verdict: report.Refuted, Counterexample: o.Counterexample}
	case o.Unsupported.Kind != "":
		return notModelled(o.Unsupported)
	case o.Compared > 0 && o.Exhaustive:
		return Result{Verdict: report.Confirmed, By: report.ByExhaustion, Compared: o.Compared}
	case o.Compared > o.Vacuous, o.Compared > 0 && o.Approximate+o.OutOfSteps+o.Unchecked == 0:
		return Result{Verdict: report.NoCounterexample, Compared: o.Compared}
	case o.Exited > 0:
		return Result{Verdict: report.NoCounterexample, Compared: o.Exited}
	case o.Unchecked > 0:
		return notModelled(o.UncheckedBy)
	case o.OutOfSteps > o.Approximate:
		return notModelled(limit.Reason{Kind: limit.Steps})
	case o.Approximate > 0:
		return notModelled(limit.Reason{Kind: limit.SourceChoices})
	}
	return notModelled(limit.Reason{Kind: limit.AlwaysUndefined})
}
