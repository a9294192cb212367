package mutants

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine"
)

// examine turns the pipeline's hits into causes. searchWork is what the search was allowed.
func (p *pipeline) examine(ctx context.Context, searchWork int) error {
	// An interrupted user still gets what was found, after a short while for reducing it.
	const afterInterruption = 2 * time.Second
	lasting := context.WithoutCancel(ctx)
	reducing, stop := context.WithCancel(lasting)
	defer stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(afterInterruption, stop) })()

	chosen := p.hits.choose()
	if err := p.reduce(reducing, chosen, searchWork); err != nil && reducing.Err() == nil {
		return err
	}
	causes, err := iter.MapErr(groupByCause(chosen), func(group *[]*hit) (*cause, error) { return p.replayAny(lasting, *group) })
	p.causes = slices.DeleteFunc(causes, func(c *cause) bool { return c == nil })
	return err
}

func (p *pipeline) reduce(ctx context.Context, chosen []*hit, searchWork int) error {
	var miscompiles, failures []*hit
	work := max(searchWork/8, 20*workPerStart)
	for _, h := range chosen {
		switch {
		case h.output.failure == nil:
			miscompiles = append(miscompiles, h)
		case !h.output.failure.isSlow():
			failures = append(failures, h)
		}
		if h.blame == introduced {
			// What will be posted is worth more time.
			work = max(searchWork/4, 90*workPerStart)
		}
	}
	errs := iter.Map(failures, func(h **hit) error { return p.reduceFailure(ctx, *h, max(work/len(failures), 30*workPerStart)) })
	return errors.Join(append(errs, p.reduceMiscompiles(ctx, miscompiles, work))...)
}

// cause is one bug: a reduced hit, replayed alone from the text that is reported.
type cause struct {
	*hit
	pipeline   *pipeline
	reproducer string
}

// replayAny returns the first hit of a group that shows its fault alone, or nil.
func (p *pipeline) replayAny(ctx context.Context, group []*hit) (*cause, error) {
	first := group[0].first
	for _, h := range group {
		first = min(first, h.first)
	}
	for _, h := range group[:min(len(group), 3)] {
		text := p.reproducer(h.Function)
		o, err := p.replay(ctx, h, text)
		if err != nil {
			return nil, err
		}
		if o != nil {
			return &cause{&hit{o, first}, p, text}, nil
		}
	}
	return nil, nil
}

// reproducer writes a function as a test.
func (p *pipeline) reproducer(f *ir.Function) string {
	f = mutate.Tidy(f)
	f.Module.SourceFilename = ""
	return fmt.Sprintf("; RUN: %s\n%s\n", p.build.chain.RunLine(), strings.TrimSpace(p.build.print(f.Module)))
}

// replay runs a reproducer through both builds as a user would, and judges it in full. It returns nil if nothing is wrong.
func (p *pipeline) replay(ctx context.Context, h *hit, reproducer string) (*outcome, error) {
	names := []string{h.Function.Name}
	input := p.build.read(reproducer, names)[0]
	if input == nil {
		return nil, nil
	}
	o := &outcome{mutant: h.with(input), blame: undated}
	var err error
	if o.output, err = p.build.optimiseOne(ctx, reproducer, names); err != nil {
		return nil, err
	}
	if p.base != nil {
		if o.base, err = p.base.optimiseOne(ctx, reproducer, names); err != nil {
			return nil, err
		}
	}
	switch {
	case h.output.failure != nil && o.output.failure.isFault():
		// With debug info, opt crashes on an invalid input, which it otherwise refuses.
		verified, err := p.build.build.Verifier().Run(ctx, reproducer)
		if err != nil || verified.Ending == tool.Refused || strings.Contains(verified.Stderr, "Broken module found") {
			return nil, err
		}
		o.blame = dateFailure(o.base)
		return o, nil
	case h.output.failure != nil, o.output.function == nil:
		return nil, nil
	}
	o.outputShape = shapeOf(o.output.function)
	o.differs = o.base.function != nil && shapeOf(o.base.function).digest != o.outputShape.digest
	// This is the search that `ir refine` makes, so the user will see the same input.
	o.judgement = p.judge(ctx, o.mutant, o.output.function, refine.Options{})
	if o.isAsBadAs(h.judgement) {
		o.means = bySearch
	} else {
		o.judgement = p.judgeOn(ctx, o.mutant, o.output.function, h.judgement, refine.DefaultSteps)
	}
	if o.counterexample == nil {
		return nil, nil
	}
	p.date(ctx, o, refine.DefaultSteps)
	return o, nil
}

func (o *optimiser) optimiseOne(ctx context.Context, text string, names []string) (output, error) {
	a, err := o.optimise(ctx, text, names)
	if err != nil || a.failure != nil {
		return output{failure: a.failure, ran: true}, err
	}
	return output{function: a.functions[0], ran: true}, nil
}

func dateFailure(base output) blame {
	switch {
	case base.failure.isFault():
		return shared
	case base.function != nil:
		return introduced
	}
	return undated
}
