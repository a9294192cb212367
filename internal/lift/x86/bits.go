package x86

import (
	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var bitRows = []row{
	{"shl", anySize, shift(shiftLeft)}, {"shr", anySize, shift(shiftRight(value.LShr))}, {"sar", anySize, shift(shiftRight(value.AShr))},
	{"shld", "w l q", doubleShift(true)}, {"shrd", "w l q", doubleShift(false)},
	{"rol", anySize, rotate(true)}, {"ror", anySize, rotate(false)},
	{"shlx", "l q", withoutFlags(value.Shl)}, {"shrx", "l q", withoutFlags(value.LShr)},
	{"sarx", "l q", withoutFlags(value.AShr)}, {"rorx", "l q", withoutFlags(value.RotateRight)},
	{"bswap", "l q", inPlace(func(_ *instruction, v value) value { return v.Call("bswap") })},
	{"movbe", "w l q", moveSwapped},

	{"bt", "w l q", testBit(nil)}, {"bts", "w l q", testBit(value.Or)},
	{"btr", "w l q", testBit(value.AndNot)}, {"btc", "w l q", testBit(value.Xor)},
	{"bsf", "w l q", scan(value.TrailingZeros)},
	{"bsr", "w l q", scan(func(v value) value { return v.Const(int64(v.Bits() - 1)).Sub(v.LeadingZeros()) })},
	{"tzcnt", "w l q", countZeros(value.TrailingZeros)}, {"lzcnt", "w l q", countZeros(value.LeadingZeros)},
	{"rep bsf", "w l q", scanOrCount}, {"popcnt", "w l q", countOnes},

	{"andn", "l q", andNot}, {"bextr", "l q", extractBits}, {"bzhi", "l q", clearHighBits},
	{"blsi", "l q", lowestBit(func(v value) (value, value) { return v.And(v.Neg()), v.IsZero().Not() })},
	{"blsr", "l q", lowestBit(func(v value) (value, value) { return v.And(v.Plus(-1)), v.IsZero() })},
	{"blsmsk", "l q", lowestBit(func(v value) (value, value) { return v.Xor(v.Plus(-1)), v.IsZero() })},
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// joined returns two halves as one integer.
func joined(lower, upper value) value { return build.Concat(lower, upper).Int() }

// classicCount is an immediate or %cl, or 1 if operand n is left out. APX has another destination there.
func (x *instruction) classicCount(n int) value {
	if len(x.ops) == n {
		return x.Int(x.lane.Bits, 1)
	}
	x.require(x.hasImmediate() || x.operands(n + 1)[n].part == generalParts["cl"])
	return x.count(n)
}

// count reads the amount of a shift, of which the hardware keeps five or six bits.
func (x *instruction) count(n int) value {
	return x.read(x.operands(n + 1)[n], 8).Mask(int64(max(x.lane.Bits, 32) - 1)).ZExt(x.lane.Bits)
}

// setShiftFlags leaves the flags alone for a count of 0, and defines overflow only for a count of 1.
func (x *instruction) setShiftFlags(count, before, after value, flags map[machine.Register]value) {
	flags[overflow] = count.Eq(count.Const(1)).Select(before.Xor(after).IsNegative(), x.undefined(overflow))
	for _, f := range []machine.Register{carry, overflow, zero, sign, parity} {
		if v, changes := flags[f]; changes {
			x.Write(f, count.IsZero().Select(x.Read(f), v))
		}
	}
}

func (x *instruction) finishShift(count, before, after, lastOut value) {
	inRange := count.Compare(ir.IntULT, count.Const(int64(count.Bits())))
	x.setShiftFlags(count, before, after, map[machine.Register]value{
		carry: inRange.Select(lastOut, x.undefined(carry)), zero: after.IsZero(), sign: after.IsNegative(), parity: parityOf(after),
	})
	x.set(x.ops[0], after)
}

// shifter returns a result and the last bit shifted out.
type shifter func(v, count value) (result, lastOut value)

func shiftLeft(v, count value) (result, lastOut value) {
	return v.Shl(count), v.Shl(count.Plus(-1)).IsNegative()
}

func shiftRight(op func(v, count value) value) shifter {
	return func(v, count value) (value, value) { return op(v, count), op(v, count.Plus(-1)).Bit(0) }
}

func shift(op shifter) meaning {
	return func(x *instruction) {
		count := x.classicCount(1)
		v := x.get(x.ops[0])
		result, lastOut := op(v, count)
		x.finishShift(count, v, result, lastOut)
	}
}

func doubleShift(left bool) meaning {
	return func(x *instruction) {
		count := x.classicCount(2)
		v, filler := x.get(x.operands(3)[0]), x.get(x.ops[1])
		_, lastOut := either(left, shiftLeft, shiftRight(value.LShr))(v, count)
		result := either(left, v.Call("fshl", filler, count), filler.Call("fshr", v, count))
		if v.Bits() == 16 {
			result = count.Compare(ir.IntULT, count.Const(16)).Select(result, x.Garbage(16, "a double shift by 16 or more"))
		}
		x.finishShift(count, v, result, lastOut)
	}
}

func rotate(left bool) meaning {
	return func(x *instruction) {
		count := x.classicCount(1)
		v := x.get(x.ops[0])
		result := either(left, value.RotateLeft, value.RotateRight)(v, count)
		x.setShiftFlags(count, v, result, map[machine.Register]value{carry: result.Bit(either(left, 0, v.Bits()-1))})
		x.set(x.ops[0], result)
	}
}

func withoutFlags(op func(v, count value) value) meaning {
	return func(x *instruction) { x.set(x.operands(3)[0], op(x.get(x.ops[1]), x.count(2))) }
}

func moveSwapped(x *instruction) {
	x.require(x.operands(2)[0].class != x.ops[1].class)
	x.set(x.ops[0], x.get(x.ops[1]).Call("bswap"))
}

// testBit refuses an index in a register into memory, which reaches past the operand.
func testBit(change func(v, bit value) value) meaning {
	return func(x *instruction) {
		x.require(x.operands(2)[0].class != inMemory || x.hasImmediate())
		v := x.get(x.ops[0])
		bit := v.Const(1).Shl(x.get(x.ops[1]).Mask(int64(v.Bits() - 1)))
		x.Write(carry, v.And(bit).IsZero().Not())
		x.spoil(overflow, sign, parity)
		if change != nil {
			x.set(x.ops[0], change(v, bit))
		}
	}
}

// scan leaves its destination alone if no bit is set, as LLVM has relied on since release 20.
func scan(find func(value) value) meaning {
	return func(x *instruction) {
		v := x.get(x.operands(2)[1])
		x.setUnless(v.IsZero(), x.ops[0], find(v))
		x.Write(zero, v.IsZero())
		x.spoil(carry, overflow, sign, parity)
	}
}

func countZeros(count func(value) value) meaning {
	return func(x *instruction) {
		v := x.get(x.operands(2)[1])
		x.set(x.ops[0], count(v))
		x.Write(carry, v.IsZero())
		x.Write(zero, count(v).IsZero())
		x.spoil(overflow, sign, parity)
	}
}

// scanOrCount is tzcnt on newer processors and bsf on older ones.
func scanOrCount(x *instruction) {
	v := x.get(x.operands(2)[1])
	x.setUnless(v.IsZero().And(x.Garbage(1, "whether the processor lacks `tzcnt`")), x.ops[0], v.TrailingZeros())
	x.spoil(carry, overflow, zero, sign, parity)
}

func countOnes(x *instruction) {
	v := x.get(x.operands(2)[1])
	x.set(x.ops[0], v.Call("ctpop"))
	x.setTestFlags(v.IsZero(), x.Bool(false))
}

// finishBitManipulation writes the result of a BMI instruction.
func (x *instruction) finishBitManipulation(v, carries value) {
	x.set(x.ops[0], v)
	x.setTestFlags(v.IsZero(), carries)
	x.Write(sign, v.IsNegative())
	x.spoil(parity)
}

func andNot(x *instruction) {
	x.finishBitManipulation(x.get(x.operands(3)[2]).AndNot(x.get(x.ops[1])), x.Bool(false))
}

// lowBits keeps a number of bits, which may be more than there are.
func lowBits(v, count value) value { return v.AndNot(v.Const(-1).Shl(count.ZExt(v.Bits()))) }

func extractBits(x *instruction) {
	x.require(!x.hasImmediate())
	v, control := x.get(x.operands(3)[1]), x.get(x.ops[2])
	x.finishBitManipulation(lowBits(v.LShr(control.Low(8).ZExt(v.Bits())), control.Field(8, 8)), x.Bool(false))
	x.spoil(sign)
}

func clearHighBits(x *instruction) {
	v, count := x.get(x.operands(3)[1]), x.read(x.ops[2], 8)
	x.finishBitManipulation(lowBits(v, count), count.Compare(ir.IntUGE, count.Const(int64(v.Bits()))))
}

func lowestBit(op func(v value) (result, carries value)) meaning {
	return func(x *instruction) { x.finishBitManipulation(op(x.get(x.operands(2)[1]))) }
}
