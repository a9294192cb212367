package search

import (
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// guide keeps the inputs that reached something new, and steers them toward the
// outcomes that comparisons have not yet had.
type guide struct {
	comparisons []comparison
	// kept holds an input for each first outcome of a comparison.
	kept [][]entry
}

// comparison is what has been seen of one comparison.
type comparison struct {
	outcomes [2]bool
	// met says that the operands have been equal, which is where off-by-one errors show.
	met bool
	// closest brought the operands nearest, and alike made most of their low bits equal.
	closest, alike approach
}

// approach is an input that came near to making a comparison's operands equal.
type approach struct {
	input []entry
	seen  ops.Comparison
	gap   num.Int
}

func (s *comparison) isOpen() bool {
	return len(s.closest.input) > 0 && (!s.met || !s.outcomes[0] || !s.outcomes[1])
}

func (g *guide) learn(t *tape, observed []ops.Comparison) {
	if len(t.entries) == 0 {
		return
	}
	var saved []entry
	save := func() []entry {
		if saved == nil {
			saved = t.saved()
		}
		return saved
	}
	isNew := false
	for _, c := range observed {
		if c.ID >= len(g.comparisons) {
			continue // in an initializer
		}
		s, outcome := &g.comparisons[c.ID], num.Bool(c.Holds).Uint64()
		distance := c.A.Sub(c.B).Abs()
		isNew = isNew || !s.outcomes[outcome] || !s.met && distance.IsZero()
		s.outcomes[outcome], s.met = true, s.met || distance.IsZero()
		first := s.closest.input == nil
		if first || s.isOpen() && distance.Less(s.closest.gap, false) {
			s.closest = approach{save(), c, distance}
		}
		if first || s.isOpen() && distance.TrailingZeros() > s.alike.gap.TrailingZeros() {
			s.alike = approach{save(), c, distance}
		}
	}
	if isNew {
		g.kept = append(g.kept, save())
	}
}

// mutate loads the tape with a variant of an earlier input, and reports whether there was one.
func (g *guide) mutate(t *tape, r *generator) bool {
	if len(g.kept) == 0 {
		return false
	}
	for range 2 {
		if s := &g.comparisons[r.IntN(len(g.comparisons))]; s.isOpen() {
			s.approach(t, r)
			return true
		}
	}
	t.load(pick(r.Rand, g.kept))
	for again := true; again; again = r.oneIn(2) {
		i := r.IntN(len(t.entries))
		t.entries[i].Choice = r.value(t.entries[i].Slot, t.entries[:i])
	}
	return true
}

func (s *comparison) approach(t *tape, r *generator) {
	if !r.oneIn(3) {
		t.load(s.closest.input)
		steer(&t.entries[r.IntN(len(t.entries))], s.closest.seen, r)
		return
	}
	// Sums, products and xor leave alone the bits below one that changes, so they can be solved bit by bit.
	t.load(s.alike.input)
	if e := &t.entries[r.IntN(len(t.entries))]; e.Role <= witness.Contents && !e.Type.Pointer {
		shift := pick(r.Rand, []int{0, 0, r.IntN(4), -r.IntN(e.Type.Width)})
		e.Bits = e.Bits.Xor(num.Bit(e.Type.Width, max(s.alike.gap.TrailingZeros()-shift, 0)))
	}
}

// steer changes one value as if an operand of the comparison were a simple function of it.
func steer(e *entry, c ops.Comparison, r *generator) {
	if e.Role > witness.Contents {
		return
	}
	width := e.Type.Width
	a, b := c.A.Resize(width, true), c.B.Resize(width, true)
	if r.oneIn(2) {
		a, b = b, a
	}
	gap := b.Sub(a)
	switch r.IntN(9) {
	case 0:
		e.Bits = r.near(b)
	case 1, 2:
		e.Bits = r.near(e.Bits.Add(gap))
	case 3:
		e.Bits = e.Bits.Xor(a.Xor(b))
	case 4:
		e.Bits = e.Bits.Add(gap.AShr(r.IntN(min(width, 8))))
	case 5:
		e.Bits = e.Bits.Add(gap.Shl(r.IntN(width)))
	case 6:
		e.Bits = e.Bits.Add(r.boundary(width))
	case 7:
		e.Bits = e.Bits.Xor(num.Bit(width, r.IntN(width)))
	default:
		e.Bits = e.Bits.Xor(r.bits(width).And(num.LowBits(width, width-gap.Abs().LeadingZeros())))
	}
	if e.Type.Pointer {
		// An offset keeps within reach of its object.
		e.Bits = e.Bits.Resize(width/2, false).Resize(width, true)
	}
}
