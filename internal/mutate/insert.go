package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// insertAfter puts a new instruction or two between a value and all its uses.
func insertAfter(s *subject, v ir.Value) {
	if len(s.usesOf(v)) == 0 || !isObservable(v.Type()) {
		return
	}
	for _, r := range s.variations(v, s.nearby(v.Type(), after(v).next, v)) {
		s.offer(r.odds, say("with %s in place of %s", r.words, v), func() { s.replace(v, r.build) })
	}
}

// insertBefore does so for one of several uses, which leaves two operands related but not the same.
func insertBefore(s *subject, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		if v := u.value(); len(s.usesOf(v)) > 1 && isObservable(v.Type()) {
			for _, r := range s.variations(v, s.nearby(v.Type(), u.point(), v)) {
				s.offer(r.odds, say("with %s for %s in %s", r.words, v, inst), func() { u.set(r.build(before(u.point()))) })
			}
		}
	}
}

// insertAfterAll does so for every instruction of one kind, which keeps alike the lanes of a vectoriser and the arms of a branch.
func insertAfterAll(s *subject, first *ir.Instruction) {
	if !isNumeric(first.Typ) {
		return
	}
	op := operationOf(first)
	all := s.alike(first, func(inst *ir.Instruction) bool {
		return inst.Op == first.Op && inst.Typ.Equal(first.Typ) && operationOf(inst) == op
	})
	if all == nil {
		return
	}
	for n, r := range s.variations(first, nil) {
		s.offer(r.odds, say("with %s in its place, and likewise for every %s", r.words, code(op)), func() {
			// Each list is made before the function changes.
			builds := make([]func(builder) ir.Value, len(all))
			for i, inst := range all {
				builds[i] = s.variations(inst, nil)[n].build
			}
			for i, inst := range all {
				s.replace(inst, builds[i])
			}
		})
	}
}

// insertPromisingCall adds an intrinsic together with an attribute, which a fold that speculates or changes the call must drop.
func insertPromisingCall(s *subject, v ir.Value) {
	t := v.Type()
	if len(s.usesOf(v)) == 0 || !isWiderThanBit(t.Scalar()) && !isPlainFloat(t.Scalar()) {
		return
	}
	calls := []operation{"llvm.ctpop", "llvm.cttz", "llvm.ctlz", "llvm.abs", "llvm.umax", "llvm.smin"}
	if t.Scalar().IsFloat() {
		calls = []operation{"llvm.fabs", "llvm.sqrt", "llvm.maxnum"}
	}
	const mostPromises = 4
	for n, a := range s.promises(t) {
		if n >= mostPromises || !s.hasAttribute(a.Name) {
			continue
		}
		for _, op := range calls {
			call := func(b builder, x ir.Value) ir.Value {
				args := []ir.Value{x}
				if form := familyOf(op).form; form == intBinary || form == floatBinary {
					args = append(args, number(t, 1))
				}
				inst := b.apply(op, args...)
				inst.Call.RetAttrs = ir.Attributes{a}
				return inst
			}
			s.offer(byPosition(n), say("with a %s call of %s on %s in its place", a, op, v), func() {
				s.replace(v, func(b builder) ir.Value { return call(b, v) })
			})
			if inst, ok := v.(*ir.Instruction); ok && inst.Op.IsBinary() {
				s.offer(byPosition(n), say("with a %s call of %s on %s for %s", a, op, inst.Operands[0], v), func() {
					s.replace(v, func(b builder) ir.Value { return call(b, inst.Operands[0]) })
				})
			}
		}
	}
}

// deriveParam computes what was a parameter from one of another type, so that something is known of it.
func deriveParam(s *subject, at ir.Value) {
	p, ok := at.(*ir.Param)
	if !ok || len(s.usesOf(p)) == 0 {
		return
	}
	t, scalar := p.Typ, p.Typ.Scalar()
	offer := func(odds odds, words phrase, build func(builder) ir.Value) {
		s.offer(odds, say("with %s for %s", words, p), func() { s.replace(p, build) })
	}
	cast := func(odds odds, op ir.Opcode, from *ir.Type) {
		offer(odds, say("the %s of a new %s", op, from), func(b builder) ir.Value { return b.op(op, t, b.param(from)) })
	}
	switch {
	case isBoolean(t):
		cast(likely, ir.OpTrunc, t.WithScalar(ir.I8))
		offer(likely, say("an %s of a new parameter", ir.OpICmp), func(b builder) ir.Value {
			return b.compare(ir.IntSLT, b.param(t.WithScalar(ir.I8)), ir.Zero(t.WithScalar(ir.I8)))
		})
	case scalar.IsInt():
		for _, from := range slices.CompactFunc([]*ir.Type{narrower(scalar), ir.I1}, (*ir.Type).Equal) {
			cast(likely, ir.OpZExt, t.WithScalar(from))
			cast(likely, ir.OpSExt, t.WithScalar(from))
		}
		cast(usual, ir.OpTrunc, t.WithScalar(wider(scalar)))
		cast(rare, ir.OpFPToSI, t.WithScalar(ir.Float))
		if t.IsInt() {
			cast(rare, ir.OpBitCast, ir.VectorType(t.Bits, ir.I1))
		}
	case isPlainFloat(scalar):
		for _, from := range []*ir.Type{ir.I8, ir.I32} {
			cast(usual, ir.OpSIToFP, t.WithScalar(from))
			cast(usual, ir.OpUIToFP, t.WithScalar(from))
		}
		cast(likely, castBetween(otherFloat(scalar), scalar), t.WithScalar(otherFloat(scalar)))
		cast(usual, ir.OpBitCast, t.WithScalar(ir.IntType(scalar.Bits)))
	default:
		return
	}
	for _, from := range otherLanes(t) {
		cast(usual, ir.OpBitCast, from)
	}
	if t.IsVector() {
		offer(likely, say("the splat of a new parameter"), func(b builder) ir.Value { return b.reshape(b.param(scalar), t) })
	} else {
		offer(rare, say("an %s of a new parameter", ir.OpExtractElement), func(b builder) ir.Value { return b.reshape(b.param(ir.VectorType(2, t)), t) })
	}
	offer(usual, say("a %s from a new parameter", ir.OpLoad), func(b builder) ir.Value { return b.load(t, b.param(b.module().PointerTo(t, 0))) })
}
