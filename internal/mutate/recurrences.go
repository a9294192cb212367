package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// carry adds a phi to the loop of a header's phi. step gives its next value, at the end of the iteration.
func carry(start, back use, first ir.Value, step func(b builder, phi ir.Value) ir.Value) (phi *ir.Instruction, next ir.Value) {
	header := start.user
	phi = addPhi(header.Block, first.Type())
	next = step(before(back.point()), phi)
	phi.AddIncoming(first, header.Incoming[start.n])
	phi.AddIncoming(next, header.Incoming[back.n])
	return phi, next
}

// firstHeaderPhi returns the edges into the loop that holds an instruction, as the operands of one of its phis.
func (s *subject) firstHeaderPhi(inst *ir.Instruction) (loop *ir.Loop, start, back use) {
	if loop = s.loopOf(inst.Block); loop == nil {
		return nil, start, back
	}
	return s.headerPhi(loop.Header.Instrs[0])
}

// addRecurrence accumulates a value of a loop, or carries it to the next iteration, and returns the outcome.
func addRecurrence(s *subject, inst *ir.Instruction) {
	loop, start, back := s.firstHeaderPhi(inst)
	t := inst.Typ
	if loop == nil || !t.IsInt() && !isPlainFloat(t) || !s.isKnownAt(inst, back.point()) {
		return
	}
	offer := func(odds odds, words phrase, first ir.Constant, step func(b builder, phi ir.Value) ir.Value) {
		s.offer(odds, say("with %s over the loop, from %s, as the result", words, first), func() {
			phi, next := carry(start, back, first, step)
			if !s.canReturn(next) {
				next = phi
			}
			s.returnInstead(next)
		})
	}
	ops := []operation{"add", "sub", "mul", "xor", "or", "and", "llvm.smax", "llvm.umin"}
	if t.IsFloat() {
		ops = []operation{"fadd", "fmul", "llvm.maxnum", "llvm.minimum"}
	}
	for n, op := range ops {
		offer(byPosition(n), say("the %s of %s", op, inst), number(t, 1), func(b builder, phi ir.Value) ir.Value { return b.apply(op, phi, inst) })
	}
	for _, c := range s.conditions(inst, back.point()) {
		if c.odds == likely {
			offer(usual, say("the last %s for which %s", inst, c.words), number(t, 3), func(b builder, phi ir.Value) ir.Value {
				return b.choose(c.build(b), inst, phi)
			})
			offer(rare, say("whether ever %s", c.words), number(t, 0), func(b builder, phi ir.Value) ir.Value {
				return b.choose(c.build(b), number(t, 1), phi)
			})
		}
	}
	previous := func() ir.Value {
		phi, _ := carry(start, back, number(t, 0), func(builder, ir.Value) ir.Value { return inst })
		return phi
	}
	s.offer(likely, say("with %s of the iteration before as the result", inst), func() { s.returnInstead(previous()) })
	for _, u := range s.usesOf(inst) {
		if u.user.Op != ir.OpPhi {
			s.offer(usual, say("with %s of the iteration before in %s", inst, u.user), func() { u.set(previous()) })
		}
	}
}

// addInduction makes an operand in a loop a new counter, of each shape that scalar evolution and known bits recognise.
func addInduction(s *subject, inst *ir.Instruction) {
	loop, start, back := s.firstHeaderPhi(inst)
	if loop == nil || inst.Op == ir.OpPhi {
		return
	}
	for _, u := range operands(inst) {
		t := u.value().Type()
		if !t.IsInt() || t.Bits == 1 {
			continue
		}
		for n, shape := range []struct {
			op          operation
			first, step int64
		}{{"add", 0, 1}, {"add", 2, -1}, {"add", -3, 2}, {"shl", 1, 1}, {"lshr", -1, 1}, {"mul", 1, 3}, {"ashr", -8, 1}} {
			first, step := number(t, shape.first), number(t, shape.step)
			s.offer(byPosition(n), say("with a counter from %s by %s %s for %s in %s", first, shape.op, step, u.value(), inst), func() {
				phi, _ := carry(start, back, first, func(b builder, phi ir.Value) ir.Value { return b.apply(shape.op, phi, step) })
				u.set(phi)
			})
		}
	}
}

// repeat makes a loop of a function of one block, in which a value takes a parameter's place in the next iteration.
func repeat(s *subject, at ir.Value) {
	p, ok := at.(*ir.Param)
	body := s.f.Blocks[0]
	ret := body.Terminator()
	if !ok || len(s.f.Blocks) > 1 || ret.Op != ir.OpRet || len(s.usesOf(p)) == 0 ||
		slices.ContainsFunc(body.Instrs, func(inst *ir.Instruction) bool { return inst.Op == ir.OpAlloca }) {
		return
	}
	var nexts []recipe
	for _, v := range s.nearby(p.Typ, ret, p) {
		if _, ok := v.(*ir.Instruction); ok {
			nexts = append(nexts, recipe{likelyIf(len(nexts) == 0, usual), say("%s", v), func(builder) ir.Value { return v }})
		}
	}
	if p.Typ.Scalar().IsInt() {
		nexts = append(nexts, recipe{usual, say("%s plus 1", p), func(b builder) ir.Value { return b.apply("add", p, number(p.Typ, 1)) }})
	}
	for _, next := range nexts {
		for _, c := range append([]choice{{likely, nil}}, s.boundaries(p.Typ.Scalar())...) {
			var first ir.Value = p
			if c.value != nil {
				first = spread(p.Typ, c.value)
			}
			s.offer(min(next.odds, c.odds), say("in a loop, with %s first %s and then %s", p, first, next.words), func() {
				loopAround(ret, p, first, next.build(before(ret)))
			})
		}
	}
}

// loopAround runs the block of ret up to four times.
func loopAround(ret *ir.Instruction, p *ir.Param, first, next ir.Value) {
	entry, loop := before(ret.Block.Instrs[0]).split()
	_, exit := before(ret).split()
	entry.Func.Rename(loop, "loop")
	atEnd(entry).jump(loop)
	counterType := ir.IntType(2)
	phi, counter := addPhi(loop, p.Typ), addPhi(loop, counterType)
	entry.Func.ReplaceUses(p, phi)
	b := atEnd(loop)
	stepped := b.apply("add", counter, number(counterType, 1))
	b.branch(b.compare(ir.IntEQ, counter, b.param(counterType)), exit, loop)
	phi.Operands, phi.Incoming = []ir.Value{first, next}, []*ir.Block{entry, loop}
	counter.Operands, counter.Incoming = []ir.Value{ir.Zero(counterType), stepped}, []*ir.Block{entry, loop}
}
