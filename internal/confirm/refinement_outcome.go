package confirm

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/llvmir"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// outcome is the verdict on one function's CHECK lines.
type outcome struct {
	verdict report.Verdict
	detail  finding.Text
	// unfinished says that the function should have been judged, and was not.
	unfinished bool
	steps      int
	key        outcomeKey

	// These are set if the verdict is refuted.
	output         *ir.Function
	counterexample *witness.Counterexample
	// tolerated says, if so, that LLVM itself lives with this kind of fault.
	tolerated finding.Text
}

// outcomeKey is all that an outcome depends on. It is zero if nothing was run.
type outcomeKey struct {
	input  *ir.Function
	output string
	legacy bool
}

func notJudged(reason finding.Text) *outcome {
	return &outcome{verdict: report.NotModelled, detail: reason}
}

func unfinished(reason finding.Text) *outcome {
	return &outcome{verdict: report.NotModelled, detail: reason, unfinished: true}
}

// judge lifts one function and compares it with the input, unless its outcome is known.
func (e *expectation) judge(ctx context.Context, section *llvmir.Section, known map[outcomeKey]*outcome) (o *outcome) {
	recovered := panics.Try(func() {
		lifted := e.Lift(section)
		if lifted.Unknown != "" {
			o = notJudged(lifted.Unknown)
			return
		}
		if e.mayReorderFloats(section.Input) {
			o = notJudged("hints let the loop vectoriser reorder floating-point sums")
			return
		}
		key := outcomeKey{section.Input, lifted.IR.Module.String(), e.legacy}
		if o = known[key]; o == nil {
			o = e.compare(ctx, section.Input, lifted)
			o.key = key
		}
	})
	if recovered != nil {
		return unfinished(finding.Textf("reviewbot failed on %s: %s", "@"+section.Input.Name, recovered.Value))
	}
	return o
}

// mayReorderFloats is true where forcing a vector width, as its tests do, waives strict floating-point order.
func (e *expectation) mayReorderFloats(input *ir.Function) bool {
	if !slices.Contains(e.passes, "loop-vectorize") {
		return false
	}
	for inst := range input.Instructions {
		if inst.Op == ir.OpPhi && inst.Typ.IsFloat() {
			return true
		}
	}
	return false
}

// stepsForAlternatives bounds the work on the other readings of one function.
const stepsForAlternatives = 10 * refine.DefaultSteps

// compare refutes CHECK lines only if every reading of them is wrong.
func (e *expectation) compare(ctx context.Context, input *ir.Function, lifted *llvmir.Function) *outcome {
	options := refine.Options{Legacy: e.legacy}
	result := refine.Check(ctx, input, lifted.IR, options)
	o := &outcome{verdict: result.Verdict, detail: explain.Result(result), unfinished: result.Failure != nil, steps: result.Steps}
	if result.Verdict != report.Refuted {
		return o
	}
	for alternative := range lifted.Alternatives() {
		other := refine.Check(ctx, input, alternative.IR, options)
		o.steps += other.Steps
		isAsWrong := other.Verdict == report.Refuted && !e.isMilder(other.Counterexample, result.Counterexample)
		if !isAsWrong || o.steps > stepsForAlternatives {
			o.verdict = report.NotModelled
			o.detail = finding.Textf("the CHECK lines are wrong if each capture is the value that it is named after, "+
				"but a capture matches any name, and they may be right if %s", alternative.Difference)
			return o
		}
	}
	o.output, o.counterexample = lifted.IR, result.Counterexample
	o.detail, o.tolerated = explain.Sentence(o.counterexample, checkedSides, 0), e.whyTolerated(o.counterexample)
	return o
}
