package aarch64

import (
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// These rows serve the scalar forms too, such as "add d0, d1, d2", and the forms with an element or an immediate.

func eachLane(op func(value) value) row { return row{run: func(c cpu) { c.setV(op(c.v(1))) }} }

func lanewise(op operator) row { return accumulating(nil, op) }

// accumulating combines the first operand, if it has a way to, with an operation on the others.
func accumulating(combine, op operator) row {
	return row{run: func(c cpu) { c.accumulate(combine, op(c.v(1), c.like(2, c.v(1)))) }}
}

func (c cpu) accumulate(combine operator, x value) {
	if x.Bits() != c.size(0) {
		c.Malformed()
	}
	if combine != nil {
		x = combine(c.v(0), x)
	}
	c.setV(x)
}

// orImmediate is also an instruction that changes its first operand by an immediate.
func orImmediate(op operator) row {
	return row{run: func(c cpu) {
		first := 1
		if strings.HasPrefix(c.Operand(1), "#") {
			first = 0
		}
		c.setV(op(c.v(first), c.like(first+1, c.v(first))))
	}}
}

func ternary(first int, op func(x, y, z value) value) row {
	return row{run: func(c cpu) { c.setV(op(c.v(first), c.like(first+1, c.v(first)), c.like(first+2, c.v(first)))) }}
}

func blend(mask, set, unset value) value { return set.And(mask).Or(unset.AndNot(mask)) }

func mask(pred ir.Predicate) operator {
	return func(x, y value) value { return x.Compare(pred, y).SExt(x.LaneBits()) }
}

// alternate returns the even and the odd lanes of a vector.
func alternate(x value) (even, odd value) {
	return x.Pick(x.Len()/2, func(i int) int { return 2 * i }), x.Pick(x.Len()/2, func(i int) int { return 2*i + 1 })
}

// pairwise applies an operator to neighbours, in two sources laid end to end or in one.
func pairwise(op operator) row {
	return row{run: func(c cpu) {
		all := c.v(1)
		if c.has(2) {
			all = build.Concat(all, c.v(2)).Lanes(all.LaneBits())
		}
		c.setV(op(alternate(all)))
	}}
}

func across(operation string) row {
	return eachLane(func(x value) value { return x.Reduce(operation) })
}

// doubledHigh is the upper half of twice the product, saturated.
func doubledHigh(rounds bool) operator {
	return func(x, y value) value {
		bits := x.LaneBits()
		return saturate(shiftRight(x.SExt(2*bits).Mul(y.SExt(2*bits)), x.SExt(2*bits).Const(int64(bits-1)), true, rounds), true, true)
	}
}

func doubledProduct(x, y value) value { return x.Mul(y).Call("sadd.sat", x.Mul(y)) }

// vectorRows holds the integer instructions that have no signed and unsigned pair.
func vectorRows() rows {
	saturatedSum, saturatedDifference := machine.Intrinsic("sadd.sat"), machine.Intrinsic("ssub.sat")
	negated := func(x value) value { return saturatedDifference(x.Const(0), x) }
	return rows{
		"add": lanewise(value.Add), "sub": lanewise(value.Sub), "mul": lanewise(value.Mul),
		"mla": accumulating(value.Add, value.Mul), "mls": accumulating(value.Sub, value.Mul),
		"pmul": lanewise(machine.Intrinsic("clmul")),
		"neg":  eachLane(value.Neg), "abs": eachLane(value.Abs),
		"sqneg": eachLane(negated), "sqabs": eachLane(func(x value) value { return x.Call("smax", negated(x)) }),
		"addp": pairwise(value.Add), "addv": across("add"),

		"and": lanewise(value.And), "eor": lanewise(value.Xor), "orn": lanewise(orNot), "mvn": eachLane(value.Not),
		"orr": orImmediate(value.Or), "bic": orImmediate(value.AndNot),
		"bsl":  ternary(0, blend),
		"bit":  ternary(0, func(old, x, mask value) value { return blend(mask, x, old) }),
		"bif":  ternary(0, func(old, x, mask value) value { return blend(mask, old, x) }),
		"eor3": ternary(1, func(x, y, z value) value { return x.Xor(y).Xor(z) }),
		"bcax": ternary(1, func(x, y, z value) value { return x.Xor(y.AndNot(z)) }),
		"xar":  ternary(1, func(x, y, n value) value { return x.Xor(y).RotateRight(n) }),
		"clz":  eachLane(value.LeadingZeros), "cls": eachLane(leadingSigns),
		"cnt":  eachLane(func(x value) value { return x.Call("ctpop") }),
		"rbit": eachLane(func(x value) value { return x.Call("bitreverse") }),

		"cmeq": lanewise(mask(ir.IntEQ)), "cmhi": lanewise(mask(ir.IntUGT)), "cmhs": lanewise(mask(ir.IntUGE)),
		"cmgt": lanewise(mask(ir.IntSGT)), "cmge": lanewise(mask(ir.IntSGE)),
		"cmlt": lanewise(mask(ir.IntSLT)), "cmle": lanewise(mask(ir.IntSLE)),
		"cmtst": lanewise(func(x, y value) value { return mask(ir.IntNE)(x.And(y), x.Const(0)) }),

		"shl": lanewise(value.Shl), "shll": long(false, nil, value.Shl),
		"sli": ternary(0, func(old, x, n value) value { return blend(x.Const(-1).Shl(n), x.Shl(n), old) }),
		"sri": ternary(0, func(old, x, n value) value { return blend(x.Const(-1).LShr(n), x.LShr(n), old) }),
		"sqshlu": lanewise(func(x, n value) value {
			return shiftBy(false, false, true)(x.Call("smax", x.Const(0)), n)
		}),

		"sqdmulh": lanewise(doubledHigh(false)), "sqrdmulh": lanewise(doubledHigh(true)),
		"sqdmull": long(true, nil, doubledProduct),
		"sqdmlal": long(true, saturatedSum, doubledProduct), "sqdmlsl": long(true, saturatedDifference, doubledProduct),
		"usdot": dot(false, true), "sudot": dot(true, false),
	}
}

func shiftRight(x, n value, signed, rounds bool) value {
	shift := x.LShr
	if signed {
		shift = x.AShr
	}
	if rounds {
		return shift(n).Add(shift(n.Plus(-1)).Mask(1))
	}
	return shift(n)
}

// shiftBy shifts left by the low byte of each lane, or right if that is negative.
func shiftBy(signed, rounds, saturates bool) operator {
	return func(x, y value) value {
		n := y.Trunc(8).SExt(x.LaneBits())
		left := x.Shl(n)
		if saturates {
			limit := x.Const(-1)
			if signed {
				limit = x.IsNegative().Select(x.SignBit(), x.SignBit().Not())
			}
			left = shiftRight(left, n, signed, false).Eq(x).Select(left, limit)
		}
		return n.IsNegative().Select(shiftRight(x, n.Neg(), signed, rounds), left)
	}
}

func dot(firstSigned, secondSigned bool) row {
	return row{lanes: "=qq", run: func(c cpu) {
		x := c.v(1)
		products := x.Extend(32, firstSigned).Mul(c.like(2, x).Extend(32, secondSigned))
		c.accumulate(value.Add, value.Add(alternate(value.Add(alternate(products)))))
	}}
}

// signedRows holds the instructions that start with s, or their twins with u.
func signedRows(sign string, signed bool) rows {
	greatest, least := machine.Intrinsic(sign+"max"), machine.Intrinsic(sign+"min")
	distance := func(x, y value) value { return greatest(x, y).Sub(least(x, y)) }
	right := func(x, n value) value { return shiftRight(x, n, signed, false) }
	roundedRight := func(x, n value) value { return shiftRight(x, n, signed, true) }
	halfOfOddBits := func(x, y value) value { return right(x.Xor(y), x.Const(1)) }
	r := rows{}
	for name, meaning := range (rows{
		"max": lanewise(greatest), "maxp": pairwise(greatest), "maxv": across(sign + "max"),
		"min": lanewise(least), "minp": pairwise(least), "minv": across(sign + "min"),
		"qadd": lanewise(machine.Intrinsic(sign + "add.sat")), "qsub": lanewise(machine.Intrinsic(sign + "sub.sat")),
		"hadd":  lanewise(func(x, y value) value { return x.And(y).Add(halfOfOddBits(x, y)) }),
		"rhadd": lanewise(func(x, y value) value { return x.Or(y).Sub(halfOfOddBits(x, y)) }),
		"hsub":  lanewise(func(x, y value) value { return halfOfOddBits(x, y).Sub(y.AndNot(x)) }),
		"abd":   lanewise(distance), "aba": accumulating(value.Add, distance),

		"shr": lanewise(right), "sra": accumulating(value.Add, right),
		"rshr": lanewise(roundedRight), "rsra": accumulating(value.Add, roundedRight),
		"shl": lanewise(shiftBy(signed, false, false)), "rshl": lanewise(shiftBy(signed, true, false)),
		"qshl": lanewise(shiftBy(signed, false, true)), "qrshl": lanewise(shiftBy(signed, true, true)),

		"addl": long(signed, nil, value.Add), "subl": long(signed, nil, value.Sub), "shll": long(signed, nil, value.Shl),
		"abdl": long(signed, nil, distance), "abal": long(signed, value.Add, distance),
		"mull": long(signed, nil, value.Mul), "mlal": long(signed, value.Add, value.Mul), "mlsl": long(signed, value.Sub, value.Mul),
		"addw": wide(signed, value.Add), "subw": wide(signed, value.Sub),
		"addlp": pairwiseLong(signed, nil), "adalp": pairwiseLong(signed, value.Add),
		"addlv": eachLane(func(x value) value { return x.Extend(2*x.LaneBits(), signed).Reduce("add") }),
		"dot":   dot(signed, signed),
	}) {
		r[sign+name] = meaning
	}
	return r
}
