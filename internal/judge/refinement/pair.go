package refinement

import (
	"context"
	"iter"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Pair is a function's input and output as IR. Only Source and Target must be set.
type Pair struct {
	// The position of Target, and of each of its instructions, is the CHECK line that it comes from.
	Source, Target *ir.Function
	Options        refine.Options
	// Key is equal for those pairs of one function that have the same outcome, so that only the first is compared.
	Key string

	// Doubt, if set, is the detail of a verdict that would be refuted: Target is only a guess at what the CHECK lines mean.
	Doubt finding.Text
	// Alternatives yields the other things that the CHECK lines may mean. A pair is refuted only if they all are.
	Alternatives iter.Seq[Alternative]
	// Describe puts a counterexample in one clause, in the place of [explain.Sentence], whose line it is given.
	Describe func(c *witness.Counterexample, line int) finding.Text
	// Tolerate says, in a sentence, that LLVM lives with a fault, beyond the weak ones that hold for every language.
	Tolerate func(c *witness.Counterexample) finding.Text
	// Distrust returns a Doubt that holds for one counterexample only, or nothing.
	Distrust func(c *witness.Counterexample) finding.Text
	// Blame returns the instruction where the behaviours part, in the place of the counterexample's own.
	Blame func(c *witness.Counterexample) *ir.Instruction
	// Caveat is a clause on what the comparison leaves out, for a pair that passes it. Such a pair is never confirmed.
	Caveat finding.Text
	// Evidence is shown below a finding.
	Evidence func() []finding.Evidence
}

// Alternative is another reading of the same CHECK lines.
type Alternative struct {
	Source, Target *ir.Function
	// Doubt is the detail of the verdict if this reading is not refuted.
	Doubt finding.Text
}

// Outcome is the verdict on one function.
type Outcome struct {
	Verdict report.Verdict
	By      report.Proof
	Detail  finding.Text
	// Unfinished says that the function should have been judged, and was not.
	Unfinished bool
	// Crashed says that a bug in reviewbot is why.
	Crashed bool
	Steps   int

	// These are set if the verdict is refuted.
	Pair           *Pair
	Counterexample *witness.Counterexample
	// Tolerated says, if so, that LLVM itself lives with this kind of fault.
	Tolerated finding.Text

	key outcomeKey
	// patience is what a solver spent of it, and needsSolver says that only that found the counterexample.
	patience    int
	needsSolver bool
}

// stepsForAlternatives bounds the work on the other readings of one function.
const stepsForAlternatives = 10 * refine.DefaultSteps

// Compare checks that the target refines the source.
func (p *Pair) Compare(ctx context.Context) *Outcome {
	result := refine.Check(ctx, p.Source, p.Target, p.Options)
	o := &Outcome{Verdict: result.Verdict, By: result.By, Detail: explain.Result(result), Unfinished: result.Failure != nil, Steps: result.Steps}
	o.patience, o.needsSolver = result.Effort.Patient, result.NeedsSolver
	o.Crashed = result.Limit.Kind == limit.Crash
	if p.Caveat != "" && (o.Verdict == report.Confirmed || o.Verdict == report.NoCounterexample) {
		o.Verdict, o.By, o.Detail = report.NoCounterexample, "", o.Detail+"; "+p.Caveat
	}
	if result.Verdict != report.Refuted {
		return o
	}
	doubt := p.Doubt
	if doubt == "" && p.Distrust != nil {
		doubt = p.Distrust(result.Counterexample)
	}
	if doubt != "" {
		o.Verdict, o.Detail = report.NotModelled, doubt
		return o
	}
	tolerated := p.WhyTolerated(result.Counterexample)
	if p.Alternatives != nil {
		for alternative := range p.Alternatives {
			other := refine.Check(ctx, alternative.Source, alternative.Target, p.Options)
			o.Steps += other.Steps
			isAsWrong := other.Verdict == report.Refuted && !isMilder(p.WhyTolerated(other.Counterexample), tolerated)
			if !isAsWrong || o.Steps > stepsForAlternatives {
				o.Verdict, o.Detail = report.NotModelled, alternative.Doubt
				return o
			}
		}
	}
	if p.Blame != nil {
		result.Counterexample.At = p.Blame(result.Counterexample)
	}
	o.Pair, o.Counterexample, o.Tolerated = p, result.Counterexample, tolerated
	o.Detail = p.describe(o.Counterexample, 0)
	return o
}

func (p *Pair) describe(c *witness.Counterexample, line int) finding.Text {
	if p.Describe != nil {
		return p.Describe(c, line)
	}
	return explain.Sentence(c, explain.Sides{Source: "the input", Target: "the checked output"}, line)
}
