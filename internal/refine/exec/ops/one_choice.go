package ops

import (
	"math/rand/v2"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// OneChoice under-approximates a target: each run makes every choice one way that is surely allowed.
type OneChoice struct {
	e *Evaluator
	// policy says which values are picked.
	policy int
	random rand.PCG
	// seeded says that the input has been asked for a seed of its own.
	seeded bool
	picks
}

// picks says what a run has had to pick.
type picks struct {
	// Picked says that another run could go otherwise.
	Picked                            bool
	MadeNaN, MetFreeZero, FlippedZero bool
}

// Policies is the number of runs that a target with choices gets on one input.
const Policies = 4

// NewTarget returns the evaluator of a target, and its side.
func NewTarget(ctx *Context, f *ir.Function) (*Evaluator, *OneChoice) {
	side := &OneChoice{e: newEvaluator(ctx, f)}
	// This bounds what a long loop records. Later poison is blamed on its use.
	side.e.Side, side.e.maxCauses = side, 1024
	return side.e, side
}

// SetPolicy prepares a run, which picks zeros for 0, ones for 1, and else a seeded mixture.
func (c *OneChoice) SetPolicy(policy int) {
	c.policy, c.picks = policy, picks{}
	c.seeded = c.seeded && policy > 0
	c.random.Seed(c.e.Ctx.hash, uint64(policy))
}

func (c *OneChoice) pick(width int) num.Int {
	c.e.Effects++
	c.Picked, c.e.Ctx.Inconclusive = true, true
	way := uint64(c.policy)
	if way > 1 {
		way = c.random.Uint64() % 8
	}
	switch way {
	case 0:
		return num.Zero(width)
	case 1:
		return num.Ones(width)
	case 2:
		return num.MinSigned(width)
	case 3:
		return num.MaxSigned(width)
	case 4, 5:
		if n := uint64(len(c.e.integers)); n > 0 {
			return c.e.integers[c.random.Uint64()%n].Resize(width, true)
		}
	}
	return num.NewSigned(width, int64(c.random.Uint64()))
}

// Use picks the free bits of undef.
func (c *OneChoice) Use(l lane.Lane) lane.Lane {
	if l.State != lane.Undef {
		return l
	}
	if c.policy > 1 && !c.seeded {
		// A function with few inputs would else see few values.
		ctx := c.e.Ctx
		ctx.Ask(ctx.Question(witness.Picks, witness.Type{Width: 16}, 0, 0))
		c.seeded = true
		c.random.Seed(ctx.hash, uint64(c.policy))
	}
	return lane.Of(l.Bits.Or(c.pick(l.Width()).And(l.Free)))
}

// Freeze picks once.
func (c *OneChoice) Freeze(l lane.Lane) lane.Lane { return c.Use(l) }

// SettleSign has nothing to do, as a frozen value has been picked.
func (c *OneChoice) SettleSign(l lane.Lane) lane.Lane { return l }

// passOver notes that the run had a choice which no other run will make otherwise.
func (c *OneChoice) passOver() { c.e.Ctx.Inconclusive = true }

// Fork takes the first way.
func (c *OneChoice) Fork(int) int {
	c.passOver()
	return 0
}

// Either gives the instance.
func (c *OneChoice) Either(allowed, one lane.Lane) lane.Lane {
	if allowed.State != lane.Defined {
		c.passOver()
	}
	return one
}

// Roughly gives the instance.
func (c *OneChoice) Roughly(allowed, one lane.Lane) lane.Lane { return c.Either(allowed, one) }

// NaN is the preferred one, of a sign that it picks.
func (c *OneChoice) NaN(f num.Format) lane.Lane {
	c.MadeNaN = true
	return lane.Of(f.NaN().Or(c.pick(f.Width()).And(num.MinSigned(f.Width()))))
}

// EitherSign picks whether to flip the sign.
func (c *OneChoice) EitherSign(l lane.Lane) lane.Lane {
	c.MetFreeZero = true
	if !c.pick(l.Width()).Negative() {
		return l
	}
	c.FlippedZero = true
	return lane.Of(l.Bits.Xor(num.MinSigned(l.Width())))
}

// MayFail is false, as some value may pass.
func (c *OneChoice) MayFail(lane.Lane, func(num.Int) bool) bool {
	c.passOver()
	return false
}

// MayBeUndefined lets the run go on.
func (c *OneChoice) MayBeUndefined() { c.passOver() }

// BreakPromise lets the run go on.
func (c *OneChoice) BreakPromise() { c.passOver() }

// Lenient is false.
func (c *OneChoice) Lenient() bool { return false }
