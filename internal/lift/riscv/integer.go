package riscv

import (
	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

type operator = func(x, y value) value

func unary(op func(x value) value) row {
	return row{operands: "xx", run: func(c cpu) { c.set(op(c.x(1))) }}
}

// binary takes the kind of its last operand.
func binary(last string, op operator) row {
	return row{operands: "xx" + last, run: func(c cpu) { c.set(op(c.x(1), c.source(2))) }}
}

func only64(r row) row {
	r.rv64 = true
	return r
}

// unaryWord and binaryWord work on the low 32 bits.
func unaryWord(op func(x value) value) row {
	return only64(unary(func(x value) value { return op(x.Low(32)) }))
}

func binaryWord(last string, op operator) row {
	return only64(binary(last, func(x, y value) value { return op(x.Low(32), y.Low(32)) }))
}

// modulo makes a shift take its amount modulo the width.
func modulo(shift operator) operator {
	return func(x, n value) value { return shift(x, n.Mask(int64(x.Bits()-1))) }
}

func test(pred ir.Predicate) operator {
	return func(x, y value) value { return x.Compare(pred, y).ZExt(x.Bits()) }
}

func withZero(op operator) func(x value) value {
	return func(x value) value { return op(x, x.Const(0)) }
}

func quotient(signed bool) operator {
	return func(x, y value) value { return x.DivOr(y, signed, x.Const(-1)) }
}

func remainder(signed bool) operator {
	return func(x, y value) value { return x.Sub(quotient(signed)(x, y).Mul(y)) }
}

func zeroExtend(bits int) func(x value) value {
	return func(x value) value { return x.Low(bits).ZExt(x.Bits()) }
}

func lowBits(bits int) func(x value) value { return func(x value) value { return x.Low(bits) } }

// integerRows holds the base and the M extension.
func integerRows() map[string]row {
	sll, srl, sra := modulo(value.Shl), modulo(value.LShr), modulo(value.AShr)
	return map[string]row{
		"li":    {operands: "xn", run: func(c cpu) { c.set(c.source(1)) }},
		"lui":   {operands: "xu", run: cpu.loadUpper},
		"auipc": {operands: "x.", run: func(c cpu) { c.set(c.highPart(1)) }},
		"mv":    unary(func(x value) value { return x }),
		"not":   unary(value.Not), "neg": unary(value.Neg), "negw": unaryWord(value.Neg),
		"sext.w": only64(unary(lowBits(32))), "zext.b": unary(zeroExtend(8)),

		"add": binary("x", value.Add), "addi": binary("i", value.Add), "addw": binaryWord("x", value.Add), "addiw": binaryWord("i", value.Add),
		"sub": binary("x", value.Sub), "subw": binaryWord("x", value.Sub),
		"and": binary("x", value.And), "andi": binary("i", value.And),
		"or": binary("x", value.Or), "ori": binary("i", value.Or),
		"xor": binary("x", value.Xor), "xori": binary("i", value.Xor),
		"sll": binary("x", sll), "slli": binary("s", sll), "sllw": binaryWord("x", sll), "slliw": binaryWord("w", sll),
		"srl": binary("x", srl), "srli": binary("s", srl), "srlw": binaryWord("x", srl), "srliw": binaryWord("w", srl),
		"sra": binary("x", sra), "srai": binary("s", sra), "sraw": binaryWord("x", sra), "sraiw": binaryWord("w", sra),

		"slt": binary("x", test(ir.IntSLT)), "slti": binary("i", test(ir.IntSLT)),
		"sltu": binary("x", test(ir.IntULT)), "sltiu": binary("i", test(ir.IntULT)),
		"seqz": unary(withZero(test(ir.IntEQ))), "snez": unary(withZero(test(ir.IntNE))),
		"sltz": unary(withZero(test(ir.IntSLT))), "sgtz": unary(withZero(test(ir.IntSGT))),

		"mul": binary("x", value.Mul), "mulw": binaryWord("x", value.Mul),
		"mulh":   binary("x", func(x, y value) value { return x.MulHigh(y, true) }),
		"mulhu":  binary("x", func(x, y value) value { return x.MulHigh(y, false) }),
		"mulhsu": binary("x", func(x, y value) value { return x.MulHigh(y, false).Sub(x.AShrBy(x.Bits() - 1).And(y)) }),
		"div":    binary("x", quotient(true)), "divw": binaryWord("x", quotient(true)),
		"divu": binary("x", quotient(false)), "divuw": binaryWord("x", quotient(false)),
		"rem": binary("x", remainder(true)), "remw": binaryWord("x", remainder(true)),
		"remu": binary("x", remainder(false)), "remuw": binaryWord("x", remainder(false)),
	}
}

func (c cpu) loadUpper() {
	if n, ok := machine.ParseInteger(c.Operand(1)); ok {
		c.set(c.Int(32, n<<12))
	} else {
		c.set(c.highPart(1))
	}
}

func shiftedAdd(n int) operator { return func(x, y value) value { return x.ShlBy(n).Add(y) } }

// unsignedWord takes only the low 32 bits of its first operand.
func unsignedWord(last string, op operator) row {
	return only64(binary(last, func(x, y value) value { return op(zeroExtend(32)(x), y) }))
}

func withBit(op operator) operator {
	return func(x, n value) value { return op(x, modulo(value.Shl)(x.Const(1), n)) }
}

func carryless(shift func(xlen int) int) row {
	return binary("x", func(x, y value) value {
		xlen := x.Bits()
		return x.ZExt(2*xlen).Call("clmul", y.ZExt(2*xlen)).Field(shift(xlen), xlen)
	})
}

func pack(x, y value) value { return build.Concat(x.Low(x.Bits()/2), y.Low(x.Bits()/2)) }

// bitRows holds Zba, Zbb, Zbc, Zbs, Zbkb, Zicond and XVentanaCondOps.
func bitRows() map[string]row {
	ones := func(x value) value { return x.Call("ctpop") }
	extract := func(x, n value) value { return modulo(value.LShr)(x, n).Mask(1) }
	zeroIfZero := binary("x", func(x, y value) value { return y.IsZero().Select(y, x) })
	zeroUnlessZero := binary("x", func(x, y value) value { return y.IsZero().Select(x, x.Const(0)) })
	return map[string]row{
		"sh1add": binary("x", shiftedAdd(1)), "sh1add.uw": unsignedWord("x", shiftedAdd(1)),
		"sh2add": binary("x", shiftedAdd(2)), "sh2add.uw": unsignedWord("x", shiftedAdd(2)),
		"sh3add": binary("x", shiftedAdd(3)), "sh3add.uw": unsignedWord("x", shiftedAdd(3)),
		"add.uw": unsignedWord("x", value.Add), "slli.uw": unsignedWord("s", value.Shl), "zext.w": only64(unary(zeroExtend(32))),

		"andn": binary("x", value.AndNot),
		"orn":  binary("x", func(x, y value) value { return x.Or(y.Not()) }),
		"xnor": binary("x", func(x, y value) value { return x.Xor(y).Not() }),
		"clz":  unary(value.LeadingZeros), "clzw": unaryWord(value.LeadingZeros),
		"ctz": unary(value.TrailingZeros), "ctzw": unaryWord(value.TrailingZeros),
		"cpop": unary(ones), "cpopw": unaryWord(ones),
		"max": binary("x", machine.Intrinsic("smax")), "maxu": binary("x", machine.Intrinsic("umax")),
		"min": binary("x", machine.Intrinsic("smin")), "minu": binary("x", machine.Intrinsic("umin")),
		"sext.b": unary(lowBits(8)), "sext.h": unary(lowBits(16)), "zext.h": unary(zeroExtend(16)),
		"rol": binary("x", value.RotateLeft), "rolw": binaryWord("x", value.RotateLeft),
		"ror": binary("x", value.RotateRight), "rorw": binaryWord("x", value.RotateRight),
		"rori": binary("s", value.RotateRight), "roriw": binaryWord("w", value.RotateRight),
		"rev8":  unary(func(x value) value { return x.Call("bswap") }),
		"brev8": unary(func(x value) value { return x.Call("bitreverse").Call("bswap") }),
		"orc.b": unary(func(x value) value { return x.Lanes(8).IsZero().Not().SExt(8) }),
		"pack":  binary("x", pack), "packw": binaryWord("x", pack),
		"packh": binary("x", func(x, y value) value { return pack(x.Low(16), y.Low(16)).ZExt(x.Bits()) }),

		"clmul":  binary("x", machine.Intrinsic("clmul")),
		"clmulh": carryless(func(xlen int) int { return xlen }),
		"clmulr": carryless(func(xlen int) int { return xlen - 1 }),

		"bclr": binary("x", withBit(value.AndNot)), "bclri": binary("s", withBit(value.AndNot)),
		"bset": binary("x", withBit(value.Or)), "bseti": binary("s", withBit(value.Or)),
		"binv": binary("x", withBit(value.Xor)), "binvi": binary("s", withBit(value.Xor)),
		"bext": binary("x", extract), "bexti": binary("s", extract),

		"czero.eqz": zeroIfZero, "vt.maskc": zeroIfZero,
		"czero.nez": zeroUnlessZero, "vt.maskcn": zeroUnlessZero,
	}
}
