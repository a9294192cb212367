package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

func isObservable(t *ir.Type) bool { return isNumeric(t) || t.Scalar().IsPointer() }

// UseBefore passes a value to an unknown function just before an instruction, in place.
func UseBefore(point *ir.Instruction, v ir.Value) { before(point).call("use", v) }

// addUse keeps an inner value alive, so that a fold that changes it in place is seen.
func addUse(s *subject, v ir.Value) {
	inst, isInst := v.(*ir.Instruction)
	if !isObservable(v.Type()) {
		return
	}
	s.offer(likelyIf(isInst, rare), say("with another use of %s", v), func() { after(v).call("use", v) })
	if !isInst {
		return
	}
	// A use that promises something lets a pass reason backwards, to the value's operands.
	for n, a := range s.promises(v.Type()) {
		if n < 2 && s.hasAttribute(a.Name) {
			s.offer(usual, say("with a %s use of %s", a, v), func() { after(v).call("use", v).Call.ArgAttrs = []ir.Attributes{{a}} })
		}
	}
	s.offer(usual, say("with %s also stored", v), func() {
		b := after(v)
		b.store(v, b.param(b.module().PointerTo(v.Type(), 0)))
	})
	for _, ret := range s.returns() {
		if s.isKnownAt(v, ret) && after(v).next != ret {
			inLoop := s.loopOf(inst.Block) != nil
			s.offer(likelyIf(inLoop, usual), say("with a use of %s before %s", v, ret), func() { before(ret).observe(v) })
		}
	}
}

func useEverything(s *subject) {
	inner := s.instructions(func(inst *ir.Instruction) bool { return isObservable(inst.Typ) && len(s.usesOf(inst)) == 1 })
	if len(inner) > 2 {
		s.offer(usual, say("with another use of every value"), func() {
			for _, inst := range inner {
				after(inst).observe(inst)
			}
		})
	}
}

// setResult makes each return give what build makes of its value, which is nil in a void function.
func (s *subject) setResult(build func(b builder, old ir.Value) ir.Value) {
	result := s.f.Sig.Result
	for _, ret := range s.returns() {
		var old ir.Value
		if len(ret.Operands) > 0 {
			old = ret.Operands[0]
		}
		v := build(before(ret), old)
		ret.Operands, result = []ir.Value{v}, v.Type()
	}
	for _, p := range s.f.Params {
		p.Attrs = p.Attrs.Without("returned")
	}
	setSignature(s.f, result)
}

// canReturn reports whether v is known at a return, and is not what the function returns already.
func (s *subject) canReturn(v ir.Value) bool {
	for _, ret := range s.returns() {
		if s.isKnownAt(v, ret) && (len(ret.Operands) == 0 || ret.Operands[0] != v) {
			return true
		}
	}
	return false
}

// returnInstead returns v wherever it is known, and zero elsewhere.
func (s *subject) returnInstead(v ir.Value) {
	s.setResult(func(b builder, _ ir.Value) ir.Value {
		if s.isKnownAt(v, b.next) {
			return v
		}
		return ir.Zero(v.Type())
	})
}

// returnValue shows an inner value without a call, which would stop many passes.
func returnValue(s *subject, inst *ir.Instruction) {
	if !isObservable(inst.Typ) || !s.canReturn(inst) {
		return
	}
	s.offer(likelyIf(s.loopOf(inst.Block) != nil, usual), say("with %s as the result", inst), func() { s.returnInstead(inst) })
	if result := s.f.Sig.Result; !result.Equal(inst.Typ) || !result.Scalar().IsInt() {
		return
	}
	for _, op := range []operation{"xor", "add", "and", "or"} {
		s.offer(rare, say("with the %s of the result and %s returned", op, inst), func() {
			s.setResult(func(b builder, old ir.Value) ir.Value {
				if !s.isKnownAt(inst, b.next) {
					return old
				}
				return b.apply(op, old, inst)
			})
		})
	}
}

// slice keeps only what one value or store needs. A large function hides more of a wrong result, and costs more to try.
func slice(s *subject, inst *ir.Instruction) {
	const leastSize = 12
	if len(s.places) < leastSize {
		return
	}
	effects := s.instructions(isEffect)
	keep := func(kept []*ir.Instruction) {
		for _, effect := range effects {
			if !slices.Contains(kept, effect) {
				effect.Erase()
			}
		}
	}
	if n := slices.Index(effects, inst); n >= 0 {
		for _, count := range []int{2, 4} {
			if n+count <= len(effects) && count < len(effects) {
				s.offer(usual, say("with only %s stores and calls, from %s on", count, inst), func() { keep(effects[n : n+count]) })
			}
		}
	} else if len(effects) > 0 && isObservable(inst.Typ) && s.canReturn(inst) {
		s.offer(usual, say("with %s as the result, and no stores or calls", inst), func() {
			s.returnInstead(inst)
			keep(nil)
		})
	}
}

// askAbout asks a question of a value that a pass may answer from what it believes of it. So a
// wrong known bit, range or float class becomes a wrong result.
func askAbout(s *subject, inst *ir.Instruction) {
	if !isObservable(inst.Typ) {
		return
	}
	uses := s.usesOf(inst)
	isResult := len(uses) == 1 && uses[0].user.Op == ir.OpRet && len(s.returns()) == 1
	for _, q := range append(s.conditions(inst, after(inst).next), s.views(inst)...) {
		if isResult {
			s.offer(q.odds*2, say("with %s as the result", q.words), func() {
				s.setResult(func(b builder, _ ir.Value) ir.Value { return q.build(b) })
			})
			continue
		}
		s.offer(q.odds, say("with a use of %s", q.words), func() {
			b := after(inst)
			b.observe(q.build(b))
		})
	}
}

// views lists the values that demand only part of v, or that extend it.
func (s *subject) views(v ir.Value) []recipe {
	var all []recipe
	t := v.Type()
	cast := func(op ir.Opcode, scalar *ir.Type) {
		to := t.WithScalar(scalar)
		all = append(all, recipe{usual, say("the %s of %s to %s", op, v, to), func(b builder) ir.Value { return b.op(op, to, v) }})
	}
	switch scalar := t.Scalar(); {
	case scalar.IsInt():
		cast(ir.OpZExt, wider(scalar))
		cast(ir.OpSExt, wider(scalar))
		cast(ir.OpSIToFP, ir.Float)
		cast(ir.OpUIToFP, ir.Half)
		if scalar.Bits > 1 {
			cast(ir.OpTrunc, ir.I1)
		}
		if scalar.Bits > 3 {
			cast(ir.OpTrunc, narrower(scalar))
		}
	case isPlainFloat(scalar):
		cast(ir.OpBitCast, ir.IntType(scalar.Bits))
		cast(ir.OpFPToSI, ir.I8)
		cast(ir.OpFPToUI, ir.I32)
		cast(castBetween(scalar, otherFloat(scalar)), otherFloat(scalar))
	case scalar.IsPointer():
		cast(ir.OpPtrToInt, ir.I64)
		cast(ir.OpPtrToInt, ir.I8)
	}
	for _, to := range otherLanes(t) {
		all = append(all, recipe{usual, say("the %s of %s to %s", ir.OpBitCast, v, to), func(b builder) ir.Value { return b.op(ir.OpBitCast, to, v) }})
	}
	if t.IsPointer() {
		all = append(all, recipe{likely, say("a %s from %s", ir.OpLoad, v), func(b builder) ir.Value { return b.load(ir.I8, v) }})
	}
	if isFixedVector(t) {
		for _, lane := range []int{0, t.Len - 1} {
			all = append(all, recipe{likely, say("lane %s of %s", lane, v), func(b builder) ir.Value {
				return b.op(ir.OpExtractElement, t.Elem, v, number(ir.I64, int64(lane)))
			}})
		}
	}
	if isFixedVector(t) && t.Elem.IsInt() {
		for _, op := range []operation{"llvm.vector.reduce.add", "llvm.vector.reduce.or", "llvm.vector.reduce.umin"} {
			all = append(all, recipe{rare, say("the %s of %s", op, v), func(b builder) ir.Value { return b.intrinsic(op, t.Elem, v) }})
		}
	}
	return all
}

func wider(t *ir.Type) *ir.Type    { return ir.IntType(max(2*t.Bits, ir.I8.Bits)) }
func narrower(t *ir.Type) *ir.Type { return ir.IntType(max(t.Bits/2, 1)) }

// otherLanes returns the types of integers that divide the bits of a numeric type otherwise: in halves, and not at all.
func otherLanes(t *ir.Type) []*ir.Type {
	var types []*ir.Type
	if bits := t.Scalar().Bits; isNumeric(t) && !t.Scalable && bits%2 == 0 {
		types = append(types, ir.VectorType(2*max(t.Len, 1), ir.IntType(bits/2)))
	}
	if isNumeric(t) && isFixedVector(t) {
		types = append(types, ir.IntType(t.Len*t.Elem.Bits))
	}
	return types
}

// otherFloat returns a format of another width.
func otherFloat(t *ir.Type) *ir.Type {
	if t.Kind == ir.FloatKind {
		return ir.Half
	}
	return ir.Float
}
