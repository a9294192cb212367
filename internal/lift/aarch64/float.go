package aarch64

import (
	"slices"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// The control register is taken to be clear: rounding is to nearest, and subnormals and NaN payloads are kept.

func (c cpu) floats(i int) value {
	if x := c.v(i); x.LaneBits() >= 16 && x.LaneBits() <= 64 {
		return x.Floats()
	}
	c.Malformed()
	return value{}
}

// withNaNs gives a result the NaNs that the machine makes: the first signalling
// operand made quiet, or else the first quiet one, or else the default.
func (c cpu) withNaNs(result value, operands ...value) value {
	if c.anyNaN {
		return result
	}
	return c.Rarely(result.IsNaN().Int().IsZero().Not(), func() value {
		nan := result.DefaultNaN()
		for _, is := range []func(value) value{value.IsNaN, value.IsSignalling} {
			for _, x := range slices.Backward(operands) {
				nan = is(x).Select(x, nan)
			}
		}
		return result.OrNaN(nan.Quieted())
	}, result)
}

// floatOperator is an operator on lanes of any type that it reads as floats.
type floatOperator = func(c cpu, x, y value) value

func rounded(op operator) floatOperator {
	return func(c cpu, x, y value) value { return c.withNaNs(op(x.Floats(), y.Floats()), x.Floats(), y.Floats()) }
}

// preferNumber makes a minimum or a maximum take the other operand in place of a quiet NaN.
func preferNumber(op floatOperator) floatOperator {
	return func(c cpu, x, y value) value {
		x, y = x.Floats(), y.Floats()
		xLoses, yLoses := x.IsClass(num.QuietNaN).AndNot(y.IsNaN()), y.IsClass(num.QuietNaN).AndNot(x.IsNaN())
		return op(c, xLoses.Select(y, x), yLoses.Select(x, y))
	}
}

// on binds an operator to the machine, for a row that takes a plain one.
func on(form func(operator) row, op floatOperator) row {
	return row{run: func(c cpu) {
		c.floats(1)
		form(func(x, y value) value { return op(c, x, y) }).run(c)
	}}
}

// tree reduces a vector by halves.
func tree(op operator) row {
	return eachLane(func(x value) value {
		for x.Len() > 1 {
			x = op(alternate(x))
		}
		return x
	})
}

func (c cpu) fused(addend, x, y value) value {
	isInvalid := x.FMul(y).IsNaN().AndNot(x.IsNaN().Or(y.IsNaN())).AndNot(addend.IsSignalling())
	return c.withNaNs(x.Call("fma", y, addend), isInvalid.Select(x.DefaultNaN(), addend), x, y)
}

// multiplyAdd takes the operand that is added.
func multiplyAdd(addend int, onAddend, onFactor func(value) value) row {
	return row{run: func(c cpu) {
		x := c.floats(1)
		c.setV(c.fused(onAddend(c.like(addend, x)), onFactor(x), c.like(2, x)))
	}}
}

func floatMask(pred ir.Predicate, of func(value) value) row {
	return on(lanewise, func(_ cpu, x, y value) value { return mask(pred)(of(x.Floats()), of(y.Floats())) })
}

func floatUnary(intrinsic string) row {
	return row{run: func(c cpu) { c.setV(c.withNaNs(c.floats(1).Call(intrinsic), c.floats(1))) }}
}

// roundings holds the intrinsic for each letter that names a way to round to an integer.
var roundings = map[string]string{"a": "round", "m": "floor", "n": "roundeven", "p": "ceil", "z": "trunc"}

var (
	floatSum                   = rounded(value.FAdd)
	floatMaximum, floatMinimum = rounded(machine.Intrinsic("maximum")), rounded(machine.Intrinsic("minimum"))
	floatExtremes              = map[string]floatOperator{
		"fmax": floatMaximum, "fmaxnm": preferNumber(floatMaximum), "fmin": floatMinimum, "fminnm": preferNumber(floatMinimum),
	}
)

func floatRows() rows {
	r := rows{
		"fadd": on(lanewise, floatSum), "faddp": on(pairwise, floatSum), "fsub": on(lanewise, rounded(value.FSub)),
		"fmul": on(lanewise, rounded(value.FMul)), "fdiv": on(lanewise, rounded(value.FDiv)),
		"fnmul": on(lanewise, func(c cpu, x, y value) value { return rounded(value.FMul)(c, x, y).FNeg() }),
		"fabd":  on(lanewise, func(c cpu, x, y value) value { return rounded(value.FSub)(c, x, y).FAbs() }),
		"fneg":  {run: func(c cpu) { c.setV(c.floats(1).FNeg()) }},
		"fabs":  {run: func(c cpu) { c.setV(c.floats(1).FAbs()) }},
		"fsqrt": floatUnary("sqrt"), "frintx": floatUnary("roundeven"), "frinti": floatUnary("roundeven"),

		"fmla": multiplyAdd(0, same, same), "fmls": multiplyAdd(0, same, value.FNeg),
		"fmadd": multiplyAdd(3, same, same), "fmsub": multiplyAdd(3, same, value.FNeg),
		"fnmadd": multiplyAdd(3, value.FNeg, value.FNeg), "fnmsub": multiplyAdd(3, value.FNeg, same),

		"fcmeq": floatMask(ir.FloatOEQ, same), "fcmgt": floatMask(ir.FloatOGT, same), "fcmge": floatMask(ir.FloatOGE, same),
		"fcmlt": floatMask(ir.FloatOLT, same), "fcmle": floatMask(ir.FloatOLE, same),
		"facgt": floatMask(ir.FloatOGT, value.FAbs), "facge": floatMask(ir.FloatOGE, value.FAbs),
		"fcmp": comparison(compareFloats), "fcmpe": comparison(compareFloats),
		"fccmp": conditionalComparison(compareFloats), "fccmpe": conditionalComparison(compareFloats),
		"fcsel": {run: func(c cpu) { c.setV(c.holds(c.Operand(3)).Select(c.v(1), c.like(2, c.v(1)))) }},
	}
	for name, op := range floatExtremes {
		r[name], r[name+"p"], r[name+"v"] = on(lanewise, op), on(pairwise, op), on(tree, op)
	}
	for letter, intrinsic := range roundings {
		r["frint"+letter] = floatUnary(intrinsic)
	}
	return r
}
