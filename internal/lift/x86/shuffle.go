package x86

import (
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

var shuffleRows = []row{
	{"punpcklbw", bare, of(ir.I8, interleave(0))}, {"punpckhbw", bare, of(ir.I8, interleave(1))},
	{"punpcklwd", bare, of(ir.I16, interleave(0))}, {"punpckhwd", bare, of(ir.I16, interleave(1))},
	{"punpckldq", bare, of(ir.I32, interleave(0))}, {"punpckhdq", bare, of(ir.I32, interleave(1))},
	{"punpcklqdq", bare, interleave(0)}, {"punpckhqdq", bare, interleave(1)},
	{"unpckl", "ps pd", interleave(0)}, {"unpckh", "ps pd", interleave(1)},
	{"movlhps", bare, interleave(0)},
	{"movhlps", bare, binary(func(a, b value) value { return inBlocks(a, b, func(i, _ int) int { return 3 - 2*i }) })},
	{"movsldup", bare, of(ir.Float, duplicate(0))}, {"movshdup", bare, of(ir.Float, duplicate(1))}, {"movddup", bare, duplicateDoubles},

	{"pshuf", "d", shuffleFours(4, 0)}, {"pshufl", "w", shuffleFours(8, 0)}, {"pshufh", "w", shuffleFours(8, 4)},
	{"shuf", "ps pd", shufflePair}, {"insert", "ps", insertFloat},
	{"pslldq", bare, of(ir.I8, shiftBytes(-1))}, {"psrldq", bare, of(ir.I8, shiftBytes(1))},
	{"palignr", bare, of(ir.I8, alignBytes)}, {"valign", "d q", alignLanes},
	{"vperm2f128", bare, chooseBlocks}, {"vperm2i128", bare, chooseBlocks},
	{"vshuff32x4", bare, of(ir.I32, shuffleBlocks)}, {"vshufi32x4", bare, of(ir.I32, shuffleBlocks)},
	{"vshuff64x2", bare, shuffleBlocks}, {"vshufi64x2", bare, shuffleBlocks},

	{"pshuf", "b", shuffleBytes}, {"vpermil", "ps pd", permuteInBlocks}, {"vperm", "b w d q ps pd", permute},
	{"vpermi2", "b w d q ps pd", permuteTwo(0, 1)}, {"vpermt2", "b w d q ps pd", permuteTwo(1, 0)},

	{"blend", "ps pd", blend}, {"pblend", "w", blend}, {"vpblend", "d", blend},
	{"blendv", "ps pd", blendBySign}, {"pblendv", "b", blendBySign},
	{"vblendm", "ps pd", blendByMask}, {"vpblendm", anyLane, blendByMask},
}

func interleave(half int) meaning {
	return binary(func(a, b value) value { return inBlocks(a, b, func(i, n int) int { return half*n/2 + i/2 + i%2*n }) })
}

func duplicate(odd int) meaning {
	return unary(func(v value) value { return v.Pick(v.Len(), func(i int) int { return i&^1 + odd }) })
}

// duplicateDoubles reads only 64 bits for a result of 128.
func duplicateDoubles(x *instruction) {
	either(x.width() == 128, broadcastLane, duplicate(0))(x)
}

// selector returns field i of an immediate that holds indices of some bits each.
func selector(immediate, i, bits int) int { return immediate >> (i * bits) & (1<<bits - 1) }

// shuffleFours permutes four lanes, from the first, in each group of a size.
func shuffleFours(group, first int) meaning {
	return func(x *instruction) {
		immediate := x.takeImmediate()
		v := x.single()
		x.result(v.Pick(v.Len(), func(i int) int {
			if j := i%group - first; j >= 0 && j < 4 {
				return i - j + selector(immediate, j, 2)
			}
			return i
		}))
	}
}

// chooseLanes fills the low half of each 128 bits from a and the high half from b.
func chooseLanes(a, b value, immediate int) value {
	if a.LaneBits() == 32 {
		return inBlocks(a, b, func(i, n int) int { return i/2*n + selector(immediate, i, 2) })
	}
	return a.Shuffle(b, a.Len(), func(i int) int { return i&^1 + selector(immediate, i, 1) + i%2*a.Len() })
}

func shufflePair(x *instruction) {
	immediate := x.takeImmediate()
	a, b := x.pair()
	x.result(chooseLanes(a, b, immediate))
}

func insertFloat(x *instruction) {
	immediate := x.takeImmediate()
	sources := x.sources(2)
	var lane value
	if sources[1].class == inMemory {
		lane = x.read(sources[1], 32)
	} else {
		lane = x.packed(sources[1]).Lane(selector(immediate, 3, 2))
	}
	v := x.packed(sources[0]).WithLane(selector(immediate, 2, 2), lane)
	x.result(blendBy(v, v.Const(0), immediate))
}

// slide returns each 128 bits of a, with those of b above them, shifted down by some bytes. Zeros come in at both ends.
func slide(a, b value, bytes int) value {
	v := inBlocks(a, b, func(i, n int) int { return (i + bytes) & (2*n - 1) })
	if bytes >= 0 && bytes <= 16 {
		return v
	}
	return inBlocks(v, v.Const(0), func(i, n int) int { return either(i+bytes < 0 || i+bytes >= 2*n, n, i) })
}

func shiftBytes(direction int) meaning {
	return func(x *instruction) {
		bytes := x.takeImmediate()
		v := x.packed(x.sources(1)[0])
		x.result(slide(v, v.Const(0), direction*bytes))
	}
}

func alignBytes(x *instruction) {
	bytes := x.takeImmediate()
	x.require(bytes <= 16)
	a, b := x.pair()
	x.result(slide(b, a, bytes))
}

func alignLanes(x *instruction) {
	count := x.takeImmediate()
	a, b := x.pair()
	x.result(b.Shuffle(a, a.Len(), func(i int) int { return i + count%a.Len() }))
}

func chooseBlocks(x *instruction) {
	immediate := x.takeImmediate()
	a, b := x.pair()
	x.require(a.Bits() == 256)
	v := a.Shuffle(b, 4, func(i int) int { return 2*selector(immediate, i&^1, 2) + i%2 })
	x.result(v.Shuffle(v.Const(0), 4, func(i int) int { return i + selector(immediate, i/2*4+3, 1)*4 }))
}

func shuffleBlocks(x *instruction) {
	immediate := x.takeImmediate()
	a, b := x.pair()
	n, blocks := 128/a.LaneBits(), a.Bits()/128
	x.require(blocks > 1)
	x.result(a.Shuffle(b, a.Len(), func(i int) int { return selector(immediate, i/n, blocks/2)*n + i%n + 2*i/a.Len()*a.Len() }))
}

// lookUp gives each lane the one that its index picks, in its own group of n lanes of a table.
// If there is just one group, the table may be longer than the indices.
func lookUp(table, indices value, n int) value {
	constants := make([]int, indices.Len())
	for i := range constants {
		index, known := indices.Lane(i).Constant()
		if !known {
			indices = indices.Mask(int64(n - 1))
			return build.FromLanes(indices.Len(), func(i int) value { return table.LaneAt(indices.Lane(i).Plus(int64(i / n * n))) })
		}
		constants[i] = i/n*n + int(index)&(n-1)
	}
	return table.Pick(len(constants), func(i int) int { return constants[i] })
}

func shuffleBytes(x *instruction) {
	table, indices := x.pair()
	x.result(indices.IsNegative().Select(table.Const(0), lookUp(table, indices, 16)))
}

func permuteInBlocks(x *instruction) {
	if x.hasImmediate() {
		immediate := x.takeImmediate()
		v := x.single()
		x.result(chooseLanes(v, v, immediate))
		return
	}
	table, indices := x.pair()
	x.result(lookUp(table, indices.Ints().LShrBy(x.lane.Bits/64), 128/x.lane.Bits))
}

func permute(x *instruction) {
	if x.hasImmediate() {
		x.require(x.lane.Bits == 64 && x.width() > 128)
		shuffleFours(4, 0)(x)
		return
	}
	indices, table := x.pair()
	x.result(lookUp(table, indices.Ints(), table.Len()))
}

// permuteTwo looks up in two tables. The second is the last operand.
func permuteTwo(indices, firstTable int) meaning {
	return func(x *instruction) {
		table := x.asLanes(build.Concat(x.packed(x.operands(3)[firstTable]), x.packed(x.ops[2])))
		x.result(lookUp(table, x.packed(x.ops[indices]).Ints(), table.Len()))
	}
}

// blendBy takes from b the lanes whose bit of the immediate is set. Past eight lanes, the bits repeat.
func blendBy(a, b value, immediate int) value {
	return a.Shuffle(b, a.Len(), func(i int) int { return i + selector(immediate, i%8, 1)*a.Len() })
}

func blend(x *instruction) {
	immediate := x.takeImmediate()
	a, b := x.pair()
	x.result(blendBy(a, b, immediate))
}

func blendBySign(x *instruction) {
	sources := x.sources(3)
	x.result(x.packed(sources[2]).IsNegative().Select(x.packed(sources[1]), x.packed(sources[0])))
}

func blendByMask(x *instruction) {
	sources := x.sources(2)
	if x.mask == nil {
		x.result(x.packed(sources[1]))
		return
	}
	others := x.packed(sources[0])
	x.set(x.ops[0], x.whereEnabled(sources[1], either(x.zeroing, others.Const(0), others)))
}
