package search

import (
	"math/rand/v2"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// generator makes up values.
type generator struct {
	*rand.Rand
	*constants
	style
	onlyDefined bool
}

// style is drawn once an input. An input that breaks many rules at once mostly shows that the
// source is undefined, so each unusual kind of value is on in only some of them.
type style struct {
	// small keeps numbers low, as shift amounts, indices and trip counts must be, and floats that are not to round.
	// tiny is small without exception.
	// echoes repeats most numbers, so that long vectors and strings agree nearly everywhere.
	small, tiny, splat, echoes                      bool
	poison, undef, aliases, exits, calls, distrusts bool
}

func pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) restyle() {
	g.style = style{
		small: g.oneIn(4), splat: g.oneIn(3), echoes: g.oneIn(5), poison: g.oneIn(6), undef: g.oneIn(16),
		aliases: g.oneIn(2), exits: g.oneIn(12), calls: g.oneIn(2),
	}
	if g.onlyDefined {
		g.poison, g.undef = false, false
	}
}

func (g *generator) value(slot witness.Slot, earlier []entry) witness.Choice {
	value := simplest(slot)
	switch {
	case slot.Role == witness.CallExits:
		value.Bits = num.Bool(g.exits && g.oneIn(2))
	case slot.Role == witness.CallWrites:
		if g.calls {
			value.Bits = num.New(8, g.Uint64()*g.Uint64N(2))
		}
	case slot.Role == witness.Picks:
		value.Bits = g.bits(slot.Type.Width)
	case slot.Role == witness.Distrust:
		value.Bits = num.Bool(g.distrusts)
	case slot.Role == witness.Toggle:
		value.Bits = num.Bool(g.oneIn(3))
	case g.poison && slot.Role != witness.Contents && g.oneIn(3):
		value.State = witness.Poison
	case g.undef && slot.Role == witness.Argument && g.oneIn(2):
		value.State = witness.Undef
	case slot.Type.Pointer:
		return g.pointer(slot.Type.Width)
	case g.splat && slot.Lane > 0 && earlier[len(earlier)-1].Slot == witness.Slot{Role: slot.Role, Type: slot.Type, Lane: slot.Lane - 1}:
		return earlier[len(earlier)-1].Choice
	default:
		value.Bits = g.number(slot.Type, earlier)
	}
	return value
}

func (g *generator) pointer(width int) witness.Choice {
	value := witness.Choice{Bits: num.Zero(width)}
	if !g.aliases {
		return value
	}
	if value.Null = g.oneIn(6); value.Null {
		// Arithmetic on an address wraps near the ends of the signed and the unsigned range.
		if g.oneIn(4) {
			value.Bits = pick(g.Rand, []num.Int{num.Zero(width), num.MinSigned(width)}).Sub(num.New(width, 1<<g.IntN(6)>>1))
		}
		return value
	}
	if g.oneIn(2) {
		value.Alias, value.Stray = 1+g.IntN(12), g.oneIn(6) && !g.onlyDefined
	}
	if g.oneIn(2) {
		value.Bits = num.NewSigned(width, pick(g.Rand, []int64{1, 2, 3, 4, 4, 8, 8, 12, 16, 32, 64, -1, -4, -8, -16}))
	}
	return value
}

func (g *generator) number(t witness.Type, earlier []entry) num.Int {
	if g.tiny {
		n := 1 + g.Uint64N(1<<(1+g.IntN(5)))
		if t.IsFloat() {
			return t.Format.Encode(float64(n))
		}
		return num.New(t.Width, n-g.Uint64N(2)*g.Uint64N(2))
	}
	if last := len(earlier) - 1; g.echoes && last >= 0 && earlier[last].Type == t && !g.oneIn(8) {
		return earlier[last].Bits
	}
	if len(earlier) > 0 && g.oneIn(6) {
		if other := pick(g.Rand, earlier); other.Type == t {
			return g.near(pick(g.Rand, []num.Int{other.Bits, other.Bits, other.Bits.Neg(), other.Bits.Xor(num.MinSigned(t.Width))}))
		}
	}
	if t.IsFloat() {
		return g.float(t.Format)
	}
	return g.integer(t.Width)
}

func (g *generator) integer(width int) num.Int {
	if g.small && !g.oneIn(8) {
		return num.New(width, g.Uint64N(1<<(1+g.IntN(6))))
	}
	switch g.IntN(10) {
	case 0, 1, 2:
		return g.boundary(width)
	case 3, 4, 5:
		return g.derivedInteger(width)
	case 6:
		return num.New(width, g.Uint64N(uint64(width)+2))
	case 7:
		return g.bits(width).AShr(g.IntN(width))
	case 8:
		return g.bits(width).Shl(g.IntN(width))
	}
	return g.bits(width)
}

func (g *generator) bits(width int) num.Int {
	n := num.New(width, g.Uint64())
	for filled := 64; filled < width; filled += 64 {
		n = n.Shl(64).Or(num.New(width, g.Uint64()))
	}
	return n
}

func (g *generator) boundary(width int) num.Int {
	switch g.IntN(8) {
	case 0, 1:
		return num.Zero(width)
	case 2, 3:
		return g.near(num.MinSigned(width))
	case 4:
		return g.near(num.Bit(width, g.IntN(width)))
	case 5:
		return g.near(num.Ones(width).Shl(g.IntN(width)))
	}
	return num.NewSigned(width, pick(g.Rand, []int64{-1, -1, 1, 1, 2, -2}))
}

// near returns n, or a neighbour.
func (g *generator) near(n num.Int) num.Int {
	return n.Add(num.NewSigned(n.Width(), pick(g.Rand, []int64{0, 0, 1, -1})))
}

func (g *generator) float(f num.Format) num.Int {
	if g.small && !g.oneIn(8) {
		return f.Encode(float64(g.IntN(17) - 8))
	}
	width := f.Width()
	var n num.Int
	switch g.IntN(12) {
	case 0, 1:
		n = num.Zero(width)
	case 2:
		n = f.Inf()
	case 3:
		n = pick(g.Rand, []num.Int{f.NaN(), f.NaN(), f.Inf().Or(num.New(width, 1)), f.NaN().Or(g.bits(width))})
	case 4:
		n = g.near(pick(g.Rand, []num.Int{num.New(width, 2), f.MinNormal(), f.Inf().Sub(num.New(width, 2))}))
	case 5, 6:
		n = f.Encode(float64(g.IntN(17)) / 2)
	case 7, 8, 9:
		return g.derivedFloat(f)
	case 10:
		n = f.Encode(g.NormFloat64() * 100)
	default:
		n = g.bits(width)
	}
	if g.oneIn(2) {
		return n.Xor(num.MinSigned(width))
	}
	return n
}
