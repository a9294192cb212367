package mutants

import (
	"context"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// reduction makes one hit smaller, a cut at a time.
type reduction struct {
	*hit
	// cuts are the candidates. They are tried in a circle from next, as those before it
	// failed on the function before the last cut, and mostly will again.
	cuts         []mutate.Edit
	next, failed int
	work         int
}

func newReduction(h *hit) *reduction {
	r := &reduction{hit: h}
	r.accept(h.outcome)
	return r
}

func (r *reduction) accept(o *outcome) {
	r.outcome, r.cuts, r.failed = o, mutate.Cuts(o.Function), 0
	if r.next >= len(r.cuts) {
		r.next = 0
	}
}

func (r *reduction) isDone() bool { return r.failed >= len(r.cuts) }

// window returns the results of up to n cuts from next on. It drops the cuts that give nothing new.
func (r *reduction) window(n int) []*mutant {
	var mutants []*mutant
	seen := map[hash]bool{}
	for len(mutants) < min(n, len(r.cuts)-r.failed) {
		i := (r.next + len(mutants)) % len(r.cuts)
		r.work += workPerBirth
		if f := r.cuts[i].Apply(); f != nil {
			if m := r.with(f); !seen[m.shape.digest] {
				seen[m.shape.digest], mutants = true, append(mutants, m)
				continue
			}
		}
		r.cuts = slices.Delete(r.cuts, i, i+1)
		if i < r.next {
			r.next--
		}
	}
	return mutants
}

// with returns the mutant with another function in its place.
func (m *mutant) with(f *ir.Function) *mutant {
	return newMutant(m.seed, mutate.Mutant{Function: f, Edits: m.Edits})
}

func (r *reduction) skip(n int) { r.next, r.failed = (r.next+n)%max(len(r.cuts), 1), r.failed+n }

// reduceMiscompiles reduces all hits in step, so that one start of opt serves them all.
func (p *pipeline) reduceMiscompiles(ctx context.Context, hits []*hit, work int) error {
	active := iter.Map(hits, func(h **hit) *reduction { return newReduction(*h) })
	for work > 0 {
		if active = slices.DeleteFunc(active, (*reduction).isDone); len(active) == 0 {
			break
		}
		spent, err := p.cutOnce(ctx, active)
		if err != nil {
			return err
		}
		work -= spent
	}
	return nil
}

// step is one round of one reduction.
type step struct {
	*reduction
	outcomes []*outcome
	// found is the first of the outcomes that is still wrong, or their number.
	found int
}

func (p *pipeline) cutOnce(ctx context.Context, active []*reduction) (int, error) {
	const leastWindow, instructionsPerRound = 4, 1500
	var mutants []*mutant
	bounds := []int{0}
	for _, r := range active {
		mutants = append(mutants, r.window(max(leastWindow, instructionsPerRound/len(active)/r.shape.size()))...)
		bounds = append(bounds, len(mutants))
	}
	outcomes, work, err := p.optimise(ctx, mutants)
	if err != nil {
		return 0, err
	}
	steps := make([]step, len(active))
	iter.ForEachIdx(steps, func(i int, s *step) {
		*s = step{reduction: active[i], outcomes: outcomes[bounds[i]:bounds[i+1]]}
		p.findWrong(ctx, s)
	})
	// A cut could lead from a new bug to an older one.
	var toDate []*outcome
	for _, s := range steps {
		if s.found < len(s.outcomes) && s.blame == introduced {
			toDate = append(toDate, s.outcomes[s.found])
		}
	}
	baseWork, err := p.optimiseWithBase(ctx, toDate)
	if err != nil {
		return 0, err
	}
	iter.ForEach(steps, func(s *step) { p.conclude(ctx, s) })
	for _, r := range active {
		work, r.work = work+r.work, 0
	}
	return work + baseWork, context.Cause(ctx)
}

func reductionSteps(o *outcome) int { return 1500 * (o.shape.size() + o.outputShape.size() + 8) }

func (p *pipeline) findWrong(ctx context.Context, s *step) {
	for ; s.found < len(s.outcomes); s.found++ {
		o := s.outcomes[s.found]
		if !o.transformed {
			continue
		}
		o.judgement = p.judgeOn(ctx, o.mutant, o.output.function, s.judgement, reductionSteps(o))
		s.work += o.work
		if o.isAsBadAs(s.judgement) {
			return
		}
	}
}

func (p *pipeline) conclude(ctx context.Context, s *step) {
	s.skip(s.found)
	if s.found == len(s.outcomes) {
		return
	}
	o := s.outcomes[s.found]
	o.blame = s.blame
	if s.blame == introduced {
		p.date(ctx, o, reductionSteps(o))
	}
	if o.blame == s.blame {
		s.accept(o)
	} else {
		s.skip(1)
	}
}

// reduceFailure takes a cut if opt fails on it in the same way. Each failure costs starts of its own.
func (p *pipeline) reduceFailure(ctx context.Context, h *hit, work int) error {
	const window = 16
	for r := newReduction(h); work > 0 && !r.isDone(); {
		cuts := r.window(window)
		// The cuts are kin, so narrowing ends at the first that fails.
		outcomes, spent, err := p.optimise(ctx, cuts)
		if err != nil {
			return err
		}
		work -= spent
		found := slices.IndexFunc(outcomes, func(o *outcome) bool { return o.output.failure != nil })
		if found < 0 {
			r.skip(len(cuts))
			continue
		}
		r.skip(found)
		if outcomes[found].symptom() == r.symptom() {
			r.accept(outcomes[found])
		} else {
			r.skip(1)
		}
	}
	return nil
}
