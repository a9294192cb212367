package mir

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// The generic opcodes that single targets add, and that their combiners and legalizers make.

var aarch64Opcodes = map[string]meaning{
	"G_DUP": splat, "G_DUPLANE8": duplicateLane, "G_DUPLANE16": duplicateLane, "G_DUPLANE32": duplicateLane, "G_DUPLANE64": duplicateLane,
	"G_ZIP1": permute(func(i, n int) int { return i/2 + i%2*n }),
	"G_ZIP2": permute(func(i, n int) int { return i/2 + i%2*n + n/2 }),
	"G_UZP1": permute(func(i, _ int) int { return 2 * i }),
	"G_UZP2": permute(func(i, _ int) int { return 2*i + 1 }),
	"G_TRN1": permute(func(i, n int) int { return i&^1 + i%2*n }),
	"G_TRN2": permute(func(i, n int) int { return i | 1 + i%2*n }),
	"G_EXT": func(x *machineInstr) ir.Value {
		return x.extract(x.pair(), 8*x.immediate(2), x.resultType(0))
	},
	"G_REV16": reverseWithin(16), "G_REV32": reverseWithin(32), "G_REV64": reverseWithin(64),
	"G_VASHR": shiftByImmediate(ir.OpAShr), "G_VLSHR": shiftByImmediate(ir.OpLShr),
	"G_SMULL":  func(x *machineInstr) ir.Value { return x.widened(ir.OpMul, ir.OpSExt, x.width()) },
	"G_UMULL":  func(x *machineInstr) ir.Value { return x.widened(ir.OpMul, ir.OpZExt, x.width()) },
	"G_SADDLP": addPairs(ir.OpSExt), "G_UADDLP": addPairs(ir.OpZExt),
	"G_SADDLV": addAcross(ir.OpSExt), "G_UADDLV": addAcross(ir.OpZExt),
	"G_FCMEQ": floatMask(ir.FloatOEQ), "G_FCMGE": floatMask(ir.FloatOGE), "G_FCMGT": floatMask(ir.FloatOGT),
}

// pair returns the lanes of the first two operands.
func (x *machineInstr) pair() ir.Value {
	return x.vector(append(x.lanes(x.value(0)), x.lanes(x.value(1))...)...)
}

// permute takes lane i of n from two operands.
func permute(index func(i, n int) int) meaning {
	return func(x *machineInstr) ir.Value {
		n := laneCount(x.resultType(0))
		return x.pick(x.pair(), n, func(i int) int { return index(i, n) })
	}
}

func duplicateLane(x *machineInstr) ir.Value {
	return x.pick(x.value(0), laneCount(x.resultType(0)), func(int) int { return x.immediate(1) })
}

func reverseWithin(bits int) meaning {
	return func(x *machineInstr) ir.Value {
		return x.pick(x.value(0), laneCount(x.resultType(0)), func(i int) int { return i ^ (bits/x.width() - 1) })
	}
}

func shiftByImmediate(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		if n := x.immediate(1); n < 0 || n >= x.width() {
			machine.Refuse("this form of %s is not modelled", x.opcode)
		}
		return x.by(op, x.integer(0), x.immediate(1))
	}
}

func addPairs(extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		v, n := x.resize(extension, x.value(0), x.width()), laneCount(x.resultType(0))
		return x.op(ir.OpAdd, x.pick(v, n, func(i int) int { return 2 * i }), x.pick(v, n, func(i int) int { return 2*i + 1 }))
	}
}

// addAcross sums all lanes at twice their width, at the bottom of a register that is otherwise clear.
func addAcross(extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		wide := x.resize(extension, x.value(0), 2*x.laneBits(x.typeOf(0)))
		sum := x.call("vector.reduce.add", wide.Type().Scalar(), wide)
		return x.insert(ir.Zero(x.intType(x.resultType(0))), 0, x.resize(ir.OpZExt, sum, max(x.width(), x.bits(sum.Type()))))
	}
}

func floatMask(pred ir.Predicate) meaning {
	return func(x *machineInstr) ir.Value {
		return x.resize(ir.OpSExt, x.compare(pred, x.float(0), x.float(1)), x.width())
	}
}

var amdgpuOpcodes = map[string]meaning{
	"G_AMDGPU_SMED3": median("smin", "smax"), "G_AMDGPU_UMED3": median("umin", "umax"),
	"G_AMDGPU_FFBH_U32": findBit("ctlz"), "G_AMDGPU_FFBL_B32": findBit("cttz"),
	"G_AMDGPU_CVT_F32_UBYTE0": byteToFloat(0), "G_AMDGPU_CVT_F32_UBYTE1": byteToFloat(1),
	"G_AMDGPU_CVT_F32_UBYTE2": byteToFloat(2), "G_AMDGPU_CVT_F32_UBYTE3": byteToFloat(3),
	"G_AMDGPU_MAD_U64_U32": multiplyAccumulate,
}

func median(lesser, greater string) meaning {
	return func(x *machineInstr) ir.Value {
		a, b := x.integer(0), x.integer(1)
		return x.apply(greater, x.apply(lesser, a, b), x.apply(lesser, x.apply(greater, a, b), x.integer(2)))
	}
}

// findBit counts zeros, and gives -1 if all bits are.
func findBit(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		v, count := x.integer(0), countZeros(intrinsic)(x)
		return x.choose(x.compare(ir.IntEQ, v, number(v.Type(), 0)), number(count.Type(), -1), count)
	}
}

func byteToFloat(n int) meaning {
	return func(x *machineInstr) ir.Value {
		return x.cast(ir.OpUIToFP, ir.Float, x.asInt(x.extract(x.value(0), 8*n, ir.I8)))
	}
}

func multiplyAccumulate(x *machineInstr) ir.Value {
	addend := x.integer(2)
	sum := x.op(ir.OpAdd, x.widened(ir.OpMul, ir.OpZExt, x.width()), addend)
	x.define(1, x.truth(1, x.compare(ir.IntULT, sum, addend)))
	return sum
}

var riscvOpcodes = map[string]meaning{
	"G_SLLW": onWords(wordShift(ir.OpShl)), "G_SRLW": onWords(wordShift(ir.OpLShr)), "G_SRAW": onWords(wordShift(ir.OpAShr)),
	"G_DIVW": onWords(wordOperator(ir.OpSDiv)), "G_DIVUW": onWords(wordOperator(ir.OpUDiv)), "G_REMUW": onWords(wordOperator(ir.OpURem)),
	"G_ROLW": onWords(func(x *machineInstr) ir.Value { return x.apply("fshl", x.word(0), x.word(0), x.word(1)) }),
	"G_RORW": onWords(func(x *machineInstr) ir.Value { return x.apply("fshr", x.word(0), x.word(0), x.word(1)) }),
	"G_CLZW": onWords(func(x *machineInstr) ir.Value { return x.apply("ctlz", x.word(0), boolean(false)) }),
	"G_CTZW": onWords(func(x *machineInstr) ir.Value { return x.apply("cttz", x.word(0), boolean(false)) }),
	"G_ABSW": onWords(func(x *machineInstr) ir.Value { return x.apply("abs", x.word(0), boolean(false)) }),
}

func (x *machineInstr) word(n int) ir.Value { return x.resize(ir.OpZExt, x.value(n), 32) }

// onWords sign-extends a result of 32 bits.
func onWords(word meaning) meaning {
	return func(x *machineInstr) ir.Value { return x.resize(ir.OpSExt, word(x), x.width()) }
}

func wordOperator(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value { return x.op(op, x.word(0), x.word(1)) }
}

func wordShift(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value { return x.op(op, x.word(0), x.by(ir.OpAnd, x.word(1), 31)) }
}
