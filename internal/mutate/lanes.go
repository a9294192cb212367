package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// LanesOf returns the lanes of a constant vector that has several, or nil.
func LanesOf(v ir.Value) []ir.Constant {
	c, ok := v.(ir.Constant)
	if t := v.Type(); !ok || !isFixedVector(t) || t.Len < 2 || ir.Element(c, 0) == nil {
		return nil
	}
	lanes := make([]ir.Constant, c.Type().Len)
	for n := range lanes {
		lanes[n] = ir.Element(c, n)
	}
	return lanes
}

// WithLane returns a constant for which [LanesOf] is not nil, with one lane changed.
func WithLane(v ir.Value, n int, lane ir.Constant) ir.Constant {
	lanes := LanesOf(v)
	lanes[n] = lane
	return ir.NewAggregate(v.Type(), lanes)
}

// offerLanes offers to change the first or the last lane of a constant vector, as matchers often look at only one.
func (s *subject) offerLanes(u use, odds odds, lane ir.Constant) {
	lanes := LanesOf(u.value())
	if lanes == nil {
		return
	}
	for _, n := range []int{0, len(lanes) - 1} {
		if !ir.SameValue(lanes[n], lane) {
			s.offer(odds, say("with %s in lane %s of %s in %s", lane, n, u.value(), u.user), func() { u.set(WithLane(u.value(), n, lane)) })
		}
	}
}

func mixLanes(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		old := scalarOf(u.value())
		if old == nil || LanesOf(u.value()) == nil {
			continue
		}
		for _, c := range s.neighbours(old) {
			if c.odds > rare {
				s.offerLanes(u, c.odds, c.value)
			}
		}
		if splat := spread(u.value().Type(), old); !ir.SameValue(splat, u.value()) {
			s.offer(likely, say("with %s for %s in %s", splat, u.value(), inst), func() { u.set(splat) })
		}
	}
}

// poisonOneLane makes a lane poison in every constant, for the folds that need their constants to match.
func poisonOneLane(s *subject) {
	var vectors []use
	for inst := range s.f.Instructions {
		for _, u := range operands(inst) {
			if LanesOf(u.value()) != nil && scalarOf(u.value()) != nil {
				vectors = append(vectors, u)
			}
		}
	}
	if len(vectors) > 1 {
		s.offer(usual, say("with `poison` in lane 1 of every constant"), func() {
			for _, u := range vectors {
				u.set(WithLane(u.value(), 1, poisonOf(u.value().Type().Elem)))
			}
		})
	}
}

func changeShuffle(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpShuffleVector || inst.Typ.Scalable {
		return
	}
	old, width := inst.ShuffleMask(), inst.Operands[0].Type().Len
	offer := func(odds odds, pick func(n int) int) {
		if mask := laneMask(len(old), pick); !ir.SameValue(mask, laneMask(len(old), func(n int) int { return old[n] })) {
			s.offer(odds, say("with %s as the mask of %s", mask, inst), func() { inst.Operands[2] = mask })
		}
	}
	const mostLanes = 8
	for lane := range min(len(old), mostLanes) {
		for _, to := range slices.Compact([]int{-1, 0, (old[lane] + 1) % (2 * width), (old[lane] + width) % (2 * width)}) {
			offer(likelyIf(to < 0, usual), func(n int) int {
				if n == lane {
					return to
				}
				return old[n]
			})
		}
	}
	offer(usual, func(n int) int { return old[len(old)-1-n] })
	offer(usual, func(int) int { return max(old[0], 0) })
	offer(usual, func(n int) int { return n % (2 * width) })
	offer(usual, func(n int) int { return n%width + n%2*width })
}

// readAllLanes makes a scalar that came from one lane depend on all, as the condition of a branch on a vector does.
func readAllLanes(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpExtractElement || !inst.Typ.IsInt() {
		return
	}
	vector := inst.Operands[0]
	for _, op := range []operation{"llvm.vector.reduce.or", "llvm.vector.reduce.and", "llvm.vector.reduce.add", "llvm.vector.reduce.umax"} {
		s.offer(usual, say("with the %s of %s for %s", op, vector, inst), func() {
			s.replace(inst, func(b builder) ir.Value { return b.intrinsic(op, inst.Typ, vector) })
		})
	}
}
