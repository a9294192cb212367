package intrinsic

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func fixedPointIntrinsics() map[string]definition {
	return map[string]definition{
		"smul.fix": fixedProduct(true, false), "smul.fix.sat": fixedProduct(true, true),
		"umul.fix": fixedProduct(false, false), "umul.fix.sat": fixedProduct(false, true),
		"sdiv.fix": fixedQuotient(true, false), "sdiv.fix.sat": fixedQuotient(true, true),
		"udiv.fix": fixedQuotient(false, false), "udiv.fix.sat": fixedQuotient(false, true),
	}
}

// fixedProduct may round either way. The target rounds down, as LLVM's constant folder does.
func fixedProduct(signed, saturates bool) definition {
	return define("==i", func(m *memory.Frame, s ops.Instr) func() {
		width, scale := m.LaneType(s.Typ).Width, int(m.Immediate(s, 2))
		m.Require(s, scale >= 0 && scale <= width)
		narrow := func(n num.Int) lane.Lane {
			switch {
			case signed && n.Fits(width, true), !signed && n.Fits(width, false):
				return lane.Of(n.Resize(width, false))
			case saturates:
				return lane.Of(saturated(width, signed, n.Negative()))
			}
			return m.MayBePoison(lane.Of(n.Resize(width, false)))
		}
		return m.Lanewise(&ops.Operation{Width: width, Eval: func(a, b, _ num.Int) lane.Lane {
			product := a.Resize(2*width+1, signed).Mul(b.Resize(2*width+1, signed))
			down := product.AShr(scale)
			if product.TrailingZeros() >= scale {
				return narrow(down)
			}
			low, high := narrow(down), narrow(down.Add(num.New(down.Width(), 1)))
			return m.Side.Roughly(lane.Join(low, high, lane.Unknown), low)
		}}, s.Dst, s.Args[:2]...)
	})
}

// fixedQuotient may round either way. The target rounds down, as the code generator does.
func fixedQuotient(signed, saturates bool) definition {
	return define("==i", func(m *memory.Frame, s ops.Instr) func() {
		width, scale := m.LaneType(s.Typ).Width, int(m.Immediate(s, 2))
		m.Require(s, scale >= 0 && scale <= width)
		narrow := func(n num.Int) lane.Lane {
			if !saturates && !n.Fits(width, signed) {
				m.Side.MayBeUndefined()
			}
			return lane.Of(narrowed(n, width, signed))
		}
		op := &ops.Operation{Width: width, Eval: func(a, b, _ num.Int) lane.Lane {
			x, y := a.Resize(2*width+2, signed).Shl(scale), b.Resize(2*width+2, signed)
			quotient := x.Div(y, true)
			if x.Rem(y, true).IsZero() {
				return narrow(quotient)
			}
			if x.Negative() != y.Negative() {
				quotient = quotient.Add(num.Ones(quotient.Width()))
			}
			low, high := narrow(quotient), narrow(increment(quotient))
			return m.Side.Roughly(lane.Join(low, high, lane.Unknown), low)
		}}
		return func() {
			for i := range s.Dst {
				dividend, divisor := s.Args[0][i], m.ReliedOn(s.Args[1][i], witness.DivisionByPoison)
				if divisor.IsZero() {
					m.Undefined(witness.DivisionByZero)
				}
				if dividend.State != lane.Defined && !saturates {
					m.Side.MayBeUndefined()
				}
				s.Dst[i] = m.Apply(op, dividend, lane.Of(divisor))
			}
		}
	})
}
