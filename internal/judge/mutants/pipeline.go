package mutants

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/report"
)

// pipeline is the hunt under one RUN line of one test.
type pipeline struct {
	test *judge.Test
	run  *refinement.OptRun
	// base is nil if no such build was given, or if whyNoBase says why it does not take the RUN line.
	build, base *optimiser
	whyNoBase   finding.Text

	seeds   []*seed
	breeder *breeder
	budget  budget
	// tried counts mutants, and lost those that narrowing gave up on.
	tried, lost int
	hits        hits

	// causes are the hits that have been reduced and replayed.
	causes []*cause
	// fault says what cut the hunt short.
	fault finding.Text
}

// hunt tries mutants until the budget or the context ends, and then examines its hits.
func (p *pipeline) hunt(ctx context.Context, progress func(more int)) error {
	allowance := p.budget.work
	err := p.search(ctx, progress)
	return errors.Join(err, p.examine(ctx, allowance))
}

func (p *pipeline) search(ctx context.Context, progress func(more int)) error {
	cost, err := p.trySeeds(ctx)
	for err == nil && !p.budget.isSpent() {
		mutants := p.breeder.breed(p.roundSize(cost))
		if len(mutants) == 0 {
			break
		}
		var outcomes []*outcome
		var work int
		if outcomes, work, err = p.try(ctx, mutants); err != nil {
			break
		}
		before := p.tried
		for _, o := range outcomes {
			p.record(o)
		}
		progress(p.tried - before)
		p.budget.mutants, p.budget.work = p.budget.mutants-(p.tried-before), p.budget.work-work
		cost = work / len(mutants)
	}
	return err
}

// roundSize is as many mutants as two starts of opt can take, or fewer if each costs much.
// Later rounds have less to learn from each other, so they grow and use more cores.
func (p *pipeline) roundSize(cost int) int {
	const least, largest = 20, 16 * chunkSize
	size := min(max(2*chunkSize, p.tried/4), largest)
	affordable := min(p.budget.work, 3*size*workPerMutant) / max(cost, 1)
	return min(size, max(affordable, least), p.budget.mutants)
}

// trySeeds leaves out the functions that go wrong unedited, and estimates the work for one mutant.
func (p *pipeline) trySeeds(ctx context.Context) (int, error) {
	var roots []*mutant
	for _, s := range p.seeds {
		if s.root != nil {
			roots = append(roots, s.root)
		}
	}
	if len(roots) == 0 {
		return 0, nil
	}
	outcomes, work, err := p.try(ctx, roots)
	p.budget.work -= work
	cost := 0
	for _, o := range outcomes {
		s := o.seed
		cost += workPerBirth + 6*workOn(o.Function)
		s.effect, s.isUnjudged, s.isNewSyntax = o.effect, o.transformed && !o.isJudged(), o.base.failure != nil
		switch {
		case o.output.failure.isFault():
			s.leaveOut("makes the build fail as it stands")
		case o.output.function == nil:
			s.leaveOut(finding.Textf("did not come through the `opt` of LLVM %d", p.build.build.Release))
		case o.verdict == report.Refuted && o.tolerated == "":
			s.leaveOut("is miscompiled as it stands")
		case o.departure != 0:
			s.interest *= 2
		}
		if p.isUnreported(o) {
			p.hits.add(o, p.tried)
		}
	}
	favourRare(outcomes)
	return cost / len(roots), err
}

// isUnreported tells whether an unedited function goes wrong, and the run of the test does not say so.
// That run needs FileCheck, and cannot tell a hang from a long test.
func (p *pipeline) isUnreported(root *outcome) bool {
	isWrong := root.output.failure.isFault() || root.verdict == report.Refuted
	return root.output.failure.isSlow() || isWrong && !p.run.Command.IsFileCheck()
}

// favourRare keeps a run of like test functions from taking the budget of those that stand alone.
func favourRare(roots []*outcome) {
	likeness := func(o *outcome) hash { return o.effect.all(slices.Compact(slices.Clone(o.shape.operations))) }
	alike := map[hash]int{}
	for _, o := range roots {
		alike[likeness(o)]++
	}
	for _, o := range roots {
		o.seed.interest /= math.Sqrt(float64(alike[likeness(o)]))
	}
}

// record counts an outcome, and learns from it.
func (p *pipeline) record(o *outcome) {
	s := o.seed
	if !o.output.ran {
		p.lost++
		return
	}
	p.breeder.learn(o)
	if o.output.failure != nil && !o.output.failure.isFault() {
		return
	}
	p.tried++
	s.tried++
	if o.transformed {
		s.transformed++
	}
	if o.isJudged() {
		s.judged++
	}
	switch {
	case o.verdict == report.Refuted:
		s.refuted++
		p.hits.add(o, p.tried)
	case o.output.failure != nil:
		s.failed++
		p.hits.add(o, p.tried)
	}
}

// shortfalls says what the pipeline could not do.
func (p *pipeline) shortfalls() []finding.Text {
	names := map[finding.Text][]string{}
	for _, s := range p.seeds {
		switch {
		case s.leftOut != "":
			names[s.leftOut] = append(names[s.leftOut], "@"+s.name)
		case s.tried == 0:
			names["has no mutant within the budget"] = append(names["has no mutant within the budget"], "@"+s.name)
		case s.transformed > 0 && s.judged == 0:
			names["has no mutant that is modelled"] = append(names["has no mutant that is modelled"], "@"+s.name)
		}
	}
	var reasons []finding.Text
	for _, why := range slices.Sorted(maps.Keys(names)) {
		each := finding.Text("")
		if len(names[why]) > 1 {
			each = "each of "
		}
		reasons = append(reasons, finding.Textf("under the RUN line at line %d, %s%s %s", p.run.Check.Run.Line, each, finding.List(names[why], 3), why))
	}
	if p.lost > p.tried {
		reasons = append(reasons, finding.Textf("under the RUN line at line %d, the build failed so often that most mutants were not run", p.run.Check.Run.Line))
	}
	return reasons
}
