package interp

import (
	"math"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// flagAttributes are the function attributes that stand for flags on every instruction.
var flagAttributes = map[string]ir.Flags{
	"no-nans-fp-math": ir.NNaN, "no-infs-fp-math": ir.NInf, "no-signed-zeros-fp-math": ir.NSZ,
	"approx-func-fp-math": ir.AFn, "unsafe-fp-math": rewrites | ir.NSZ,
}

func (m *machine) fastMath(in *ir.Instruction) ir.Flags {
	flags := in.Flags & ir.Fast
	for _, a := range m.fn.Attrs {
		if m.source && a.Value == "true" {
			flags |= flagAttributes[a.Name]
		}
	}
	return flags
}

// number is the result of arithmetic, which may give a NaN any sign and payload.
func (m *machine) number(f num.Format, x float64) lane {
	switch {
	case !math.IsNaN(x):
		return defined(f.Encode(x))
	case m.source:
		return partly(anyNaN, f.Inf(), f.Inf().Not())
	}
	m.madeNaN = true
	return defined(f.NaN().Or(m.arbitrary(f.Width()).And(num.MinSigned(f.Width()))))
}

// mayBeIn reports whether l is to be taken to fall in one of the classes.
func (m *machine) mayBeIn(l lane, f num.Format, classes num.Class) bool {
	if l.kind == anyNaN {
		return classes&num.NaNs != 0
	}
	return classes != 0 && m.mayFail(l, func(bits num.Int) bool { return f.Classify(bits)&classes != 0 })
}

// relax returns what nnan, ninf and nsz do to an operand or a result; nil if nothing.
func (m *machine) relax(f num.Format, flags ir.Flags, nan, inf witness.Fault) func(lane) lane {
	if flags&(ir.NNaN|ir.NInf|ir.NSZ) == 0 {
		return nil
	}
	sign := num.MinSigned(f.Width())
	return func(l lane) lane {
		switch {
		case l.kind == Poison:
		case flags.Has(ir.NNaN) && m.mayBeIn(l, f, num.NaNs):
			return m.poison(f.Width(), nan)
		case flags.Has(ir.NInf) && m.mayBeIn(l, f, num.Infinities):
			return m.poison(f.Width(), inf)
		case flags.Has(ir.NSZ) && m.mayBeIn(l, f, num.Zeros):
			if m.source {
				return partly(max(l.kind, unknown), l.bits, l.freeBits().Or(sign))
			}
			if m.metFreeZero = true; m.arbitrary(f.Width()).Negative() {
				m.flippedZero = true
				return defined(l.bits.Xor(sign))
			}
		}
		return l
	}
}

// relaxResult applies the flags of a select, phi or call to its result, in place.
func (m *machine) relaxResult(in *ir.Instruction, dst []lane) func() {
	flags := m.fastMath(in)
	if flags == 0 || !in.Typ.Scalar().IsFloat() && in.Flags&ir.Fast == 0 {
		return nil
	}
	if relax := m.relax(m.format(in.Typ), flags, witness.NaNResult, witness.InfiniteResult); relax != nil {
		return eachLane(dst, dst, relax)
	}
	return nil
}

// withFlags makes op obey the fast-math flags of s. in and out are the types of op's
// operands and result, whichever of them are floats.
func (m *machine) withFlags(op *operation, s site, in, out Scalar) *operation {
	flags := m.fastMath(s.Instruction)
	if in.IsFloat() {
		op.before = m.relax(in.Format, flags, witness.NaNOperand, witness.InfiniteOperand)
	}
	if !m.source {
		flags &^= ir.NSZ // the LangRef has changed its mind on whether a result's sign is free
	}
	if out.IsFloat() {
		op.after = m.relax(out.Format, flags, witness.NaNResult, witness.InfiniteResult)
	}
	return op
}

// arithmetic is withFlags for an operation that reads numbers rather than bits.
func (m *machine) arithmetic(op *operation, s site, in, out Scalar) *operation {
	m.withFlags(op, s, in, out)
	if in.IsFloat() {
		op.nan = in.Format.NaN()
	}
	op.before = m.watchRounding(in, m.refuseSubnormals(in, op.before))
	op.after = m.watchRounding(out, m.refuseSubnormals(out, op.after))
	return op
}

// rounding returns an operation on numbers of type t whose exact result is rounded.
func (m *machine) rounding(s site, t *ir.Type, eval func(x, y, z float64) float64) *operation {
	f, scalar := m.format(t), m.scalar(t)
	return m.rewritable(s, f, m.arithmetic(&operation{
		width: f.Width(),
		bound: anyResult(f.Width()),
		eval:  func(a, b, c num.Int) lane { return m.number(f, eval(f.Decode(a), f.Decode(b), f.Decode(c))) },
	}, s, scalar, scalar))
}

var floatOperators = map[ir.Opcode]func(x, y, _ float64) float64{
	ir.OpFAdd: func(x, y, _ float64) float64 { return x + y },
	ir.OpFSub: func(x, y, _ float64) float64 { return x - y },
	ir.OpFMul: func(x, y, _ float64) float64 { return x * y },
	ir.OpFDiv: func(x, y, _ float64) float64 { return x / y },
	ir.OpFRem: func(x, y, _ float64) float64 { return math.Mod(x, y) },
}

func (m *machine) floatArithmetic(s site) func() {
	if s.Op == ir.OpFNeg {
		return m.signOperation(s, func(own, _ bool) bool { return !own })
	}
	return m.lanewise(m.rounding(s, s.Typ, floatOperators[s.Op]), s.dst, s.args...)
}

// signOperation is fneg, fabs or copysign, which change nothing else, even in a NaN.
func (m *machine) signOperation(s site, negative func(own, other bool) bool) func() {
	f, scalar := m.format(s.Typ), m.scalar(s.Typ)
	sign, binary := num.MinSigned(f.Width()), len(s.args) > 1
	eval := func(a, b, _ num.Int) lane {
		if negative(a.Negative(), binary && b.Negative()) {
			return defined(a.Or(sign))
		}
		return defined(a.AndNot(sign))
	}
	bound := func(kind Kind, a, b lane) lane {
		if !binary {
			b = a
		}
		if a.kind == anyNaN && kind != Undef {
			kind = anyNaN
		}
		low, high := eval(a.bits, b.bits, sign).bits, eval(a.highest(), b.highest(), sign).bits
		return partly(kind, low, low.Xor(high))
	}
	return m.lanewise(m.withFlags(&operation{width: f.Width(), eval: eval, bound: bound}, s, scalar, scalar), s.dst, s.args...)
}

func (m *machine) floatComparison(s site) func() {
	f, id := m.format(s.argType(0)), m.pair.newComparisons(1)
	read := m.comparand(f)
	op := &operation{width: 1, bound: anyResult(1), nan: f.NaN(), eval: func(a, b, _ num.Int) lane {
		relation := ir.FloatUNO
		switch x, y := read(a), read(b); {
		case x == y:
			relation = ir.FloatOEQ
		case x > y:
			relation = ir.FloatOGT
		case x < y:
			relation = ir.FloatOLT
		}
		m.world.observe(id, a, b, s.Pred&relation != 0)
		return boolean(s.Pred&relation != 0)
	}}
	return m.lanewise(m.withFlags(op, s, m.scalar(s.argType(0)), Scalar{}), s.dst, s.args...)
}
