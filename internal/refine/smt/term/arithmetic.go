package term

import "reviewbot/internal/refine/num"

// splitOffset takes t apart as a term plus a constant.
func (t *Term) splitOffset() (*Term, num.Int) {
	if t.is("bvadd") && t.args[1].isConst() {
		return t.args[0], t.args[1].value
	}
	return t, num.Zero(t.width)
}

// Add wraps. A sum keeps its one constant outermost.
func (t *Term) Add(u *Term) *Term {
	b := t.b
	x, y := Ordered(t, u)
	left, leftOffset := x.splitOffset()
	right, rightOffset := y.splitOffset()
	switch {
	case x.isConst():
		return b.Const(x.value.Add(y.value))
	case y.isZero():
		return x
	case y.isConst() && left != x:
		return left.Add(b.Const(leftOffset.Add(y.value)))
	case left != x || right != y:
		return left.Add(right).Add(b.Const(leftOffset.Add(rightOffset)))
	case x == y:
		return x.Shl(x.Int(1))
	}
	return b.operate("bvadd", x.width, x, y)
}

// Sub wraps.
func (t *Term) Sub(u *Term) *Term {
	switch {
	case u.isConst():
		return t.Add(t.b.Const(u.value.Neg()))
	case t == u:
		return t.Int(0)
	case t.is("bvadd") && t.args[0] == u:
		return t.args[1]
	case t.is("bvadd") && t.args[1] == u:
		return t.args[0]
	}
	return t.b.operate("bvsub", t.width, t, u)
}

// Neg wraps.
func (t *Term) Neg() *Term { return t.Int(0).Sub(t) }

// Mul wraps.
func (t *Term) Mul(u *Term) *Term {
	x, y := Ordered(t, u)
	switch {
	case x.isConst():
		return t.b.Const(x.value.Mul(y.value))
	case y.isZero():
		return y
	case y.isPowerOfTwo():
		return x.Shl(x.Int(int64(y.value.TrailingZeros())))
	case y.isOnes():
		return x.Neg()
	}
	return t.b.operate("bvmul", x.width, x, y)
}

func (t *Term) isPowerOfTwo() bool { return t.isConst() && t.value.OnesCount() == 1 }

// Div rounds toward zero. Like SMT-LIB's, it has some value for every divisor.
func (t *Term) Div(u *Term, signed bool) *Term {
	switch {
	case t.isConst() && u.isConst() && !u.isZero():
		return t.b.Const(t.value.Div(u.value, signed))
	case signed:
		return t.b.operate("bvsdiv", t.width, t, u)
	case u.isPowerOfTwo():
		return t.LShr(t.Int(int64(u.value.TrailingZeros())))
	}
	return t.b.operate("bvudiv", t.width, t, u)
}

// Rem is what [Term.Div] leaves.
func (t *Term) Rem(u *Term, signed bool) *Term {
	switch {
	case t.isConst() && u.isConst() && !u.isZero():
		return t.b.Const(t.value.Rem(u.value, signed))
	case signed:
		return t.b.operate("bvsrem", t.width, t, u)
	case u.isPowerOfTwo():
		return t.And(u.Sub(u.Int(1)))
	}
	return t.b.operate("bvurem", t.width, t, u)
}

// And is that of booleans, or of each bit.
func (t *Term) And(u *Term) *Term {
	x, y := Ordered(t, u)
	switch {
	case x.width == 0:
		return t.b.All(x, y)
	case x.isConst():
		return t.b.Const(x.value.And(y.value))
	case x == y, y.isOnes():
		return x
	case y.isZero():
		return y
	case x.width == 1:
		return x.IsSet().And(y.IsSet()).Bit()
	case y.isConst() && y.value.Not().TrailingZeros() == y.value.OnesCount():
		return x.Extract(0, y.value.OnesCount()).Resize(x.width, false)
	}
	return t.b.operate("bvand", x.width, x, y)
}

// Or is that of booleans, or of each bit.
func (t *Term) Or(u *Term) *Term {
	x, y := Ordered(t, u)
	switch {
	case x.width == 0:
		return t.b.Any(x, y)
	case x.isConst():
		return t.b.Const(x.value.Or(y.value))
	case x == y, y.isZero():
		return x
	case y.isOnes():
		return y
	case x.width == 1:
		return x.IsSet().Or(y.IsSet()).Bit()
	}
	return t.b.operate("bvor", x.width, x, y)
}

// Xor is that of each bit.
func (t *Term) Xor(u *Term) *Term {
	x, y := Ordered(t, u)
	switch {
	case x.isConst():
		return t.b.Const(x.value.Xor(y.value))
	case x == y:
		return x.Int(0)
	case y.isZero():
		return x
	case y.isOnes():
		return x.Not()
	case x.width == 1:
		return x.Ne(y).Bit()
	}
	return t.b.operate("bvxor", x.width, x, y)
}

// Shl gives zero for an amount of the width or more.
func (t *Term) Shl(amount *Term) *Term {
	return t.shift("bvshl", amount, func(n int) *Term {
		switch n {
		case 0:
			return t
		case t.width:
			return t.Int(0)
		}
		return t.Extract(0, t.width-n).Concat(t.b.Int(n, 0))
	})
}

// LShr gives zero for an amount of the width or more.
func (t *Term) LShr(amount *Term) *Term {
	return t.shift("bvlshr", amount, func(n int) *Term {
		if n == t.width {
			return t.Int(0)
		}
		return t.Extract(n, t.width-n).Resize(t.width, false)
	})
}

// AShr gives copies of the sign for an amount of the width or more.
func (t *Term) AShr(amount *Term) *Term {
	return t.shift("bvashr", amount, func(n int) *Term {
		n = min(n, t.width-1)
		return t.Extract(n, t.width-n).Resize(t.width, true)
	})
}

func (t *Term) shift(head string, amount *Term, byConstant func(n int) *Term) *Term {
	switch {
	case amount.isConst():
		return byConstant(amount.value.Clamp(t.width))
	case t.isZero():
		return t
	}
	return t.b.operate(head, t.width, t, amount)
}
