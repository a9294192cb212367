package intrinsic

import (
	"maps"
	"math"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// rounded is an intrinsic of one float whose exact result a float64 holds closely enough.
func rounded(eval func(float64) float64) definition {
	return define("=", func(m *memory.Frame, s ops.Instr) func() {
		return m.Lanewise(m.Rounding(s, s.Typ, func(x, _, _ float64) float64 { return eval(x) }), s.Dst, s.Args...)
	})
}

// floatExtreme says how one of the minimum and maximum intrinsics treats its special cases.
type floatExtreme struct {
	greatest bool
	// spreadsNaN: a NaN wins. Otherwise it loses.
	spreadsNaN bool
	// loose: either zero may win, and a signalling NaN may win or lose.
	loose bool
}

var floatExtremes = map[string]floatExtreme{
	"minnum": {loose: true}, "maxnum": {greatest: true, loose: true},
	"minimum": {spreadsNaN: true}, "maximum": {greatest: true, spreadsNaN: true},
	"minimumnum": {}, "maximumnum": {greatest: true},
}

func floatIntrinsics() map[string]definition {
	table := map[string]definition{
		"sqrt": rounded(math.Sqrt), "floor": rounded(math.Floor), "ceil": rounded(math.Ceil),
		"trunc": rounded(math.Trunc), "round": rounded(math.Round), "roundeven": rounded(math.RoundToEven),
		"rint": rounded(math.RoundToEven), "nearbyint": rounded(math.RoundToEven),
		"canonicalize": rounded(func(x float64) float64 { return x }),
		"fabs": define("=", func(m *memory.Frame, s ops.Instr) func() {
			return m.SignOperation(s, func(_, _ bool) bool { return false })
		}),
		"copysign": define("==", func(m *memory.Frame, s ops.Instr) func() {
			return m.SignOperation(s, func(_, other bool) bool { return other })
		}),
		"fma": define("===", func(m *memory.Frame, s ops.Instr) func() {
			return m.Lanewise(m.Rounding(s, s.Typ, m.Format(s.Typ).FMA), s.Dst, s.Args...)
		}),
		"fmuladd":    define("===", multiplyAdd),
		"is.fpclass": define("fi", isClass),
		"fptosi.sat": saturatingConversion(true),
		"fptoui.sat": saturatingConversion(false),
		"lrint":      roundedToInteger(math.RoundToEven), "llrint": roundedToInteger(math.RoundToEven),
		"lround": roundedToInteger(math.Round), "llround": roundedToInteger(math.Round),
		"frexp": define("f", frexp),
		"ldexp": define("=i", ldexp),
		"powi":  define("=i", integerPower),
	}
	maps.Copy(table, transcendentals())
	for name, e := range floatExtremes {
		table[name] = define("==", func(m *memory.Frame, s ops.Instr) func() {
			return m.Lanewise(floatMinMax(m, s, e), s.Dst, s.Args...)
		})
	}
	return table
}

func floatMinMax(m *memory.Frame, s ops.Instr, e floatExtreme) *ops.Operation {
	f, t, eitherZero := m.Format(s.Typ), m.LaneType(s.Typ), s.Flags.Has(ir.NSZ)
	if !m.Side.Lenient() {
		// Here nsz only lets either of two different zeros win.
		strict := *s.Instruction
		strict.Flags &^= ir.NSZ
		s.Instruction = &strict
	}
	eval := func(a, b, _ num.Int) lane.Lane {
		x, y := f.Decode(a), f.Decode(b)
		if math.IsNaN(x) {
			a, b, x, y = b, a, y, x
		}
		winner := lane.Of(b)
		if math.IsNaN(y) || (x > y || x == y && b.Negative()) == e.greatest {
			winner = lane.Of(a)
		}
		switch {
		case math.IsNaN(x) || math.IsNaN(y) && e.spreadsNaN:
			return m.Number(f, y)
		case e.loose && f.Classify(b) == num.SignallingNaN:
			return m.Side.Roughly(lane.Join(winner, lane.AllowedNumber(f, y), lane.Unknown), winner)
		case x != y || a.Eq(b):
		case eitherZero:
			return m.Side.EitherSign(winner)
		case e.loose:
			m.Ctx.Inconclusive = true // releases after LLVM 22 order the zeros
			return m.Side.Either(lane.Join(lane.Of(a), lane.Of(b), lane.Unknown), winner)
		}
		return winner
	}
	return m.Arithmetic(&ops.Operation{Width: t.Width, Eval: eval, Bound: ops.AnyResult(t.Width)}, s, t, t)
}

// multiplyAdd may round once or twice.
func multiplyAdd(m *memory.Frame, s ops.Instr) func() {
	f := m.Format(s.Typ)
	op := m.Rounding(s, s.Typ, f.FMA)
	op.Eval = func(a, b, c num.Int) lane.Lane {
		x, y, z := f.Decode(a), f.Decode(b), f.Decode(c)
		twice := m.Number(f, f.Decode(f.Encode(x*y))+z)
		return m.Side.Either(lane.Join(twice, lane.AllowedNumber(f, f.FMA(x, y, z)), lane.Unknown), twice)
	}
	return m.Lanewise(op, s.Dst, s.Args...)
}

func isClass(m *memory.Frame, s ops.Instr) func() {
	f, classes := m.ExactFormat(s.ArgType(0)), num.Class(m.Immediate(s, 1))
	op := &ops.Operation{Width: 1, Bound: ops.AnyResult(1), Eval: func(a, _, _ num.Int) lane.Lane { return lane.OfBool(f.Classify(a)&classes != 0) }}
	if nans := classes & num.NaNs; nans == 0 || nans == num.NaNs {
		op.Nan = f.NaN()
	}
	return m.Lanewise(op, s.Dst, s.Args[0])
}

func saturatingConversion(signed bool) definition {
	return define("f", func(m *memory.Frame, s ops.Instr) func() {
		f, width := m.Format(s.ArgType(0)), m.LaneType(s.Typ).Width
		return m.Lanewise(&ops.Operation{Width: width, Bound: ops.AnyResult(width), Nan: f.NaN(), Eval: func(a, _, _ num.Int) lane.Lane {
			x := f.Decode(a)
			result, fits := num.Truncate(x, width, signed)
			if fits || math.IsNaN(x) {
				return lane.Of(result)
			}
			return lane.Of(saturated(width, signed, x < 0))
		}}, s.Dst, s.Args...)
	})
}

// roundedToInteger gives any value if the result does not fit.
func roundedToInteger(round func(float64) float64) definition {
	return define("f", func(m *memory.Frame, s ops.Instr) func() {
		f, t := m.Format(s.ArgType(0)), m.LaneType(s.Typ)
		return m.Lanewise(m.Arithmetic(&ops.Operation{Width: t.Width, Eval: func(a, _, _ num.Int) lane.Lane {
			result, fits := num.Truncate(round(f.Decode(a)), t.Width, true)
			if !fits {
				return m.MayBePoison(lane.Of(result))
			}
			return lane.Of(result)
		}}, s, m.LaneType(s.ArgType(0)), t), s.Dst, s.Args...)
	})
}

func frexp(m *memory.Frame, s ops.Instr) func() {
	n, f := len(s.Args[0]), m.Format(s.ArgType(0))
	m.Require(s, len(s.Typ.Fields) == 2 && s.Typ.Fields[0].Equal(s.ArgType(0)) && s.Typ.Fields[1].Scalar().IsInt() && len(s.Dst) == 2*n && s.Flags == 0)
	width := s.Dst[n].Width()
	fraction := m.Rounding(s, s.ArgType(0), func(x, _, _ float64) float64 {
		x, _ = math.Frexp(x)
		return x
	})
	exponent := &ops.Operation{Width: width, Eval: func(a, _, _ num.Int) lane.Lane {
		if f.Classify(a)&(num.NaNs|num.Infinities) != 0 {
			m.Ctx.Inconclusive = true // it is some one value, which releases have folded to undef
			return m.Side.Either(lane.Anything(lane.Undef, width), lane.Of(num.Zero(width)))
		}
		_, e := math.Frexp(f.Decode(a))
		return lane.Of(num.NewSigned(width, int64(e)))
	}}
	return m.Together(s.Args, func(args [][]lane.Lane) func() {
		return ops.Sequence(m.Lanewise(fraction, s.Dst[:n], args...), m.Lanewise(exponent, s.Dst[n:], args...))
	})
}

func ldexp(m *memory.Frame, s ops.Instr) func() {
	// Past this, every format has overflowed or reached zero.
	const reach = 4096
	f := m.Format(s.Typ)
	return withExponent(m, s, func(x float64, exponent num.Int) lane.Lane {
		n := exponent.Abs().Clamp(reach)
		if exponent.Negative() {
			n = -n
		}
		return m.Number(f, math.Ldexp(x, n))
	})
}

// withExponent is an intrinsic of a float and an integer.
func withExponent(m *memory.Frame, s ops.Instr, eval func(x float64, exponent num.Int) lane.Lane) func() {
	f, op := m.Format(s.Typ), m.Rounding(s, s.Typ, nil)
	var n num.Int
	op.Eval = func(a, _, _ num.Int) lane.Lane { return eval(f.Decode(a), n) }
	return m.AlwaysRounds(func() {
		for i := range s.Dst {
			switch exponent := m.Side.Use(lane.At(s.Args[1], i)); {
			case exponent.State == lane.Poison:
				s.Dst[i] = exponent.PoisonOf(f.Width())
			case exponent.State != lane.Defined:
				s.Dst[i] = m.MayBePoison(lane.NewPoison(f.Width()))
			default:
				n = exponent.Bits
				s.Dst[i] = m.Apply(op, s.Args[0][i])
			}
		}
	})
}
