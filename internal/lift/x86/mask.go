package x86

import "reviewbot/internal/llvm/ir"

var maskRows = []row{
	{"kmov", anyLane, func(x *instruction) { x.set(x.operands(2)[0], x.bitsOf(1)) }},
	{"knot", anyLane, func(x *instruction) { x.set(x.operands(2)[0], x.bitsOf(1).Not()) }},
	{"kand", anyLane, onMasks(value.And)}, {"kandn", anyLane, onMasks(notAnd)}, {"kor", anyLane, onMasks(value.Or)},
	{"kxor", anyLane, onMasks(value.Xor)}, {"kxnor", anyLane, onMasks(func(a, b value) value { return a.Xor(b).Not() })},
	{"kadd", anyLane, onMasks(value.Add)}, {"kshiftl", anyLane, onMasks(value.Shl)}, {"kshiftr", anyLane, onMasks(value.LShr)},
	{"kunpckbw", bare, of(ir.I8, joinMasks)}, {"kunpckwd", bare, of(ir.I16, joinMasks)}, {"kunpckdq", bare, of(ir.I32, joinMasks)},
	{"kortest", anyLane, testMasks(func(a, b value) (value, value) { return a.Or(b), a.Or(b).Not() })},
	{"ktest", anyLane, testMasks(func(a, b value) (value, value) { return a.And(b), b.AndNot(a) })},

	{"vpmovm2", anyLane, func(x *instruction) {
		x.result(x.read(x.operands(2)[1], x.width()/x.lane.Bits).Lanes(1).SExt(x.lane.Bits))
	}},
	{"vpmovb2m", bare, of(ir.I8, signBits)}, {"vpmovw2m", bare, of(ir.I16, signBits)},
	{"vpmovd2m", bare, of(ir.I32, signBits)}, {"vpmovq2m", bare, signBits},
}

func (x *instruction) bitsOf(n int) value { return x.read(x.ops[n], x.lane.Bits) }

func onMasks(op func(a, b value) value) meaning {
	return func(x *instruction) { x.set(x.operands(3)[0], op(x.bitsOf(1), x.bitsOf(2))) }
}

var joinMasks = onMasks(func(upper, lower value) value { return joined(lower, upper) })

// testMasks sets the zero flag and the carry if their values are zero.
func testMasks(test func(a, b value) (forZero, forCarry value)) meaning {
	return func(x *instruction) {
		x.operands(2)
		forZero, forCarry := test(x.bitsOf(0), x.bitsOf(1))
		x.setTestFlags(forZero.IsZero(), forCarry.IsZero())
	}
}
