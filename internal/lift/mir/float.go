package mir

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var floatOpcodes = map[string]meaning{
	"G_FADD": floatOperator(ir.OpFAdd), "G_FSUB": floatOperator(ir.OpFSub), "G_FMUL": floatOperator(ir.OpFMul),
	"G_FDIV": floatOperator(ir.OpFDiv), "G_FREM": floatOperator(ir.OpFRem), "G_FNEG": floatOperator(ir.OpFNeg),
	"G_FMA": ofFloats("fma"), "G_FMAD": multiplyThenAdd,
	"G_FABS": ofFloats("fabs"), "G_FCOPYSIGN": copySign, "G_FCANONICALIZE": ofFloats("canonicalize"),
	"G_FSQRT": ofFloats("sqrt"), "G_FCEIL": ofFloats("ceil"), "G_FFLOOR": ofFloats("floor"),
	"G_FRINT": ofFloats("rint"), "G_FNEARBYINT": ofFloats("nearbyint"), "G_INTRINSIC_TRUNC": ofFloats("trunc"),
	"G_INTRINSIC_ROUND": ofFloats("round"), "G_INTRINSIC_ROUNDEVEN": ofFloats("roundeven"),

	"G_FMINNUM": ofFloats("minnum"), "G_FMAXNUM": ofFloats("maxnum"),
	"G_FMINIMUM": ofFloats("minimum"), "G_FMAXIMUM": ofFloats("maximum"),
	"G_FMINIMUMNUM": ofFloats("minimumnum"), "G_FMAXIMUMNUM": ofFloats("maximumnum"),
	"G_FMINNUM_IEEE": signalling("minnum"), "G_FMAXNUM_IEEE": signalling("maxnum"),

	"G_FPOW": ofFloats("pow"), "G_FEXP": ofFloats("exp"), "G_FEXP2": ofFloats("exp2"), "G_FEXP10": ofFloats("exp10"),
	"G_FLOG": ofFloats("log"), "G_FLOG2": ofFloats("log2"), "G_FLOG10": ofFloats("log10"),
	"G_FSIN": ofFloats("sin"), "G_FCOS": ofFloats("cos"), "G_FTAN": ofFloats("tan"), "G_FSINCOS": both(ofFloats("sin"), ofFloats("cos")),
	"G_FASIN": ofFloats("asin"), "G_FACOS": ofFloats("acos"), "G_FATAN": ofFloats("atan"), "G_FATAN2": ofFloats("atan2"),
	"G_FSINH": ofFloats("sinh"), "G_FCOSH": ofFloats("cosh"), "G_FTANH": ofFloats("tanh"),
	"G_FPOWI": withExponent("powi"), "G_FLDEXP": withExponent("ldexp"), "G_FFREXP": fractionAndExponent,

	"G_FPEXT": floatConversion(ir.OpFPExt), "G_FPTRUNC": floatConversion(ir.OpFPTrunc),
	"G_SITOFP": fromInteger(ir.OpSIToFP, 0), "G_UITOFP": fromInteger(ir.OpUIToFP, ir.NNeg),
	"G_FPTOSI": truncateToInteger(ir.OpFPToSI), "G_FPTOUI": truncateToInteger(ir.OpFPToUI),
	"G_FPTOSI_SAT": toInteger("fptosi.sat"), "G_FPTOUI_SAT": toInteger("fptoui.sat"),
	"G_LROUND": toInteger("lround"), "G_LLROUND": toInteger("llround"),
	"G_INTRINSIC_LRINT": toInteger("lrint"), "G_INTRINSIC_LLRINT": toInteger("llrint"),
	"G_IS_FPCLASS": func(x *machineInstr) ir.Value { return x.truth(0, x.isClass(x.float(0), x.immediate(1))) },
}

func floatOperator(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value { return x.obey(ir.Fast, x.op(op, x.all(x.float)...)) }
}

func ofFloats(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value { return x.obey(ir.Fast, x.apply(intrinsic, x.all(x.float)...)) }
}

func multiplyThenAdd(x *machineInstr) ir.Value {
	return x.obey(ir.Fast, x.op(ir.OpFAdd, x.obey(ir.Fast, x.op(ir.OpFMul, x.float(0), x.float(1))), x.float(2)))
}

// copySign may take the sign from a float of another width.
func copySign(x *machineInstr) ir.Value {
	magnitude, sign := x.float(0), x.value(1)
	if bits := x.laneBits(sign.Type()); bits != x.width() {
		sign = x.resize(ir.OpSExt, x.by(ir.OpAShr, x.asInt(sign), bits-1), x.width())
		return x.apply("copysign", magnitude, x.as(x.by(ir.OpShl, sign, x.width()-1), magnitude.Type()))
	}
	return x.obey(ir.Fast, x.apply("copysign", magnitude, x.as(sign, magnitude.Type())))
}

func (e *emitter) isClass(v ir.Value, classes int) ir.Value {
	return e.call("is.fpclass", v.Type().WithScalar(ir.I1), v, number(ir.I32, classes))
}

// signalling is IEEE 754-2008's minimum or maximum, in which a signalling NaN wins and a quiet one loses.
func signalling(intrinsic string) meaning {
	const signallingNaN = 1
	return func(x *machineInstr) ir.Value {
		a, b := x.float(0), x.float(1)
		signals := x.op(ir.OpOr, x.isClass(a, signallingNaN), x.isClass(b, signallingNaN))
		return x.obey(ir.Fast, x.choose(signals, x.op(ir.OpFAdd, a, b), ofFloats(intrinsic)(x)))
	}
}

func withExponent(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value { return x.obey(ir.Fast, x.apply(intrinsic, x.float(0), x.integer(1))) }
}

func fractionAndExponent(x *machineInstr) ir.Value {
	v := x.float(0)
	pair := x.call("frexp", ir.StructType(v.Type(), x.intType(x.resultType(1))), v)
	x.define(1, x.field(pair, 1))
	return x.field(pair, 0)
}

func floatConversion(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		return x.obey(ir.Fast, x.cast(op, floatType(x.resultType(0)), x.float(0)))
	}
}

func fromInteger(op ir.Opcode, flags ir.Flags) meaning {
	return func(x *machineInstr) ir.Value {
		return x.obey(flags, x.cast(op, floatType(x.resultType(0)), x.integer(0)))
	}
}

func truncateToInteger(op ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value {
		x.obeyed |= ir.Fast // a NaN or an infinity gives poison anyway
		return x.mayBePoison(x.cast(op, x.intType(x.resultType(0)), x.float(0)))
	}
}

func toInteger(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value {
		if x.flags&valueFlags != 0 && !x.isOutput {
			machine.Refuse("%s on %s is not modelled", x.flags, x.opcode)
		}
		return x.call(intrinsic, x.intType(x.resultType(0)), x.float(0))
	}
}
