package ops

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Side is how a function resolves what the semantics leave open. The two sides err in opposite
// directions, so that a difference is always real: the source has [EveryChoice], and the target [OneChoice].
type Side interface {
	// Use returns what one use of a value sees: all that it may be, or one Defined value in place of undef.
	Use(l lane.Lane) lane.Lane
	// Freeze fixes an undef value for all its uses.
	Freeze(l lane.Lane) lane.Lane
	// SettleSign gives a frozen value one sign, where an operation is about to copy that bit.
	SettleSign(l lane.Lane) lane.Lane
	// Fork returns which of several ways the run goes. Way 0 is always allowed.
	Fork(ways int) int
	// Either is a result that may be any of allowed, of which one is an instance.
	Either(allowed, one lane.Lane) lane.Lane
	// Roughly is Either where allowed may cover more than the semantics do.
	Roughly(allowed, one lane.Lane) lane.Lane
	// NaN is one that arithmetic makes.
	NaN(f num.Format) lane.Lane
	// EitherSign is a float, which may be zero, under nsz.
	EitherSign(l lane.Lane) lane.Lane
	// MayFail reports whether l, which has free bits, is taken to fail a test.
	MayFail(l lane.Lane, fails func(num.Int) bool) bool
	// MayBeUndefined is called where it is not known whether the run is undefined. It returns if it is taken not to be.
	MayBeUndefined()
	// BreakPromise is called where the run breaks a rule that passes rely on, but do not always keep.
	BreakPromise()
	// Lenient reports whether to take the reading that allows most, where releases or passes read the LangRef differently.
	Lenient() bool
}

// MayBePoison is a result of which one instance is known, and nothing else.
func (e *Evaluator) MayBePoison(one lane.Lane) lane.Lane {
	return e.Side.Roughly(lane.NewPoison(one.Width()), one)
}

// MayFail reports whether l, which is not poison, is taken to fail a test.
func (e *Evaluator) MayFail(l lane.Lane, fails func(num.Int) bool) bool {
	if l.State == lane.Defined {
		return fails(l.Bits)
	}
	return e.Side.MayFail(l, fails)
}

// ActedOn returns a value that decides what an operation does. It is not modelled for poison.
func (e *Evaluator) ActedOn(l lane.Lane, ifPoison limit.Kind) num.Int {
	if l.State == lane.Defined {
		return l.Bits
	}
	e.Side.MayBeUndefined()
	if l.State == lane.Poison {
		e.RequireKnowable(l)
		e.GiveUp(ifPoison)
	}
	return e.Side.Use(l).Bits
}

// ReliedOn returns a value for which poison is undefined behaviour.
func (e *Evaluator) ReliedOn(l lane.Lane, ifPoison witness.Fault) num.Int {
	switch l.State {
	case lane.Defined:
		return l.Bits
	case lane.Poison:
		e.UndefinedBy(l, ifPoison)
	}
	e.Side.MayBeUndefined()
	return e.Side.Use(l).Bits
}

// Length reads a count of bytes or elements.
func (e *Evaluator) Length(l lane.Lane) int { return e.ReliedOn(l, witness.PoisonSize).Clamp(1 << 30) }

// Together lets several steps make up one use of their arguments.
func (e *Evaluator) Together(args [][]lane.Lane, compile func(args [][]lane.Lane) func()) func() {
	var steps []func()
	used := make([][]lane.Lane, len(args))
	for i, arg := range args {
		used[i] = slices.Clone(arg)
		steps = append(steps, EachLane(used[i], arg, e.Side.Use))
	}
	return Sequence(append(steps, compile(used))...)
}
