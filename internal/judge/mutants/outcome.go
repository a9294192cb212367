package mutants

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// outcome is what became of one mutant.
type outcome struct {
	*mutant
	output, base output
	outputShape  shape
	transformed  bool
	effect       hash
	// differs says that the base build's output is another.
	differs bool
	// departure sums up how, unless the build only does less than the base, which is seldom wrong. It is then zero.
	departure hash

	judgement
	blame blame
	// means is that of its finding, once it has been replayed.
	means string
}

// judgement is the verdict on one output. It is zero if there was nothing to judge.
type judgement struct {
	verdict        report.Verdict
	counterexample *witness.Counterexample
	// tolerated says, if so, that LLVM lives with this kind of fault.
	tolerated finding.Text
	// isLenient says that the output is among the choices that the source may have, but perhaps has not.
	isLenient bool
	work      int
}

func (j judgement) isJudged() bool { return j.verdict != "" && j.verdict != report.NotModelled }

// blame is what the base build says of a fault. An earlier one matters more.
type blame uint8

const (
	// introduced: the base build gets it right.
	introduced blame = iota
	// undated: there is no base build, or its output cannot be judged.
	undated
	// shared: the base build gets it wrong too.
	shared
)

// try puts mutants through the builds, judges them side by side, and returns the work done.
func (p *pipeline) try(ctx context.Context, mutants []*mutant) ([]*outcome, int, error) {
	outcomes, work, err := p.optimise(ctx, mutants)
	if err != nil {
		return nil, 0, err
	}
	baseWork, err := p.optimiseWithBase(ctx, slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool {
		return o.seed.isNewSyntax || !o.transformed && len(o.Edits) > 0
	}))
	if err != nil {
		return nil, 0, err
	}
	steps := p.breeder.families.efforts(outcomes)
	iter.ForEachIdx(outcomes, func(i int, o **outcome) { p.judgeOutcome(ctx, *o, steps[i]) })
	for _, o := range outcomes {
		work += o.work
	}
	// Verdicts that an interruption cut short would count as not modelled.
	if err := context.Cause(ctx); err != nil {
		return nil, 0, err
	}
	return outcomes, work + baseWork + len(outcomes)*workPerBirth, nil
}

func (p *pipeline) optimise(ctx context.Context, mutants []*mutant) ([]*outcome, int, error) {
	outputs, work, err := p.build.optimiseMutants(ctx, mutants)
	outcomes := make([]*outcome, len(mutants))
	iter.ForEachIdx(outputs, func(i int, out *output) {
		o := &outcome{mutant: mutants[i], output: *out, blame: undated}
		if out.function != nil {
			o.outputShape = shapeOf(out.function)
			o.transformed, o.effect = o.outputShape.digest != o.shape.digest, effectOf(o.shape, o.outputShape)
		}
		outcomes[i] = o
	})
	return outcomes, work, err
}

func (p *pipeline) optimiseWithBase(ctx context.Context, outcomes []*outcome) (int, error) {
	if p.base == nil {
		return 0, nil
	}
	mutants := make([]*mutant, len(outcomes))
	for i, o := range outcomes {
		mutants[i] = o.mutant
	}
	outputs, work, err := p.base.optimiseMutants(ctx, mutants)
	iter.ForEachIdx(outputs, func(i int, out *output) {
		o := outcomes[i]
		o.base = *out
		if out.function != nil {
			before := shapeOf(out.function)
			o.differs = before.digest != o.outputShape.digest
			if o.differs && !isTimid(o.shape, o.outputShape, before) {
				o.departure = hash(0).all(surplus(o.outputShape.forms, before.forms)).all(surplus(before.forms, o.outputShape.forms))
			}
		}
	})
	return work, err
}

// optimiseMutants takes the same kind of edit on the same seed to fail in the same way.
func (o *optimiser) optimiseMutants(ctx context.Context, mutants []*mutant) ([]output, int, error) {
	functions := make([]*ir.Function, len(mutants))
	for i, m := range mutants {
		functions[i] = m.Function
	}
	return o.optimiseAll(ctx, functions, func(i, j int) bool {
		return mutants[i].seed == mutants[j].seed && mutants[i].LastKind() == mutants[j].LastKind()
	})
}

func (p *pipeline) judgeOutcome(ctx context.Context, o *outcome, steps int) {
	if !o.transformed {
		return
	}
	// Mutants are much alike, so each gets other inputs.
	o.judgement = p.judge(ctx, o.mutant, o.output.function, refine.Options{Steps: steps, Seed: uint64(o.shape.digest)})
	if o.verdict == report.Refuted {
		p.date(ctx, o, steps)
	}
}

// judge compares a mutant with an output. Of the options, only the steps and the seed are used.
func (p *pipeline) judge(ctx context.Context, m *mutant, output *ir.Function, effort refine.Options) judgement {
	return p.compare(m, output, func(options refine.Options) refine.Result {
		options.Steps, options.Seed = effort.Steps, effort.Seed
		return refine.Check(ctx, m.Function, output, options)
	})
}

// judgeOn tries the input of an earlier counterexample first, as a search may miss it.
func (p *pipeline) judgeOn(ctx context.Context, m *mutant, output *ir.Function, earlier judgement, steps int) judgement {
	replayed := p.compare(m, output, func(options refine.Options) refine.Result {
		return refine.Replay(ctx, m.Function, output, earlier.counterexample.Input, options)
	})
	if replayed.isAsBadAs(earlier) {
		return replayed
	}
	searched := p.judge(ctx, m, output, refine.Options{Steps: steps})
	searched.work += replayed.work
	return searched
}

func (j judgement) isAsBadAs(other judgement) bool {
	return j.verdict == report.Refuted && (j.tolerated == "" || other.tolerated != "")
}

func (p *pipeline) compare(m *mutant, output *ir.Function, check func(refine.Options) refine.Result) judgement {
	pair, reason := p.run.Pair(m.Function, output)
	if reason != "" {
		return judgement{verdict: report.NotModelled}
	}
	result := check(pair.Options)
	j := judgement{verdict: result.Verdict, isLenient: result.Limit.Kind == limit.SourceChoices, work: workPerCheck + result.Steps}
	if result.Verdict == report.Refuted {
		j.counterexample = result.Counterexample
		if j.tolerated = pair.WhyTolerated(j.counterexample); j.tolerated == "" {
			j.tolerated = whyWeak(m, j.counterexample)
		}
	}
	return j
}

// date asks the base build's output whether a refuted mutant's fault is new.
func (p *pipeline) date(ctx context.Context, o *outcome, steps int) {
	switch {
	case o.base.function == nil:
		o.blame = undated
	case !o.differs:
		o.blame = shared
	case shapeOf(o.base.function).digest == o.shape.digest:
		o.blame = introduced
	default:
		before := p.judgeOn(ctx, o.mutant, o.base.function, o.judgement, steps)
		o.work += before.work
		switch {
		case before.isAsBadAs(o.judgement):
			o.blame = shared
		case before.isJudged(), before.isLenient:
			o.blame = introduced
		default:
			o.blame = undated
		}
	}
}
