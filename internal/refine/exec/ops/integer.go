package ops

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// IntegerOperation returns a binary operator other than a division.
func (e *Evaluator) IntegerOperation(op ir.Opcode, flags ir.Flags, width int) *Operation {
	o := &Operation{Width: width, Bound: e.integerBound(op, flags), cancels: op == ir.OpSub || op == ir.OpXor}
	switch op {
	case ir.OpAdd:
		o.Eval = e.wrapping(num.Int.Add, num.Int.AddOverflows, flags)
	case ir.OpSub:
		o.Eval = e.wrapping(num.Int.Sub, num.Int.SubOverflows, flags)
	case ir.OpMul:
		o.Eval = e.wrapping(num.Int.Mul, num.Int.MulOverflows, flags)
	case ir.OpAnd:
		o.Eval = func(a, b, _ num.Int) lane.Lane { return lane.Of(a.And(b)) }
	case ir.OpXor:
		o.Eval = func(a, b, _ num.Int) lane.Lane { return lane.Of(a.Xor(b)) }
	case ir.OpOr:
		o.Eval = func(a, b, _ num.Int) lane.Lane {
			if flags.Has(ir.Disjoint) && !a.And(b).IsZero() {
				return e.MakePoison(width, witness.SharedBit)
			}
			return lane.Of(a.Or(b))
		}
	default:
		o.Eval = func(a, b, _ num.Int) lane.Lane {
			result, fault := Shift(op, flags, a, b.Clamp(width))
			if fault != "" {
				return e.MakePoison(width, fault)
			}
			return lane.Of(result)
		}
	}
	return o
}

func (e *Evaluator) wrapping(op func(a, b num.Int) num.Int, overflows func(a, b num.Int, signed bool) bool, flags ir.Flags) func(a, b, _ num.Int) lane.Lane {
	nsw, nuw := flags.Has(ir.NSW), flags.Has(ir.NUW)
	return func(a, b, _ num.Int) lane.Lane {
		if nsw && overflows(a, b, true) || nuw && overflows(a, b, false) {
			return e.MakePoison(a.Width(), witness.Overflow)
		}
		return lane.Of(op(a, b))
	}
}

// Shift shifts by n, and returns the fault if that makes poison.
func Shift(op ir.Opcode, flags ir.Flags, a num.Int, n int) (result num.Int, fault witness.Fault) {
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
func (e *Evaluator) integerBound(op ir.Opcode, flags ir.Flags) func(kind witness.State, a, b lane.Lane) lane.Lane {
	if flags != 0 {
		return nil
	}
	return func(kind witness.State, a, b lane.Lane) lane.Lane {
		width, free := a.Width(), a.FreeBits().Or(b.FreeBits())
		// A carry spreads a free bit upwards.
		above := num.Ones(width).Shl(free.TrailingZeros())
		between := func(low, high num.Int) lane.Lane { return lane.Partly(kind, low, low.Xor(high)) }
		switch op {
		case ir.OpAnd:
			return between(a.Bits.And(b.Bits), a.Highest().And(b.Highest()))
		case ir.OpOr:
			return between(a.Bits.Or(b.Bits), a.Highest().Or(b.Highest()))
		case ir.OpXor:
			return lane.Partly(kind, a.Bits.Xor(b.Bits), free)
		case ir.OpAdd:
			if lane.IsOneValue(a, b) {
				return lane.Partly(kind, a.Bits.Shl(1), free.Shl(1))
			}
			return lane.Partly(kind, a.Bits.Add(b.Bits), above)
		case ir.OpSub:
			return lane.Partly(kind, a.Bits.Sub(b.Bits), above)
		case ir.OpMul:
			zeros := a.Highest().TrailingZeros() + b.Highest().TrailingZeros()
			return lane.Partly(kind, a.Bits.Mul(b.Bits), above.And(num.Ones(width).Shl(zeros)))
		}
		switch n := b.Highest().Clamp(width); {
		case n == width:
			return lane.NewPoison(width)
		case b.State == lane.Defined:
			if op == ir.OpAShr {
				a = e.Side.SettleSign(a)
			}
			bits, _ := Shift(op, 0, a.Bits, n)
			free, _ = Shift(op, 0, a.FreeBits(), n)
			return lane.Partly(kind, bits, free)
		}
		return lane.Anything(kind, width)
	}
}

func (e *Evaluator) division(s Instr) func() {
	width := e.LaneType(s.Typ).Width
	signed, quotient := s.Op == ir.OpSDiv || s.Op == ir.OpSRem, s.Op == ir.OpUDiv || s.Op == ir.OpSDiv
	least, minusOne := num.MinSigned(width), num.Ones(width)
	op := &Operation{Width: width, Eval: func(a, b, _ num.Int) lane.Lane {
		switch {
		case !quotient:
			return lane.Of(a.Rem(b, signed))
		case s.Flags.Has(ir.Exact) && !a.Rem(b, signed).IsZero():
			return e.MakePoison(width, witness.InexactDivision)
		}
		return lane.Of(a.Div(b, signed))
	}}
	if s.Flags == 0 {
		op.Bound = divisionBound(s.Op, width)
	}
	mayBe := func(l lane.Lane, v num.Int) bool { return l.State == lane.Poison || v.AndNot(l.FreeBits()).Eq(l.Bits) }
	return func() {
		for i := range s.Dst {
			a, b := s.Args[0][i], s.Args[1][i]
			switch {
			case b.State == lane.Poison:
				e.UndefinedBy(b, witness.DivisionByPoison)
			case b.Bits.IsZero():
				e.Undefined(witness.DivisionByZero)
			case signed && mayBe(b, minusOne) && mayBe(a, least):
				e.UndefinedBy(a, witness.Overflow)
			}
			s.Dst[i] = e.Apply(op, a, b)
		}
	}
}

// divisionBound knows how large an unsigned quotient or remainder can be.
func divisionBound(op ir.Opcode, width int) func(kind witness.State, a, b lane.Lane) lane.Lane {
	return func(kind witness.State, a, b lane.Lane) lane.Lane {
		most := num.Ones(width)
		switch op {
		case ir.OpUDiv:
			most = a.Highest().Div(b.Bits, false)
		case ir.OpURem:
			most = b.Highest().Sub(num.New(width, 1))
		}
		return lane.Partly(kind, num.Zero(width), num.Ones(width).LShr(most.LeadingZeros()))
	}
}

// Holds evaluates an integer predicate.
func Holds(pred ir.Predicate, a, b num.Int) bool {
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

// IntegerComparison returns the operation of an icmp.
func (e *Evaluator) IntegerComparison(pred ir.Predicate, flags ir.Flags) *Operation {
	id, sameSign := e.Ctx.NewComparisons(1), flags.Has(ir.SameSign)
	op := &Operation{Width: 1, cancels: true, Eval: func(a, b, _ num.Int) lane.Lane {
		if sameSign && a.Negative() != b.Negative() {
			return e.MakePoison(1, witness.DifferentSigns)
		}
		result := Holds(pred, a, b)
		e.Ctx.Observe(id, a, b, result)
		return lane.OfBool(result)
	}}
	if !sameSign {
		op.Bound = func(kind witness.State, a, b lane.Lane) lane.Lane { return comparisonBound(pred, kind, a, b) }
	}
	return op
}

func comparisonBound(pred ir.Predicate, kind witness.State, a, b lane.Lane) lane.Lane {
	if pred == ir.IntEQ || pred == ir.IntNE {
		if a.Bits.Xor(b.Bits).AndNot(a.FreeBits().Or(b.FreeBits())).IsZero() {
			return lane.Anything(kind, 1)
		}
		return lane.OfBool(pred == ir.IntNE)
	}
	extremes := func(l lane.Lane) (low, high num.Int) {
		if pred >= ir.IntSGT && l.FreeBits().Negative() {
			sign := num.MinSigned(l.Width())
			return l.Bits.Xor(sign), l.Highest().Xor(sign)
		}
		return l.Bits, l.Highest()
	}
	aLow, aHigh := extremes(a)
	bLow, bHigh := extremes(b)
	return lane.Join(lane.OfBool(Holds(pred, aLow, bHigh)), lane.OfBool(Holds(pred, aHigh, bLow)), kind)
}
