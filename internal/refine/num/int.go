// Package num holds the numbers of LLVM IR: two's-complement integers of any
// width, and the binary floating-point formats. It knows nothing of poison.
package num

import (
	"math/big"
	"math/bits"
)

// Int is an immutable bit pattern of a fixed width. Operands of one operation
// have the same width. Up to 64 bits, nothing allocates.
type Int struct {
	small uint64
	wide  *big.Int // set, and not negative, exactly when width > 64
	width int
}

func lowMask(width int) uint64 { return ^uint64(0) >> (uint(64-width) & 63) }

// New returns v, truncated or zero-extended to width.
func New(width int, v uint64) Int {
	if width <= 64 {
		return Int{small: v & lowMask(width), width: width}
	}
	return Int{wide: new(big.Int).SetUint64(v), width: width}
}

// NewSigned returns v, truncated or sign-extended to width.
func NewSigned(width int, v int64) Int {
	if width <= 64 {
		return New(width, uint64(v))
	}
	return FromBig(width, big.NewInt(v))
}

// FromBig returns v modulo 2 to the width.
func FromBig(width int, v *big.Int) Int {
	if width > 64 && v.Sign() >= 0 && v.BitLen() <= width {
		return Int{wide: v, width: width}
	}
	mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
	mask.Sub(mask, big.NewInt(1)).And(mask, v)
	if width <= 64 {
		return Int{small: mask.Uint64(), width: width}
	}
	return Int{wide: mask, width: width}
}

// Bool returns an i1.
func Bool(b bool) Int {
	if b {
		return Int{small: 1, width: 1}
	}
	return Int{width: 1}
}

// Zero returns 0.
func Zero(width int) Int { return New(width, 0) }

// Ones returns -1.
func Ones(width int) Int { return NewSigned(width, -1) }

// Bit returns the value with only bit i set.
func Bit(width, i int) Int { return New(width, 1).Shl(i) }

// LowBits returns the value with the lowest n bits set.
func LowBits(width, n int) Int { return Ones(width).Shl(n).Not() }

// MinSigned returns the most negative value.
func MinSigned(width int) Int { return Bit(width, width-1) }

// MaxSigned returns the most positive value.
func MaxSigned(width int) Int { return MinSigned(width).Not() }

// Width returns the number of bits.
func (a Int) Width() int { return a.width }

// Uint64 returns the low 64 bits.
func (a Int) Uint64() uint64 {
	if a.wide == nil {
		return a.small
	}
	return FromBig(64, a.wide).small
}

// Int64 returns the low 64 bits of the sign-extended value.
func (a Int) Int64() int64 {
	if a.wide == nil {
		shift := uint(64-a.width) & 63
		return int64(a.small<<shift) >> shift
	}
	return int64(a.Uint64())
}

// Clamp returns the unsigned value, or limit if that is less.
func (a Int) Clamp(limit int) int {
	if a.wide != nil && !a.wide.IsUint64() {
		return limit
	}
	return int(min(a.Uint64(), uint64(limit)))
}

// Big returns the value, which the caller must not change.
func (a Int) Big(signed bool) *big.Int {
	switch {
	case a.wide == nil && signed:
		return big.NewInt(a.Int64())
	case a.wide == nil:
		return new(big.Int).SetUint64(a.small)
	case signed && a.Negative():
		return new(big.Int).Not(a.Not().wide)
	}
	return a.wide
}

// String gives the value as LLVM prints a constant.
func (a Int) String() string {
	switch {
	case a.width != 1:
		return a.Big(true).String()
	case a.IsZero():
		return "false"
	}
	return "true"
}

// IsZero reports whether no bit is set.
func (a Int) IsZero() bool { return a.small == 0 && (a.wide == nil || a.wide.Sign() == 0) }

// Test reports whether bit i is set.
func (a Int) Test(i int) bool {
	if a.wide == nil {
		return a.small>>uint(i)&1 != 0
	}
	return a.wide.Bit(i) != 0
}

// Negative reports whether the sign bit is set.
func (a Int) Negative() bool { return a.Test(a.width - 1) }

// Eq reports whether a equals b.
func (a Int) Eq(b Int) bool {
	if a.wide == nil {
		return a.small == b.small
	}
	return a.wide.Cmp(b.wide) == 0
}

// Less reports whether a is below b.
func (a Int) Less(b Int, signed bool) bool {
	switch {
	case signed && a.Negative() != b.Negative():
		return a.Negative()
	case a.wide == nil:
		return a.small < b.small
	}
	return a.wide.Cmp(b.wide) < 0
}

// Resize truncates a, or extends it.
func (a Int) Resize(width int, signed bool) Int {
	switch {
	case a.wide != nil:
		return FromBig(width, a.Big(signed))
	case signed:
		return NewSigned(width, a.Int64())
	}
	return New(width, a.small)
}

// Fits reports whether truncating to width keeps the value.
func (a Int) Fits(width int, signed bool) bool {
	return a.Resize(width, false).Resize(a.width, signed).Eq(a)
}

// Field returns width bits, from bit offset up.
func (a Int) Field(offset, width int) Int { return a.LShr(offset).Resize(width, false) }

// LeadingZeros counts the clear bits at the top.
func (a Int) LeadingZeros() int {
	if a.wide == nil {
		return a.width - bits.Len64(a.small)
	}
	return a.width - a.wide.BitLen()
}

// TrailingZeros counts the clear bits at the bottom.
func (a Int) TrailingZeros() int {
	switch {
	case a.IsZero():
		return a.width
	case a.wide == nil:
		return bits.TrailingZeros64(a.small)
	}
	return int(a.wide.TrailingZeroBits())
}

// OnesCount counts the set bits.
func (a Int) OnesCount() int {
	if a.wide == nil {
		return bits.OnesCount64(a.small)
	}
	count := 0
	for _, word := range a.wide.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return count
}

// Reverse reverses the order of a's groups of n bits: 1 for bits, 8 for bytes.
func (a Int) Reverse(n int) Int {
	reversed, group := Zero(a.width), LowBits(a.width, n)
	for i := 0; i < a.width; i += n {
		reversed = reversed.Shl(n).Or(a.LShr(i).And(group))
	}
	return reversed
}
