package aarch64

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// flags holds N, Z, C and V.
type flags [4]value

var flagRegisters = [4]machine.Register{{Name: "N", Bits: 1}, {Name: "Z", Bits: 1}, {Name: "C", Bits: 1}, {Name: "V", Bits: 1}}

func (c cpu) setFlags(f flags) {
	for i, r := range flagRegisters {
		c.Write(r, f[i])
	}
}

func (c cpu) carry() value { return c.Read(flagRegisters[2]) }

// conditions holds each with its opposite.
var conditions = [][2]string{{"eq", "ne"}, {"hs", "lo"}, {"mi", "pl"}, {"vs", "vc"}, {"hi", "ls"}, {"ge", "lt"}, {"gt", "le"}}

func (c cpu) holds(condition string) value {
	n, z, carry, v := c.Read(flagRegisters[0]), c.Read(flagRegisters[1]), c.carry(), c.Read(flagRegisters[3])
	for i, test := range []value{z, carry, n, v, carry.AndNot(z), n.Eq(v), n.Eq(v).AndNot(z)} {
		switch condition {
		case conditions[i][0]:
			return test
		case conditions[i][1]:
			return test.Not()
		}
	}
	c.Malformed()
	return value{}
}

// flagged is an operation, with the flags that it may set.
type flagged = func(c cpu, x, y value) (value, flags)

func add(_ cpu, x, y value) (value, flags) {
	sum := x.Add(y)
	return sum, flags{sum.IsNegative(), sum.IsZero(), x.Overflows("uadd", y), x.Overflows("sadd", y)}
}

func subtract(_ cpu, x, y value) (value, flags) {
	difference := x.Sub(y)
	return difference, flags{difference.IsNegative(), x.Eq(y), x.Compare(ir.IntUGE, y), x.Overflows("ssub", y)}
}

func addWithCarry(c cpu, x, y value) (value, flags) {
	sum := x.Add(y).Add(c.carry().ZExt(x.Bits()))
	carries := x.And(y).Or(x.Or(y).AndNot(sum))
	return sum, flags{sum.IsNegative(), sum.IsZero(), carries.IsNegative(), x.Xor(sum).And(y.Xor(sum)).IsNegative()}
}

func subtractWithCarry(c cpu, x, y value) (value, flags) { return addWithCarry(c, x, y.Not()) }

func logical(op operator) flagged {
	return func(c cpu, x, y value) (value, flags) {
		result := op(x, y)
		return result, flags{result.IsNegative(), result.IsZero(), c.Bool(false), c.Bool(false)}
	}
}

func compareFloats(_ cpu, x, y value) (value, flags) {
	return x, flags{x.Compare(ir.FloatOLT, y), x.Compare(ir.FloatOEQ, y), x.Compare(ir.FloatUGE, y), x.Compare(ir.FloatUNO, y)}
}

// compared reads two operands, and returns the flags of an operation on them.
func (c cpu) compared(op flagged, operands []string) flags {
	var f flags
	if c.isGeneral(0) {
		_, f = op(c, c.x(0), c.modified(operands[1:], c.width()))
	} else {
		x := c.v(0).Floats()
		_, f = op(c, x, c.like(1, x))
	}
	return f
}

func comparison(op flagged) row {
	return row{run: func(c cpu) {
		c.Operand(1)
		c.setFlags(c.compared(op, c.Operands))
	}}
}

// conditionalComparison sets the flags to an immediate unless a condition holds.
func conditionalComparison(op flagged) row {
	return row{run: func(c cpu) {
		holds, otherwise := c.holds(c.Operand(3)), c.Int(4, c.immediate(2))
		f := c.compared(op, c.Operands[:2])
		for i := range f {
			f[i] = holds.Select(f[i], otherwise.Bit(3-i))
		}
		c.setFlags(f)
	}}
}

func conditionalRows() rows {
	increment := func(x value) value { return x.Plus(1) }
	choose := func(otherwise func(value) value) row {
		return row{run: func(c cpu) { c.set(c.holds(c.Operand(3)).Select(c.x(1), otherwise(c.x(2)))) }}
	}
	change := func(op func(value) value) row {
		return row{run: func(c cpu) { c.set(c.holds(c.Operand(2)).Select(op(c.x(1)), c.x(1))) }}
	}
	return rows{
		"cmp": comparison(subtract), "cmn": comparison(add), "tst": comparison(logical(value.And)),
		"ccmp": conditionalComparison(subtract), "ccmn": conditionalComparison(add),
		"csel": choose(same), "csinc": choose(increment), "csinv": choose(value.Not), "csneg": choose(value.Neg),
		"cinc": change(increment), "cinv": change(value.Not), "cneg": change(value.Neg),
		"cset":  {run: func(c cpu) { c.set(c.holds(c.Operand(1)).ZExt(c.width())) }},
		"csetm": {run: func(c cpu) { c.set(c.holds(c.Operand(1)).SExt(c.width())) }},
	}
}
