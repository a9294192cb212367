// Package compare runs a source and a target on one input, and says whether
// the target's behaviour is one that the source allows. It does not choose inputs.
package compare

import (
	"slices"

	"reviewbot/internal/refine/exec"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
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
	// MayDiffer: they differ, but only if a guess is right.
	MayDiffer
	// OutOfSteps: a run did not end within its budget.
	OutOfSteps
	// Unchecked: the target came to a part of it that is not known.
	Unchecked
)

// Result is what one input showed.
type Result struct {
	Status   Status
	Weakness witness.Weakness
	// Limit is set for Unsupported, MayDiffer and Unchecked.
	Limit limit.Reason
	// Approximate says that the source's choices were not exhausted, so it may allow less than was assumed.
	Approximate bool
	// Inconclusive says that agreement proves nothing: a choice was sampled, or a reading was lenient.
	Inconclusive bool
	// Vacuous says that the source did nothing but return poison, or that the target's result is not known.
	Vacuous bool
	// Steps is the work done.
	Steps       int
	Comparisons []ops.Comparison
}

// Comparer runs a source and its target on one input at a time. It is not safe for concurrent use.
type Comparer struct {
	env *exec.Environment
	// On the current input, the source has the allowed behaviours, and the target has observed.
	allowed  []exec.Behaviour
	observed exec.Behaviour
	// found is the first difference, or a later one if that is stronger.
	found difference
	// freed holds the objects that the source frees at some time, whose contents are never compared.
	freed []lane.ObjectID
	// frozen holds what the target has had in place of each value that the source froze.
	frozen []binding
	result Result
}

// New returns the comparer of an environment's two functions.
func New(env *exec.Environment) *Comparer { return &Comparer{env: env} }

// Comparisons counts the comparisons in both functions.
func (c *Comparer) Comparisons() int { return c.env.Ctx.Comparisons }

// IsBigEndian reports the byte order of both functions.
func (c *Comparer) IsBigEndian() bool { return c.env.Source.Layout.BigEndian }

// Try runs both functions on an input. steps bounds the runs of the source; each of the target gets a few
// times more. With watch, the result lists the comparisons that were executed. It lasts until the next.
func (c *Comparer) Try(input ops.Input, steps int, watch bool) *Result {
	c.env.Ctx.Watching, c.env.Ctx.Record = watch, nil
	return c.try(input, steps)
}

// inputCost is roughly the time that an input takes besides its instructions, in steps.
const inputCost = 4

func (c *Comparer) try(input ops.Input, steps int) *Result {
	ctx, r := c.env.Ctx, &c.result
	r.Status, r.Approximate = Agrees, false
	stopped := ops.Attempt(func() {
		c.env.Begin(input)
		c.runSource(steps)
		if r.Status == Agrees {
			r.Vacuous, ctx.Sealed = isVacuous(&c.allowed[0]), true
			c.runTarget(4 * steps)
		}
	})
	if stopped != nil {
		r.end(stopped)
	}
	if r.Status == Differs && ctx.Guessed.Kind != "" {
		r.Status, r.Limit = MayDiffer, ctx.Guessed
	}
	r.Steps, r.Inconclusive, r.Comparisons = ctx.Spent+inputCost, ctx.Inconclusive, ctx.Observed
	return r
}

func (r *Result) end(s *ops.Stop) {
	switch s.Ending {
	case ops.Undefined:
		r.Status = SourceUndefined
	case ops.Exhausted:
		r.Status = OutOfSteps
	case ops.Unchecked:
		r.Status, r.Limit = Unchecked, s.Limit
	default:
		r.Status, r.Limit = Unsupported, s.Limit
	}
}

// runSource collects every behaviour of the source. It changes the status unless all are known and defined.
func (c *Comparer) runSource(steps int) {
	source, side, r := c.env.Source, c.env.SourceSide, &c.result
	side.FirstPath()
	c.allowed = c.allowed[:0]
	for range side.MaxRuns() {
		n := len(c.allowed)
		c.allowed = slices.Grow(c.allowed, 1)[:n+1]
		b := &c.allowed[n]
		source.Run(b, steps)
		if !side.Thorough {
			steps = source.Steps
		}
		switch {
		case b.Ending < ops.Undefined:
		case b.FailedToAllocate:
			c.allowed, b.Approximate = c.allowed[:n], false // a program need not survive that
		default:
			r.end(&b.Stop)
		}
		r.Approximate = r.Approximate || b.Approximate
		if r.Status != Agrees || !side.NextPath() {
			return
		}
		b.Result = slices.Clone(b.Result)
	}
	r.Status, r.Approximate = SourceUndefined, true
}

func (c *Comparer) runTarget(steps int) {
	side, exact, r := c.env.TargetSide, &c.env.Ctx.Exactness, &c.result
	for policy := range ops.Policies {
		side.SetPolicy(policy)
		c.env.Target.Run(&c.observed, steps)
		switch {
		case exact.Assumed && exact.Lost:
			r.Status, r.Approximate = SourceUndefined, true
		case !c.isCovered():
			r.Status, r.Weakness = Differs, c.weakness()
		case c.observed.Ending >= ops.GaveUp:
			r.end(&c.observed.Stop)
		case c.allowed[0].Orderings&^c.observed.Orderings != 0 && !c.env.Ctx.Machine:
			r.Status, r.Limit = Unsupported, limit.Reason{Kind: limit.WeakerOrdering}
		}
		if r.Status != Agrees || !side.Picked {
			return
		}
	}
}

// isVacuous is true of a run that only returns what allows anything, or what stands for a value that is not known.
func isVacuous(b *exec.Behaviour) bool {
	says := func(l lane.Lane) bool {
		return l.State != lane.Poison && (l.State != lane.Unknown || !b.Approximate || 2*l.Free.OnesCount() <= l.Width())
	}
	return len(b.Result) > 0 && len(b.Events) == 0 && b.Memory.IsEmpty() && !slices.ContainsFunc(b.Result, says)
}

// isCovered reports whether any behaviour of the source allows the target's. If none does, what
// is found is the difference from the first, which is weak if that from any of them is.
func (c *Comparer) isCovered() bool {
	weak := witness.NotWeak
	for i := len(c.allowed) - 1; i >= 0; i-- {
		c.found.place = nowhere
		c.behaviours(&c.allowed[i], &c.observed)
		if c.found.place == nowhere {
			return true
		}
		weak = max(weak, c.found.weakness)
	}
	c.found.weakness = weak
	return false
}

func (c *Comparer) weakness() witness.Weakness {
	if weak := c.env.InputWeakness(); weak != witness.NotWeak {
		return weak
	}
	if c.env.TargetSide.FlippedZero {
		return witness.ZeroSign
	}
	return c.found.weakness
}
