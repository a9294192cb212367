package ops

import (
	"math"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
)

// EveryChoice over-approximates a source. A value keeps its free bits, a fork is taken
// each way in a run of its own, and what might be poison or undefined is.
type EveryChoice struct {
	e *Evaluator
	// path holds the ways taken at forks, of which this run has passed depth.
	path  []fork
	depth int
	// frozen counts the values that have been given an identity.
	frozen uint16
	// Thorough allows many more runs, each with steps of its own.
	Thorough bool
}

type fork struct{ taken, ways int }

// NewSource returns the evaluator of a source, and its side.
func NewSource(ctx *Context, f *ir.Function) (*Evaluator, *EveryChoice) {
	side := &EveryChoice{e: newEvaluator(ctx, f)}
	side.e.Side = side
	return side.e, side
}

// FirstPath prepares the first run on an input.
func (c *EveryChoice) FirstPath() { c.path, c.depth, c.frozen = c.path[:0], 0, 0 }

// NextPath prepares the next run, and reports whether there is one.
func (c *EveryChoice) NextPath() bool {
	c.depth = 0
	for len(c.path) > 0 {
		last := &c.path[len(c.path)-1]
		last.taken++
		if last.taken < last.ways {
			return true
		}
		c.path = c.path[:len(c.path)-1]
	}
	return false
}

// Use keeps the free bits.
func (c *EveryChoice) Use(l lane.Lane) lane.Lane { return l }

// Bounds on the runs for one input.
const (
	// splitRuns keeps a vector of frozen lanes from using up the usualRuns.
	splitRuns, usualRuns = 8, 32
	// thoroughRuns try every value of a frozen byte.
	thoroughRuns = 256
)

// MaxRuns bounds the ways through the source on one input.
func (c *EveryChoice) MaxRuns() int {
	if c.Thorough {
		return thoroughRuns
	}
	return usualRuns
}

// split forks on each of some free bits of l, unless that makes too many runs.
func (c *EveryChoice) split(l lane.Lane, bits num.Int) (lane.Lane, bool) {
	runs := 1 << min(bits.OnesCount(), 16)
	for _, f := range c.path[:c.depth] {
		runs = min(runs*f.ways, 1<<16)
	}
	if runs > splitRuns && (!c.Thorough || runs > thoroughRuns) {
		return l, false
	}
	for rest := bits; !rest.IsZero(); {
		bit := num.Bit(l.Width(), rest.TrailingZeros())
		if rest = rest.Xor(bit); c.Fork(2) == 1 {
			l.Bits = l.Bits.Or(bit)
		}
	}
	return lane.Partly(l.State, l.Bits, l.Free.AndNot(bits)), true
}

// SettleSign forks on it.
func (c *EveryChoice) SettleSign(l lane.Lane) lane.Lane {
	if l.State == lane.Unknown {
		l, _ = c.split(l, l.Free.And(num.MinSigned(l.Width())))
	}
	return l
}

// Freeze forks on a few free bits. A value with more keeps its identity, but not through arithmetic.
func (c *EveryChoice) Freeze(l lane.Lane) lane.Lane {
	if value, ok := c.split(l, l.Free); ok {
		return value
	}
	c.e.Approximate = true
	l = lane.Partly(lane.Unknown, l.Bits, l.Free)
	if c.frozen < math.MaxUint16 {
		c.frozen++
		l.Identity = c.frozen
	}
	return l
}

// Fork follows the path, or extends it.
func (c *EveryChoice) Fork(ways int) int {
	c.e.Effects++
	if c.depth == len(c.path) {
		c.path = append(c.path, fork{ways: ways})
	}
	c.depth++
	return c.path[c.depth-1].taken
}

// Either allows all.
func (c *EveryChoice) Either(allowed, _ lane.Lane) lane.Lane { return allowed }

// Roughly allows all, and notes that this may be too much.
func (c *EveryChoice) Roughly(allowed, _ lane.Lane) lane.Lane {
	c.e.Approximate = true
	return allowed
}

// NaN has any sign and payload.
func (c *EveryChoice) NaN(f num.Format) lane.Lane { return lane.AllowedNumber(f, math.NaN()) }

// EitherSign frees the sign.
func (c *EveryChoice) EitherSign(l lane.Lane) lane.Lane {
	c.e.Ctx.Inconclusive = true // only an operand's sign is free in every release
	return lane.Partly(max(l.State, lane.Unknown), l.Bits, l.FreeBits().Or(num.MinSigned(l.Width())))
}

// MayFail is true if any of the values might.
func (c *EveryChoice) MayFail(l lane.Lane, fails func(num.Int) bool) bool {
	if slices.ContainsFunc(l.Extremes(), fails) {
		return true
	}
	c.e.Approximate = true
	if l.Free.OnesCount() > lane.FewBits {
		return true
	}
	for v := range l.Values() {
		if fails(v) {
			return true
		}
	}
	return false
}

// MayBeUndefined ends the run.
func (c *EveryChoice) MayBeUndefined() {
	c.e.Approximate = true
	c.BreakPromise()
}

// BreakPromise ends the run.
func (c *EveryChoice) BreakPromise() {
	c.e.Ctx.Inconclusive = true
	panic(&Stop{Ending: Undefined})
}

// Lenient is true.
func (c *EveryChoice) Lenient() bool { return true }
