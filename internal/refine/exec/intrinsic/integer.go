package intrinsic

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

var extremes = map[string]ir.Predicate{"smax": ir.IntSGT, "smin": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}

func extreme(wins ir.Predicate, width int) *ops.Operation {
	bound := func(kind witness.State, a, b lane.Lane) lane.Lane {
		// A known operand that wins against anything rules out what it wins against.
		whole, l := lane.Anything(kind, width), lane.Anything(kind, width)
		for _, known := range []lane.Lane{a, b} {
			beats := func(v num.Int) bool { return ops.Holds(wins, known.Bits, v) }
			l.Gapped = l.Gapped || known.State == lane.Defined && slices.ContainsFunc(whole.Extremes(), beats)
		}
		return l
	}
	return &ops.Operation{Width: width, Bound: bound, Eval: func(a, b, _ num.Int) lane.Lane {
		if ops.Holds(wins, a, b) {
			return lane.Of(a)
		}
		return lane.Of(b)
	}}
}

// total is an intrinsic on integers that never makes poison.
func total(operands string, eval func(a, b, c num.Int) num.Int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		return m.Lanewise(ops.TotalOperation(m.LaneType(s.Typ).Width, eval), s.Dst, s.Args...)
	})
}

// flagged is an intrinsic whose second argument says whether one input gives poison.
func flagged(special func(width int) num.Int, eval func(num.Int) num.Int) definition {
	return define("=i", func(m *memory.Frame, s ops.Instr) func() {
		return m.PoisonAt(s, m.Immediate(s, 1) != 0, special, eval)
	})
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
func funnel(left bool) definition {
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

// extractBits gathers the bits that a mask selects at the low end.
func extractBits(value, mask, _ num.Int) num.Int {
	result := num.Zero(value.Width())
	for i := mask.Width() - 1; i >= 0; i-- {
		if mask.Test(i) {
			result = result.Shl(1).Or(value.Field(i, 1).Resize(value.Width(), false))
		}
	}
	return result
}

// depositBits spreads the low bits over those that a mask selects.
func depositBits(value, mask, _ num.Int) num.Int {
	result := num.Zero(value.Width())
	for i := range mask.Width() {
		if mask.Test(i) {
			result, value = result.Or(value.Field(0, 1).Resize(value.Width(), false).Shl(i)), value.LShr(1)
		}
	}
	return result
}

func integerIntrinsics() map[string]definition {
	table := map[string]definition{
		"abs":        flagged(num.MinSigned, num.Int.Abs),
		"ctlz":       flagged(num.Zero, count(num.Int.LeadingZeros)),
		"cttz":       flagged(num.Zero, count(num.Int.TrailingZeros)),
		"ctpop":      total("=", func(a, _, _ num.Int) num.Int { return count(num.Int.OnesCount)(a) }),
		"bswap":      total("=", func(a, _, _ num.Int) num.Int { return a.Reverse(8) }),
		"bitreverse": total("=", func(a, _, _ num.Int) num.Int { return a.Reverse(1) }),
		"fshl":       funnel(true),
		"fshr":       funnel(false),
		"pext":       total("==", extractBits),
		"pdep":       total("==", depositBits),
		"clmul":      total("==", carrylessProduct),
	}
	for name, wins := range extremes {
		table[name] = define("==", func(m *memory.Frame, s ops.Instr) func() {
			return m.Lanewise(extreme(wins, m.LaneType(s.Typ).Width), s.Dst, s.Args...)
		})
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

func withOverflow(op func(a, b num.Int) num.Int, overflows overflowTest, signed bool) definition {
	return define("ii", func(m *memory.Frame, s ops.Instr) func() {
		n, width, id := len(s.Args[0]), s.Args[0][0].Width(), m.Ctx.NewComparisons(1)
		m.Require(s, len(s.Dst) == 2*n)
		result := &ops.Operation{Width: width, Bound: ops.AnyResult(width), Eval: func(a, b, _ num.Int) lane.Lane { return lane.Of(op(a, b)) }}
		flag := &ops.Operation{Width: 1, Bound: ops.AnyResult(1), Eval: func(a, b, _ num.Int) lane.Lane {
			overflowed := overflows(a, b, signed)
			m.Ctx.Observe(id, a, b, overflowed)
			return lane.OfBool(overflowed)
		}}
		return m.Together(s.Args, func(args [][]lane.Lane) func() {
			return ops.Sequence(m.Lanewise(result, s.Dst[:n], args...), m.Lanewise(flag, s.Dst[n:], args...))
		})
	})
}

func saturating(op func(a, b num.Int) num.Int, overflows overflowTest, signed, subtracts bool) definition {
	return total("==", func(a, b, _ num.Int) num.Int {
		if overflows(a, b, signed) {
			return saturated(a.Width(), signed, signed && a.Negative() || !signed && subtracts)
		}
		return op(a, b)
	})
}

func saturatingShift(signed bool) definition {
	flags := ir.NUW
	if signed {
		flags = ir.NSW
	}
	return define("==", func(m *memory.Frame, s ops.Instr) func() {
		width := m.LaneType(s.Typ).Width
		return m.Lanewise(&ops.Operation{Width: width, Eval: func(a, b, _ num.Int) lane.Lane {
			n := b.Clamp(width)
			switch result, fault := ops.Shift(ir.OpShl, flags, a, n); {
			case n == width:
				return m.MakePoison(width, fault)
			case fault == "":
				return lane.Of(result)
			}
			return lane.Of(saturated(width, signed, signed && a.Negative()))
		}}, s.Dst, s.Args...)
	})
}

func increment(a num.Int) num.Int { return a.Add(num.New(a.Width(), 1)) }

// narrowed saturates a signed number.
func narrowed(n num.Int, width int, signed bool) num.Int {
	if n.Fits(width, signed) {
		return n.Resize(width, false)
	}
	return saturated(width, signed, n.Negative())
}
