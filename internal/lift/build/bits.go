package build

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// word is the width up to which the interpreter is quick with integers.
const word = 64

// Bits returns the type for this many bits of no particular meaning: an integer, or a vector of words if it is long.
func Bits(n int) *ir.Type {
	if lane := gcd(n, word); n > word && lane >= 8 {
		return ir.VectorType(n/lane, ir.IntType(lane))
	}
	return ir.IntType(n)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// origin looks through the casts that keep every bit.
func (x Value) origin() Value {
	for {
		in, ok := x.IR.(*ir.Instruction)
		if !ok || in.Op != ir.OpBitCast && in.Op != ir.OpPtrToInt && in.Op != ir.OpIntToPtr || x.b.parts[in] != nil {
			return x
		}
		x.IR = in.Operands[0]
	}
}

// As reads the bits of x as another type of the same size.
func (x Value) As(t *ir.Type) Value {
	if x.Type().Equal(t) {
		return x
	}
	if x = x.origin(); x.Type().Equal(t) {
		return x
	}
	b := x.b
	if t.Scalar().IsPointer() {
		return b.Op(ir.OpIntToPtr, t, x.As(t.WithScalar(ir.IntType(b.SizeOf(t.Scalar())))))
	}
	if n, ok := x.known(); ok {
		return b.number(t, n)
	}
	if x.Type().Scalar().IsPointer() {
		if x = b.Op(ir.OpPtrToInt, x.Type().WithScalar(ir.IntType(x.LaneBits())), x); x.Type().Equal(t) {
			return x
		}
	}
	return b.Op(ir.OpBitCast, t, x)
}

// Int reads all of x as one integer.
func (x Value) Int() Value { return x.As(ir.IntType(x.Bits())) }

// Ints reads each lane of x as an integer.
func (x Value) Ints() Value { return x.As(x.Type().WithScalar(ir.IntType(x.LaneBits()))) }

// Lanes reads x as a vector of integers of this width.
func (x Value) Lanes(bits int) Value { return x.As(ir.VectorType(x.Bits()/bits, ir.IntType(bits))) }

// Field returns some bits of x, counted from the lowest, in the type that [Bits] gives.
func (x Value) Field(offset, bits int) Value { return x.origin().field(offset, bits).As(Bits(bits)) }

// Low returns the lowest bits of x.
func (x Value) Low(bits int) Value { return x.Field(0, bits) }

// Bit returns one bit of x.
func (x Value) Bit(i int) Value { return x.Field(i, 1) }

func (x Value) field(offset, bits int) Value {
	b := x.b
	if bits == x.Bits() {
		return x
	}
	if n, ok := x.known(); ok {
		return b.number(Bits(bits), n.Field(offset, bits))
	}
	if parts := b.parts[x.IR]; parts != nil {
		return fieldOfParts(parts, offset, bits)
	}
	if x.Type().IsVector() {
		return x.fieldOfLanes(offset, bits)
	}
	if in := x.made(ir.OpSExt); in != nil && offset+bits <= in.Operands[0].Type().Bits {
		return b.Of(in.Operands[0]).Field(offset, bits)
	}
	if in := x.made(ir.OpTrunc); in != nil {
		x = b.Of(in.Operands[0])
	}
	return b.Op(ir.OpTrunc, ir.IntType(bits), x.Int().LShrBy(offset))
}

func fieldOfParts(parts []Value, offset, bits int) Value {
	var pieces []Value
	start := 0
	for _, part := range parts {
		if low, high := max(offset, start), min(offset+bits, start+part.Bits()); low < high {
			pieces = append(pieces, part.Field(low-start, high-low))
		}
		start += part.Bits()
	}
	return Concat(pieces...)
}

func (x Value) fieldOfLanes(offset, bits int) Value {
	lane := x.LaneBits()
	if offset%lane+bits <= lane {
		return x.LaneAt(x.b.Int(32, int64(offset/lane))).field(offset%lane, bits)
	}
	if offset%lane != 0 || bits%lane != 0 {
		lane = gcd(gcd(offset, bits), lane)
		x = x.Lanes(lane)
	}
	return x.Pick(bits/lane, func(i int) int { return offset/lane + i })
}

// Insert returns x with the bits from an offset replaced by those of y.
func (x Value) Insert(offset int, y Value) Value {
	var parts []Value
	if offset > 0 {
		parts = append(parts, x.Low(offset))
	}
	parts = append(parts, y)
	if end := offset + y.Bits(); end < x.Bits() {
		parts = append(parts, x.Field(end, x.Bits()-end))
	}
	return Concat(parts...)
}

// PadTo returns x with zeros above it, up to a size.
func (x Value) PadTo(bits int) Value {
	if bits == x.Bits() {
		return x
	}
	return Concat(x, x.b.Zero(bits-x.Bits()))
}

// Concat joins values, the first lowest, in the type that [Bits] gives.
func Concat(parts ...Value) Value {
	b, size, grain, constants := parts[0].b, 0, word, 0
	for _, part := range parts {
		size, grain = size+part.Bits(), gcd(grain, part.Bits())
		if _, ok := part.known(); ok {
			constants++
		}
	}
	var whole Value
	switch {
	case len(parts) == 1:
		return parts[0].As(Bits(size))
	case constants == len(parts):
		return b.number(Bits(size), joinConstants(parts, size))
	case size <= word || grain < 8:
		whole = joinIntegers(parts, size)
	default:
		whole = joinLanes(parts, grain)
	}
	if _, isConstant := whole.IR.(ir.Constant); !isConstant {
		b.parts[whole.IR] = parts
	}
	return whole.As(Bits(size))
}

func joinConstants(parts []Value, size int) num.Int {
	whole, offset := num.Zero(size), 0
	for _, part := range parts {
		n, _ := part.known()
		whole, offset = whole.Or(n.Resize(size, false).Shl(offset)), offset+n.Width()
	}
	return whole
}

func joinIntegers(parts []Value, size int) Value {
	whole, offset := parts[0].b.Int(size, 0), 0
	for _, part := range parts {
		whole, offset = part.Int().extend(ir.OpZExt, size).ShlBy(offset).Or(whole), offset+part.Bits()
	}
	return whole
}

func joinLanes(parts []Value, lane int) Value {
	if half := len(parts) / 2; half > 0 {
		low, high := joinLanes(parts[:half], lane), joinLanes(parts[half:], lane)
		n, length := low.Len(), max(low.Len(), high.Len())
		padded := func(x Value) Value { return x.Pick(length, func(i int) int { return i % x.Len() }) }
		return padded(low).Shuffle(padded(high), n+high.Len(), func(i int) int {
			if i < n {
				return i
			}
			return length + i - n
		})
	}
	return parts[0].Lanes(lane)
}
