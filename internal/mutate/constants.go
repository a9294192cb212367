package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// sameOperands lists every free operand of the function that equals u's, if u is the first of several.
func (s *subject) sameOperands(u use) []use {
	var all []use
	for inst := range s.f.Instructions {
		for n, operand := range inst.Operands {
			if ir.SameValue(operand, u.value()) && isIndex(inst, n) == isIndex(u.user, u.n) && !isPinned(inst, n) {
				if all = append(all, use{inst, n}); all[0] != u {
					return nil
				}
			}
		}
	}
	if len(all) < 2 {
		return nil
	}
	return all
}

func setAll(uses []use, v ir.Value) {
	for _, u := range uses {
		u.set(v)
	}
}

// changeConstant also changes equal constants together, as many folds need them to stay equal.
func changeConstant(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		old, t := scalarOf(u.value()), u.value().Type()
		if old == nil {
			continue
		}
		all := s.sameOperands(u)
		for _, c := range s.constantsFor(u, old) {
			s.offer(c.odds, say("with %s for %s in %s", c.value, u.value(), inst), func() { u.set(spread(t, c.value)) })
			if all != nil {
				s.offer(c.odds, say("with %s for every %s", c.value, u.value()), func() { setAll(all, spread(t, c.value)) })
			}
		}
	}
}

// constantsFor keeps lanes, offsets and sizes small, where a large one only makes the function undefined.
func (s *subject) constantsFor(u use, old ir.Constant) []choice {
	n, isInt := old.(*ir.ConstInt)
	if !isInt || !isIndex(u.user, u.n) && !isLength(u) {
		return s.neighbours(old)
	}
	cs := choices{typ: n.Typ, list: []choice{{value: old}}}
	cs.ints(usual, plus(n.Signed, 1), plus(n.Signed, -1))
	cs.small(usual, 0, 1, n.Int64()*2, n.Int64()/2)
	cs.small(rare, 2, 3, 4, 8)
	if u.user.Op == ir.OpGetElementPtr {
		cs.ints(usual, negated(n.Signed))
		cs.ints(rare, signedMin(n.Typ.Bits), signedMax(n.Typ.Bits))
	}
	return cs.list[1:]
}

func isLength(u use) bool {
	return u.n == 2 && IsMemoryIntrinsic(u.user)
}

// changeImmediate changes the arguments that choose what an intrinsic does.
func changeImmediate(s *subject, inst *ir.Instruction) {
	switch name := intrinsicOf(inst); {
	case takesPoisonSwitch(name) && len(inst.Operands) == 2:
		other := number(ir.I1, 0)
		if ir.IsZero(inst.Operands[1]) {
			other = number(ir.I1, 1)
		}
		s.offer(likely, say("with %s as the last argument of %s", other, inst), func() { inst.Operands[1] = other })
	case name == "llvm.is.fpclass":
		const allClasses = classNaN | classNegative | classPositive
		old, _ := ir.IntValue(inst.Operands[1])
		masks := append(slices.Clone(classSets), ir.FPClass(old.Uint64())^allClasses)
		for class := ir.ClassSNaN; class <= ir.ClassPosInf; class <<= 1 {
			masks = append(masks, ir.FPClass(old.Uint64())^class)
		}
		for _, mask := range masks {
			if c := ir.NewInt(ir.I32, int64(mask)); !ir.SameValue(c, old) {
				s.offer(usual, say("with %s as the mask of %s", c, inst), func() { inst.Operands[1] = c })
			}
		}
	}
}

// makeConstant fixes a parameter or an operand, which reaches the code for constants.
func makeConstant(s *subject, at ir.Value) {
	if p, ok := at.(*ir.Param); ok && len(s.usesOf(p)) > 1 {
		for _, c := range s.boundaries(p.Typ.Scalar()) {
			s.offer(c.odds, say("with %s for %s", c.value, p), func() { setAll(s.usesOf(p), spread(p.Typ, c.value)) })
		}
	}
	inst, ok := at.(*ir.Instruction)
	if !ok {
		return
	}
	for _, u := range operands(inst) {
		t := u.value().Type()
		if isLocal(u.value()) && !isAddress(u) && inst.Op != ir.OpRet {
			_, isParam := u.value().(*ir.Param)
			for _, c := range s.boundaries(t.Scalar()) {
				if !isParam && inst.Op != ir.OpSelect && inst.Op != ir.OpPhi {
					c.odds = rare
				}
				s.offer(c.odds, say("with %s for %s in %s", c.value, u.value(), inst), func() { u.set(spread(t, c.value)) })
			}
		}
	}
}

// makeVariable frees a constant, which reaches the code that must prove what the constant showed.
func makeVariable(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		c, ok := u.value().(ir.Constant)
		if !ok {
			continue
		}
		s.offer(likely, say("with a new parameter for %s in %s", c, inst), func() { u.set(AddParam(s.f, c.Type())) })
		if all := s.sameOperands(u); all != nil {
			s.offer(likely, say("with a new parameter for every %s", c), func() { setAll(all, AddParam(s.f, c.Type())) })
		}
		if scalar := scalarOf(c); scalar != nil && !isIndex(inst, u.n) {
			for _, other := range s.neighbours(scalar)[:1] {
				s.offer(usual, say("with a `select` between %s and %s in %s", c, other.value, inst), func() {
					b := before(u.point())
					u.set(b.choose(b.param(ir.I1), c, spread(c.Type(), other.value)))
				})
			}
		}
	}
}

func poisonOf(t *ir.Type) ir.Constant { return &ir.Poison{Typ: t} }
func undefOf(t *ir.Type) ir.Constant  { return &ir.Undef{Typ: t} }

// blankOperand returns the mutation that puts poison or undef where it need not spoil the result:
// in a lane, or in an operand that may go unused.
func blankOperand(blank func(*ir.Type) ir.Constant) func(*subject, *ir.Instruction) {
	return func(s *subject, inst *ir.Instruction) {
		mayIgnore := inst.Op == ir.OpPhi || inst.Op == ir.OpSelect || inst.Op == ir.OpShuffleVector || inst.Op == ir.OpInsertElement
		for _, u := range operands(inst) {
			whole := blank(u.value().Type())
			if ir.SameValue(whole, u.value()) || isAddress(u) || inst.Op.IsTerminator() {
				continue
			}
			s.offer(likelyIf(mayIgnore, rare), say("with %s for %s in %s", whole, u.value(), inst), func() { u.set(whole) })
			s.offerLanes(u, likely, blank(whole.Type().Scalar()))
		}
	}
}
