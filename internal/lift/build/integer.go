package build

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// Operations work lane by lane, and read their second operand as the type of their first.

var folds = map[ir.Opcode]func(a, b num.Int) num.Int{
	ir.OpAdd: num.Int.Add, ir.OpSub: num.Int.Sub, ir.OpMul: num.Int.Mul,
	ir.OpAnd: num.Int.And, ir.OpOr: num.Int.Or, ir.OpXor: num.Int.Xor,
	ir.OpShl:  func(a, b num.Int) num.Int { return a.Shl(b.Clamp(a.Width())) },
	ir.OpLShr: func(a, b num.Int) num.Int { return a.LShr(b.Clamp(a.Width())) },
	ir.OpAShr: func(a, b num.Int) num.Int { return a.AShr(b.Clamp(a.Width())) },
}

func (x Value) binary(op ir.Opcode, y Value) Value {
	y = y.As(x.Type())
	if fold := folds[op]; fold != nil && x.Type().IsInt() {
		a, aIsKnown := x.known()
		if b, ok := y.known(); ok && aIsKnown {
			return x.b.number(x.Type(), fold(a, b))
		}
	}
	return x.b.Op(op, x.Type(), x, y)
}

// unlessNeutral is a commutative operator that one constant leaves its other operand alone.
func (x Value) unlessNeutral(op ir.Opcode, y Value, neutral int64) Value {
	switch y = y.As(x.Type()); {
	case y.is(neutral):
		return x
	case x.is(neutral):
		return y
	}
	return x.binary(op, y)
}

// Add wraps. Constants are gathered, so a stack pointer that is put back is the value that it was.
func (x Value) Add(y Value) Value {
	if _, isConstant := y.Constant(); isConstant && x.made(ir.OpAdd) != nil {
		operands := x.made(ir.OpAdd).Operands
		if _, ok := operands[1].(*ir.ConstInt); ok {
			x, y = x.b.Of(operands[0]), x.b.Of(operands[1]).Add(y)
		}
	}
	return x.unlessNeutral(ir.OpAdd, y, 0)
}

// Plus adds a constant.
func (x Value) Plus(n int64) Value { return x.Add(x.Const(n)) }

// Sub wraps.
func (x Value) Sub(y Value) Value {
	if c, ok := y.IR.(*ir.ConstInt); ok && c.Typ.Bits <= word && x.Type().IsInt() {
		return x.Plus(-c.Int64())
	}
	return x.binary(ir.OpSub, y)
}

// Neg wraps.
func (x Value) Neg() Value { return x.Const(0).Sub(x) }

// Mul wraps.
func (x Value) Mul(y Value) Value { return x.binary(ir.OpMul, y) }

// MulHigh returns the upper half of the whole product.
func (x Value) MulHigh(y Value, signed bool) Value {
	bits := x.LaneBits()
	return x.Extend(2*bits, signed).Mul(y.As(x.Type()).Extend(2*bits, signed)).LShrBy(bits).Trunc(bits)
}

// Div faults on a zero divisor, and on overflow.
func (x Value) Div(y Value, signed bool) Value {
	return x.binary(either(signed, ir.OpSDiv, ir.OpUDiv), y)
}

// Rem faults where [Value.Div] does.
func (x Value) Rem(y Value, signed bool) Value {
	return x.binary(either(signed, ir.OpSRem, ir.OpURem), y)
}

// DivOr is a division that never faults: it wraps, and gives byZero for a zero divisor.
func (x Value) DivOr(y Value, signed bool, byZero Value) Value {
	isZero := y.IsZero()
	useless := isZero
	if signed {
		useless = useless.Or(x.Eq(x.SignBit()).And(y.Eq(y.Const(-1))))
	}
	return isZero.Select(byZero, x.Div(useless.Select(y.Const(1), y), signed))
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// And is bitwise.
func (x Value) And(y Value) Value {
	if x.is(0) || y.is(0) {
		return x.Const(0)
	}
	return x.unlessNeutral(ir.OpAnd, y, -1)
}

// Mask is [Value.And] with a constant.
func (x Value) Mask(n int64) Value { return x.And(x.Const(n)) }

// AndNot clears the bits that y has.
func (x Value) AndNot(y Value) Value { return x.And(y.Not()) }

// Or is bitwise.
func (x Value) Or(y Value) Value { return x.unlessNeutral(ir.OpOr, y, 0) }

// Xor is bitwise.
func (x Value) Xor(y Value) Value {
	if x.origin() == y.origin() {
		return x.Const(0)
	}
	return x.unlessNeutral(ir.OpXor, y, 0)
}

// Not is bitwise.
func (x Value) Not() Value { return x.Xor(x.Const(-1)) }

// Shl gives zero for an amount of the width or more.
func (x Value) Shl(n Value) Value { return x.shift(ir.OpShl, n) }

// LShr gives zero for an amount of the width or more.
func (x Value) LShr(n Value) Value { return x.shift(ir.OpLShr, n) }

// AShr gives the sign for an amount of the width or more.
func (x Value) AShr(n Value) Value { return x.shift(ir.OpAShr, n) }

// ShlBy shifts by a constant.
func (x Value) ShlBy(n int) Value { return x.Shl(x.Const(int64(n))) }

// LShrBy shifts by a constant.
func (x Value) LShrBy(n int) Value { return x.LShr(x.Const(int64(n))) }

// AShrBy shifts by a constant.
func (x Value) AShrBy(n int) Value { return x.AShr(x.Const(int64(n))) }

func (x Value) shift(op ir.Opcode, n Value) Value {
	n = n.As(x.Type())
	last, bound := int64(x.LaneBits()-1), n
	if masked := n.made(ir.OpAnd); masked != nil {
		bound = x.b.Of(masked.Operands[1])
	}
	switch most, ok := bound.Constant(); {
	case n.is(0):
		return x
	case ok && most >= 0 && most <= last:
		return x.binary(op, n)
	case op == ir.OpAShr:
		return x.binary(op, n.Call("umin", n.Const(last)))
	}
	return n.Compare(ir.IntULE, n.Const(last)).Select(x.binary(op, n), x.Const(0))
}

// RotateLeft takes its amount modulo the width.
func (x Value) RotateLeft(n Value) Value { return x.Call("fshl", x, n) }

// RotateRight takes its amount modulo the width.
func (x Value) RotateRight(n Value) Value { return x.Call("fshr", x, n) }

// LeadingZeros is the width for zero.
func (x Value) LeadingZeros() Value { return x.Call("ctlz", x.b.Bool(false)) }

// TrailingZeros is the width for zero.
func (x Value) TrailingZeros() Value { return x.Call("cttz", x.b.Bool(false)) }

// Abs wraps.
func (x Value) Abs() Value { return x.Call("abs", x.b.Bool(false)) }

// Overflows tells whether an operation, such as "sadd" or "umul", wraps.
func (x Value) Overflows(operation string, y Value) Value {
	t := ir.StructType(x.Type(), x.Type().WithScalar(ir.I1))
	return x.b.Intrinsic(operation+".with.overflow", t, x, y.As(x.Type())).Member(1)
}

// Compare is an icmp or an fcmp, as the predicate says.
func (x Value) Compare(pred ir.Predicate, y Value) Value {
	y = y.As(x.Type())
	if x.Type().IsInt() && (pred == ir.IntEQ || pred == ir.IntNE) {
		if difference, ok := x.Xor(y).known(); ok {
			return x.b.Bool(difference.IsZero() == (pred == ir.IntEQ))
		}
	}
	return x.b.Emit(ir.NewCompare(pred, x.IR, y.IR))
}

// Eq compares integers.
func (x Value) Eq(y Value) Value { return x.Compare(ir.IntEQ, y) }

// IsZero compares integers with zero.
func (x Value) IsZero() Value { return x.Eq(x.Const(0)) }

// IsNegative returns the top bit of each lane.
func (x Value) IsNegative() Value { return x.Ints().Compare(ir.IntSLT, x.Ints().Const(0)) }

// Select returns yes where x, an i1 or a vector of them, is true.
func (x Value) Select(yes, no Value) Value {
	no = no.As(yes.Type())
	if x.is(-1) || x.is(0) {
		return either(x.is(0), no, yes)
	}
	return x.b.Op(ir.OpSelect, yes.Type(), x, yes, no)
}

// Trunc narrows each lane.
func (x Value) Trunc(bits int) Value {
	if !x.Type().IsVector() {
		return x.Low(bits).Int()
	}
	if bits == x.LaneBits() {
		return x
	}
	return x.b.Op(ir.OpTrunc, x.Type().WithScalar(ir.IntType(bits)), x)
}

// ZExt widens each lane.
func (x Value) ZExt(bits int) Value {
	if x.Type().IsVector() || bits > word {
		return x.extend(ir.OpZExt, bits)
	}
	return x.PadTo(bits)
}

// SExt widens each lane.
func (x Value) SExt(bits int) Value { return x.extend(ir.OpSExt, bits) }

// Extend is [Value.SExt] or [Value.ZExt].
func (x Value) Extend(bits int, signed bool) Value { return either(signed, x.SExt, x.ZExt)(bits) }

// Resize narrows or widens each lane.
func (x Value) Resize(bits int, signed bool) Value {
	if bits < x.LaneBits() {
		return x.Trunc(bits)
	}
	return x.Extend(bits, signed)
}

func (x Value) extend(op ir.Opcode, bits int) Value {
	t := x.Type().WithScalar(ir.IntType(bits))
	if bits == x.LaneBits() {
		return x
	}
	if n, ok := x.known(); ok && t.IsInt() {
		return x.b.number(t, n.Resize(bits, op == ir.OpSExt))
	}
	return x.b.Op(op, t, x.Ints())
}
