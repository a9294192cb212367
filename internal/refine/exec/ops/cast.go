package ops

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func (e *Evaluator) cast(s Instr) func() {
	from, to := e.LaneType(s.ArgType(0)), e.LaneType(s.Typ)
	switch s.Op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return e.Lanewise(e.Resize(to.Width, s.Op == ir.OpSExt, s.Flags), s.Dst, s.Args...)
	case ir.OpBitCast:
		if from == to {
			return Move(s.Dst, s.Args[0])
		}
		return Sequence(func() { e.Regroup(s.Dst, to.Width, s.Args[0]) }, e.Reinterpreted(s.Typ, s.Dst))
	}
	op := e.Arithmetic(e.conversion(s, to.Width), s, from, to)
	if s.Op == ir.OpFPTrunc {
		op = e.rewritable(s, to.Format, op)
	}
	return e.Lanewise(op, s.Dst, s.Args...)
}

// Resize is trunc, zext or sext.
func (e *Evaluator) Resize(width int, signed bool, flags ir.Flags) *Operation {
	op := &Operation{Width: width, Eval: func(a, _, _ num.Int) lane.Lane {
		switch {
		case flags.Has(ir.NNeg) && a.Negative():
			return e.MakePoison(width, witness.NegativeOperand)
		case flags.Has(ir.NUW) && !a.Fits(width, false), flags.Has(ir.NSW) && !a.Fits(width, true):
			return e.MakePoison(width, witness.LossyTruncation)
		}
		return lane.Of(a.Resize(width, signed))
	}}
	if flags == 0 {
		op.Bound = func(kind witness.State, a, _ lane.Lane) lane.Lane {
			if signed && width > a.Width() {
				a = e.Side.SettleSign(a)
			}
			l := lane.Partly(kind, a.Bits.Resize(width, signed), a.FreeBits().Resize(width, signed))
			l.Gapped = width > a.Width()
			return l
		}
	}
	return op
}

// conversion is a cast to or from a floating-point type.
func (e *Evaluator) conversion(s Instr, width int) *Operation {
	op := &Operation{Width: width}
	switch s.Op {
	case ir.OpFPToUI, ir.OpFPToSI:
		from := e.ExactFormat(s.ArgType(0))
		op.Eval = func(a, _, _ num.Int) lane.Lane {
			if result, fits := from.Truncate(a, width, s.Op == ir.OpFPToSI); fits {
				return lane.Of(result)
			}
			return e.MakePoison(width, witness.OperandOutOfRange)
		}
		return op
	case ir.OpUIToFP, ir.OpSIToFP:
		to := e.ExactFormat(s.Typ)
		op.Eval = func(a, _, _ num.Int) lane.Lane {
			if s.Flags.Has(ir.NNeg) && a.Negative() {
				return e.MakePoison(width, witness.NegativeOperand)
			}
			return lane.Of(to.FromInt(a, s.Op == ir.OpSIToFP))
		}
	default:
		from, to := e.ExactFormat(s.ArgType(0)), e.ExactFormat(s.Typ)
		op.Eval = func(a, _, _ num.Int) lane.Lane { return e.Number(to, from.Decode(a)) }
		if from.IsWide() {
			op.Eval = func(a, _, _ num.Int) lane.Lane { return e.Rounded(to, from.Exact(a)) }
		}
	}
	if !s.Flags.Has(ir.NNeg) {
		op.Bound = NotEveryResult(width)
	}
	if s.Op == ir.OpFPTrunc {
		op.Bound = AnyResult(width)
	}
	return op
}

// Regroup reads the bits of src as lanes of another width, as bitcast does.
func (e *Evaluator) Regroup(dst []lane.Lane, width int, src []lane.Lane) {
	// Positions count from the least significant bit of the whole.
	position := func(lanes []lane.Lane, i int) *lane.Lane {
		if e.Layout.BigEndian {
			i = len(lanes) - 1 - i
		}
		return &lanes[i]
	}
	srcWidth := src[0].Width()
	e.Ctx.Spent += 2 * (len(dst) + len(src))
	for i := range dst {
		kind, bits, free := lane.Unknown, num.Zero(width), num.Zero(width)
		var poisoned *lane.Lane
		for done := 0; done < width; {
			l, skip := position(src, (i*width+done)/srcWidth), (i*width+done)%srcWidth
			if l.State == lane.Poison {
				poisoned = l
			}
			bits = bits.Or(l.Bits.Field(skip, width).Shl(done))
			if l.State != lane.Defined {
				kind, free = max(kind, l.State), free.Or(l.FreeBits().Field(skip, width).Shl(done))
			}
			done += srcWidth - skip
		}
		if poisoned != nil {
			*position(dst, i) = poisoned.PoisonOf(width)
		} else {
			*position(dst, i) = lane.Partly(kind, bits, free)
		}
	}
}

// Reinterpreted returns the step for raw bits that have become a value of type t; nil if all bits stay as they are.
// LLVM does not keep those of an x86_fp80 whose integer bit contradicts its exponent.
func (e *Evaluator) Reinterpreted(t *ir.Type, lanes []lane.Lane) func() {
	const integerBit, exponentBits = 63, 15
	if !holdsFP80(t) {
		return nil
	}
	return EachLane(lanes, lanes, func(l lane.Lane) lane.Lane {
		if l.State != lane.Defined || l.Width() != 1+integerBit+exponentBits+1 || l.Bits.Test(integerBit) != l.Bits.Field(integerBit+1, exponentBits).IsZero() {
			return l
		}
		return e.Unknowable(l.Width())
	})
}

func holdsFP80(t *ir.Type) bool {
	if t.IsVector() || t.Kind == ir.ArrayKind {
		return holdsFP80(t.Elem)
	}
	return t.IsFloat() && t.Bits == 80 || slices.ContainsFunc(t.Fields, holdsFP80)
}
