package interp

import (
	"maps"
	"math"

	"reviewbot/internal/refine/num"
)

// rounded is an intrinsic of one float whose exact result a float64 holds closely enough.
func rounded(eval func(float64) float64) intrinsic {
	return intrinsic{"=", func(m *machine, s site) func() {
		return m.lanewise(m.rounding(s, s.Typ, func(x, _, _ float64) float64 { return eval(x) }), s.dst, s.args...)
	}}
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

func floatIntrinsics() map[string]intrinsic {
	table := map[string]intrinsic{
		"sqrt": rounded(math.Sqrt), "floor": rounded(math.Floor), "ceil": rounded(math.Ceil),
		"trunc": rounded(math.Trunc), "round": rounded(math.Round), "roundeven": rounded(math.RoundToEven),
		"rint": rounded(math.RoundToEven), "nearbyint": rounded(math.RoundToEven),
		"canonicalize": rounded(func(x float64) float64 { return x }),
		"fabs": {"=", func(m *machine, s site) func() {
			return m.signOperation(s, func(_, _ bool) bool { return false })
		}},
		"copysign": {"==", func(m *machine, s site) func() {
			return m.signOperation(s, func(_, other bool) bool { return other })
		}},
		"fma": {"===", func(m *machine, s site) func() {
			return m.lanewise(m.rounding(s, s.Typ, m.format(s.Typ).FMA), s.dst, s.args...)
		}},
		"fmuladd":    {"===", (*machine).multiplyAdd},
		"is.fpclass": {"fi", (*machine).isClass},
		"fptosi.sat": saturatingConversion(true),
		"fptoui.sat": saturatingConversion(false),
		"lrint":      roundedToInteger(math.RoundToEven), "llrint": roundedToInteger(math.RoundToEven),
		"lround": roundedToInteger(math.Round), "llround": roundedToInteger(math.Round),
		"frexp": {"f", (*machine).frexp},
		"ldexp": {"=i", (*machine).ldexp},
		"powi":  {"=i", (*machine).integerPower},
	}
	maps.Copy(table, transcendentals())
	for name, e := range floatExtremes {
		table[name] = intrinsic{"==", func(m *machine, s site) func() {
			return m.lanewise(m.floatExtreme(s, e), s.dst, s.args...)
		}}
	}
	return table
}

func (m *machine) floatExtreme(s site, e floatExtreme) *operation {
	f, t := m.format(s.Typ), m.scalar(s.Typ)
	eval := func(a, b, _ num.Int) lane {
		x, y := f.Decode(a), f.Decode(b)
		if math.IsNaN(x) {
			a, b, x, y = b, a, y, x
		}
		switch free := e.loose && m.source; {
		case math.IsNaN(x) || math.IsNaN(y) && e.spreadsNaN:
			return m.number(f, y)
		case free && f.Classify(b) == num.SignallingNaN:
			m.out.approximate = true
			return join(defined(a), m.number(f, y), unknown)
		case free && x == y:
			return join(defined(a), defined(b), unknown)
		case math.IsNaN(y), (x > y || x == y && b.Negative()) == e.greatest:
			return defined(a)
		}
		return defined(b)
	}
	return m.arithmetic(&operation{width: t.Width, eval: eval, bound: anyResult(t.Width)}, s, t, t)
}

// multiplyAdd may round once or twice.
func (m *machine) multiplyAdd(s site) func() {
	f := m.format(s.Typ)
	op := m.rounding(s, s.Typ, f.FMA)
	fused := op.eval
	op.eval = func(a, b, c num.Int) lane {
		twice := m.number(f, f.Decode(f.Encode(f.Decode(a)*f.Decode(b)))+f.Decode(c))
		if m.source {
			return join(twice, fused(a, b, c), unknown)
		}
		return twice
	}
	return m.lanewise(op, s.dst, s.args...)
}

func (m *machine) isClass(s site) func() {
	f, classes := m.format(s.argType(0)), num.Class(m.immediate(s, 1))
	op := &operation{width: 1, bound: anyResult(1), eval: func(a, _, _ num.Int) lane { return boolean(f.Classify(a)&classes != 0) }}
	if nans := classes & num.NaNs; nans == 0 || nans == num.NaNs {
		op.nan = f.NaN()
	}
	return m.lanewise(op, s.dst, s.args[0])
}

func saturatingConversion(signed bool) intrinsic {
	return intrinsic{"f", func(m *machine, s site) func() {
		f, width := m.format(s.argType(0)), m.scalar(s.Typ).Width
		return m.lanewise(&operation{width: width, bound: anyResult(width), nan: f.NaN(), eval: func(a, _, _ num.Int) lane {
			x := f.Decode(a)
			result, fits := num.Truncate(x, width, signed)
			if fits || math.IsNaN(x) {
				return defined(result)
			}
			return defined(saturated(width, signed, x < 0))
		}}, s.dst, s.args...)
	}}
}

// roundedToInteger gives any value if the result does not fit.
func roundedToInteger(round func(float64) float64) intrinsic {
	return intrinsic{"f", func(m *machine, s site) func() {
		f, t := m.format(s.argType(0)), m.scalar(s.Typ)
		return m.lanewise(m.arithmetic(&operation{width: t.Width, eval: func(a, _, _ num.Int) lane {
			result, fits := num.Truncate(round(f.Decode(a)), t.Width, true)
			if !fits && m.source {
				return m.mayBePoison(t.Width)
			}
			return defined(result)
		}}, s, m.scalar(s.argType(0)), t), s.dst, s.args...)
	}}
}

func (m *machine) frexp(s site) func() {
	n, f := len(s.args[0]), m.format(s.argType(0))
	m.require(s, len(s.dst) == 2*n && s.Flags == 0)
	width := s.dst[n].width()
	fraction := m.rounding(s, s.argType(0), func(x, _, _ float64) float64 {
		x, _ = math.Frexp(x)
		return x
	})
	exponent := &operation{width: width, eval: func(a, _, _ num.Int) lane {
		if m.source && f.Classify(a)&(num.NaNs|num.Infinities) != 0 {
			return anything(Undef, width)
		}
		_, e := math.Frexp(f.Decode(a))
		return defined(num.NewSigned(width, int64(e)))
	}}
	return m.together(s.args, func(args [][]lane) func() {
		return sequence(m.lanewise(fraction, s.dst[:n], args...), m.lanewise(exponent, s.dst[n:], args...))
	})
}

func (m *machine) ldexp(s site) func() {
	// Past this, every format has overflowed or reached zero.
	const reach = 4096
	f := m.format(s.Typ)
	return m.withExponent(s, func(x float64, exponent num.Int) lane {
		n := exponent.Abs().Clamp(reach)
		if exponent.Negative() {
			n = -n
		}
		return m.number(f, math.Ldexp(x, n))
	})
}

// withExponent is an intrinsic of a float and an integer.
func (m *machine) withExponent(s site, eval func(x float64, exponent num.Int) lane) func() {
	f, op := m.format(s.Typ), m.rounding(s, s.Typ, nil)
	var n num.Int
	op.eval = func(a, _, _ num.Int) lane { return eval(f.Decode(a), n) }
	return m.alwaysRounds(func() {
		for i := range s.dst {
			switch exponent := at(s.args[1], i); {
			case exponent.kind == Poison:
				s.dst[i] = exponent.poisonOf(f.Width())
			case exponent.kind != Defined && m.source:
				s.dst[i] = m.mayBePoison(f.Width())
			default:
				n = m.pick(exponent).bits
				s.dst[i] = m.apply(op, s.args[0][i])
			}
		}
	})
}
