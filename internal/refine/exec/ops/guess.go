package ops

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// Guess is called where a run meets something that is not modelled. On some inputs it reports true: the
// caller goes on with a likely meaning, and the two functions may agree but cannot be found to differ.
// On the others the caller must assume nothing, and a difference that shows even so is real.
func (c *Context) Guess(reason limit.Reason) bool {
	if c.input == nil {
		c.Ignore(reason) // a constant is being compiled
		return true
	}
	if c.distrusts == nil {
		c.distrusts = new(c.AskBit(witness.Distrust, 0))
	}
	c.Inconclusive = true
	if !*c.distrusts && c.Guessed.Kind == "" {
		c.Guessed = reason
	}
	return !*c.distrusts
}

// Ignore notes, while compiling, something that is not modelled and bears on every input.
func (c *Context) Ignore(reason limit.Reason) {
	c.NeverConclusive = true
	if c.Ignored.Kind == "" {
		c.Ignored = reason
	}
}

// Overlook returns the step that goes on as if something were not there, or else ends the run. It is nil for no reason.
func (e *Evaluator) Overlook(reason limit.Reason) func() {
	if reason.Kind == "" {
		return nil
	}
	return func() { e.GuessOrStop(reason) }
}

// GuessOrStop returns only on the inputs where the run may guess.
func (e *Evaluator) GuessOrStop(reason limit.Reason) {
	if !e.Ctx.Guess(reason) {
		panic(&Stop{Ending: GaveUp, Limit: reason})
	}
}

// Unknowable is a result of which nothing is known.
func (e *Evaluator) Unknowable(width int) lane.Lane {
	l := lane.NewPoison(width)
	l.Cause = lane.Unknowable
	return e.Side.Roughly(l, l)
}

// RequireKnowable ends a run of the target that would have to make up a value for one that is not modelled.
func (e *Evaluator) RequireKnowable(l lane.Lane) {
	if l.IsUnknowable() && e.Ctx.Sealed {
		e.SkipInput()
	}
}

// SkipInput ends a run at a case that is not modelled, but that is rare enough for the other inputs to count.
func (e *Evaluator) SkipInput() {
	e.Side.MayBeUndefined()
	panic(&Stop{Ending: Unchecked, Limit: limit.Reason{Kind: limit.Unknowable}})
}
