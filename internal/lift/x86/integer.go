package x86

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

const anySize = "b w l q"

var integerRows = []row{
	{"mov", anySize, move}, {"movabs", "q", move}, {"movnti", "l q", move},
	{"movzb", "w l q", extend(8, false)}, {"movzw", "l q", extend(16, false)},
	{"movsb", "w l q", extend(8, true)}, {"movsw", "l q", extend(16, true)}, {"movsl", "q", extend(32, true)},
	{"cbtw", bare, widenAccumulator(8)}, {"cwtl", bare, widenAccumulator(16)}, {"cltq", bare, widenAccumulator(32)},
	{"cwtd", bare, spreadSign(16)}, {"cltd", bare, spreadSign(32)}, {"cqto", bare, spreadSign(64)},
	{"lea", "w l q", func(x *instruction) { x.set(x.operands(2)[0], x.address(x.ops[1]).Trunc(x.lane.Bits)) }},

	{"add", anySize, update(add)}, {"adc", anySize, update(addWithCarry)},
	{"sub", anySize, update(subtract)}, {"sbb", anySize, update(subtractWithBorrow)}, {"cmp", anySize, discard(subtract)},
	{"and", anySize, update(logic(value.And))}, {"or", anySize, update(logic(value.Or))},
	{"xor", anySize, update(logic(value.Xor))}, {"test", anySize, discard(logic(value.And))},
	{"not", anySize, inPlace(func(_ *instruction, v value) value { return v.Not() })},
	{"neg", anySize, inPlace(func(x *instruction, v value) value { return subtract(x, v.Const(0), v) })},
	{"inc", anySize, inPlace(byOne(add))}, {"dec", anySize, inPlace(byOne(subtract))},

	{"mul", anySize, multiplyWide(false)}, {"imul", anySize, multiplySigned}, {"mulx", "l q", multiplyWithoutFlags},
	{"div", anySize, divide(false)}, {"idiv", anySize, divide(true)},

	{"xchg", anySize, exchange(func(_ *instruction, _, b value) value { return b })}, {"xadd", anySize, exchange(add)},
	{"cmpxchg", anySize, compareAndExchange}, {"cmpxchg16b", bare, compareAndExchangePair},
}

// operation computes a result and sets the flags.
type operation func(x *instruction, a, b value) value

func move(x *instruction) {
	to, from := x.operands(2)[0], x.ops[1]
	_, isNumber := machine.ParseInteger(from.text)
	switch {
	case to.class == inVector || from.class == inVector:
		moveInteger(x)
	case from.class == isImmediate && !isNumber && to.class == inGeneral && to.bits == 32:
		x.set(low(to.register, 64), x.read(from, 64)) // the linker makes sure that the address fits
	default:
		x.set(to, x.get(from))
	}
}

func extend(from int, signed bool) meaning {
	return func(x *instruction) { x.set(x.operands(2)[0], x.read(x.ops[1], from).Extend(x.lane.Bits, signed)) }
}

func widenAccumulator(bits int) meaning {
	return func(x *instruction) { x.set(low(rax, 2*bits), x.Read(rax).Low(bits).SExt(2*bits)) }
}

func spreadSign(bits int) meaning {
	return func(x *instruction) { x.set(low(rdx, bits), x.Read(rax).Low(bits).AShrBy(bits-1)) }
}

func update(op operation) meaning {
	return func(x *instruction) { x.set(x.operands(2)[0], op(x, x.get(x.ops[0]), x.get(x.ops[1]))) }
}

func discard(op operation) meaning {
	return func(x *instruction) { op(x, x.get(x.operands(2)[0]), x.get(x.ops[1])) }
}

func inPlace(op func(x *instruction, v value) value) meaning {
	return func(x *instruction) { x.set(x.operands(1)[0], op(x, x.get(x.ops[0]))) }
}

// byOne leaves the carry alone.
func byOne(op operation) func(*instruction, value) value {
	return func(x *instruction, v value) value {
		defer x.Write(carry, x.Read(carry))
		return op(x, v, v.Const(1))
	}
}

func add(x *instruction, a, b value) value { return x.sum(a, b, x.Bool(false)) }

func addWithCarry(x *instruction, a, b value) value { return x.sum(a, b, x.Read(carry)) }

func subtract(x *instruction, a, b value) value { return x.difference(a, b, x.Bool(false)) }

func subtractWithBorrow(x *instruction, a, b value) value { return x.difference(a, b, x.Read(carry)) }

func (x *instruction) sum(a, b, carried value) value {
	v := a.Add(b).Add(carried.ZExt(a.Bits()))
	x.Write(carry, carried.Select(v.Compare(ir.IntULE, a), v.Compare(ir.IntULT, a)))
	x.Write(overflow, a.Xor(v).And(b.Xor(v)).IsNegative())
	x.setResultFlags(v)
	return v
}

func (x *instruction) difference(a, b, borrowed value) value {
	v := a.Sub(b).Sub(borrowed.ZExt(a.Bits()))
	x.Write(carry, borrowed.Select(a.Compare(ir.IntULE, b), a.Compare(ir.IntULT, b)))
	x.Write(overflow, a.Xor(b).And(a.Xor(v)).IsNegative())
	x.setResultFlags(v)
	return v
}

func logic(op func(a, b value) value) operation {
	return func(x *instruction, a, b value) value {
		v := op(a, b)
		x.clear(carry, overflow)
		x.setResultFlags(v)
		return v
	}
}

// accumulator returns the two halves that a multiplication fills and a division reads.
func (x *instruction) accumulator() (lower, upper operand) {
	if x.lane.Bits == 8 {
		return low(rax, 8), operand{part: generalParts["ah"]}
	}
	return low(rax, x.lane.Bits), low(rdx, x.lane.Bits)
}

func (x *instruction) setProductFlags(operation string, a, b value) {
	overflows := a.Overflows(operation, b)
	x.Write(carry, overflows)
	x.Write(overflow, overflows)
	x.spoil(zero, sign, parity)
}

func multiplyWide(signed bool) meaning {
	return func(x *instruction) {
		lower, upper := x.accumulator()
		a, b := x.get(lower), x.get(x.operands(1)[0])
		x.set(lower, a.Mul(b))
		x.set(upper, a.MulHigh(b, signed))
		x.setProductFlags(either(signed, "smul", "umul"), a, b)
	}
}

func multiplySigned(x *instruction) {
	if len(x.ops) < 2 {
		multiplyWide(true)(x)
		return
	}
	x.require(len(x.ops) == 2 || len(x.ops) == 3 && x.hasImmediate())
	a, b := x.get(x.ops[len(x.ops)-2]), x.get(x.ops[len(x.ops)-1])
	x.set(x.ops[0], a.Mul(b))
	x.setProductFlags("smul", a, b)
}

func multiplyWithoutFlags(x *instruction) {
	a, b := x.get(low(rdx, 64)), x.get(x.operands(3)[2])
	x.set(x.ops[1], a.Mul(b))
	x.set(x.ops[0], a.MulHigh(b, false))
}

func divide(signed bool) meaning {
	return func(x *instruction) {
		lower, upper := x.accumulator()
		bits := x.lane.Bits
		dividend, divisor := joined(x.get(lower), x.get(upper)), x.get(x.operands(1)[0]).Extend(2*bits, signed)
		quotient := dividend.DivOr(divisor, signed, divisor.SignBit())
		x.Require(quotient.Trunc(bits).Extend(2*bits, signed).Eq(quotient), "divides by zero, or has a quotient that does not fit")
		x.set(lower, quotient.Trunc(bits))
		x.set(upper, dividend.Sub(quotient.Mul(divisor)).Trunc(bits))
		x.spoil(carry, overflow, zero, sign, parity)
	}
}

// exchange puts a result in the destination, and what that held in the source.
func exchange(op operation) meaning {
	return func(x *instruction) {
		to, from := x.operands(2)[0], x.ops[1]
		if from.class == inMemory {
			to, from = from, to
		}
		x.require(to.class == inMemory || to.part != from.part)
		old := x.get(to)
		x.set(to, op(x, old, x.get(from)))
		x.set(from, old)
	}
}

func compareAndExchange(x *instruction) {
	expected := low(rax, x.lane.Bits)
	old := x.CompareAndSwap(x.address(x.operands(2)[0]), x.get(expected), x.get(x.ops[1]))
	x.setUnless(subtract(x, x.get(expected), old).IsZero(), expected, old)
}

// setUnless writes a register, but leaves all of it alone if a condition holds.
func (x *instruction) setUnless(condition value, o operand, v value) {
	x.require(o.class == inGeneral)
	before := x.Read(o.register)
	x.set(o, v)
	x.Write(o.register, condition.Select(before, x.Read(o.register)))
}

func compareAndExchangePair(x *instruction) {
	expected := joined(x.Read(rax), x.Read(rdx))
	old := x.CompareAndSwap(x.address(x.operands(1)[0]), expected, joined(x.Read(rbx), x.Read(rcx)))
	x.Write(zero, old.Eq(expected))
	x.Write(rax, old.Low(64))
	x.Write(rdx, old.Field(64, 64))
}
