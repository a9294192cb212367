package ir

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// hexFloatLetters gives the letter after 0x for the formats that are written as their own bits.
var hexFloatLetters = map[TypeKind]string{HalfKind: "H", BFloatKind: "R", X86FP80Kind: "K", FP128Kind: "L", PPCFP128Kind: "M"}

// parseFloat reads a literal. It returns nil unless that is a value of type t.
func parseFloat(t *Type, text string) *ConstFloat {
	if !t.IsFloat() {
		return nil
	}
	if c := parseReleasedFloat(t, text); c != nil {
		return c
	}
	bits := newerFloatBits(t, text)
	if bits == nil {
		return nil
	}
	return &ConstFloat{Typ: t, Bits: NewBigInt(I64, bits).Uint64(), High: new(big.Int).Rsh(bits, 64).Uint64(), newerLiteral: text}
}

// parseReleasedFloat reads what LLVM 22 does: a type's own bits, or a double that the type holds exactly.
func parseReleasedFloat(t *Type, text string) *ConstFloat {
	digits, isHex := strings.CutPrefix(text, "0x")
	if letter := hexFloatLetters[t.Kind]; isHex && letter != "" && strings.HasPrefix(digits, letter) {
		return parseFloatBits(t, digits[1:])
	}
	double, err := strconv.ParseUint(digits, 16, 64)
	if !isHex && !strings.ContainsAny(text, "xn") {
		// The lexer has checked the syntax, and a value out of range rounds to infinity.
		v, _ := strconv.ParseFloat(text, 64)
		double, err = math.Float64bits(v), nil
	} else if !isHex {
		return nil
	}
	format, ok := formatOf(t)
	if !ok || err != nil || format.widen(format.narrow(double)) != double {
		return nil
	}
	return &ConstFloat{Typ: t, Bits: format.narrow(double)}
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

var (
	specialFloat = regexp.MustCompile(`^[+-](inf|qnan|s?nan\(0x([[:xdigit:]]{1,28})\))`)
	hexFloat     = regexp.MustCompile(`^[+-]?0x[[:xdigit:]]+\.[[:xdigit:]]*[pP][+-]?\d+`)
	// finiteFloat bounds the exponent, as the number is worked out exactly.
	finiteFloat = regexp.MustCompile(`^[+-]?(\d+\.\d*([eE][+-]?\d{1,4})?|0x[[:xdigit:]]+\.[[:xdigit:]]*[pP][+-]?\d{1,5})$`)
)

// newerFloatBits reads what LLVM does after release 22, for every type: f0x and the bits, +inf,
// +qnan, +nan(payload), +snan(payload), or a decimal or hexadecimal number, which is rounded.
func newerFloatBits(t *Type, text string) *big.Int {
	if digits, ok := strings.CutPrefix(text, "f0x"); ok {
		if len(digits)*4 != t.Bits || strings.ContainsAny(digits, "-_") {
			return nil
		}
		bits, _ := new(big.Int).SetString(digits, 16)
		return bits
	}
	format := binaryFormats[t.Kind]
	var bits *big.Int
	if special := specialFloat.FindStringSubmatch(text); special != nil {
		bits = format.special(special[1], special[2])
	} else if len(text) <= maxLiteralDigits && finiteFloat.MatchString(text) {
		exact, _ := new(big.Rat).SetString(text)
		bits = format.round(new(big.Rat).Abs(exact))
		if bits != nil && t.Kind == PPCFP128Kind {
			bits.Or(bits, new(big.Int).Lsh(lowDouble(exact), 64))
		}
	}
	if bits != nil && text[0] == '-' {
		bits.SetBit(bits, format.signBit(), 1)
	}
	return bits
}

// lowDouble returns the second half of a ppc_fp128: what the first leaves of the number's leading 106 bits.
func lowDouble(exact *big.Rat) *big.Int {
	high, _ := exact.Float64()
	rest := new(big.Float).SetPrec(2 * (doubleFraction + 1)).SetRat(exact)
	low, _ := rest.Sub(rest, big.NewFloat(high)).Float64()
	return new(big.Int).SetUint64(math.Float64bits(low))
}

// binaryFormat describes a floating-point format of any width.
type binaryFormat struct {
	exponentBits, fractionBits int
	// integerBits is 1 where the significand's leading bit is stored.
	integerBits int
}

// binaryFormats gives ppc_fp128 the format of its first half.
var binaryFormats = [...]binaryFormat{
	HalfKind: {5, 10, 0}, BFloatKind: {8, 7, 0}, FloatKind: {8, 23, 0}, DoubleKind: {11, doubleFraction, 0},
	X86FP80Kind: {15, 63, 1}, FP128Kind: {15, 112, 0}, PPCFP128Kind: {11, doubleFraction, 0},
}

func (f binaryFormat) signBit() int { return f.exponentBits + f.integerBits + f.fractionBits }

func (f binaryFormat) maxExponent() int { return 1<<f.exponentBits - 1 }

// encode may change significand, which has its leading bit.
func (f binaryFormat) encode(biasedExponent int, significand *big.Int) *big.Int {
	if f.integerBits == 0 {
		significand.SetBit(significand, f.fractionBits, 0)
	}
	return significand.Or(significand, new(big.Int).Lsh(big.NewInt(int64(biasedExponent)), uint(f.integerBits+f.fractionBits)))
}

// special returns the bits of an infinity or a NaN, or nil if the payload does not fit.
func (f binaryFormat) special(name, payloadDigits string) *big.Int {
	payload, _ := new(big.Int).SetString("0"+payloadDigits, 16)
	quietBit := f.fractionBits - 1
	if payload.BitLen() > quietBit || name[0] == 's' && payload.Sign() == 0 {
		return nil
	}
	if name[0] == 'q' || name[0] == 'n' {
		payload.SetBit(payload, quietBit, 1)
	}
	return f.encode(f.maxExponent(), payload.SetBit(payload, f.fractionBits, 1))
}

// round returns the bits of the number nearest to x ≥ 0, ties to even, or nil if x overflows or underflows to zero.
func (f binaryFormat) round(x *big.Rat) *big.Int {
	if x.Sign() == 0 {
		return new(big.Int)
	}
	bias := f.maxExponent() / 2
	exponent := max(new(big.Float).SetPrec(1).SetMode(big.ToZero).SetRat(x).MantExp(nil)-1, 1-bias)
	shift := f.fractionBits - exponent
	numerator, denominator := new(big.Int).Lsh(x.Num(), uint(max(shift, 0))), new(big.Int).Lsh(x.Denom(), uint(max(-shift, 0)))
	significand, rest := numerator.QuoRem(numerator, denominator, new(big.Int))
	if order := rest.Lsh(rest, 1).Cmp(denominator); order > 0 || order == 0 && significand.Bit(0) == 1 {
		significand.Add(significand, big.NewInt(1))
	}
	switch {
	case significand.BitLen() > f.fractionBits+1:
		significand.Rsh(significand, 1)
		exponent++
	case significand.BitLen() <= f.fractionBits:
		exponent = -bias
	}
	if significand.Sign() == 0 || exponent > bias {
		return nil
	}
	return f.encode(exponent+bias, significand)
}
