package interp

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/refine/num"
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

// Weakness says why a difference is one that LLVM's developers often accept.
type Weakness uint8

// The weaknesses.
const (
	NotWeak Weakness = iota
	// UndefToPoison: the target has poison only where the source has undef.
	UndefToPoison
	// NeedsExit: the input has a call that never returns.
	NeedsExit
	// NeedsUndef: the input has an undef argument.
	NeedsUndef
)

// Trial is the result of one input.
type Trial struct {
	Status   Status
	Weakness Weakness
	// Reason is set for Unsupported.
	Reason finding.Text
	// Approximate says that the source's choices were not exhausted, so it may allow less than was assumed.
	Approximate bool
	// Sampled says that the target or a callee had more choices than were tried.
	Sampled bool
	// Steps is the work done.
	Steps int
	// Comparisons lasts until the next trial.
	Comparisons []Comparison
}

// maxSourceRuns bounds the ways through the source on one input.
const maxSourceRuns = 32

// Try runs both functions on an input. steps bounds each run of the source; the target gets
// a few times more. With watch, the trial lists the comparisons that were executed.
func (p *Pair) Try(input Input, steps int, watch bool) Trial {
	p.world.watching, p.world.story = watch, nil
	trial, _ := p.try(input, steps)
	trial.Steps, trial.Comparisons, trial.Sampled = p.world.spent+trialCost, p.world.comparisons, p.world.sampled
	return trial
}

// trialCost is roughly the time that a trial takes besides its instructions, in steps.
const trialCost = 6

func (p *Pair) try(input Input, steps int) (trial Trial, first difference) {
	w := &p.world
	w.reset(input)
	if stopped := attempt(p.drawArguments); stopped != nil {
		return trialEndedBy(stopped.ending, stopped.why), first
	}
	if trial = p.runSource(steps); trial.Status != Agrees {
		return trial, first
	}
	target := p.target
	for target.policy = 0; target.policy < policies; target.policy++ {
		target.picked = false
		target.random.Seed(w.hash, uint64(target.policy))
		target.run(&p.observed, 4*steps)
		if stopped := attempt(func() { first = p.uncovered() }); stopped != nil {
			return trialEndedBy(stopped.ending, stopped.why), first
		}
		switch {
		case first.place != nowhere:
			trial.Status, trial.Weakness = Differs, p.weakness(first)
			return trial, first
		case p.observed.ending >= gaveUp:
			return trialEndedBy(p.observed.ending, p.observed.why), first
		case !target.picked:
			return trial, first
		}
	}
	return trial, first
}

func trialEndedBy(e ending, why finding.Text) Trial {
	switch e {
	case undefined:
		return Trial{Status: SourceUndefined}
	case exhausted:
		return Trial{Status: OutOfSteps}
	}
	return Trial{Status: Unsupported, Reason: why}
}

func (p *Pair) drawArguments() {
	w := &p.world
	for _, arg := range p.arguments {
		for i, t := range arg.shape.lanes {
			if arg.idle {
				w.args = append(w.args, defined(num.Zero(t.Width)))
			} else {
				w.args = append(w.args, w.draw(Slot{Argument, t, i}, arg.param.Attrs))
			}
		}
		w.story.argument(arg, w.args[len(w.args)-len(arg.shape.lanes):])
	}
}

// runSource collects every behaviour of the source. The trial agrees if all of them are known and defined.
func (p *Pair) runSource(steps int) (trial Trial) {
	source := p.source
	source.path, source.depth, p.allowed = source.path[:0], 0, p.allowed[:0]
	for runs := range maxSourceRuns {
		if runs == len(p.spare) {
			p.spare = append(p.spare, new(behaviour))
		}
		b := p.spare[runs]
		source.run(b, steps)
		approximate := trial.Approximate || b.approximate
		switch {
		case b.ending < undefined:
			p.allowed, trial.Approximate = append(p.allowed, b), approximate
		case !source.heap.fails: // a program need not survive a failed allocation
			trial = trialEndedBy(b.ending, b.why)
			trial.Approximate = approximate
			return trial
		}
		if !source.nextPath() {
			return trial
		}
	}
	return Trial{Status: SourceUndefined, Approximate: true}
}

// uncovered returns how the target's behaviour differs from the first of the source's, if it
// differs from all of them. It is weak if any of those differences is.
func (p *Pair) uncovered() (first difference) {
	for i, b := range p.allowed {
		c := comparer{pair: p}
		c.behaviours(b, &p.observed)
		if c.found.place == nowhere {
			return difference{}
		}
		if i == 0 {
			first = c.found
		}
		first.undefToPoison = first.undefToPoison || c.found.undefToPoison
	}
	return first
}

func (p *Pair) weakness(d difference) Weakness {
	for _, l := range p.world.args {
		if l.kind == Undef {
			return NeedsUndef
		}
	}
	for key, effects := range p.world.calls {
		if effects.exits && !key.callee.noReturn {
			return NeedsExit
		}
	}
	if d.undefToPoison {
		return UndefToPoison
	}
	return NotWeak
}
