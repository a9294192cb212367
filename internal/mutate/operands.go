package mutate

import "reviewbot/internal/llvm/ir"

func swapOperands(s *subject, inst *ir.Instruction) {
	free := operands(inst)
	for n := 1; n < len(free); n++ {
		x, y := free[n-1], free[n]
		first, second := x.value(), y.value()
		if !first.Type().Equal(second.Type()) || ir.SameValue(first, second) || !s.isKnownAt(first, y.point()) || !s.isKnownAt(second, x.point()) {
			continue
		}
		swap := func() {
			x.set(second)
			y.set(first)
		}
		s.offer(usual, say("with %s and %s swapped in %s", first, second, inst), swap)
		if isCompare(inst) && Swapped(inst.Pred) != inst.Pred {
			s.offer(usual, say("with %s written the other way round", inst), func() {
				swap()
				inst.Pred = Swapped(inst.Pred)
			})
		}
	}
}

// changeOperand makes operands the same that were not, and the reverse.
func changeOperand(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		old := u.value()
		for _, v := range s.nearby(old.Type(), u.point(), old) {
			if inst.Op != ir.OpRet {
				s.offer(usual, say("with %s for %s in %s", v, old, inst), func() { u.set(v) })
			}
		}
		if len(s.usesOf(old)) > 1 {
			s.offer(likely, say("with a new parameter for %s in %s", old, inst), func() { u.set(AddParam(s.f, old.Type())) })
		}
	}
}

// changeValue replaces a value everywhere: a parameter by another, an instruction by an operand or a new parameter.
func changeValue(s *subject, v ir.Value) {
	uses := s.usesOf(v)
	if len(uses) == 0 {
		return
	}
	inst, ok := v.(*ir.Instruction)
	if !ok {
		for _, other := range s.nearby(v.Type(), s.f.Blocks[0].Instrs[0], v) {
			s.offer(usual, say("with %s for %s", other, v), func() { setAll(uses, other) })
		}
		return
	}
	for _, u := range operands(inst) {
		if operand := u.value(); operand.Type().Equal(inst.Typ) && s.isKnownAt(operand, inst) {
			s.offer(likelyIf(isLocal(operand), rare), say("with %s for %s", operand, v), func() { setAll(uses, operand) })
		}
	}
	s.offer(usual, say("with a new parameter for %s", v), func() { setAll(uses, AddParam(s.f, inst.Typ)) })
}

// duplicate makes two instructions of one, with different flags. A pass that merges them must keep only what both promise.
func duplicate(s *subject, inst *ir.Instruction) {
	if inst.Typ.IsVoid() || !isMovable(inst) && inst.Op != ir.OpPhi {
		return
	}
	variants := []ir.Flags{inst.Flags}
	for _, flags := range []ir.Flags{inst.Flags &^ PoisonFlags, inst.Flags | s.FlagsFor(inst)&PoisonFlags} {
		if flags != inst.Flags {
			variants = append(variants, flags)
		}
	}
	uses := s.usesOf(inst)
	for _, flags := range variants {
		words := say("a copy of %s", inst)
		if flags&^inst.Flags != 0 {
			words = say("a copy of %s that has %s", inst, flags)
		} else if flags != inst.Flags {
			words = say("a copy of %s that has no flags", inst)
		}
		twin := func() *ir.Instruction {
			copied := inst.Clone().Named("twin")
			copied.Flags = flags
			return copied
		}
		s.offer(usual, say("with %s before it", words), func() {
			copied := twin().InsertBefore(inst)
			after(copied).observe(copied)
		})
		for _, u := range uses {
			if len(uses) > 1 && inst.Op != ir.OpPhi {
				s.offer(usual, say("with %s for %s", words, u.user), func() { u.set(before(u.point()).add(twin())) })
			}
		}
	}
}

// removeEffect removes a store, an assumption or a call, and with it a use that may have blocked a fold.
func removeEffect(s *subject, inst *ir.Instruction) {
	if !isEffect(inst) {
		return
	}
	s.offer(usual, say("without %s", inst), inst.Erase)
	isCall := func(other *ir.Instruction) bool {
		return other.Op == ir.OpCall && other.Typ.IsVoid() && intrinsicOf(other) == ""
	}
	if all := s.alike(inst, isCall); all != nil {
		s.offer(likely, say("without the calls that return nothing"), func() {
			for _, call := range all {
				call.Erase()
			}
		})
	}
}

// move changes what an instruction is executed before, or under which condition.
func move(s *subject, inst *ir.Instruction) {
	if !isMovable(inst) {
		return
	}
	offer := func(point *ir.Instruction) {
		for operand := range inst.Uses {
			if !s.isKnownAt(*operand, point) {
				return
			}
		}
		for _, u := range s.usesOf(inst) {
			if u.point() != point && !s.isKnownAt(point, u.point()) {
				return
			}
		}
		s.offer(usual, say("with %s moved before %s", inst, point), func() { moveTo(builder{point.Block, point}, inst) })
	}
	for _, block := range s.f.Blocks {
		if block != inst.Block && s.dominates(block, inst.Block) {
			offer(block.Terminator())
		} else if block != inst.Block && s.dominates(inst.Block, block) {
			offer(before(block.Instrs[0]).next)
		}
	}
	// Within a block, only the order of effects matters.
	for n := inst.Index() - 1; n >= 0 && (!isPure(inst) || inst.Op == ir.OpLoad); n-- {
		if other := inst.Block.Instrs[n]; isMovable(other) && (!isPure(other) || other.Op == ir.OpLoad) {
			offer(other)
			break
		}
	}
}
