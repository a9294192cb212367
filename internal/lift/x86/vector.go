package x86

import (
	"reviewbot/internal/llvm/ir"
)

// This file holds what the vector instructions share: their two encodings, broadcasts and masks.

// width is that of the widest vector register among the operands.
func (x *instruction) width() int {
	bits := 0
	for _, o := range x.ops {
		if o.class == inVector {
			bits = max(bits, o.bits)
		}
	}
	x.require(bits > 0)
	return bits
}

// lanes reads n lanes of a type from a vector register or from memory.
func (x *instruction) lanes(o operand, lane *ir.Type, n int) value {
	x.require(o.class == inVector || o.class == inMemory)
	if o.broadcast {
		o.broadcast = false
		return x.read(o, lane.Bits).As(lane).Splat(n)
	}
	return x.read(o, n*lane.Bits).As(ir.VectorType(n, lane))
}

// packed reads an operand in the lanes of the suffix. For ss and sd, that is one lane.
func (x *instruction) packed(o operand) value {
	return x.lanes(o, x.lane, either(x.scalar, 1, x.width()/x.lane.Bits))
}

// sources returns the n operands that an instruction reads. Without VEX, the first is the destination.
func (x *instruction) sources(n int) []operand {
	if x.vex {
		return x.operands(n + 1)[1:]
	}
	return x.operands(n)
}

// pair reads the two sources.
func (x *instruction) pair() (a, b value) {
	sources := x.sources(2)
	return x.packed(sources[0]), x.packed(sources[1])
}

// single reads the one source, which is never the destination.
func (x *instruction) single() value { return x.packed(x.operands(2)[1]) }

// enabled returns the first n bits of the mask.
func (x *instruction) enabled(n int) value { return x.Read(x.mask.register).Low(n).Lanes(1) }

// masked returns v in the lanes that the mask enables, and zero or the destination's in the others.
func (x *instruction) masked(v value) value {
	switch {
	case x.mask == nil:
		return v
	case x.zeroing:
		return x.enabled(v.Len()).Select(v, v.Const(0))
	}
	return x.enabled(v.Len()).Select(v, x.read(x.ops[0], v.Bits()))
}

// result writes the destination. Each bit of a mask governs one lane of v.
func (x *instruction) result(v value) {
	switch to := x.ops[0]; {
	case to.class == inMemory && x.mask != nil:
		x.storeLanes(to, x.enabled(v.Len()), v)
	case x.scalar && to.class == inVector:
		first := x.ops[either(x.vex, min(1, len(x.ops)-1), 0)]
		x.set(to, x.read(first, 128).Insert(0, x.masked(v)))
	default:
		x.set(to, x.masked(v))
	}
}

// whereEnabled reads an operand in the lanes that the mask enables, and takes the others from a value.
func (x *instruction) whereEnabled(from operand, others value) value {
	enabled := x.enabled(others.Len())
	if from.class == inMemory && !from.broadcast {
		return x.loadLanes(from, enabled, others)
	}
	return enabled.Select(x.lanes(from, x.lane, others.Len()), others)
}

// loadLanes reads only the lanes that are enabled, as the others cannot fault.
func (x *instruction) loadLanes(from operand, enabled, others value) value {
	return x.Intrinsic("masked.load", others.Type(), x.address(from).As(ir.Ptr), x.Int(32, 1), enabled, others).Freeze()
}

func (x *instruction) storeLanes(to operand, enabled, v value) {
	x.Intrinsic("masked.store", ir.Void, v, x.address(to).As(ir.Ptr), x.Int(32, 1), enabled)
}

// truths writes the outcome of a comparison: to a mask register as bits, or else as lanes of all ones.
func (x *instruction) truths(holds value) {
	if x.ops[0].class != inMask {
		x.result(holds.SExt(x.lane.Bits))
		return
	}
	if x.mask != nil {
		holds = holds.And(x.enabled(holds.Len()))
	}
	x.set(x.ops[0], holds.Int())
}

func binary(op func(a, b value) value) meaning {
	return func(x *instruction) { x.result(op(x.pair())) }
}

func unary(op func(v value) value) meaning { return func(x *instruction) { x.result(op(x.single())) } }

// of gives a meaning lanes of a type that its mnemonic has no suffix for.
func of(lane *ir.Type, m meaning) meaning {
	return func(x *instruction) {
		x.lane = lane
		m(x)
	}
}

// inBlocks builds a vector like a whose every 128 bits come from the same 128 bits of a and b.
// Of n lanes there, lane i is lane from(i, n), where those of b count from n.
func inBlocks(a, b value, from func(i, n int) int) value {
	n := 128 / a.LaneBits()
	return a.Shuffle(b, a.Len(), func(i int) int {
		j := from(i%n, n)
		return i/n*n + j%n + j/n*a.Len()
	})
}

// evenOdd returns the even and the odd lanes of v.
func evenOdd(v value) (even, odd value) {
	return v.Pick(v.Len()/2, func(i int) int { return 2 * i }), v.Pick(v.Len()/2, func(i int) int { return 2*i + 1 })
}

// horizontal combines neighbouring lanes, first of a and then of b, in each 128 bits.
func horizontal(op func(a, b value) value) meaning {
	return binary(func(a, b value) value {
		return op(inBlocks(a, b, func(i, _ int) int { return 2 * i }), inBlocks(a, b, func(i, _ int) int { return 2*i + 1 }))
	})
}
