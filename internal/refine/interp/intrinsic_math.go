package interp

import (
	"math"
	"math/bits"

	"reviewbot/internal/refine/num"
)

// transcendentals are the functions that C defines exactly only in their special cases. Each is
// an intrinsic, and a library function for double and for float.
func transcendentals() map[string]intrinsic {
	table := map[string]intrinsic{"pow": approximated("==", math.Pow), "atan2": approximated("==", math.Atan2)}
	for name, eval := range map[string]func(float64) float64{
		"exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) },
		"log": math.Log, "log2": math.Log2, "log10": math.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	} {
		table[name] = approximated("=", func(x, _ float64) float64 { return eval(x) })
	}
	return table
}

func isOrdinary(x float64) bool { return x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) }

func approximated(operands string, eval func(x, y float64) float64) intrinsic {
	return intrinsic{operands, func(m *machine, s site) func() {
		f := m.format(s.Typ)
		op := m.rounding(s, s.Typ, nil)
		op.eval = func(a, b, _ num.Int) lane {
			if len(operands) == 1 {
				b = a
			}
			x, y := f.Decode(a), f.Decode(b)
			result := eval(x, y)
			switch {
			case !m.source || math.IsNaN(result):
			case (f.Classify(a)|f.Classify(b))&num.SignallingNaN != 0:
				return m.mayBePoison(op.width) // libraries disagree on whether pow ignores it
			case isOrdinary(x) && isOrdinary(y), isOrdinary(result) && math.Abs(result) != 1:
				return m.roughly(f, result)
			}
			return m.number(f, result)
		}
		return m.alwaysRounds(m.lanewise(op, s.dst, s.args...))
	}}
}

// roughly allows an error in the lower half of the digits, which is more than any library makes.
func (m *machine) roughly(f num.Format, x float64) lane {
	m.pair.trial.Sampled = true
	encoded, binade := f.Encode(x), f.MinNormal().Uint64()
	magnitude, slack := encoded.And(num.MaxSigned(f.Width())).Uint64(), uint64(1)<<(bits.Len64(binade)/2)
	if magnitude < 2*binade || magnitude > f.Inf().Uint64()-2*binade {
		return m.withSignOf(f, x) // a library may underflow or overflow early
	}
	return partly(unknown, encoded, num.LowBits(f.Width(), bits.Len64((magnitude-slack)^(magnitude+slack))))
}

func (m *machine) withSignOf(f num.Format, x float64) lane {
	m.out.approximate = true
	return partly(unknown, f.Encode(x), num.MaxSigned(f.Width()))
}

// integerPower multiplies in no fixed order, so its error has no useful bound.
func (m *machine) integerPower(s site) func() {
	f := m.format(s.Typ)
	return m.withExponent(s, func(x float64, exponent num.Int) lane {
		n, _ := exponent.Big(true).Float64()
		result := math.Pow(x, n)
		switch {
		case !m.source || math.IsNaN(result):
		case math.IsNaN(x):
			return m.mayBePoison(f.Width())
		case isOrdinary(x) && math.Abs(x) != 1 && n != 0:
			return m.withSignOf(f, result)
		}
		return m.number(f, result)
	})
}
