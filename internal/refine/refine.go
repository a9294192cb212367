// Package refine decides whether one function refines another: whether, on every
// input, all that the target does is something that the source may do.
//
// A refutation is always real. Anything less than certain is [report.NotModelled].
package refine

import (
	"cmp"
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/interp"
	"reviewbot/internal/refine/search"
	"reviewbot/internal/report"
)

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
}

// Counterexample is an input on which the target does what the source does not allow.
type Counterexample = interp.Counterexample

// Weakness says why a counterexample belongs in a summary rather than in a comment.
type Weakness = interp.Weakness

// The weaknesses.
const (
	NotWeak             = interp.NotWeak
	UndefToPoison       = interp.UndefToPoison
	NaNBits             = interp.NaNBits
	ZeroSign            = interp.ZeroSign
	NeedsPoisonInMemory = interp.NeedsPoisonInMemory
	NeedsExit           = interp.NeedsExit
	NeedsUndef          = interp.NeedsUndef
)

// Result is the verdict on a pair of functions.
type Result struct {
	Verdict report.Verdict
	// Reason says what was tried or is not modelled, or tells the counterexample in one sentence.
	Reason finding.Text
	// Counterexample is set if the verdict is refuted.
	Counterexample *Counterexample
	// Steps is the work done.
	Steps int
}

// Check compares two functions, which may be in different modules. The same
// arguments give the same result. It changes neither, and may run concurrently.
func Check(source, target *ir.Function, options Options) Result {
	for _, f := range []*ir.Function{source, target} {
		if reason := unreadable(f); reason != "" {
			return Result{Verdict: report.NotModelled, Reason: reason}
		}
	}
	settings := interp.Settings{Legacy: options.Legacy, Memory: cmp.Or(options.Memory, DefaultMemory)}
	var result Result
	scales := vscales(source)
	for i, vscale := range scales {
		pair, reason := interp.NewPair(source, target, settings, vscale)
		if pair == nil {
			return Result{Verdict: report.NotModelled, Reason: reason, Steps: result.Steps}
		}
		budget := cmp.Or(options.Steps, DefaultSteps)
		if pair.Scalable {
			budget /= len(scales)
		}
		outcome := search.Run(pair, source, target, budget)
		outcome.Exhaustive = outcome.Exhaustive && !pair.Scalable
		steps := result.Steps + outcome.Steps
		// One value of vscale may be too small for the function to be defined.
		if next := judge(outcome); i == 0 || next.Verdict != report.NotModelled {
			result = next
		}
		if result.Steps = steps; !pair.Scalable || result.Verdict == report.Refuted {
			break
		}
	}
	return result
}

func unreadable(f *ir.Function) finding.Text {
	switch {
	case f.Err != nil:
		return finding.Textf("%s could not be read: %s", "@"+f.Name, f.Err)
	case f.IsDeclaration():
		return finding.Textf("%s is only declared", "@"+f.Name)
	}
	if err := ir.VerifyFunction(f); err != nil {
		return finding.Textf("%s is not valid: %s", "@"+f.Name, err)
	}
	return ""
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
	notModelled := func(reason finding.Text) Result { return Result{Verdict: report.NotModelled, Reason: reason} }
	switch {
	case o.Counterexample != nil && o.Counterexample.Weakness == interp.NeedsWriteToLocal:
		return notModelled("a callee's writes to locals are not judged, yet " + tell(o.Counterexample))
	case o.Counterexample != nil:
		return Result{Verdict: report.Refuted, Reason: tell(o.Counterexample), Counterexample: o.Counterexample}
	case o.Unsupported != "":
		return notModelled(o.Unsupported)
	case o.Compared > 0 && o.Exhaustive:
		return Result{Verdict: report.Confirmed, Reason: "every input was tried, and undef in some arguments"}
	case o.Compared > o.Vacuous, o.Compared > 0 && o.Approximate+o.OutOfSteps == 0:
		return Result{Verdict: report.NoCounterexample, Reason: finding.Textf("%d inputs were compared", o.Compared)}
	case o.OutOfSteps > o.Approximate:
		return notModelled("no input on which the source is defined finished within the budget")
	case o.Approximate > 0:
		return notModelled("the source's choices (undef, `freeze`, fast-math, addresses, aliasing) could not be exhausted")
	}
	return notModelled("the source has undefined behaviour on every input tried")
}

var caveats = map[Weakness]finding.Text{
	UndefToPoison:       " (this only turns undef into poison)",
	NaNBits:             " (this only changes the sign or payload of a NaN)",
	ZeroSign:            " (this needs a zero whose sign `nsz` leaves free)",
	NeedsPoisonInMemory: " (this needs poison in memory)",
	NeedsExit:           " (this needs a call that never returns)",
	NeedsUndef:          " (this needs an undef argument)",
}

// maxTold keeps a sentence readable when an input has much memory.
const maxTold = 8

func tell(c *Counterexample) finding.Text {
	var text finding.Text
	for i, fact := range c.Input[:min(len(c.Input), maxTold)] {
		if i == 0 {
			text += "for " + fact
		} else {
			text += ", " + fact
		}
	}
	if len(c.Input) > maxTold {
		text += finding.Textf(" and %d more values", len(c.Input)-maxTold)
	}
	if text != "" {
		text += ", "
	}
	text += "the source " + c.Source + ", but the target " + c.Target
	if c.Why != "" {
		text += ": " + c.Why
	}
	return text + caveats[c.Weakness]
}
