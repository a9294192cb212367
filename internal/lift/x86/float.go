package x86

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

const anyFloat = "ps pd ss sd"

var (
	addFloats      = arithmetic(value.FAdd)
	subtractFloats = arithmetic(value.FSub)
)

var floatRows = []row{
	{"add", anyFloat, binary(addFloats)}, {"sub", anyFloat, binary(subtractFloats)},
	{"mul", anyFloat, binary(arithmetic(value.FMul))}, {"div", anyFloat, binary(arithmetic(value.FDiv))},
	{"min", anyFloat, binary(func(a, b value) value { return a.Compare(ir.FloatOLT, b).Select(a, b) })},
	{"max", anyFloat, binary(func(a, b value) value { return a.Compare(ir.FloatOGT, b).Select(a, b) })},
	{"hadd", "ps pd", horizontal(addFloats)}, {"hsub", "ps pd", horizontal(subtractFloats)},
	{"addsub", "ps pd", binary(func(a, b value) value { return alternate(subtractFloats(a, b), addFloats(a, b)) })},
	{"sqrt", anyFloat, func(x *instruction) { x.result(ofFloat("sqrt", x.lastFloat())) }},
	{"round", anyFloat, round}, {"vrndscale", anyFloat, round},
}

// withNaNOf gives a result the NaN that the hardware makes: the first among the operands, quieted, or else a negative one.
func withNaNOf(v value, operands ...value) value {
	nan := v.DefaultNaN().Ints().Or(v.SignBit()).As(v.Type())
	for _, operand := range slices.Backward(operands) {
		nan = operand.IsNaN().Select(operand, nan)
	}
	return v.OrNaN(nan.Quieted())
}

func arithmetic(op func(a, b value) value) func(a, b value) value {
	return func(a, b value) value { return withNaNOf(op(a, b), a, b) }
}

func ofFloat(intrinsic string, v value) value { return withNaNOf(v.Call(intrinsic), v) }

func alternate(even, odd value) value { return blendBy(even, odd, 0b10101010) }

// lastFloat reads the one operand that counts. A scalar form has another for the upper lanes.
func (x *instruction) lastFloat() value {
	if x.scalar {
		return x.packed(x.sources(2)[1])
	}
	return x.single()
}

// rounding returns the intrinsic for an immediate. The mode of MXCSR is taken to be the default.
func (x *instruction) rounding(immediate int) string {
	const usesMXCSR = 4
	x.require(immediate < 16)
	if immediate&usesMXCSR != 0 {
		return "roundeven"
	}
	return [...]string{"roundeven", "floor", "ceil", "trunc"}[immediate&3]
}

func round(x *instruction) {
	intrinsic := x.rounding(x.takeImmediate())
	x.result(ofFloat(intrinsic, x.lastFloat()))
}

// fusedRows are named for their signs, and for which operands are the factors and the addend.
func fusedRows() []row {
	var rows []row
	for _, name := range []string{"madd", "msub", "nmadd", "nmsub", "maddsub", "msubadd"} {
		for _, order := range []string{"132", "213", "231"} {
			rows = append(rows, row{"vf" + name + order, either(len(name) > len("nmadd"), "ps pd", anyFloat), func(x *instruction) {
				x.operands(3)
				x.fused(x.ops[order[0]-'1'], x.ops[order[1]-'1'], x.ops[order[2]-'1'])
			}})
		}
	}
	return rows
}

// fused multiplies and adds, with the signs that the mnemonic gives.
func (x *instruction) fused(factor, otherFactor, addend operand) {
	a, b, c := x.packed(factor), x.packed(otherFactor), x.packed(addend)
	signedFactor, signedAddend := either(strings.HasPrefix(x.in.Mnemonic, "vfn"), a.FNeg(), a), c
	switch name := x.in.Mnemonic; {
	case strings.Contains(name, "addsub"):
		signedAddend = alternate(c.FNeg(), c)
	case strings.Contains(name, "subadd"):
		signedAddend = alternate(c, c.FNeg())
	case strings.Contains(name, "sub"):
		signedAddend = c.FNeg()
	}
	x.ops = x.ops[:1] // the upper lanes of a scalar come from the destination
	x.result(withNaNOf(signedFactor.Call("fma", b, signedAddend), a, b, c))
}
