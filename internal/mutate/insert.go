package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// insertAfter puts a new instruction or two between a value and all its uses.
func insertAfter(s *site, v ir.Value) {
	if len(s.usesOf(v)) == 0 || !isNumeric(v.Type()) {
		return
	}
	for _, r := range s.variations(v, after(v).next) {
		s.offer(r.odds, say("with %s in place of %s", r.words, v), func() { s.replace(v, r.build) })
	}
}

// insertBefore does so for one of several uses, which leaves two operands related but not the same.
func insertBefore(s *site, inst *ir.Instruction) {
	for _, u := range operands(inst) {
		if v := u.value(); len(s.usesOf(v)) > 1 && isNumeric(v.Type()) {
			for _, r := range s.variations(v, u.point()) {
				s.offer(r.odds, say("with %s for %s in %s", r.words, v, inst), func() { u.set(r.build(before(u.point()))) })
			}
		}
	}
}

// variations lists values of the type of v that are computed from it, before point.
func (s *site) variations(v ir.Value, point *ir.Instruction) []recipe {
	t := v.Type()
	l := &variationList{site: s, v: v}
	l.add(usual, say("the %s of %s", ir.OpFreeze, v), func(b builder) ir.Value { return b.op(ir.OpFreeze, t, v) })
	l.add(usual, say("a %s between %s and a new parameter", ir.OpSelect, v), func(b builder) ir.Value { return b.choose(b.param(ir.I1), v, b.param(t)) })
	for _, c := range s.boundaries(t.Scalar()) {
		l.add(max(c.odds/3, rare), say("a %s between %s and %s", ir.OpSelect, v, c.value), func(b builder) ir.Value {
			return b.choose(b.param(ir.I1), v, spread(t, c.value))
		})
	}
	if t.Scalar().IsInt() {
		l.addInts(point)
	} else if isPlainFloat(t.Scalar()) {
		l.addFloats(point)
	}
	if isFixedVector(t) {
		l.addShuffles()
	}
	return l.list
}

type variationList struct {
	*site
	v    ir.Value
	list []recipe
}

func (l *variationList) add(odds odds, words phrase, build func(builder) ir.Value) {
	l.list = append(l.list, recipe{odds, words, build})
}

// binary adds an operation on v and another value, which is a new parameter if it is nil. Where
// the operation has flags that give poison, it is added both with and without them.
func (l *variationList) binary(odds odds, op operation, other ir.Value, isFirst bool) {
	v := l.v
	var x, y any = v, other
	if other == nil {
		y = "a new parameter"
	}
	if !isFirst {
		x, y = y, x
	}
	allowed := l.FlagsFor(&ir.Instruction{Op: opcodes[op], Typ: v.Type()})
	for _, flags := range []ir.Flags{0, ir.NSW, ir.NUW, ir.Exact, ir.Disjoint} {
		if !allowed.Has(flags) {
			continue
		}
		words := say("the %s of %s and %s", op, x, y)
		if flags != 0 {
			words = say("the %s %s of %s and %s", op, flags, x, y)
		}
		l.add(odds, words, func(b builder) ir.Value {
			pair := []ir.Value{v, other}
			if other == nil {
				pair[1] = b.param(v.Type())
			} else if c, ok := other.(ir.Constant); ok {
				pair[1] = spread(v.Type(), c)
			}
			if !isFirst {
				pair[0], pair[1] = pair[1], pair[0]
			}
			inst := b.apply(op, pair...)
			inst.Flags = flags
			return inst
		})
	}
}

// addOperations adds each operation of two forms, on a new parameter, the nearest value and an arbitrary constant.
func (l *variationList) addOperations(unary, binary form, point *ir.Instruction) {
	t, rng := l.v.Type(), l.arbitrary()
	for _, op := range l.operationsOf(unary, t) {
		odds := rare
		if familyOf(op) == familyOf("llvm.abs") || familyOf(op) == familyOf("fneg") {
			odds = likelyIf(op == "fneg" || op == "llvm.fabs", usual)
		}
		l.add(odds, say("the %s of %s", op, l.v), func(b builder) ir.Value { return b.apply(op, l.v) })
		if takesPoisonSwitch(op) {
			l.add(odds, say("the %s of %s that can be poison", op, l.v), func(b builder) ir.Value { return b.apply(op, l.v, number(ir.I1, 1)) })
		}
	}
	constants, near := l.boundaries(t.Scalar())[1:], l.nearby(t, point, l.v)
	for _, op := range l.operationsOf(binary, t) {
		odds := rare
		if opcodes[op] != 0 {
			odds = usual
		}
		isFirst := rng.IntN(2) == 0
		l.binary(odds, op, nil, isFirst)
		l.binary(rare, op, constants[rng.IntN(len(constants))].value, !isFirst)
		if len(near) > 0 {
			l.binary(rare, op, near[rng.IntN(len(near))], rng.IntN(2) == 0)
		}
	}
}

func (l *variationList) addInts(point *ir.Instruction) {
	v, t := l.v, l.v.Type()
	scalar := t.Scalar()
	n := func(n int64) ir.Constant { return number(scalar, n) }
	l.binary(likely, "xor", n(-1), true)
	if scalar.Bits == 1 {
		return
	}
	l.binary(likely, "sub", n(0), false)
	l.binary(usual, "add", n(1), true)
	l.binary(usual, "add", n(-1), true)
	l.binary(usual, "shl", n(1), true)
	l.binary(usual, "shl", n(1), false)
	l.binary(usual, "or", n(1), true)
	l.binary(usual, "and", ir.NewBigInt(scalar, signedMax(scalar.Bits)), true)
	l.binary(usual, "and", n(1<<(1+l.arbitrary().IntN(4))-1), true)
	l.binary(rare, "and", n(-2), true)
	l.binary(rare, "mul", n(3), true)
	for _, op := range []operation{"or", "xor"} {
		l.binary(rare, op, ir.NewBigInt(scalar, signedMin(scalar.Bits)), true)
	}
	for _, op := range []operation{"lshr", "ashr"} {
		l.binary(usual, op, n(1), true)
		l.binary(rare, op, n(int64(scalar.Bits-1)), true)
	}
	for _, op := range []operation{"udiv", "sdiv", "urem", "srem"} {
		l.binary(rare, op, n(2+l.arbitrary().Int64N(3)), true)
	}
	for _, op := range []operation{"llvm.smax", "llvm.umin"} {
		l.binary(usual, op, n(1), true)
	}
	for _, ext := range []ir.Opcode{ir.OpZExt, ir.OpSExt} {
		l.add(usual, say("the %s of the low half of %s", ext, v), func(b builder) ir.Value {
			return b.op(ext, t, b.convert(v, t.WithScalar(narrower(scalar))))
		})
	}
	l.addOperations(intUnary, intBinary, point)
}

func (l *variationList) addFloats(point *ir.Instruction) {
	v, t := l.v, l.v.Type()
	scalar := t.Scalar()
	l.binary(usual, "fadd", number(scalar, 0), true)
	l.binary(usual, "fsub", number(scalar, 0), false)
	l.binary(usual, "fmul", number(scalar, -1), true)
	l.binary(usual, "fmul", v, true)
	l.binary(usual, "fdiv", number(scalar, 1), false)
	other := t.WithScalar(otherFloat(scalar))
	l.add(usual, say("%s converted to %s and back", v, other), func(b builder) ir.Value { return b.convert(b.convert(v, other), t) })
	l.addOperations(floatUnary, floatBinary, point)
}

// addShuffles adds what moves bits between lanes, which breaks reasoning that goes lane by lane.
func (l *variationList) addShuffles() {
	v, t := l.v, l.v.Type()
	shuffle := func(odds odds, pick func(n int) int) {
		mask := laneMask(t.Len, pick)
		l.add(odds, say("the %s of %s by %s", ir.OpShuffleVector, v, mask), func(b builder) ir.Value { return b.shuffle(v, poisonOf(t), mask) })
	}
	shuffle(likely, func(n int) int { return t.Len - 1 - n })
	shuffle(likely, func(int) int { return 0 })
	shuffle(usual, func(n int) int { return n - 1 })
	l.add(usual, say("a %s of %s and a new parameter", ir.OpShuffleVector, v), func(b builder) ir.Value {
		return b.shuffle(v, b.param(t), laneMask(t.Len, func(n int) int { return n + n%2*t.Len }))
	})
	l.add(usual, say("an %s of a new parameter into %s", ir.OpInsertElement, v), func(b builder) ir.Value {
		return b.op(ir.OpInsertElement, t, v, b.param(t.Elem), ir.Zero(ir.I64))
	})
	l.add(usual, say("a %s by lane between %s and a new parameter", ir.OpSelect, v), func(b builder) ir.Value {
		return b.choose(b.param(t.WithScalar(ir.I1)), v, b.param(t))
	})
	whole := ir.IntType(t.Len * t.Elem.Bits)
	l.add(usual, say("%s shifted as one %s, through a %s", v, whole, ir.OpBitCast), func(b builder) ir.Value {
		return b.op(ir.OpBitCast, t, b.apply("lshr", b.op(ir.OpBitCast, whole, v), number(whole, 1)))
	})
}

// deriveParam computes what was a parameter from one of another type, so that something is known of it.
func deriveParam(s *site, at ir.Value) {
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
	if t.IsVector() {
		offer(likely, say("the splat of a new parameter"), func(b builder) ir.Value { return b.reshape(b.param(scalar), t) })
	} else {
		offer(rare, say("an %s of a new parameter", ir.OpExtractElement), func(b builder) ir.Value { return b.reshape(b.param(ir.VectorType(2, t)), t) })
	}
	offer(usual, say("a %s from a new parameter", ir.OpLoad), func(b builder) ir.Value { return b.load(t, b.param(b.module().PointerTo(t, 0))) })
}
