package interp

import "reviewbot/internal/refine/num"

func fixedPointIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"smul.fix": fixedProduct(true, false), "smul.fix.sat": fixedProduct(true, true),
		"umul.fix": fixedProduct(false, false), "umul.fix.sat": fixedProduct(false, true),
	}
}

// fixedProduct may round either way. The target rounds down, as LLVM's constant folder does.
func fixedProduct(signed, saturates bool) intrinsic {
	return intrinsic{"==i", func(m *machine, s site) func() {
		width, scale := m.scalar(s.Typ).Width, int(m.immediate(s, 2))
		m.require(s, scale >= 0 && scale <= width)
		narrow := func(n num.Int) lane {
			switch {
			case signed && n.Fits(width, true), !signed && n.Fits(width, false):
				return defined(n.Resize(width, false))
			case saturates:
				return defined(saturated(width, signed, n.Negative()))
			case m.source:
				return m.mayBePoison(width)
			}
			return defined(n.Resize(width, false))
		}
		return m.lanewise(&operation{width: width, eval: func(a, b, _ num.Int) lane {
			product := a.Resize(2*width+1, signed).Mul(b.Resize(2*width+1, signed))
			down := product.AShr(scale)
			if !m.source || product.TrailingZeros() >= scale {
				return narrow(down)
			}
			m.out.approximate = true
			return join(narrow(down), narrow(down.Add(num.New(down.Width(), 1))), unknown)
		}}, s.dst, s.args[:2]...)
	}}
}
