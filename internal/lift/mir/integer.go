package mir

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var integerOpcodes = map[string]meaning{
	"G_ADD": operator(ir.OpAdd, wrapFlags), "G_SUB": operator(ir.OpSub, wrapFlags), "G_MUL": operator(ir.OpMul, wrapFlags),
	"G_AND": operator(ir.OpAnd, 0), "G_OR": operator(ir.OpOr, ir.Disjoint), "G_XOR": operator(ir.OpXor, 0),
	"G_SDIV": operator(ir.OpSDiv, ir.Exact), "G_UDIV": operator(ir.OpUDiv, ir.Exact),
	"G_SREM": operator(ir.OpSRem, 0), "G_UREM": operator(ir.OpURem, 0),
	"G_SDIVREM": both(operator(ir.OpSDiv, ir.Exact), operator(ir.OpSRem, 0)),
	"G_UDIVREM": both(operator(ir.OpUDiv, ir.Exact), operator(ir.OpURem, 0)),

	"G_SHL": shift(ir.OpShl, wrapFlags), "G_LSHR": shift(ir.OpLShr, ir.Exact), "G_ASHR": shift(ir.OpAShr, ir.Exact),
	"G_FSHL": funnel("fshl", 1), "G_FSHR": funnel("fshr", 1), "G_ROTL": funnel("fshl", 0), "G_ROTR": funnel("fshr", 0),
	"G_SSHLSAT": saturatingShift("sshl.sat"), "G_USHLSAT": saturatingShift("ushl.sat"),
	"G_SBFX": bitField(ir.OpAShr), "G_UBFX": bitField(ir.OpLShr),

	"G_SMIN": ofIntegers("smin"), "G_SMAX": ofIntegers("smax"), "G_UMIN": ofIntegers("umin"), "G_UMAX": ofIntegers("umax"),
	"G_SADDSAT": ofIntegers("sadd.sat"), "G_UADDSAT": ofIntegers("uadd.sat"),
	"G_SSUBSAT": ofIntegers("ssub.sat"), "G_USUBSAT": ofIntegers("usub.sat"),
	"G_BSWAP": ofIntegers("bswap"), "G_BITREVERSE": ofIntegers("bitreverse"), "G_CLMUL": ofIntegers("clmul"),
	"G_SCMP": threeWay("scmp"), "G_UCMP": threeWay("ucmp"),
	"G_ABS":  func(x *machineInstr) ir.Value { return x.apply("abs", x.integer(0), boolean(false)) },
	"G_ABDS": distance("smax", "smin"), "G_ABDU": distance("umax", "umin"),

	"G_SMULH": productHigh(ir.OpSExt), "G_UMULH": productHigh(ir.OpZExt),
	"G_SAVGFLOOR": average(ir.OpSExt, 0), "G_SAVGCEIL": average(ir.OpSExt, 1),
	"G_UAVGFLOOR": average(ir.OpZExt, 0), "G_UAVGCEIL": average(ir.OpZExt, 1),
	"G_SMULFIX": fixedPoint("smul.fix"), "G_SMULFIXSAT": fixedPoint("smul.fix.sat"),
	"G_UMULFIX": fixedPoint("umul.fix"), "G_UMULFIXSAT": fixedPoint("umul.fix.sat"),
	"G_SDIVFIX": fixedPoint("sdiv.fix"), "G_SDIVFIXSAT": fixedPoint("sdiv.fix.sat"),
	"G_UDIVFIX": fixedPoint("udiv.fix"), "G_UDIVFIXSAT": fixedPoint("udiv.fix.sat"),

	"G_SADDO": overflowing("sadd"), "G_SSUBO": overflowing("ssub"), "G_SMULO": overflowing("smul"),
	"G_UADDO": overflowing("uadd"), "G_USUBO": overflowing("usub"), "G_UMULO": overflowing("umul"),
	"G_SADDE": carrying(ir.OpAdd, ir.OpSExt), "G_SSUBE": carrying(ir.OpSub, ir.OpSExt),
	"G_UADDE": carrying(ir.OpAdd, ir.OpZExt), "G_USUBE": carrying(ir.OpSub, ir.OpZExt),

	"G_CTPOP": func(x *machineInstr) ir.Value { return x.resize(ir.OpZExt, x.apply("ctpop", x.integer(0)), x.width()) },
	"G_CTLZ":  countZeros("ctlz"), "G_CTTZ": countZeros("cttz"),
	"G_CTLZ_ZERO_UNDEF": countUnlessZero("ctlz"), "G_CTTZ_ZERO_UNDEF": countUnlessZero("cttz"),
	"G_CTLZ_ZERO_POISON": countUnlessZero("ctlz"), "G_CTTZ_ZERO_POISON": countUnlessZero("cttz"),
	"G_CTLS": countSignBits,

	"G_TRUNC": conversion(ir.OpTrunc, wrapFlags), "G_ZEXT": conversion(ir.OpZExt, ir.NNeg), "G_SEXT": conversion(ir.OpSExt, 0),
	"G_ANYEXT":       func(x *machineInstr) ir.Value { return x.anyExtend(x.value(0), x.width()) },
	"G_SEXT_INREG":   extendInPlace(ir.OpSExt, 0),
	"G_ASSERT_SEXT":  extendInPlace(ir.OpSExt, ir.NSW),
	"G_ASSERT_ZEXT":  extendInPlace(ir.OpZExt, ir.NUW),
	"G_TRUNC_SSAT_S": saturatingTruncation(true, true),
	"G_TRUNC_SSAT_U": saturatingTruncation(true, false),
	"G_TRUNC_USAT_U": saturatingTruncation(false, false),
}

func operator(op ir.Opcode, flags ir.Flags) meaning {
	return func(x *machineInstr) ir.Value { return x.obey(flags, x.op(op, x.integer(0), x.integer(1))) }
}

// both is an instruction with two results.
func both(first, second meaning) meaning {
	return func(x *machineInstr) ir.Value {
		x.define(1, second(x))
		return first(x)
	}
}

func ofIntegers(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value { return x.apply(intrinsic, x.all(x.integer)...) }
}

// amount reads an operand that counts bits as an integer of the result's width. A count that does not fit stays too large.
func (x *machineInstr) amount(n int) ir.Value {
	v, width := x.integer(n), x.width()
	if c, ok := ir.IntValue(v); ok && c.Signed.Sign() >= 0 && c.Signed.IsInt64() && c.Int64() <= int64(width) {
		return number(x.intType(x.resultType(0)), int(c.Int64()))
	}
	if x.laneBits(v.Type()) > width {
		v = x.apply("umin", v, number(v.Type(), width))
	}
	return x.resize(ir.OpZExt, v, width)
}

func shift(op ir.Opcode, flags ir.Flags) meaning {
	return func(x *machineInstr) ir.Value {
		amount := x.amount(1)
		v := x.obey(flags, x.op(op, x.integer(0), amount))
		if c, ok := ir.IntValue(amount); ok && c.Uint64() < uint64(x.width()) {
			return v
		}
		return x.mayBePoison(v)
	}
}

func saturatingShift(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value { return x.mayBePoison(x.apply(intrinsic, x.integer(0), x.amount(1))) }
}

// funnel shifts the first operand joined to operand low, by the one after that modulo the width.
func funnel(intrinsic string, low int) meaning {
	return func(x *machineInstr) ir.Value {
		amount := x.integer(low + 1)
		if x.laneBits(amount.Type()) > x.width() {
			amount = x.by(ir.OpURem, amount, x.width())
		}
		return x.apply(intrinsic, x.integer(0), x.integer(low), x.resize(ir.OpZExt, amount, x.width()))
	}
}

// bitField is defined only for a field that has bits, all inside the register. For any other, one of its shifts is too long.
func bitField(down ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		v := x.integer(0)
		width := number(v.Type(), x.width())
		rest := x.op(ir.OpSub, width, x.amount(2))
		above := x.op(ir.OpSub, rest, x.apply("umin", x.amount(1), width))
		return x.mayBePoison(x.op(down, x.op(ir.OpShl, v, above), rest))
	}
}

func threeWay(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		return x.call(intrinsic, x.intType(x.resultType(0)), x.integer(0), x.integer(1))
	}
}

func distance(greater, lesser string) meaning {
	return func(x *machineInstr) ir.Value { return x.op(ir.OpSub, ofIntegers(greater)(x), ofIntegers(lesser)(x)) }
}

// widened applies an operator to the first two operands, extended to a width.
func (x *machineInstr) widened(op, extension ir.Opcode, bits int) ir.Value {
	return x.op(op, x.resize(extension, x.value(0), bits), x.resize(extension, x.value(1), bits))
}

func productHigh(extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		return x.resize(extension, x.by(ir.OpLShr, x.widened(ir.OpMul, extension, 2*x.width()), x.width()), x.width())
	}
}

func average(extension ir.Opcode, rounding int) meaning {
	return func(x *machineInstr) ir.Value {
		sum := x.by(ir.OpAdd, x.widened(ir.OpAdd, extension, x.width()+1), rounding)
		return x.resize(extension, x.by(ir.OpLShr, sum, 1), x.width())
	}
}

func fixedPoint(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		return x.mayBePoison(x.apply(intrinsic, x.integer(0), x.integer(1), number(ir.I32, x.immediate(2))))
	}
}

func overflowing(operation string) meaning {
	return func(x *machineInstr) ir.Value {
		a, b := x.integer(0), x.integer(1)
		pair := x.call(operation+".with.overflow", ir.StructType(a.Type(), a.Type().WithScalar(ir.I1)), a, b)
		x.define(1, x.truth(1, x.field(pair, 1)))
		return x.field(pair, 0)
	}
}

// carrying adds or subtracts with a carry in. The carry out says that the exact result does not fit.
func carrying(op, extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		wide := x.width() + 2
		exact := x.op(op, x.widened(op, extension, wide), x.resize(ir.OpZExt, x.condition(2), wide))
		v := x.resize(extension, exact, x.width())
		x.define(1, x.truth(1, x.compare(ir.IntNE, exact, x.resize(extension, v, wide))))
		return v
	}
}

func countZeros(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		return x.resize(ir.OpZExt, x.apply(intrinsic, x.integer(0), boolean(false)), x.width())
	}
}

// countUnlessZero gives the output an arbitrary count for zero, as releases differ on whether it is poison.
func countUnlessZero(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		count := x.resize(ir.OpZExt, x.apply(intrinsic, x.integer(0), boolean(true)), x.width())
		if x.isOutput {
			return x.freeze(count)
		}
		return count
	}
}

func countSignBits(x *machineInstr) ir.Value {
	v := x.integer(0)
	positive := x.op(ir.OpXor, v, x.by(ir.OpAShr, v, x.laneBits(v.Type())-1))
	return x.resize(ir.OpZExt, x.by(ir.OpSub, x.apply("ctlz", positive, boolean(false)), 1), x.width())
}

func conversion(op ir.Opcode, flags ir.Flags) meaning {
	return func(x *machineInstr) ir.Value {
		return x.obey(flags, x.cast(op, x.intType(x.resultType(0)), x.integer(0)))
	}
}

// extendInPlace extends the low bits. With a promise, it is poison if that changes the value.
func extendInPlace(extension ir.Opcode, promise ir.Flags) meaning {
	return func(x *machineInstr) ir.Value {
		v, bits := x.integer(0), x.immediate(1)
		if bits < 1 || bits >= x.width() {
			machine.Refuse("this form of %s is not modelled", x.opcode)
		}
		low := x.cast(ir.OpTrunc, v.Type().WithScalar(ir.IntType(bits)), v)
		low.Flags = promise
		if promise != 0 {
			return x.mayBePoison(x.cast(extension, v.Type(), low))
		}
		return x.cast(extension, v.Type(), low)
	}
}

func saturatingTruncation(fromSigned, toSigned bool) meaning {
	return func(x *machineInstr) ir.Value {
		v := x.integer(0)
		least, most := ones(0, 0), ones(0, x.width())
		if toSigned {
			least.Not(most.Rsh(most, 1))
		}
		if fromSigned {
			v = x.apply("smin", x.apply("smax", v, bigNumber(v.Type(), least)), bigNumber(v.Type(), most))
		} else {
			v = x.apply("umin", v, bigNumber(v.Type(), most))
		}
		return x.resize(ir.OpZExt, v, x.width())
	}
}
