package interp

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine/witness"
)

// Status is what one input showed.
type Status uint8

// The statuses.
const (
	// Agrees: the source allows what the target did.
	Agrees Status = iota
	// Differs: it does not.
	Differs
	// SourceUndefined: the source allows anything.
	SourceUndefined
	// Unsupported: a run met something that is not modelled.
	Unsupported
	// OutOfSteps: a run did not end within its budget.
	OutOfSteps
)

// Trial is the result of one input.
type Trial struct {
	Status   Status
	Weakness witness.Weakness
	// Reason is set for Unsupported.
	Reason finding.Text
	// Approximate says that the source's choices were not exhausted, so it may allow less than was assumed.
	Approximate bool
	// Sampled says that the target or a callee had more choices than were tried.
	Sampled bool
	// Vacuous says that the source did nothing but return poison.
	Vacuous bool
	// Steps is the work done.
	Steps       int
	Comparisons []Comparison
}

// maxSourceRuns bounds the ways through the source on one input.
const maxSourceRuns = 32

// Try runs both functions on an input. steps bounds the runs of the source; each of the target gets a few
// times more. With watch, the trial lists the comparisons that were executed. It lasts until the next.
func (p *Pair) Try(input Input, steps int, watch bool) *Trial {
	p.world.watching, p.world.record = watch, nil
	return p.try(input, steps)
}

// trialCost is roughly the time that a trial takes besides its instructions, in steps.
const trialCost = 4

func (p *Pair) try(input Input, steps int) *Trial {
	w, t := &p.world, &p.trial
	w.reset(input)
	t.Status, t.Approximate, t.Sampled = Agrees, false, p.sampled
	if stopped := attempt(func() {
		p.drawArguments()
		if p.runSource(steps); t.Status == Agrees {
			t.Vacuous = p.behaviours[0].isVacuous()
			p.runTarget(4 * steps)
		}
	}); stopped != nil {
		t.end(stopped.ending, stopped.why)
	}
	t.Steps = w.spent + trialCost
	return t
}

func (p *Pair) runTarget(steps int) {
	target := p.target
	for target.policy = 0; target.policy < policies; target.policy++ {
		target.picked, target.madeNaN, target.metFreeZero, target.flippedZero = false, false, false, false
		target.random.Seed(p.world.hash, uint64(target.policy))
		target.run(&p.observed, steps)
		switch {
		case p.world.exactness.assumed && p.world.exactness.lost:
			p.trial.Status, p.trial.Approximate = SourceUndefined, true
			return
		case !p.isCovered():
			p.trial.Status, p.trial.Weakness = Differs, p.weakness()
			return
		case p.observed.ending >= gaveUp:
			p.trial.end(p.observed.ending, p.observed.why)
			return
		case p.behaviours[0].orderings&^p.observed.orderings != 0:
			p.trial.end(gaveUp, "the output weakens an atomic ordering, and other threads are not modelled")
			return
		case !target.picked:
			return
		}
	}
}

func (t *Trial) end(e ending, why finding.Text) {
	switch e {
	case undefined:
		t.Status = SourceUndefined
	case exhausted:
		t.Status = OutOfSteps
	default:
		t.Status, t.Reason = Unsupported, why
	}
}

func (p *Pair) drawArguments() {
	w := &p.world
	for i := range p.arguments {
		arg := &p.arguments[i]
		if arg.idle {
			continue
		}
		for n, t := range arg.shape.lanes {
			w.draw(&arg.lanes[n], w.question(witness.Argument, t, i, n), arg.param.Attrs)
		}
		if l := arg.lanes; len(l) == 1 && l[0].object >= firstInput {
			w.object(l[0].object).deniedToTarget = arg.deniedToTarget
		}
		if w.record != nil {
			w.note(witness.Fact{Kind: witness.ArgumentIs, Name: paramName(arg.param), Value: p.source.describe(arg.param.Typ, arg.lanes), Index: i})
		}
	}
}

// runSource collects every behaviour of the source. It ends the trial unless all are known and defined.
func (p *Pair) runSource(steps int) {
	source, t := p.source, &p.trial
	source.path, source.depth, p.allowed = source.path[:0], 0, 0
	for range maxSourceRuns {
		b := &p.behaviours[p.allowed]
		source.run(b, steps)
		steps = source.steps
		switch {
		case b.ending < undefined:
			p.allowed++
		case source.heap.fails:
			b.approximate = false // a program need not survive a failed allocation
		default:
			t.end(b.ending, b.why)
		}
		if t.Approximate = t.Approximate || b.approximate; t.Status != Agrees || !source.nextPath() {
			return
		}
	}
	t.Status, t.Approximate = SourceUndefined, true
}

func (b *behaviour) isVacuous() bool {
	return len(b.result) > 0 && len(b.events)+len(b.memory.pages) == 0 && allPoison(b.result)
}

// isCovered reports whether any behaviour of the source allows the target's. If none does, the comparer
// is left with the difference from the first, which is weak if that from any of them is.
func (p *Pair) isCovered() bool {
	c, weak := &p.comparer, witness.NotWeak
	for i := p.allowed - 1; i >= 0; i-- {
		c.found.place = nowhere
		if c.behaviours(&p.behaviours[i], &p.observed); c.found.place == nowhere {
			return true
		}
		weak = max(weak, c.found.weakness)
	}
	c.found.weakness = weak
	return false
}

func (p *Pair) weakness() witness.Weakness {
	for _, effects := range p.world.calls {
		if effects.writesLocals {
			return witness.NeedsWriteToLocal
		}
	}
	for _, arg := range p.arguments {
		if slices.ContainsFunc(arg.lanes, func(l lane) bool { return l.kind == Undef }) {
			return witness.NeedsUndef
		}
	}
	for key, effects := range p.world.calls {
		if effects.exits && !key.callee.noReturn {
			return witness.NeedsExit
		}
	}
	if p.world.holdsPoison {
		return witness.NeedsPoisonInMemory
	}
	if p.target.flippedZero {
		return witness.ZeroSign
	}
	return p.comparer.found.weakness
}
