package mutate

import (
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// induction is a phi that a loop steps by an invariant amount.
type induction struct {
	loop *ir.Loop
	phi  *ir.Instruction
	// next is the phi's value in the next iteration.
	next        *ir.Instruction
	start, step use
}

// headerPhi returns the loop of a phi with one edge from outside and one from inside, and those two operands.
func (s *subject) headerPhi(phi *ir.Instruction) (loop *ir.Loop, start, back use) {
	if phi.Op != ir.OpPhi || len(phi.Operands) != 2 {
		return nil, start, back
	}
	loop = s.loopOf(phi.Block)
	if loop == nil || loop.Header != phi.Block || loop.Contains(phi.Incoming[0]) == loop.Contains(phi.Incoming[1]) {
		return nil, start, back
	}
	if loop.Contains(phi.Incoming[0]) {
		return loop, use{phi, 1}, use{phi, 0}
	}
	return loop, use{phi, 0}, use{phi, 1}
}

func (s *subject) inductionOf(phi *ir.Instruction) *induction {
	loop, start, back := s.headerPhi(phi)
	if loop == nil || !phi.Typ.IsInt() {
		return nil
	}
	next, ok := back.value().(*ir.Instruction)
	if !ok || next.Op != ir.OpAdd && next.Op != ir.OpSub {
		return nil
	}
	n := slices.Index(next.Operands, ir.Value(phi))
	if n < 0 || !loop.IsInvariant(next.Operands[1-n]) {
		return nil
	}
	return &induction{loop, phi, next, start, use{next, 1 - n}}
}

// bounds lists the invariant operands of the comparisons of an induction.
func (s *subject) bounds(iv *induction) []use {
	var found []use
	for _, u := range slices.Concat(s.usesOf(iv.phi), s.usesOf(iv.next)) {
		if u.user.Op == ir.OpICmp && iv.loop.IsInvariant(u.user.Operands[1-u.n]) {
			found = append(found, use{u.user, 1 - u.n})
		}
	}
	return found
}

// changeInduction varies start, step and bound. It keeps loops short, so that they can be run, and
// puts their ends where a counter wraps or an unrolled or vector loop has a remainder.
func changeInduction(s *subject, phi *ir.Instruction) {
	iv := s.inductionOf(phi)
	if iv == nil {
		return
	}
	t := phi.Typ
	set := func(what string, u use, values []choice) {
		for _, c := range values {
			if !ir.SameValue(c.value, u.value()) {
				s.offer(c.odds, say("with %s as the %s of %s", c.value, what, phi), func() { u.set(c.value) })
			}
		}
		s.offer(likely, say("with a new parameter as the %s of %s", what, phi), func() { u.set(AddParam(s.f, t)) })
		for _, ext := range []ir.Opcode{ir.OpZExt, ir.OpSExt} {
			if small := ir.IntType(4); t.Bits > small.Bits {
				s.offer(usual, say("with the %s of a new %s as the %s of %s", ext, small, what, phi), func() {
					b := before(s.f.Blocks[0].Instrs[0])
					u.set(b.op(ext, t, b.param(small)))
				})
			}
		}
	}
	starts, steps, bounds := choices{typ: t}, choices{typ: t}, choices{typ: t}
	starts.small(likely, 0, 1, -1)
	starts.small(usual, 2, -3, 5)
	starts.ints(usual, plus(signedMax(t.Bits), -2), signedMin(t.Bits))
	steps.small(likely, 1, -1, 2)
	steps.small(usual, 3, -2, 4, 0)
	steps.ints(usual, signedMin(t.Bits), powerOfTwo(max(t.Bits-2, 0)), plus(powerOfTwo(max(t.Bits-2, 0)), 1))
	bounds.small(likely, 1, 2, 3, 4, 9)
	bounds.small(usual, 0, -1, 7, 8, 16, 17, 33)
	set("start", iv.start, starts.list)
	set("step", iv.step, steps.list)
	for _, bound := range s.bounds(iv) {
		set("bound", bound, bounds.list)
		s.offerLoopShapes(iv, bound)
	}
}

// offerLoopShapes offers the edits of a counted loop that change several of its parts together.
func (s *subject) offerLoopShapes(iv *induction, bound use) {
	t, compare := iv.phi.Typ, bound.user
	counter := use{compare, 1 - bound.n}
	if counter.value() == iv.next {
		s.offer(likely, say("with %s testing %s", compare, iv.phi), func() { counter.set(iv.phi) })
	} else if s.isKnownAt(iv.next, compare) {
		s.offer(likely, say("with %s testing %s", compare, iv.next), func() { counter.set(iv.next) })
	}
	if step, ok := iv.step.value().(*ir.ConstInt); ok && s.isKnownAt(bound.value(), iv.start.point()) {
		s.offer(likely, say("with %s counting the other way", iv.phi), func() {
			first, last := iv.start.value(), bound.value()
			iv.start.set(last)
			bound.set(first)
			iv.step.set(ir.NewBigInt(t, negated(step.Signed)))
			compare.Pred, iv.next.Flags = Swapped(compare.Pred), iv.next.Flags&^ir.NUW
		})
	}
	for _, limit := range []*big.Int{signedMax(t.Bits), big.NewInt(-1)} {
		for _, past := range []int64{0, 3} {
			first, last := ir.NewBigInt(t, plus(limit, -3)), ir.NewBigInt(t, plus(limit, past))
			s.offer(usual, say("with %s running from %s to %s", iv.phi, first, last), func() {
				iv.start.set(first)
				bound.set(last)
				iv.next.Flags = 0
			})
		}
	}
	for _, op := range []operation{"udiv", "urem", "llvm.umin", "llvm.smax", "sub"} {
		s.offer(usual, say("with the %s of the bound of %s and a new parameter, computed in the loop", op, iv.phi), func() {
			b := before(compare)
			bound.set(b.apply(op, bound.value(), b.param(t)))
		})
	}
}

// limitTrips ends a loop after a few iterations, whatever ended it before, so that it can be run and fully unrolled.
func limitTrips(s *subject, latch *ir.Instruction) {
	loop := s.loopOf(latch.Block)
	if latch.Op != ir.OpBr || loop == nil || !slices.Contains(latch.Successors(), loop.Header) {
		return
	}
	limit := func(trips func(builder) ir.Value) func() {
		return func() {
			counter := addPhi(loop.Header, ir.I32)
			next := after(counter).apply("add", counter, number(ir.I32, 1))
			for _, from := range s.f.Predecessors()[loop.Header] {
				if loop.Contains(from) {
					counter.AddIncoming(next, from)
				} else {
					counter.AddIncoming(ir.Zero(ir.I32), from)
				}
			}
			done := before(latch).compare(ir.IntEQ, next, trips(before(s.f.Blocks[0].Instrs[0])))
			setTerminator(latch, ir.OpBr, done, exitAfter(latch, loop), loop.Header)
		}
	}
	for n, trips := range []int{3, 2, 4, 9} {
		s.offer(byPosition(n), say("with the loop at %s ending after %s iterations", loop.Header, trips),
			limit(func(builder) ir.Value { return number(ir.I32, int64(trips)) }))
	}
	s.offer(likely, say("with the loop at %s ending after at most 8 iterations", loop.Header), limit(func(b builder) ir.Value {
		return b.apply("add", b.convert(b.param(ir.IntType(3)), ir.I32), number(ir.I32, 1))
	}))
	for _, phi := range loop.Header.Phis() {
		s.offerShortBounds(s.inductionOf(phi))
	}
}

// exitAfter returns where a latch leaves its loop, which is a new return if it did not.
func exitAfter(latch *ir.Instruction, loop *ir.Loop) *ir.Block {
	for _, target := range latch.Successors() {
		if target != loop.Header {
			return target
		}
	}
	exit := blockAfter(latch.Block, "out")
	atEnd(exit).leave()
	return exit
}

// offerShortBounds shortens a loop and keeps its own counter in charge, as scalar evolution saw it.
func (s *subject) offerShortBounds(iv *induction) {
	if iv == nil {
		return
	}
	start, hasStart := iv.start.value().(*ir.ConstInt)
	step, hasStep := iv.step.value().(*ir.ConstInt)
	if !hasStart || !hasStep {
		return
	}
	for _, bound := range s.bounds(iv) {
		for _, trips := range []int64{2, 3, 4} {
			if iv.next.Op == ir.OpSub {
				trips = -trips
			}
			end := ir.NewBigInt(start.Typ, new(big.Int).Add(start.Signed, new(big.Int).Mul(step.Signed, big.NewInt(trips))))
			s.offer(likely, say("with %s as the bound of %s", end, iv.phi), func() { bound.set(end) })
		}
	}
}
