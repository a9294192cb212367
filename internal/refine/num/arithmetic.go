package num

import (
	"math/big"
	"math/bits"
)

func (a Int) with(v uint64) Int { return Int{small: v & lowMask(a.width), width: a.width} }

func (a Int) viaBig(op func(z, x, y *big.Int) *big.Int, b Int, signed bool) Int {
	return FromBig(a.width, op(new(big.Int), a.Big(signed), b.Big(signed)))
}

// Add returns a + b, wrapped.
func (a Int) Add(b Int) Int {
	if a.wide == nil {
		return a.with(a.small + b.small)
	}
	return a.viaBig((*big.Int).Add, b, false)
}

// Sub returns a - b, wrapped.
func (a Int) Sub(b Int) Int {
	if a.wide == nil {
		return a.with(a.small - b.small)
	}
	return a.viaBig((*big.Int).Sub, b, false)
}

// Mul returns a * b, wrapped.
func (a Int) Mul(b Int) Int {
	if a.wide == nil {
		return a.with(a.small * b.small)
	}
	return a.viaBig((*big.Int).Mul, b, false)
}

// Neg returns -a, wrapped.
func (a Int) Neg() Int { return Zero(a.width).Sub(a) }

// Abs returns the magnitude of the signed value, wrapped.
func (a Int) Abs() Int {
	if a.Negative() {
		return a.Neg()
	}
	return a
}

// Div returns a / b, rounded toward zero. b is not zero.
func (a Int) Div(b Int, signed bool) Int {
	switch {
	case a.wide != nil:
		return a.viaBig((*big.Int).Quo, b, signed)
	case signed:
		return a.with(uint64(a.Int64() / b.Int64()))
	}
	return a.with(a.small / b.small)
}

// Rem returns the remainder of Div.
func (a Int) Rem(b Int, signed bool) Int { return a.Sub(a.Div(b, signed).Mul(b)) }

// And returns a & b.
func (a Int) And(b Int) Int {
	if a.wide == nil {
		return Int{small: a.small & b.small, width: a.width}
	}
	return a.viaBig((*big.Int).And, b, false)
}

// AndNot returns a &^ b.
func (a Int) AndNot(b Int) Int { return a.Xor(a.And(b)) }

// Or returns a | b.
func (a Int) Or(b Int) Int {
	if a.wide == nil {
		return Int{small: a.small | b.small, width: a.width}
	}
	return a.viaBig((*big.Int).Or, b, false)
}

// Xor returns a ^ b.
func (a Int) Xor(b Int) Int {
	if a.wide == nil {
		return Int{small: a.small ^ b.small, width: a.width}
	}
	return a.viaBig((*big.Int).Xor, b, false)
}

// Not flips every bit.
func (a Int) Not() Int {
	if a.wide == nil {
		return a.with(^a.small)
	}
	return FromBig(a.width, new(big.Int).Not(a.wide))
}

// Shl shifts left. Here and in the right shifts, n may exceed the width.
func (a Int) Shl(n int) Int {
	if a.wide == nil {
		return a.with(a.small << uint(n))
	}
	return FromBig(a.width, new(big.Int).Lsh(a.wide, uint(n)))
}

// LShr shifts right, filling with zeros.
func (a Int) LShr(n int) Int {
	if a.wide == nil {
		return Int{small: a.small >> uint(n), width: a.width}
	}
	return FromBig(a.width, new(big.Int).Rsh(a.wide, uint(n)))
}

// AShr shifts right, filling with the sign.
func (a Int) AShr(n int) Int {
	if a.Negative() {
		return a.Not().LShr(n).Not()
	}
	return a.LShr(n)
}

// AddOverflows reports whether a + b wraps.
func (a Int) AddOverflows(b Int, signed bool) bool {
	if signed {
		return a.Negative() == b.Negative() && a.Add(b).Negative() != a.Negative()
	}
	return a.Add(b).Less(a, false)
}

// SubOverflows reports whether a - b wraps.
func (a Int) SubOverflows(b Int, signed bool) bool {
	if signed {
		return a.Negative() != b.Negative() && a.Sub(b).Negative() != a.Negative()
	}
	return a.Less(b, false)
}

// MulOverflows reports whether a * b wraps.
func (a Int) MulOverflows(b Int, signed bool) bool {
	if a.wide != nil {
		return !a.Resize(2*a.width, signed).Mul(b.Resize(2*a.width, signed)).Fits(a.width, signed)
	}
	limit := lowMask(a.width)
	if signed {
		limit >>= 1
		if a.Negative() != b.Negative() {
			limit++
		}
		a, b = a.Abs(), b.Abs()
	}
	high, low := bits.Mul64(a.small, b.small)
	return high != 0 || low > limit
}
