package ir

import (
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"regexp"
	"strconv"
	"strings"
)

const (
	doubleFraction = 52
	doubleExponent = 0x7FF
)

// fractionBits gives the formats that a double can hold exactly.
var fractionBits = map[TypeKind]int{HalfKind: 10, BFloatKind: 7, FloatKind: 23, DoubleKind: doubleFraction}

// floatFormat describes an IEEE format no wider than double.
type floatFormat struct {
	width, fraction, bias int
	maxExponent           uint64
}

func formatOf(t *Type) (floatFormat, bool) {
	fraction, ok := fractionBits[t.Kind]
	if !ok {
		return floatFormat{}, false
	}
	exponentBits := t.Bits - 1 - fraction
	return floatFormat{t.Bits, fraction, 1<<(exponentBits-1) - 1, 1<<exponentBits - 1}, true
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

// hexFloatLetters gives the letter after 0x for the formats that are written as their own bits.
var hexFloatLetters = map[TypeKind]string{HalfKind: "H", BFloatKind: "R", X86FP80Kind: "K", FP128Kind: "L", PPCFP128Kind: "M"}

// parseFloat reads a literal. It returns nil unless that is a value of type t.
func parseFloat(t *Type, text string) *ConstFloat {
	digits, isHex := strings.CutPrefix(text, "0x")
	if letter := hexFloatLetters[t.Kind]; isHex && letter != "" && strings.HasPrefix(digits, letter) {
		return parseFloatBits(t, digits[1:])
	}
	var double uint64
	var err error
	switch {
	case isHex:
		double, err = strconv.ParseUint(digits, 16, 64)
	case text[0] != 'f' && strings.Contains(text, "."):
		// The lexer has checked the syntax, and a value out of range rounds to infinity.
		v, _ := strconv.ParseFloat(text, 64)
		double = math.Float64bits(v)
	default:
		return parseNewerFloat(t, text)
	}
	format, ok := formatOf(t)
	if !ok || err != nil || format.widen(format.narrow(double)) != double {
		return parseNewerFloat(t, text)
	}
	return &ConstFloat{Typ: t, Bits: format.narrow(double)}
}

var (
	specialFloat = regexp.MustCompile(`^[+-](inf|qnan|s?nan\(0x([[:xdigit:]]{1,16})\))`)
	printedFloat = regexp.MustCompile(`^-?\d\.\d{6}e[+-]\d\d$`)
)

// parseNewerFloat reads what LLVM prints after release 22: f0x and the bits, +inf, +qnan,
// +nan(payload), +snan(payload), or a decimal that is rounded to the type.
func parseNewerFloat(t *Type, text string) *ConstFloat {
	c := &ConstFloat{Typ: t, newerLiteral: text}
	if digits, ok := strings.CutPrefix(text, "f0x"); ok {
		n, ok := new(big.Int).SetString(digits[:min(len(digits), t.Bits)], 16)
		if !ok || !t.IsFloat() || len(digits)*4 != t.Bits || n.Sign() < 0 {
			return nil
		}
		c.Bits, c.High = NewBigInt(I64, n).Uint64(), new(big.Int).Rsh(n, 64).Uint64()
		return c
	}
	format, ok := formatOf(t)
	switch special := specialFloat.FindStringSubmatch(text); {
	case ok && special != nil:
		c.Bits, ok = format.special(text[0] == '-', special[1], special[2])
	case ok && printedFloat.MatchString(text):
		v, _ := strconv.ParseFloat(text, 32)
		if t.Bits < 32 {
			v, _ = strconv.ParseFloat(text, 64)
		}
		c.Bits = format.narrow(math.Float64bits(v))
	default:
		return nil
	}
	if !ok {
		return nil
	}
	return c
}

// special returns the bits of an infinity or a NaN, if the payload fits.
func (f floatFormat) special(negative bool, name, payloadDigits string) (uint64, bool) {
	quiet := uint64(1) << (f.fraction - 1)
	payload, _ := strconv.ParseUint("0"+payloadDigits, 16, 64)
	x := f.maxExponent<<f.fraction | payload
	if negative {
		x |= 1 << (f.width - 1)
	}
	if name[0] == 'q' || name[0] == 'n' {
		x |= quiet
	}
	return x, payload < quiet && (name[0] != 's' || payload != 0)
}

func parseFloatBits(t *Type, digits string) *ConstFloat {
	low, high := digits, ""
	switch {
	case t.Kind == X86FP80Kind:
		split := min(4, len(digits))
		high, low = digits[:split], digits[split:]
	case t.Bits == 128 && len(digits) >= 16:
		low, high = digits[:16], digits[16:]
	case t.Bits == 128:
		low, high = "", digits
	}
	lowBits, lowErr := strconv.ParseUint("0"+low, 16, min(t.Bits, 64))
	highBits, highErr := strconv.ParseUint("0"+high, 16, 64)
	if digits == "" || lowErr != nil || highErr != nil {
		return nil
	}
	return &ConstFloat{Typ: t, Bits: lowBits, High: highBits}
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
