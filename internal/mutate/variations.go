package mutate

import (
	"strings"

	"reviewbot/internal/llvm/ir"
)

// variations lists values of the type of v that are computed from it, and perhaps from one of some others.
// Those of two values of one type correspond.
func (s *subject) variations(v ir.Value, others []ir.Value) []recipe {
	t := v.Type()
	l := &variationList{subject: s, v: v, others: others}
	l.add(usual, say("the %s of %s", ir.OpFreeze, v), func(b builder) ir.Value { return b.op(ir.OpFreeze, t, v) })
	l.add(usual, say("a %s between %s and a new parameter", ir.OpSelect, v), func(b builder) ir.Value { return b.choose(b.param(ir.I1), v, b.param(t)) })
	for _, c := range s.boundaries(t.Scalar()) {
		l.add(max(c.odds/3, rare), say("a %s between %s and %s", ir.OpSelect, v, c.value), func(b builder) ir.Value {
			return b.choose(b.param(ir.I1), v, spread(t, c.value))
		})
	}
	switch {
	case t.Scalar().IsInt():
		l.addInts()
	case isPlainFloat(t.Scalar()):
		l.addFloats()
	case t.IsPointer():
		l.addPointers()
	}
	if isFixedVector(t) && isNumeric(t) {
		l.addShuffles()
	}
	return l.list
}

type variationList struct {
	*subject
	v      ir.Value
	others []ir.Value
	list   []recipe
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

// addOperations adds each operation of two forms, on a new parameter, another value and an arbitrary constant.
func (l *variationList) addOperations(unary, binary form) {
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
	constants := l.boundaries(t.Scalar())[1:]
	for _, op := range l.operationsOf(binary, t) {
		odds := rare
		if opcodes[op] != 0 {
			odds = usual
		}
		isFirst := rng.IntN(2) == 0
		l.binary(odds, op, nil, isFirst)
		l.binary(rare, op, constants[rng.IntN(len(constants))].value, !isFirst)
		if len(l.others) > 0 {
			l.binary(rare, op, l.others[rng.IntN(len(l.others))], rng.IntN(2) == 0)
		}
	}
}

func (l *variationList) addInts() {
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
	l.addIntIdioms()
	l.addOperations(intUnary, intBinary)
}

// addIntIdioms adds the operations that do not map two integers to a third.
func (l *variationList) addIntIdioms() {
	v, t := l.v, l.v.Type()
	zero := ir.Zero(t)
	for _, ext := range []ir.Opcode{ir.OpZExt, ir.OpSExt} {
		l.add(usual, say("the %s of %s, plus 1 and truncated again", ext, v), func(b builder) ir.Value {
			wide := b.op(ext, t.WithScalar(wider(t.Scalar())), v)
			return b.convert(b.apply("add", wide, number(wide.Typ, 1)), t)
		})
		for _, pred := range []ir.Predicate{ir.IntEQ, ir.IntSLT} {
			l.add(usual, say("the %s of %s %s %s", ext, v, pred, zero), func(b builder) ir.Value { return b.op(ext, t, b.compare(pred, v, zero)) })
		}
	}
	for _, op := range familyOf("llvm.fshl").members {
		l.add(rare, say("%s rotated by a new parameter, with %s", v, op), func(b builder) ir.Value { return b.apply(op, v, v, b.param(t)) })
		l.add(rare, say("the %s of %s and a new parameter by 1", op, v), func(b builder) ir.Value { return b.apply(op, v, b.param(t), number(t, 1)) })
	}
	for _, op := range familyOf("llvm.scmp").members {
		if l.has(op) {
			l.add(rare, say("the %s of %s and a new parameter", op, v), func(b builder) ir.Value { return b.apply(op, v, b.param(t)) })
		}
	}
	for _, op := range familyOf("llvm.uadd.with.overflow").members {
		l.add(rare, say("the %s of %s and a new parameter, or zero if it overflows", op, v), func(b builder) ir.Value {
			pair := b.intrinsic(op, ir.StructType(t, t.WithScalar(ir.I1)), v, b.param(t))
			return b.choose(b.field(pair, 1), zero, b.field(pair, 0))
		})
	}
	for _, casts := range [][2]ir.Opcode{{ir.OpSIToFP, ir.OpFPToSI}, {ir.OpUIToFP, ir.OpFPToUI}} {
		l.add(rare, say("the %s of the %s of %s", casts[1], casts[0], v), func(b builder) ir.Value {
			return b.op(casts[1], t, b.op(casts[0], t.WithScalar(ir.Float), v))
		})
	}
}

func (l *variationList) addFloats() {
	v, t := l.v, l.v.Type()
	scalar := t.Scalar()
	l.binary(usual, "fadd", number(scalar, 0), true)
	l.binary(usual, "fsub", number(scalar, 0), false)
	l.binary(usual, "fmul", number(scalar, -1), true)
	l.binary(usual, "fmul", v, true)
	l.binary(usual, "fdiv", number(scalar, 1), false)
	other := t.WithScalar(otherFloat(scalar))
	l.add(usual, say("%s converted to %s and back", v, other), func(b builder) ir.Value { return b.convert(b.convert(v, other), t) })
	for _, op := range []operation{"xor", "or"} {
		l.add(rare, say("the %s of the bits of %s and the sign bit", op, v), func(b builder) ir.Value {
			bits := b.op(ir.OpBitCast, t.WithScalar(ir.IntType(scalar.Bits)), v)
			return b.op(ir.OpBitCast, t, b.apply(op, bits, spread(bits.Typ, ir.NewBigInt(bits.Typ.Scalar(), signedMin(scalar.Bits)))))
		})
	}
	const fma, ldexp operation = "llvm.fma", "llvm.ldexp"
	l.add(rare, say("the %s of %s, itself and a new parameter", fma, v), func(b builder) ir.Value { return b.apply(fma, v, v, b.param(t)) })
	if l.has(ldexp) {
		l.add(rare, say("the %s of %s and a new parameter", ldexp, v), func(b builder) ir.Value { return b.apply(ldexp, v, b.param(t.WithScalar(ir.I32))) })
	}
	l.addOperations(floatUnary, floatBinary)
}

// addPointers adds what keeps or loses a pointer's provenance, and what may make it null.
func (l *variationList) addPointers() {
	v, t := l.v, l.v.Type()
	index := ir.IntType(l.f.Module.Layout.IndexBits(t.AddrSpace))
	for _, flags := range []ir.Flags{ir.InBounds, 0} {
		kind := code(strings.TrimSpace("getelementptr " + flags.String()))
		step := func(offset func(builder) ir.Value) func(builder) ir.Value {
			return func(b builder) ir.Value {
				return b.convert(b.add(ir.NewGEP(flags, ir.I8, b.pointerTo(ir.I8, v), offset(b)).Named("gep")), t)
			}
		}
		l.add(likely, say("a %s of %s by a new parameter", kind, v), step(func(b builder) ir.Value { return b.param(index) }))
		for _, n := range []int{1, -4} {
			l.add(usual, say("a %s of %s by %s", kind, v, n), step(func(builder) ir.Value { return number(index, int64(n)) }))
		}
	}
	l.add(likely, say("a %s between %s and %s", ir.OpSelect, ir.Zero(t), v), func(b builder) ir.Value { return b.choose(b.param(ir.I1), ir.Zero(t), v) })
	if l.f.Module.Layout.IsNonIntegral(t.AddrSpace) {
		return
	}
	const ptrmask operation = "llvm.ptrmask"
	l.add(usual, say("the %s of %s", ptrmask, v), func(b builder) ir.Value { return b.intrinsic(ptrmask, t, v, number(index, -8)) })
	l.add(usual, say("the %s of the address of %s", ir.OpIntToPtr, v), func(b builder) ir.Value { return b.convert(b.convert(v, index), t) })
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
