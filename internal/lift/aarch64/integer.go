package aarch64

import (
	"strings"

	"reviewbot/internal/lift/build"
)

func same(x value) value { return x }

func orNot(x, y value) value { return x.Or(y.Not()) }

func binary(op operator) row {
	return row{run: func(c cpu) { c.set(op(c.x(1), c.flexible(2, c.width()))) }}
}

func unary(op func(value) value) row {
	return row{run: func(c cpu) { c.set(op(c.flexible(1, c.width()))) }}
}

// arithmetic sets the flags if its mnemonic ends in s. A negation has zero for its first source.
func arithmetic(op flagged, negates bool) row {
	return row{run: func(c cpu) {
		x, last := c.Zero(c.width()), 1
		if !negates {
			x, last = c.x(1), 2
		}
		result, f := op(c, x, c.flexible(last, c.width()))
		c.set(result)
		if strings.HasSuffix(c.Mnemonic, "s") {
			c.setFlags(f)
		}
	}}
}

// product multiplies in the width of the result, and combines any third source, or zero, with that.
func product(signed bool, combine operator) row {
	return row{run: func(c cpu) {
		accumulator := c.Zero(c.width())
		if c.has(3) {
			accumulator = c.x(3)
		}
		c.set(combine(accumulator, c.x(1).Resize(c.width(), signed).Mul(c.x(2).Resize(c.width(), signed))))
	}}
}

func integerRows() rows {
	r := rows{
		"adrp": {run: func(c cpu) { c.set(c.relocated(c.Operand(1), false)) }},
		"adr":  {run: func(c cpu) { c.set(c.Symbol(c.Operand(1))) }},
		"mov":  {run: cpu.move},
		"movk": {run: func(c cpu) {
			ones := c.modified(append([]string{"#0xffff"}, c.Operands[min(2, len(c.Operands)):]...), c.width())
			c.set(c.x(0).AndNot(ones).Or(c.flexible(1, c.width())))
		}},
		"mvn": unary(value.Not), "orr": binary(value.Or), "orn": binary(orNot), "eor": binary(value.Xor),
		"eon": binary(func(x, y value) value { return x.Xor(y.Not()) }),
		"mul": product(false, value.Add), "madd": product(false, value.Add),
		"mneg": product(false, value.Sub), "msub": product(false, value.Sub),
	}
	for name, op := range map[string]row{
		"add": arithmetic(add, false), "sub": arithmetic(subtract, false), "neg": arithmetic(subtract, true),
		"adc": arithmetic(addWithCarry, false), "sbc": arithmetic(subtractWithCarry, false), "ngc": arithmetic(subtractWithCarry, true),
		"and": arithmetic(logical(value.And), false), "bic": arithmetic(logical(value.AndNot), false),
	} {
		r[name], r[name+"s"] = op, op
	}
	for sign, signed := range signs {
		r[sign+"mull"], r[sign+"maddl"] = product(signed, value.Add), product(signed, value.Add)
		r[sign+"mnegl"], r[sign+"msubl"] = product(signed, value.Sub), product(signed, value.Sub)
		r[sign+"mulh"] = binary(func(x, y value) value { return x.MulHigh(y, signed) })
		r[sign+"div"] = binary(func(x, y value) value { return x.DivOr(y, signed, y) })
	}
	return r
}

var signs = map[string]bool{"s": true, "u": false}

func (c cpu) move() {
	if strings.HasPrefix(c.Operand(1), "v") {
		c.set(c.v(1))
	} else {
		c.set(c.flexible(1, c.width()))
	}
}

// bitField reads the position and the length of a field, from operand i on.
func (c cpu) bitField(i int) (low, length int) {
	low = c.count(i, c.width()-1)
	if length = c.count(i+1, c.width()-low); length == 0 {
		c.Malformed()
	}
	return low, length
}

func onField(op func(c cpu, low, length int) value) row {
	return row{run: func(c cpu) {
		low, length := c.bitField(len(c.Operands) - 2)
		c.set(op(c, low, length))
	}}
}

func leadingSigns(x value) value { return x.Xor(x.AShrBy(x.LaneBits() - 1)).LeadingZeros().Plus(-1) }

// reverseWithin reverses the order of x's lanes in each group of this many bits.
func reverseWithin(group int, x value) value {
	return x.Pick(x.Len(), func(i int) int { return i ^ (max(group/x.LaneBits(), 1) - 1) })
}

func bitRows() rows {
	r := rows{
		"bfi":   onField(func(c cpu, low, length int) value { return c.x(0).Insert(low, c.x(1).Low(length)) }),
		"bfc":   onField(func(c cpu, low, length int) value { return c.x(0).Insert(low, c.Zero(length)) }),
		"bfxil": onField(func(c cpu, low, length int) value { return c.x(0).Insert(0, c.x(1).Field(low, length)) }),
		"extr":  {run: func(c cpu) { c.set(c.x(1).Call("fshr", c.x(2), c.flexible(3, c.width()))) }},
		"clz":   unary(value.LeadingZeros), "cls": unary(leadingSigns),
		"rbit":  unary(func(x value) value { return x.Call("bitreverse") }),
		"rev":   unary(func(x value) value { return x.Call("bswap") }),
		"rev16": unary(func(x value) value { return reverseWithin(16, x.Lanes(8)) }),
		"rev32": unary(func(x value) value { return reverseWithin(32, x.Lanes(8)) }),
	}
	for _, name := range []string{"lsl", "lsr", "asr", "ror"} {
		r[name] = binary(func(x, n value) value { return shifts[name](x, n.Mask(int64(x.Bits()-1))) })
	}
	for sign, signed := range signs {
		r[sign+"bfx"] = onField(func(c cpu, low, length int) value { return c.x(1).Field(low, length).Extend(c.width(), signed) })
		r[sign+"bfiz"] = onField(func(c cpu, low, length int) value { return c.x(1).Low(length).Extend(c.width(), signed).ShlBy(low) })
	}
	for name, bits := range map[string]int{"sxtb": 8, "sxth": 16, "sxtw": 32, "uxtb": 8, "uxth": 16} {
		r[name] = row{run: func(c cpu) { c.set(c.x(1).Low(bits).Extend(c.width(), name[0] == 's')) }}
	}
	return r
}

// fromSIMDRows holds the moves and conversions into a general register.
func fromSIMDRows() rows {
	r := rows{
		"umov": {run: func(c cpu) { c.set(c.v(1).Resize(c.width(), false)) }},
		"smov": {run: func(c cpu) { c.set(c.v(1).Resize(c.width(), true)) }},
	}
	r["fmov"] = r["umov"]
	addToInteger(r)
	return r
}

// halves returns the two halves of a value.
func halves(x value) (low, high value) { return x.Low(x.Bits() / 2), x.Field(x.Bits()/2, x.Bits()/2) }

func (c cpu) pair(i int) value { return build.Concat(c.either(i), c.either(i+1)) }

func (c cpu) setPair(i int, x value) {
	low, high := halves(x)
	c.setEither(i, low)
	c.setEither(i+1, high)
}
