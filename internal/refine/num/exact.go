package num

import (
	"math"
	"math/big"
)

// Exact returns the number that bits stand for, or nil for a NaN.
func (f Format) Exact(bits Int) *big.Float {
	exponent, fraction := f.fields(bits)
	x := new(big.Float)
	switch {
	case exponent == 0:
		x.SetMantExp(x.SetInt(fraction.Big(false)), 1-f.bias()-f.digits())
	case exponent <= 2*f.bias():
		x.SetMantExp(x.SetInt(new(big.Int).SetBit(fraction.Big(false), f.digits(), 1)), exponent-f.bias()-f.digits())
	case fraction.IsZero():
		x.SetInf(false)
	default:
		return nil
	}
	if bits.Negative() {
		x.Neg(x)
	}
	return x
}

// Canonical gives a stored leading bit the value that the exponent implies.
func (f Format) Canonical(bits Int) Int {
	if f.integerBits == 0 {
		return bits
	}
	if exponent, _ := f.fields(bits); exponent == 0 {
		return bits.AndNot(Bit(f.Width(), f.digits()))
	}
	return bits.Or(Bit(f.Width(), f.digits()))
}

// Round returns the nearest number, or the even one of two. A nil x is a NaN.
func (f Format) Round(x *big.Float) Int {
	if x == nil {
		return f.NaN()
	}
	magnitude := f.Inf()
	if !x.IsInf() {
		magnitude = f.roundMagnitude(x)
	}
	if x.Signbit() {
		return magnitude.Or(MinSigned(f.Width()))
	}
	return magnitude
}

func (f Format) roundMagnitude(x *big.Float) Int {
	if x.Sign() == 0 {
		return Zero(f.Width())
	}
	exponent := max(x.MantExp(nil)-1, 1-f.bias())
	significand := roundToInteger(new(big.Float).SetMantExp(x, f.digits()-exponent))
	// The significand's leading bit, or a carry out of it, adds to the exponent.
	biased := exponent + f.bias() - 1 + int(new(big.Int).Rsh(significand.Abs(significand), uint(f.fraction)).Int64())
	fraction := FromBig(f.digits(), significand)
	if biased > 2*f.bias() {
		return f.Inf()
	}
	return f.Canonical(New(f.Width(), uint64(biased)).Shl(int(f.fraction + f.integerBits)).Or(fraction.Resize(f.Width(), false)))
}

// roundToInteger rounds a finite number.
func roundToInteger(x *big.Float) *big.Int {
	// Adding an even power of two above x makes the precision count from the units, also for a fraction.
	digits := max(x.MantExp(nil), 1) + 1
	offset := new(big.Float).SetMantExp(big.NewFloat(math.Copysign(1, float64(x.Sign()))), digits)
	sum := new(big.Float).SetPrec(uint(digits+1)).Add(x, offset)
	n, _ := sum.Sub(sum, offset).Int(nil)
	return n
}

// Truncate is the function of that name for a number of any format.
func (f Format) Truncate(bits Int, width int, signed bool) (Int, bool) {
	if !f.IsWide() {
		return Truncate(f.Decode(bits), width, signed)
	}
	x := f.Exact(bits)
	if x == nil || x.IsInf() {
		return Zero(width), false
	}
	whole, _ := x.Int(nil)
	n := FromBig(width, whole)
	return n, n.Big(signed).Cmp(whole) == 0
}

// workingDigits hold the product of two numbers of any format.
const workingDigits = 256

// Operator sets z to a function of x and y, as [big.Float.Add] does.
type Operator func(z, x, y *big.Float) *big.Float

// Apply returns a number that [Format.Round] rounds as it would the exact result. It is nil for a NaN.
func (op Operator) Apply(x, y *big.Float) (z *big.Float) {
	if x == nil || y == nil {
		return nil
	}
	defer func() {
		// This is how package big reports an invalid operation.
		if fault := recover(); fault != nil {
			if _, isNaN := fault.(big.ErrNaN); !isNaN {
				panic(fault)
			}
		}
	}()
	result := op(new(big.Float).SetPrec(workingDigits).SetMode(big.ToZero), x, y)
	if result.Acc() == big.Exact {
		return result
	}
	// One more digit stands for all that were cut off.
	sticky := new(big.Float).SetMantExp(big.NewFloat(float64(result.Sign())), result.MantExp(nil)-workingDigits-1)
	return new(big.Float).SetPrec(workingDigits+1).Add(result, sticky)
}
