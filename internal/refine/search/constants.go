package search

import (
	"math"
	"math/bits"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// constants holds the numbers that the functions mention, from which inputs are derived.
type constants struct {
	integers []num.Int
	floats   []float64
}

const maxConstants = 128

func constantsOf(functions ...*ir.Function) *constants {
	c, seen := new(constants), map[string]bool{}
	addInteger := func(n num.Int) {
		if text := n.String(); !seen[text] && len(c.integers) < maxConstants {
			seen[text], c.integers = true, append(c.integers, n)
		}
	}
	addRanges := func(attrs ir.Attributes) {
		if a, ok := attrs.Get("range"); ok && a.Type.Bits <= maxConstantWidth {
			addInteger(num.FromBig(a.Type.Bits, a.Ranges[0].Lo))
			addInteger(num.FromBig(a.Type.Bits, a.Ranges[0].Hi))
		}
	}
	for _, f := range functions {
		addRanges(f.RetAttrs)
		for _, p := range f.Params {
			addRanges(p.Attrs)
		}
		for in := range f.Instructions {
			if in.Call != nil {
				addRanges(in.Call.RetAttrs)
			}
			for _, operand := range in.Operands {
				c.visit(operand, addInteger)
			}
			// The limits of every type in use are where conversions overflow.
			if t := in.Typ.Scalar(); t.IsInt() && t.Bits > 1 && t.Bits <= maxConstantWidth && in.Op.IsCast() {
				addInteger(num.MinSigned(t.Bits))
				addInteger(num.Ones(t.Bits).Resize(t.Bits+1, false))
			}
		}
	}
	return c
}

const maxConstantWidth = 1024

func (c *constants) visit(v ir.Value, addInteger func(num.Int)) {
	switch v := v.(type) {
	case *ir.ConstInt:
		if v.Typ.Bits > 1 && v.Typ.Bits <= maxConstantWidth {
			addInteger(num.FromBig(v.Typ.Bits, v.Signed))
		}
	case *ir.ConstFloat:
		if f := num.FormatOf(v.Typ.String()); f != (num.Format{}) && len(c.floats) < maxConstants {
			c.floats = append(c.floats, f.Decode(num.New(f.Width(), v.Bits)))
		}
	case ir.Constant:
		for _, part := range ir.Parts(v) {
			c.visit(part, addInteger)
		}
	}
}

// derivedInteger returns a value of this width that one or two of the constants suggest.
func (g *generator) derivedInteger(width int) num.Int {
	if len(g.integers) == 0 {
		return g.boundary(width)
	}
	some := func() num.Int { return pick(g.Rand, g.integers).Resize(width, !g.oneIn(4)) }
	a, b := some(), some()
	if g.oneIn(4) {
		a = pick(g.Rand, []num.Int{num.MinSigned(width), num.MaxSigned(width), num.Ones(width), num.New(width, 1)})
	}
	switch g.IntN(16) {
	case 0:
		b = b.Neg()
	case 1:
		b = a.Add(b)
	case 2, 3:
		b = a.Sub(b)
	case 4:
		b = a.Xor(b)
	case 5:
		b = a.Mul(b)
	case 6, 7:
		if !b.IsZero() {
			b = a.Div(b, g.oneIn(2))
		}
	case 8:
		b = a.Shl(b.Clamp(width))
	case 9:
		b = a.LShr(b.Clamp(width))
	case 10:
		b = num.New(width, uint64(pick(g.Rand, []int{b.TrailingZeros(), b.LeadingZeros(), width - b.Clamp(width), bits.Len(uint(width))})))
	}
	return g.near(b)
}

func (g *generator) derivedFloat(f num.Format) num.Int {
	some := func() float64 {
		if len(g.floats) == 0 || g.oneIn(4) {
			x, _ := g.derivedInteger(64).Big(g.oneIn(2)).Float64()
			return x
		}
		return pick(g.Rand, g.floats)
	}
	x, y := some(), some()
	x = pick(g.Rand, []float64{x, x, x, x, -x, -x, x - y, x / y, x + 0.5, math.Sqrt(x)})
	return g.near(f.Encode(x))
}
