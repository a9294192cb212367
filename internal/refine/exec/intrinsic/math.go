package intrinsic

import (
	"math"
	"math/bits"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// transcendentals are the functions that C defines exactly only in their special cases. Each is
// an intrinsic, and a library function for double and for float.
func transcendentals() map[string]definition {
	table := map[string]definition{"pow": approximated("==", math.Pow), "atan2": approximated("==", math.Atan2)}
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

// Approximate compiles a call to a function of one float that C defines exactly only in its special cases.
func Approximate(eval func(float64) float64) func(m *memory.Frame, s ops.Instr) func() {
	return approximated("=", func(x, _ float64) float64 { return eval(x) }).compile
}

func isOrdinary(x float64) bool { return x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) }

func approximated(operands string, eval func(x, y float64) float64) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		f := m.Format(s.Typ)
		op := m.Rounding(s, s.Typ, nil)
		op.Eval = func(a, b, _ num.Int) lane.Lane {
			if len(operands) == 1 {
				b = a
			}
			x, y := f.Decode(a), f.Decode(b)
			result := eval(x, y)
			switch {
			case math.IsNaN(result):
			case (f.Classify(a)|f.Classify(b))&num.SignallingNaN != 0:
				return m.MayBePoison(m.Number(f, result)) // libraries disagree on whether pow ignores it
			case isOrdinary(x) && isOrdinary(y) && math.Abs(x) < 0x1p-1022:
				return withSignOf(m, f, result) // Go's logarithm of a subnormal number is off on amd64
			case isOrdinary(x) && isOrdinary(y), isOrdinary(result) && math.Abs(result) != 1:
				return roughly(m, f, result)
			}
			return m.Number(f, result)
		}
		return m.AlwaysRounds(m.Lanewise(op, s.Dst, s.Args...))
	})
}

// roughly allows an error in the lower half of the digits, which is more than any library makes.
func roughly(m *memory.Frame, f num.Format, x float64) lane.Lane {
	m.Ctx.Inconclusive = true
	encoded, binade := f.Encode(x), f.MinNormal().Uint64()
	magnitude, slack := encoded.And(num.MaxSigned(f.Width())).Uint64(), uint64(1)<<(bits.Len64(binade)/2)
	if magnitude < 2*binade || magnitude > f.Inf().Uint64()-2*binade {
		return withSignOf(m, f, x) // a library may underflow or overflow early
	}
	free := num.LowBits(f.Width(), bits.Len64((magnitude-slack)^(magnitude+slack)))
	return m.Side.Either(lane.Partly(lane.Unknown, encoded, free), lane.Of(encoded))
}

func withSignOf(m *memory.Frame, f num.Format, x float64) lane.Lane {
	return m.Side.Roughly(lane.Partly(lane.Unknown, f.Encode(x), num.MaxSigned(f.Width())), lane.Of(f.Encode(x)))
}

// integerPower multiplies in no fixed order, so its error has no useful bound.
func integerPower(m *memory.Frame, s ops.Instr) func() {
	f := m.Format(s.Typ)
	return withExponent(m, s, func(x float64, exponent num.Int) lane.Lane {
		n, _ := exponent.Big(true).Float64()
		result := math.Pow(x, n)
		switch {
		case math.IsNaN(result):
		case math.IsNaN(x):
			return m.MayBePoison(m.Number(f, result))
		case isOrdinary(x) && math.Abs(x) != 1 && n != 0:
			return withSignOf(m, f, result)
		}
		return m.Number(f, result)
	})
}
