package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

var extremes = map[string]ir.Predicate{"smax": ir.IntSGT, "smin": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}

func extreme(wins ir.Predicate, width int) *operation {
	return &operation{width: width, bound: anyResult(width), eval: func(a, b, _ num.Int) lane {
		if holds(wins, a, b) {
			return defined(a)
		}
		return defined(b)
	}}
}

// total is an intrinsic on integers that never makes poison.
func total(operands string, eval func(a, b, c num.Int) num.Int) intrinsic {
	return intrinsic{operands, func(m *machine, s site) func() {
		width := m.scalar(s.Typ).Width
		return m.lanewise(&operation{width: width, bound: anyResult(width), eval: func(a, b, c num.Int) lane {
			return defined(eval(a, b, c).Resize(width, true))
		}}, s.dst, s.args...)
	}}
}

// flagged is an intrinsic whose second argument says whether one input gives poison.
func flagged(special func(width int) num.Int, eval func(num.Int) num.Int) intrinsic {
	return intrinsic{"=i", func(m *machine, s site) func() {
		return m.poisonAt(s, m.immediate(s, 1) != 0, special, eval)
	}}
}

func (m *machine) poisonAt(s site, poisonous bool, special func(width int) num.Int, eval func(num.Int) num.Int) func() {
	width := m.scalar(s.Typ).Width
	excluded := special(width)
	subject := excluded.String()
	op := &operation{width: width, eval: func(a, _, _ num.Int) lane {
		if poisonous && a.Eq(excluded) {
			return m.poisonAbout(width, witness.ExcludedOperand, subject)
		}
		return defined(eval(a))
	}}
	if !poisonous {
		op.bound = anyResult(width)
	}
	return m.lanewise(op, s.dst, s.args[0])
}

func count(of func(num.Int) int) func(num.Int) num.Int {
	return func(a num.Int) num.Int { return num.New(a.Width(), uint64(of(a))) }
}

// saturated is the value nearest to a result that overflowed.
func saturated(width int, signed, below bool) num.Int {
	switch {
	case signed && below:
		return num.MinSigned(width)
	case signed:
		return num.MaxSigned(width)
	case below:
		return num.Zero(width)
	}
	return num.Ones(width)
}

// funnel shifts a:b, and returns the high half of a left shift or the low half of a right one.
func funnel(left bool) intrinsic {
	return total("===", func(a, b, c num.Int) num.Int {
		width := a.Width()
		n := c.Rem(num.New(width, uint64(width)), false).Clamp(width)
		if !left {
			n = width - n
		}
		return a.Shl(n).Or(b.LShr(width - n))
	})
}

func carrylessProduct(a, b, _ num.Int) num.Int {
	product := num.Zero(a.Width())
	for i := range b.Width() {
		if b.Test(i) {
			product = product.Xor(a.Shl(i))
		}
	}
	return product
}

func integerIntrinsics() map[string]intrinsic {
	table := map[string]intrinsic{
		"abs":        flagged(num.MinSigned, num.Int.Abs),
		"ctlz":       flagged(num.Zero, count(num.Int.LeadingZeros)),
		"cttz":       flagged(num.Zero, count(num.Int.TrailingZeros)),
		"ctpop":      total("=", func(a, _, _ num.Int) num.Int { return count(num.Int.OnesCount)(a) }),
		"bswap":      total("=", func(a, _, _ num.Int) num.Int { return a.Reverse(8) }),
		"bitreverse": total("=", func(a, _, _ num.Int) num.Int { return a.Reverse(1) }),
		"fshl":       funnel(true),
		"fshr":       funnel(false),
		"clmul":      total("==", carrylessProduct),
	}
	for name, wins := range extremes {
		table[name] = intrinsic{"==", func(m *machine, s site) func() {
			return m.lanewise(extreme(wins, m.scalar(s.Typ).Width), s.dst, s.args...)
		}}
	}
	for sign, signed := range map[string]bool{"s": true, "u": false} {
		table[sign+"add.with.overflow"] = withOverflow(num.Int.Add, num.Int.AddOverflows, signed)
		table[sign+"sub.with.overflow"] = withOverflow(num.Int.Sub, num.Int.SubOverflows, signed)
		table[sign+"mul.with.overflow"] = withOverflow(num.Int.Mul, num.Int.MulOverflows, signed)
		table[sign+"add.sat"] = saturating(num.Int.Add, num.Int.AddOverflows, signed, false)
		table[sign+"sub.sat"] = saturating(num.Int.Sub, num.Int.SubOverflows, signed, true)
		table[sign+"shl.sat"] = saturatingShift(signed)
		table[sign+"cmp"] = total("ii", func(a, b, _ num.Int) num.Int {
			return num.Bool(b.Less(a, signed)).Resize(2, false).Sub(num.Bool(a.Less(b, signed)).Resize(2, false))
		})
	}
	return table
}

type overflowTest func(a, b num.Int, signed bool) bool

func withOverflow(op func(a, b num.Int) num.Int, overflows overflowTest, signed bool) intrinsic {
	return intrinsic{"ii", func(m *machine, s site) func() {
		n, width, id := len(s.args[0]), s.args[0][0].width(), m.pair.newComparisons(1)
		m.require(s, len(s.dst) == 2*n)
		result := &operation{width: width, bound: anyResult(width), eval: func(a, b, _ num.Int) lane { return defined(op(a, b)) }}
		flag := &operation{width: 1, bound: anyResult(1), eval: func(a, b, _ num.Int) lane {
			overflowed := overflows(a, b, signed)
			m.world.observe(id, a, b, overflowed)
			return boolean(overflowed)
		}}
		return m.together(s.args, func(args [][]lane) func() {
			return sequence(m.lanewise(result, s.dst[:n], args...), m.lanewise(flag, s.dst[n:], args...))
		})
	}}
}

// together lets several steps make up one use of their arguments, in which the target picks undef once.
func (m *machine) together(args [][]lane, compile func(args [][]lane) func()) func() {
	if m.source {
		return compile(args)
	}
	var steps []func()
	picked := make([][]lane, len(args))
	for i, arg := range args {
		picked[i] = append([]lane(nil), arg...)
		steps = append(steps, eachLane(picked[i], arg, func(l lane) lane {
			if l.kind == Undef {
				return m.pick(l)
			}
			return l
		}))
	}
	return sequence(append(steps, compile(picked))...)
}

func saturating(op func(a, b num.Int) num.Int, overflows overflowTest, signed, subtracts bool) intrinsic {
	return total("==", func(a, b, _ num.Int) num.Int {
		if overflows(a, b, signed) {
			return saturated(a.Width(), signed, signed && a.Negative() || !signed && subtracts)
		}
		return op(a, b)
	})
}

func saturatingShift(signed bool) intrinsic {
	flags := ir.NUW
	if signed {
		flags = ir.NSW
	}
	return intrinsic{"==", func(m *machine, s site) func() {
		width := m.scalar(s.Typ).Width
		return m.lanewise(&operation{width: width, eval: func(a, b, _ num.Int) lane {
			n := b.Clamp(width)
			switch result, fault := shift(ir.OpShl, flags, a, n); {
			case n == width:
				return m.poison(width, fault)
			case fault == "":
				return defined(result)
			}
			return defined(saturated(width, signed, signed && a.Negative()))
		}}, s.dst, s.args...)
	}}
}
