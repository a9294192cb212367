package num

import (
	"math"
	"math/big"
)

// Format is an IEEE 754 binary format. Unless it is wide, a float64 holds each of its numbers
// exactly, and has so many more digits than the narrower formats that rounding
// +, -, *, / and square roots first to float64 and then to them changes nothing.
type Format struct {
	exponent, fraction uint8
	// integerBits is 1 where the significand's leading bit is stored.
	integerBits uint8
}

// The formats of half, bfloat, float, double, x86_fp80 and fp128.
var (
	Half     = Format{5, 10, 0}
	BFloat   = Format{8, 7, 0}
	Single   = Format{8, 23, 0}
	Double   = Format{11, 52, 0}
	Extended = Format{15, 63, 1}
	Quad     = Format{15, 112, 0}
)

// Width returns the number of bits.
func (f Format) Width() int { return int(1 + f.exponent + f.integerBits + f.fraction) }

// IsWide reports whether the format has numbers that a float64 does not hold.
func (f Format) IsWide() bool { return f.fraction > Double.fraction }

func (f Format) bias() int { return 1<<(f.exponent-1) - 1 }

func (f Format) digits() int { return int(f.fraction) }

// Inf returns positive infinity, which is also the mask of the exponent.
func (f Format) Inf() Int { return LowBits(f.Width(), int(f.exponent+f.integerBits)).Shl(f.digits()) }

// QuietBit returns the bit that is set in a quiet NaN and clear in a signalling one.
func (f Format) QuietBit() Int { return Bit(f.Width(), f.digits()-1) }

// NaN returns the preferred quiet NaN.
func (f Format) NaN() Int { return f.Inf().Or(f.QuietBit()) }

// MinNormal returns the least positive normal number.
func (f Format) MinNormal() Int { return LowBits(f.Width(), int(1+f.integerBits)).Shl(f.digits()) }

// Decode returns the number that bits stand for. A NaN loses its payload, and a wide number is rounded.
func (f Format) Decode(bits Int) float64 {
	switch f {
	case Double:
		return math.Float64frombits(bits.small)
	case Single:
		return float64(math.Float32frombits(uint32(bits.small)))
	case Extended, Quad:
		if exact := f.Exact(bits); exact != nil {
			x, _ := exact.Float64()
			return x
		}
		return math.NaN()
	}
	fraction := bits.small & lowMask(f.digits())
	var magnitude float64
	switch exponent := int(bits.small >> f.fraction & lowMask(int(f.exponent))); {
	case exponent == 0:
		magnitude = math.Ldexp(float64(fraction), 1-f.bias()-f.digits())
	case exponent <= 2*f.bias():
		magnitude = math.Ldexp(float64(fraction|1<<f.fraction), exponent-f.bias()-f.digits())
	case fraction == 0:
		magnitude = math.Inf(1)
	default:
		return math.NaN()
	}
	if bits.Negative() {
		return -magnitude
	}
	return magnitude
}

// Encode rounds x to the nearest number, ties to even.
func (f Format) Encode(x float64) Int {
	switch {
	case math.IsNaN(x):
		return f.NaN()
	case f == Double:
		return New(64, math.Float64bits(x))
	case f.IsWide():
		return f.Round(big.NewFloat(x))
	case math.Signbit(x):
		return f.Encode(-x).Or(MinSigned(f.Width()))
	case x == 0:
		return Zero(f.Width())
	}
	exponent := max(math.Ilogb(x), 1-f.bias())
	if exponent > f.bias() {
		return f.Inf()
	}
	// The significand's leading bit, or a carry out of it, adds to the exponent.
	significand := uint64(math.RoundToEven(math.Ldexp(x, f.digits()-exponent)))
	return New(f.Width(), uint64(exponent+f.bias()-1)<<f.fraction+significand)
}

// FromInt rounds an integer to the nearest number.
func (f Format) FromInt(a Int, signed bool) Int {
	if f.IsWide() {
		return f.Round(new(big.Float).SetInt(a.Big(signed)))
	}
	if a.width <= 32 {
		return f.Encode(float64(a.Resize(64, signed).Int64()))
	}
	x, _ := new(big.Float).SetPrec(uint(f.fraction + 1)).SetInt(a.Big(signed)).Float64()
	return f.Encode(x)
}

// FMA returns x*y + z, such that Encode gives the result of rounding only once.
func (f Format) FMA(x, y, z float64) float64 {
	sum := math.FMA(x, y, z)
	if f == Double || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return sum
	}
	// The product is exact in a float64. Round the sum to odd, by its error.
	product := float64(x * y)
	part := sum - product
	if lost := (product - (sum - part)) + (z - part); lost != 0 && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// Truncate rounds x toward zero, and reports whether the result fits in width bits.
func Truncate(x float64, width int, signed bool) (Int, bool) {
	x = math.Trunc(x)
	low, high := 0.0, math.Ldexp(1, width)
	if signed {
		high = math.Ldexp(1, width-1)
		low = -high
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0) || x < low || x >= high:
		return Zero(width), false
	case math.Abs(x) < 1<<63:
		return NewSigned(width, int64(x)), true
	}
	exact, _ := big.NewFloat(x).Int(nil)
	return FromBig(width, exact), true
}

// Class is a set of kinds of number, with the bits of llvm.is.fpclass and nofpclass.
type Class uint

// The classes that have no sign, and the pairs that differ only in it.
const (
	SignallingNaN Class = 1 << 0
	QuietNaN      Class = 1 << 1
	NaNs                = SignallingNaN | QuietNaN
	Infinities    Class = 1<<2 | 1<<9
	Subnormals    Class = 1<<4 | 1<<7
	Zeros         Class = 1<<5 | 1<<6
)

// fields returns the biased exponent, and the digits after the point.
func (f Format) fields(bits Int) (exponent int, fraction Int) {
	return int(bits.Field(int(f.fraction+f.integerBits), int(f.exponent)).small), bits.Field(0, f.digits())
}

// Classify returns the one class that bits belong to.
func (f Format) Classify(bits Int) Class {
	exponent, fraction := f.fields(bits)
	var fromZero uint
	switch {
	case exponent > 2*f.bias() && bits.Test(f.digits()-1):
		return QuietNaN
	case exponent > 2*f.bias() && !fraction.IsZero():
		return SignallingNaN
	case exponent > 2*f.bias():
		fromZero = 3
	case exponent != 0:
		fromZero = 2
	case !fraction.IsZero():
		fromZero = 1
	}
	if bits.Negative() {
		return 1 << (5 - fromZero)
	}
	return 1 << (6 + fromZero)
}

// FormatOf returns the format of the type that LLVM calls name, or the zero Format if that is wide or no float.
func FormatOf(name string) Format {
	if f := formats[name]; !f.IsWide() {
		return f
	}
	return Format{}
}

// AnyFormatOf is [FormatOf] with the wide formats.
func AnyFormatOf(name string) Format { return formats[name] }

var formats = map[string]Format{"half": Half, "bfloat": BFloat, "float": Single, "double": Double, "x86_fp80": Extended, "fp128": Quad}

// String returns LLVM's name for the type.
func (f Format) String() string {
	for name, format := range formats {
		if format == f {
			return name
		}
	}
	return ""
}
