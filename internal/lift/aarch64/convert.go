package aarch64

import (
	"math"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// laneBits is the width of the first operand's lanes, in either kind of register.
func (c cpu) laneBits() int {
	if c.isGeneral(0) {
		return c.width()
	}
	return c.shape(0).laneBits
}

// scale returns the power of two by which a fixed-point number is multiplied.
func (c cpu) scale() float64 { return math.Ldexp(1, c.count(2, 64)) }

// exactly returns x as doubles, which hold every narrower float.
func exactly(x value) value {
	if x.LaneBits() == 64 {
		return x
	}
	return x.Resized(ir.Double)
}

func addToInteger(r rows) {
	for letter, round := range roundings {
		for sign, signed := range signs {
			r["fcvt"+letter+sign] = row{run: func(c cpu) {
				x := c.floats(1)
				if c.has(2) {
					x = exactly(x).FMul(exactly(x).FloatConst(c.scale()))
				}
				c.setEither(0, x.Call(round).ToInt(c.laneBits(), signed))
			}}
		}
	}
}

func fromInteger(signed bool) row {
	return row{run: func(c cpu) {
		x, t := c.either(1), c.floats(0).Type().Scalar()
		switch {
		case !c.has(2):
			x = x.ToFloat(t, signed)
		case t.Bits > 16:
			x = x.ToFloat(t, signed)
			x = x.FDiv(x.FloatConst(c.scale()))
		default:
			x = toOddDouble(x, signed)
			x = x.FDiv(x.FloatConst(c.scale())).Resized(t)
		}
		c.setV(x)
	}}
}

// toOddDouble converts an integer so that rounding it again to half is as if it had been rounded once.
func toOddDouble(x value, signed bool) value {
	if x.LaneBits() < 64 {
		return x.ToFloat(ir.Double, signed)
	}
	const lost = 1<<11 - 1
	isExact := x.Mask(lost).IsZero().Or(x.Plus(1<<52).Compare(ir.IntULT, x.Const(1<<53)))
	return isExact.Select(x, x.Mask(^lost).Or(x.Const(lost+1))).ToFloat(ir.Double, signed)
}

// roundToOdd narrows doubles toward zero, and sets the last bit if that lost anything.
func roundToOdd(x value) value {
	nearest := x.Convert(ir.Float)
	back := nearest.Resized(ir.Double)
	wentAway := back.FAbs().Compare(ir.FloatOGT, x.FAbs())
	return nearest.Ints().Sub(wentAway.ZExt(32)).Or(back.Compare(ir.FloatONE, x).ZExt(32))
}

func conversionRows() rows {
	convert := func(c cpu, x value) value {
		if x.LaneBits() == c.laneBits() {
			c.Malformed()
		}
		return x.Floats().Convert(build.FloatType(c.laneBits()))
	}
	r := rows{
		"scvtf": fromInteger(true), "ucvtf": fromInteger(false),
		"fcvt":   {run: func(c cpu) { c.setV(convert(c, c.floats(1))) }},
		"fcvtl":  {lanes: "=h", run: func(c cpu) { c.setV(convert(c, c.narrowSource(1))) }},
		"fcvtn":  {lanes: "=d", run: func(c cpu) { c.setNarrow(convert(c, c.floats(1))) }},
		"fcvtxn": {lanes: "=d", run: func(c cpu) { c.setNarrow(roundToOdd(c.floats(1))) }},
		"bfcvt":  {run: func(c cpu) { c.setV(c.floats(1).Convert(ir.BFloat)) }},
		"bfcvtn": {lanes: "=d", run: func(c cpu) { c.setNarrow(c.floats(1).Convert(ir.BFloat)) }},
	}
	addToInteger(r)
	return r
}
