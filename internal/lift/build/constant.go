package build

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// Int returns n as an integer of this width.
func (b *Builder) Int(bits int, n int64) Value { return b.Of(ir.NewInt(ir.IntType(bits), n)) }

// Bool returns an i1.
func (b *Builder) Bool(holds bool) Value { return b.number(ir.I1, num.Bool(holds)) }

// Zero returns this many clear bits.
func (b *Builder) Zero(bits int) Value { return b.Of(ir.Zero(Bits(bits))) }

// Const returns the constant of x's type that has the bits of n, sign-extended, in every lane.
func (x Value) Const(n int64) Value { return x.splatOf(num.NewSigned(x.LaneBits(), n)) }

// SignBit returns the constant of x's type with only the top bit of each lane set.
func (x Value) SignBit() Value { return x.splatOf(num.MinSigned(x.LaneBits())) }

// FloatConst returns the constant of x's type, a floating-point one, that has n in every lane.
func (x Value) FloatConst(n float64) Value { return x.splatOf(x.format().Encode(n)) }

func (x Value) splatOf(lane num.Int) Value {
	c := x.b.number(x.Type().Scalar(), lane)
	if x.Type().IsVector() {
		return x.b.Of(ir.NewSplat(x.Type(), c.IR.(ir.Constant)))
	}
	return c
}

// number returns the constant of a type, made of integers or floats, that has these bits.
func (b *Builder) number(t *ir.Type, n num.Int) Value {
	switch {
	case t.IsInt():
		return b.Of(ir.NewBigInt(t, n.Big(true)))
	case t.IsFloat():
		return b.Of(&ir.ConstFloat{Typ: t, Bits: n.Uint64(), High: n.LShr(min(64, t.Bits)).Uint64()})
	case n.IsZero():
		return b.Of(ir.Zero(t))
	}
	lanes := make([]ir.Constant, t.Len)
	for i := range lanes {
		lanes[i] = b.number(t.Elem, n.Field(i*t.Elem.Bits, t.Elem.Bits)).IR.(ir.Constant)
	}
	return b.Of(ir.NewAggregate(t, lanes))
}

// known returns the bits of x, if it is a constant made of integers or floats.
func (x Value) known() (num.Int, bool) {
	switch c := x.IR.(type) {
	case *ir.ConstInt:
		return num.FromBig(c.Typ.Bits, c.Signed), true
	case *ir.ConstFloat:
		return num.New(c.Typ.Bits, c.Bits), c.High == 0
	case *ir.ConstZero:
		return num.Zero(x.Bits()), true
	case *ir.ConstSplat, *ir.ConstAggregate:
		all := num.Zero(x.Bits())
		for i := range x.Len() {
			lane, ok := x.b.Of(ir.Element(c.(ir.Constant), i)).known()
			if !ok {
				return all, false
			}
			all = all.Or(lane.Resize(all.Width(), false).Shl(i * lane.Width()))
		}
		return all, true
	}
	return num.Int{}, false
}

// Constant returns the integer that x has in every lane, sign-extended, if it is such a constant.
func (x Value) Constant() (int64, bool) {
	c, ok := ir.IntValue(x.IR)
	if !ok || !c.Signed.IsInt64() {
		return 0, false
	}
	return c.Int64(), true
}

func (x Value) is(n int64) bool {
	c, ok := x.Constant()
	return ok && c == n
}
