package intrinsic

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

func fixedPointIntrinsics() map[string]definition {
	return map[string]definition{
		"smul.fix": fixedProduct(true, false), "smul.fix.sat": fixedProduct(true, true),
		"umul.fix": fixedProduct(false, false), "umul.fix.sat": fixedProduct(false, true),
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
