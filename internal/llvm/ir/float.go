package ir

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

const (
	doubleFraction = 52
	doubleExponent = 0x7FF
)

// floatFormat describes an IEEE format no wider than double.
type floatFormat struct {
	width, fraction, bias int
	maxExponent           uint64
}

func formatOf(t *Type) (floatFormat, bool) {
	if !t.IsFloat() || t.Bits > 64 {
		return floatFormat{}, false
	}
	f := binaryFormats[t.Kind]
	return floatFormat{t.Bits, f.fractionBits, f.maxExponent() / 2, uint64(f.maxExponent())}, true
}

// widen returns the bits of the equal double. A NaN keeps its payload, signalling or not.
func (f floatFormat) widen(x uint64) uint64 {
	sign := x >> (f.width - 1) << 63
	exponent, fraction := x>>f.fraction&f.maxExponent, x&(1<<f.fraction-1)
	if exponent == f.maxExponent {
		return sign | doubleExponent<<doubleFraction | fraction<<(doubleFraction-f.fraction)
	}
	if exponent > 0 {
		fraction |= 1 << f.fraction
	}
	return sign | math.Float64bits(math.Ldexp(float64(fraction), max(int(exponent), 1)-f.bias-f.fraction))
}

// narrow rounds the bits of a double to the format, ties to even.
func (f floatFormat) narrow(x uint64) uint64 {
	sign, infinity := x>>63<<(f.width-1), f.maxExponent<<f.fraction
	v := math.Abs(math.Float64frombits(x))
	switch {
	case math.IsNaN(v):
		return sign | infinity | max(x&(1<<doubleFraction-1)>>(doubleFraction-f.fraction), 1)
	case math.IsInf(v, 0):
		return sign | infinity
	case v == 0:
		return sign
	}
	exponent := max(math.Ilogb(v), 1-f.bias)
	significand := uint64(math.RoundToEven(math.Ldexp(v, f.fraction-exponent)))
	// The significand's leading bit carries into the exponent.
	return sign | min(uint64(exponent+f.bias-1)<<f.fraction+significand, infinity)
}

// Float64 returns the value of a half, bfloat, float or double. It fails for wider formats.
func (c *ConstFloat) Float64() (float64, bool) {
	format, ok := formatOf(c.Typ)
	if !ok {
		return 0, false
	}
	return math.Float64frombits(format.widen(c.Bits)), true
}

// NewFloat returns v rounded to t, which is half, bfloat, float or double.
func NewFloat(t *Type, v float64) *ConstFloat {
	format, _ := formatOf(t)
	return &ConstFloat{Typ: t, Bits: format.narrow(math.Float64bits(v))}
}

func (c *ConstFloat) literal() string {
	switch letter := hexFloatLetters[c.Typ.Kind]; {
	case c.newerLiteral != "":
		return c.newerLiteral
	case c.Typ.Bits == 16:
		return fmt.Sprintf("0x%s%04X", letter, c.Bits)
	case c.Typ.Kind == X86FP80Kind:
		return fmt.Sprintf("0x%s%04X%016X", letter, c.High, c.Bits)
	case c.Typ.Bits == 128:
		return fmt.Sprintf("0x%s%016X%016X", letter, c.Bits, c.High)
	}
	format, _ := formatOf(c.Typ)
	double := format.widen(c.Bits)
	if v := math.Float64frombits(double); !math.IsNaN(v) && !math.IsInf(v, 0) {
		text := sixDigits(v)
		if back, err := strconv.ParseFloat(text, 64); err == nil && back == v {
			return text
		}
	}
	return fmt.Sprintf("0x%X", double)
}

// sixDigits spells v to six significant digits as LLVM does. It first truncates the exact
// decimal to about 20 bits and only then rounds, so 0.7 comes out as 6.999990e-01.
func sixDigits(v float64) string {
	const keptBits, keptDigits = 20, 6
	sign := ""
	if math.Signbit(v) {
		sign = "-"
	}
	if v == 0 {
		return sign + "0.000000e+00"
	}
	fraction, binary := math.Frexp(math.Abs(v))
	significand := uint64(math.Ldexp(fraction, doubleFraction+1))
	zeros := bits.TrailingZeros64(significand)
	binary += zeros - doubleFraction - 1

	power := func(base, n int) *big.Int {
		return new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(n)), nil)
	}
	n, decimal := new(big.Int).SetUint64(significand>>zeros), min(binary, 0)
	n.Lsh(n, uint(max(binary, 0))).Mul(n, power(5, -decimal))
	// 59/196 is just under log10(2).
	dropped := max(n.BitLen()-keptBits, 0) * 59 / 196
	digits := n.Quo(n, power(10, dropped)).String()
	exponent := decimal + dropped + len(digits) - 1

	leading, _ := strconv.Atoi((digits + "000000")[:keptDigits+1])
	rounded := strconv.Itoa((leading + 5) / 10)
	exponent += len(rounded) - keptDigits
	return fmt.Sprintf("%s%s.%s0e%+03d", sign, rounded[:1], rounded[1:keptDigits], exponent)
}
