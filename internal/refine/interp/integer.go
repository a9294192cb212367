package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// integerOperation returns a binary operator other than a division.
func (m *machine) integerOperation(op ir.Opcode, flags ir.Flags, width int) *operation {
	o := &operation{width: width, bound: integerBound(op, flags)}
	switch op {
	case ir.OpAdd:
		o.eval = m.wrapping(num.Int.Add, num.Int.AddOverflows, flags)
	case ir.OpSub:
		o.eval = m.wrapping(num.Int.Sub, num.Int.SubOverflows, flags)
	case ir.OpMul:
		o.eval = m.wrapping(num.Int.Mul, num.Int.MulOverflows, flags)
	case ir.OpAnd:
		o.eval = func(a, b, _ num.Int) lane { return defined(a.And(b)) }
	case ir.OpXor:
		o.eval = func(a, b, _ num.Int) lane { return defined(a.Xor(b)) }
	case ir.OpOr:
		o.eval = func(a, b, _ num.Int) lane {
			if flags.Has(ir.Disjoint) && !a.And(b).IsZero() {
				return m.poison(width, witness.SharedBit)
			}
			return defined(a.Or(b))
		}
	default:
		o.eval = func(a, b, _ num.Int) lane {
			result, fault := shift(op, flags, a, b.Clamp(width))
			if fault != "" {
				return m.poison(width, fault)
			}
			return defined(result)
		}
	}
	return o
}

func (m *machine) wrapping(op func(a, b num.Int) num.Int, overflows func(a, b num.Int, signed bool) bool, flags ir.Flags) func(a, b, _ num.Int) lane {
	nsw, nuw := flags.Has(ir.NSW), flags.Has(ir.NUW)
	return func(a, b, _ num.Int) lane {
		if nsw && overflows(a, b, true) || nuw && overflows(a, b, false) {
			return m.poison(a.Width(), witness.Overflow)
		}
		return defined(op(a, b))
	}
}

func shift(op ir.Opcode, flags ir.Flags, a num.Int, n int) (result num.Int, fault witness.Fault) {
	switch {
	case n >= a.Width():
		return a, witness.OversizedShift
	case op == ir.OpShl:
		result = a.Shl(n)
		if flags.Has(ir.NUW) && !result.LShr(n).Eq(a) || flags.Has(ir.NSW) && !result.AShr(n).Eq(a) {
			fault = witness.Overflow
		}
		return result, fault
	case flags.Has(ir.Exact) && a.TrailingZeros() < n:
		return a, witness.InexactShift
	case op == ir.OpAShr:
		return a.AShr(n), ""
	}
	return a.LShr(n), ""
}

// integerBound works out which bits of a result are known whatever the operands' free bits are.
func integerBound(op ir.Opcode, flags ir.Flags) func(kind Kind, a, b lane) lane {
	if flags != 0 {
		return nil
	}
	return func(kind Kind, a, b lane) lane {
		width, free := a.width(), a.freeBits().Or(b.freeBits())
		// A carry spreads a free bit upwards.
		above := num.Ones(width).Shl(free.TrailingZeros())
		between := func(low, high num.Int) lane { return partly(kind, low, low.Xor(high)) }
		switch op {
		case ir.OpAnd:
			return between(a.bits.And(b.bits), a.highest().And(b.highest()))
		case ir.OpOr:
			return between(a.bits.Or(b.bits), a.highest().Or(b.highest()))
		case ir.OpXor:
			return partly(kind, a.bits.Xor(b.bits), free)
		case ir.OpAdd:
			return partly(kind, a.bits.Add(b.bits), above)
		case ir.OpSub:
			return partly(kind, a.bits.Sub(b.bits), above)
		case ir.OpMul:
			zeros := a.highest().TrailingZeros() + b.highest().TrailingZeros()
			return partly(kind, a.bits.Mul(b.bits), above.And(num.Ones(width).Shl(zeros)))
		}
		switch n := b.highest().Clamp(width); {
		case n == width:
			return poison(width)
		case b.kind == Defined:
			bits, _ := shift(op, 0, a.bits, n)
			free, _ = shift(op, 0, a.free, n)
			return partly(kind, bits, free)
		}
		return anything(kind, width)
	}
}

func (m *machine) division(s site) func() {
	width := m.scalar(s.Typ).Width
	signed, quotient := s.Op == ir.OpSDiv || s.Op == ir.OpSRem, s.Op == ir.OpUDiv || s.Op == ir.OpSDiv
	least, minusOne := num.MinSigned(width), num.Ones(width)
	op := &operation{width: width, eval: func(a, b, _ num.Int) lane {
		switch {
		case !quotient:
			return defined(a.Rem(b, signed))
		case s.Flags.Has(ir.Exact) && !a.Rem(b, signed).IsZero():
			return m.poison(width, witness.InexactDivision)
		}
		return defined(a.Div(b, signed))
	}}
	if s.Flags == 0 {
		op.bound = divisionBound(s.Op, width)
	}
	mayBe := func(l lane, v num.Int) bool { return l.kind == Poison || v.AndNot(l.freeBits()).Eq(l.bits) }
	return func() {
		for i := range s.dst {
			a, b := s.args[0][i], s.args[1][i]
			switch {
			case b.kind == Poison:
				m.undefinedBy(b, witness.DivisionByPoison)
			case b.bits.IsZero():
				m.undefined(witness.DivisionByZero)
			case signed && mayBe(b, minusOne) && mayBe(a, least):
				m.undefined(witness.Overflow)
			}
			s.dst[i] = m.apply(op, a, b)
		}
	}
}

// divisionBound knows how large an unsigned quotient or remainder can be.
func divisionBound(op ir.Opcode, width int) func(kind Kind, a, b lane) lane {
	return func(kind Kind, a, b lane) lane {
		most := num.Ones(width)
		switch op {
		case ir.OpUDiv:
			most = a.highest().Div(b.bits, false)
		case ir.OpURem:
			most = b.highest().Sub(num.New(width, 1))
		}
		return partly(kind, num.Zero(width), num.Ones(width).LShr(most.LeadingZeros()))
	}
}

// holds evaluates an integer predicate.
func holds(pred ir.Predicate, a, b num.Int) bool {
	signed := pred >= ir.IntSGT
	switch pred {
	case ir.IntEQ:
		return a.Eq(b)
	case ir.IntNE:
		return !a.Eq(b)
	case ir.IntULT, ir.IntSLT:
		return a.Less(b, signed)
	case ir.IntUGT, ir.IntSGT:
		return b.Less(a, signed)
	case ir.IntULE, ir.IntSLE:
		return !b.Less(a, signed)
	}
	return !a.Less(b, signed)
}

func (m *machine) integerComparison(s site) func() {
	id, pred, sameSign := m.pair.newComparisons(1), s.Pred, s.Flags.Has(ir.SameSign)
	op := &operation{width: 1, eval: func(a, b, _ num.Int) lane {
		if sameSign && a.Negative() != b.Negative() {
			return m.poison(1, witness.DifferentSigns)
		}
		result := holds(pred, a, b)
		m.world.observe(id, a, b, result)
		return boolean(result)
	}}
	if !sameSign {
		op.bound = func(kind Kind, a, b lane) lane { return comparisonBound(pred, kind, a, b) }
	}
	comparesPointers := s.argType(0).Scalar().IsPointer()
	if m.pair.sampled = m.pair.sampled || comparesPointers; m.source && comparesPointers {
		return m.pointerComparison(s, op)
	}
	return m.lanewise(op, s.dst, s.args...)
}

func comparisonBound(pred ir.Predicate, kind Kind, a, b lane) lane {
	if pred == ir.IntEQ || pred == ir.IntNE {
		if a.bits.Xor(b.bits).AndNot(a.freeBits().Or(b.freeBits())).IsZero() {
			return anything(kind, 1)
		}
		return boolean(pred == ir.IntNE)
	}
	extremes := func(l lane) (low, high num.Int) {
		if sign := num.MinSigned(l.width()); pred >= ir.IntSGT && l.freeBits().Negative() {
			return l.bits.Xor(sign), l.highest().Xor(sign)
		}
		return l.bits, l.highest()
	}
	aLow, aHigh := extremes(a)
	bLow, bHigh := extremes(b)
	return join(boolean(holds(pred, aLow, bHigh)), boolean(holds(pred, aHigh, bLow)), kind)
}
