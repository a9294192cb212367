package x86

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

const anyLane = "b w d q"

var packedRows = []row{
	{"padd", anyLane, binary(value.Add)}, {"psub", anyLane, binary(value.Sub)},
	{"padds", "b w", intrinsic("sadd.sat")}, {"paddus", "b w", intrinsic("uadd.sat")},
	{"psubs", "b w", intrinsic("ssub.sat")}, {"psubus", "b w", intrinsic("usub.sat")},
	{"pmins", "b w d", intrinsic("smin")}, {"pminu", "b w d", intrinsic("umin")},
	{"pmaxs", "b w d", intrinsic("smax")}, {"pmaxu", "b w d", intrinsic("umax")},
	{"vpmins", "q", intrinsic("smin")}, {"vpminu", "q", intrinsic("umin")},
	{"vpmaxs", "q", intrinsic("smax")}, {"vpmaxu", "q", intrinsic("umax")},
	{"pabs", "b w d", unary(value.Abs)}, {"vpabs", "q", unary(value.Abs)},
	{"pavg", "b w", binary(average)}, {"psign", "b w d", binary(withSignOf)},
	{"phadd", "w d", horizontal(value.Add)}, {"phadds", "w", horizontal(machine.Intrinsic("sadd.sat"))},
	{"phsub", "w d", horizontal(value.Sub)}, {"phsubs", "w", horizontal(machine.Intrinsic("ssub.sat"))},
	{"psadbw", bare, binary(sumOfDistances)}, {"phminposu", "w", unary(leastWithIndex)},

	{"pmull", "w d", binary(value.Mul)}, {"vpmull", "q", binary(value.Mul)},
	{"pmulh", "w", binary(func(a, b value) value { return a.MulHigh(b, true) })},
	{"pmulhu", "w", binary(func(a, b value) value { return a.MulHigh(b, false) })},
	{"pmulhrs", "w", binary(func(a, b value) value { return a.SExt(32).Mul(b.SExt(32)).Plus(1 << 14).LShrBy(15).Trunc(16) })},
	{"pmuld", "q", multiplyLowHalves(true)}, {"pmulud", "q", multiplyLowHalves(false)},
	{"pmaddwd", bare, of(ir.I16, binary(multiplyAndAdd(true, value.Add)))},
	{"pmaddubsw", bare, of(ir.I8, binary(multiplyAndAdd(false, machine.Intrinsic("sadd.sat"))))},

	{"pand", bare, bitwise(value.And)}, {"vpand", "d q", bitwise(value.And)}, {"and", "ps pd", bitwise(value.And)},
	{"por", bare, bitwise(value.Or)}, {"vpor", "d q", bitwise(value.Or)}, {"or", "ps pd", bitwise(value.Or)},
	{"pxor", bare, bitwise(value.Xor)}, {"vpxor", "d q", bitwise(value.Xor)}, {"xor", "ps pd", bitwise(value.Xor)},
	{"pandn", bare, bitwise(notAnd)}, {"vpandn", "d q", bitwise(notAnd)}, {"andn", "ps pd", bitwise(notAnd)},
	{"vpternlog", "d q", ternaryLogic},
	{"vpopcnt", anyLane, unary(func(v value) value { return v.Call("ctpop") })}, {"vplzcnt", "d q", unary(value.LeadingZeros)},
	{"gf2p8affineqb", bare, affineTransform},

	{"psll", "w d q", shiftAll(value.Shl)}, {"psrl", "w d q", shiftAll(value.LShr)},
	{"psra", "w d", shiftAll(value.AShr)}, {"vpsra", "q", shiftAll(value.AShr)},
	{"vpsllv", "w d q", binary(value.Shl)}, {"vpsrlv", "w d q", binary(value.LShr)}, {"vpsrav", "w d q", binary(value.AShr)},
	{"vprol", "d q", shiftAll(value.RotateLeft)}, {"vpror", "d q", shiftAll(value.RotateRight)},
	{"vprolv", "d q", binary(value.RotateLeft)}, {"vprorv", "d q", binary(value.RotateRight)},
	{"vpshld", "w d q", funnelByImmediate(funnelLeft)}, {"vpshrd", "w d q", funnelByImmediate(funnelRight)},
	{"vpshldv", "w d q", funnelByLanes(funnelLeft)}, {"vpshrdv", "w d q", funnelByLanes(funnelRight)},

	{"packsswb", bare, of(ir.I16, pack(saturateSigned))}, {"packssdw", bare, of(ir.I32, pack(saturateSigned))},
	{"packuswb", bare, of(ir.I16, pack(saturateToUnsigned))}, {"packusdw", bare, of(ir.I32, pack(saturateToUnsigned))},
}

func intrinsic(name string) meaning { return binary(machine.Intrinsic(name)) }

func bitwise(op func(a, b value) value) meaning {
	return binary(func(a, b value) value { return op(a.Ints(), b.Ints()) })
}

func notAnd(a, b value) value { return b.AndNot(a) }

func average(a, b value) value { return a.Or(b).Sub(a.Xor(b).LShrBy(1)) }

func withSignOf(a, b value) value { return b.IsZero().Select(b, b.IsNegative().Select(a.Neg(), a)) }

func sumOfDistances(a, b value) value {
	a, b = a.Lanes(8), b.Lanes(8)
	sums := a.Call("umax", b).Sub(a.Call("umin", b)).ZExt(16)
	for range 3 {
		even, odd := evenOdd(sums)
		sums = even.Add(odd)
	}
	return sums.ZExt(64)
}

func leastWithIndex(v value) value {
	least := v.Reduce("umin")
	return joined(least, v.Eq(least.Splat(v.Len())).Int().TrailingZeros())
}

func multiplyLowHalves(signed bool) meaning {
	return binary(func(a, b value) value { return a.Trunc(32).Extend(64, signed).Mul(b.Trunc(32).Extend(64, signed)) })
}

// multiplyAndAdd adds neighbouring products. The second factor is always signed.
func multiplyAndAdd(signed bool, add func(a, b value) value) func(a, b value) value {
	return func(a, b value) value {
		return add(evenOdd(a.Extend(2*a.LaneBits(), signed).Mul(b.SExt(2 * b.LaneBits()))))
	}
}

// ternaryLogic looks each bit up in its immediate, by the bits of three operands.
func ternaryLogic(x *instruction) {
	table := x.takeImmediate()
	var lookUp func(table int, ops []operand) value
	lookUp = func(table int, ops []operand) value {
		if len(ops) == 0 {
			return x.packed(x.ops[0]).Const(-int64(table & 1))
		}
		half := 1 << (len(ops) - 1)
		if (table^table>>half)&(1<<half-1) == 0 {
			return lookUp(table, ops[1:])
		}
		v := x.packed(ops[0])
		return v.And(lookUp(table>>half, ops[1:])).Or(lookUp(table, ops[1:]).AndNot(v))
	}
	x.result(lookUp(table, x.operands(3)))
}

// affineTransform multiplies each byte by the matrix of 8 by 8 bits in its quadword, and adds the immediate.
func affineTransform(x *instruction) {
	constant := x.takeImmediate()
	a, b := x.pair()
	bytes, matrix := a.Lanes(8), b.Lanes(8)
	v := bytes.Const(int64(constant))
	for bit := range 8 {
		line := matrix.Pick(matrix.Len(), func(i int) int { return i | 7 - bit })
		v = v.Xor(line.And(bytes).Call("ctpop").Mask(1).ShlBy(bit))
	}
	x.result(v)
}

// shiftAll shifts every lane by an immediate, or by the low 64 bits of an operand.
func shiftAll(op func(v, count value) value) meaning {
	return func(x *instruction) {
		if x.hasImmediate() {
			count := x.takeImmediate()
			v := x.packed(x.sources(1)[0])
			x.result(op(v, v.Const(int64(count))))
			return
		}
		sources := x.sources(2)
		v, count := x.packed(sources[0]), x.lanes(sources[1], ir.I64, 2).Lane(0)
		x.result(op(v, count.Call("umin", count.Const(64)).Trunc(v.LaneBits()).Splat(v.Len())))
	}
}

// funnel shifts v, and fills the gap from another value.
type funnel func(v, filler, count value) value

func funnelLeft(v, filler, count value) value { return v.Call("fshl", filler, count) }

func funnelRight(v, filler, count value) value { return filler.Call("fshr", v, count) }

func funnelByImmediate(op funnel) meaning {
	return func(x *instruction) {
		count := x.takeImmediate()
		a, b := x.pair()
		x.result(op(a, b, a.Const(int64(count))))
	}
}

func funnelByLanes(op funnel) meaning {
	return func(x *instruction) {
		filler, count := x.pair()
		x.result(op(x.packed(x.ops[0]), filler, count))
	}
}

func saturateSigned(v value, bits int) value {
	return v.Call("smax", v.Const(-1<<(bits-1))).Call("smin", v.Const(1<<(bits-1)-1)).Trunc(bits)
}

func saturateUnsigned(v value, bits int) value { return v.Call("umin", v.Const(1<<bits-1)).Trunc(bits) }

func saturateToUnsigned(v value, bits int) value {
	return saturateUnsigned(v.Call("smax", v.Const(0)), bits)
}

// pack narrows the lanes of two operands, which take turns at each 64 bits of the result.
func pack(narrow func(v value, bits int) value) meaning {
	return binary(func(a, b value) value {
		bits := a.LaneBits() / 2
		a, b = narrow(a, bits).Lanes(64), narrow(b, bits).Lanes(64)
		return a.Shuffle(b, 2*a.Len(), func(i int) int { return i/2 + i%2*a.Len() }).Lanes(bits)
	})
}
