package mutate

import (
	"math"
	"math/big"

	"reviewbot/internal/llvm/ir"
)

// constant returns a constant in its new type, or nil if it has no such form.
func (r retyping) constant(c ir.Constant, isShiftAmount bool) ir.Value {
	from, to := c.Type(), r.typ(c.Type())
	if from.Equal(to) && (r.from == nil || !from.Scalar().IsInt()) {
		return c
	}
	if !from.IsVector() && !from.IsAggregate() {
		if scalar := r.scalar(c, to.Scalar(), isShiftAmount); scalar != nil {
			return spread(to, scalar)
		}
		return nil
	}
	count := max(to.NumElements(), 1)
	if to.Scalable {
		count = 1
	}
	elems := make([]ir.Constant, count)
	for n := range elems {
		old := ir.Element(c, n%max(from.NumElements(), 1))
		if old == nil {
			return nil
		}
		if from.IsVector() {
			elems[n] = r.scalar(old, to.Scalar(), isShiftAmount)
		} else {
			elems[n], _ = r.constant(old, false).(ir.Constant)
		}
		if elems[n] == nil {
			return nil
		}
	}
	if to.Scalable || to.NumElements() == 0 {
		return spread(to, elems[0])
	}
	return ir.NewAggregate(to, elems)
}

func (r retyping) scalar(c ir.Constant, to *ir.Type, isShiftAmount bool) ir.Constant {
	switch c := c.(type) {
	case *ir.Poison:
		return poisonOf(to)
	case *ir.Undef:
		return undefOf(to)
	case *ir.ConstFloat:
		return floatInSameRole(c, to)
	case *ir.ConstInt:
		n := r.integer(c.Signed, c.Typ, to)
		if old := c.Uint64(); isShiftAmount && old < uint64(c.Typ.Bits) && (n.Uint64() >= uint64(to.Bits) || 2*old == uint64(c.Typ.Bits) && !r.keepsNumbers) {
			return ir.NewInt(to, int64(old)*int64(to.Bits)/int64(c.Typ.Bits))
		}
		return n
	}
	if c.Type().Equal(to) {
		return c
	}
	return nil
}

func (r retyping) integer(n *big.Int, from, to *ir.Type) *ir.ConstInt {
	switch {
	case r.keepsNumbers:
	case from.Bits != to.Bits:
		n = inSameRole(n, from.Bits, to.Bits)
	case r.from != nil && r.from.Bits < from.Bits:
		n = followLimit(n, r.from.Bits, r.to.Bits)
	}
	return ir.NewBigInt(to, n)
}

// followLimit maps a limit of one width, as a wider type holds it, to that of another: 255 to 15, and -128 to -8.
func followLimit(n *big.Int, from, to int) *big.Int {
	for _, limit := range []func(bits int) *big.Int{
		signedMin, signedMax, powerOfTwo, func(bits int) *big.Int { return powerOfTwo(bits - 1) },
		func(bits int) *big.Int { return plus(powerOfTwo(bits), -1) }, func(bits int) *big.Int { return negated(powerOfTwo(bits)) },
	} {
		if n.Cmp(limit(from)) == 0 {
			return limit(to)
		}
	}
	return n
}

// inSameRole returns what is to a new width as n is to the old one: the sign bit, the width
// itself, a mask of half the bits. Any other number stays, or keeps its high bits if it does not fit.
func inSameRole(n *big.Int, from, to int) *big.Int {
	if n.BitLen() <= 1 {
		return n
	}
	roles := []func(bits int) *big.Int{signedMin, signedMax}
	// In a narrow type these are small numbers, which more likely stand for themselves.
	if from >= ir.I8.Bits {
		roles = append(roles,
			func(bits int) *big.Int { return big.NewInt(int64(bits - 1)) }, func(bits int) *big.Int { return big.NewInt(int64(bits)) },
			func(bits int) *big.Int { return plus(signedMin(bits), 1) }, func(bits int) *big.Int { return plus(signedMax(bits), -1) },
			func(bits int) *big.Int { return powerOfTwo(bits / 2) }, func(bits int) *big.Int { return plus(powerOfTwo(bits/2), -1) },
			func(bits int) *big.Int { return negated(powerOfTwo(bits / 2)) }, func(bits int) *big.Int { return powerOfTwo(max(bits-2, 0)) },
		)
	}
	for _, role := range roles {
		if n.Cmp(role(from)) == 0 {
			return role(to)
		}
	}
	if excess := n.BitLen() - (to - 1); excess > 0 && n.TrailingZeroBits() >= uint(to) {
		return new(big.Int).Rsh(n, uint(excess))
	}
	return n
}

// floatInSameRole keeps a format's limits its limits, and rounds any other number.
func floatInSameRole(c *ir.ConstFloat, to *ir.Type) ir.Constant {
	v, ok := c.Float64()
	switch {
	case c.Typ.Equal(to):
		return c
	case !ok:
		return ir.Zero(to)
	}
	for n, limit := range floatLimits(c.Typ) {
		if math.Abs(v) == limit {
			return ir.NewFloat(to, math.Copysign(floatLimits(to)[n], v))
		}
	}
	return ir.NewFloat(to, v)
}
