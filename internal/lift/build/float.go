package build

import (
	"math"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// Arithmetic rounds to nearest. As in LLVM it may make any NaN, so a target says which with [Value.OrNaN].

// FloatType returns half, float or double by its width.
func FloatType(bits int) *ir.Type {
	switch bits {
	case 16:
		return ir.Half
	case 32:
		return ir.Float
	}
	return ir.Double
}

// Floats reads each lane of x as the floating-point type of its width.
func (x Value) Floats() Value { return x.As(x.Type().WithScalar(FloatType(x.LaneBits()))) }

func (x Value) format() num.Format { return num.FormatOf(x.Type().Scalar().String()) }

// FractionBits counts the stored digits of x's floating-point type.
func (x Value) FractionBits() int { return x.format().Inf().TrailingZeros() }

// FAdd adds.
func (x Value) FAdd(y Value) Value { return x.binary(ir.OpFAdd, y) }

// FSub subtracts.
func (x Value) FSub(y Value) Value { return x.binary(ir.OpFSub, y) }

// FMul multiplies.
func (x Value) FMul(y Value) Value { return x.binary(ir.OpFMul, y) }

// FDiv divides.
func (x Value) FDiv(y Value) Value { return x.binary(ir.OpFDiv, y) }

// FRem is C's fmod.
func (x Value) FRem(y Value) Value { return x.binary(ir.OpFRem, y) }

// FNeg flips the sign, even of a NaN.
func (x Value) FNeg() Value { return x.b.Op(ir.OpFNeg, x.Type(), x) }

// FAbs clears the sign, even of a NaN.
func (x Value) FAbs() Value { return x.Call("fabs") }

// IsNaN tests each lane.
func (x Value) IsNaN() Value { return x.Compare(ir.FloatUNO, x) }

// IsSignalling tests each lane for a signalling NaN.
func (x Value) IsSignalling() Value { return x.IsClass(num.SignallingNaN) }

// IsClass tests each lane.
func (x Value) IsClass(classes num.Class) Value {
	return x.b.Intrinsic("is.fpclass", x.Type().WithScalar(ir.I1), x, x.b.Int(32, int64(classes)))
}

// DefaultNaN returns the positive quiet NaN without a payload, in x's type.
func (x Value) DefaultNaN() Value { return x.splatOf(x.format().NaN()) }

// Infinity returns the positive one, in x's type.
func (x Value) Infinity() Value { return x.FloatConst(math.Inf(1)) }

// Quieted sets the bit that makes a NaN quiet.
func (x Value) Quieted() Value { return x.Ints().Or(x.splatOf(x.format().QuietBit())).As(x.Type()) }

// OrNaN returns x, with nan in each lane that is a NaN.
func (x Value) OrNaN(nan Value) Value { return x.IsNaN().Select(nan.As(x.Type()), x) }

// Resized rounds each lane to another floating-point type.
func (x Value) Resized(to *ir.Type) Value {
	return x.b.Op(either(to.Bits > x.LaneBits(), ir.OpFPExt, ir.OpFPTrunc), x.Type().WithScalar(to), x)
}

// Convert is [Value.Resized], but a NaN keeps its sign and the top of its payload, and becomes quiet.
func (x Value) Convert(to *ir.Type) Value {
	y, wide := x.Resized(to), max(to.Bits, x.LaneBits())
	payload := x.Ints().ZExt(wide).ShlBy(wide - x.FractionBits()).LShrBy(wide - y.FractionBits()).Trunc(to.Bits)
	sign := x.IsNegative().ZExt(to.Bits).ShlBy(to.Bits - 1)
	return y.OrNaN(payload.Or(sign).Or(y.DefaultNaN()))
}

// ToFloat rounds each integer lane to a floating-point type.
func (x Value) ToFloat(to *ir.Type, signed bool) Value {
	return x.b.Op(either(signed, ir.OpSIToFP, ir.OpUIToFP), x.Type().WithScalar(to), x)
}

// ToInt rounds each lane toward zero, to the nearest integer that fits. A NaN gives zero.
func (x Value) ToInt(bits int, signed bool) Value {
	return x.b.Intrinsic(either(signed, "fptosi.sat", "fptoui.sat"), x.Type().WithScalar(ir.IntType(bits)), x)
}
