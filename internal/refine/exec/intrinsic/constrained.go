package intrinsic

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

var (
	floatOperators = []ir.Opcode{ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem}
	floatCasts     = []ir.Opcode{ir.OpFPTrunc, ir.OpFPExt, ir.OpFPToUI, ir.OpFPToSI, ir.OpUIToFP, ir.OpSIToFP}
)

// constrainedIntrinsics are run in the default environment, in which exceptions are not seen.
func constrainedIntrinsics() map[string]definition {
	const prefix = "experimental.constrained."
	table := map[string]definition{}
	for _, op := range floatOperators {
		table[prefix+op.String()] = constrained("==", asInstruction(op))
	}
	for _, op := range floatCasts {
		table[prefix+op.String()] = constrained(castOperand(op), asInstruction(op))
	}
	for name, plain := range floatIntrinsics() {
		table[prefix+name] = constrained(plain.operands, plain.compile)
	}
	table[prefix+"fcmp"], table[prefix+"fcmps"] = define("ffmm", comparison(ir.OpFCmp)), define("ffmm", comparison(ir.OpFCmp))
	return table
}

// constrained is an operation followed by its behaviour on exceptions, and perhaps before that by a rounding mode.
func constrained(operands string, compile func(m *memory.Frame, s ops.Instr) func()) definition {
	return define(operands+"m "+operands+"mm", func(m *memory.Frame, s ops.Instr) func() {
		if len(s.Operands) == len(operands)+2 {
			mode := metadataText(s.Operands[len(operands)])
			m.Require(s, mode == "round.tonearest" || mode == "round.dynamic")
		}
		m.Ctx.NeverConclusive = true
		return compile(m, withOperands(s, len(operands)))
	})
}

func metadataText(v ir.Value) string {
	text, _ := v.(*ir.MetadataValue).MD.(ir.MDString)
	return string(text)
}

func castOperand(op ir.Opcode) string {
	if op == ir.OpFPTrunc || op == ir.OpFPExt || op == ir.OpFPToUI || op == ir.OpFPToSI {
		return "f"
	}
	return "i"
}

// asInstruction is for an intrinsic that computes what an instruction does.
func asInstruction(op ir.Opcode) func(m *memory.Frame, s ops.Instr) func() {
	return func(m *memory.Frame, s ops.Instr) func() {
		m.Require(s, len(s.Dst) == len(s.Args[0]))
		s.Instruction = &ir.Instruction{Op: op, Flags: s.Flags, Typ: s.Typ, Operands: s.Operands}
		return m.Compute(s)
	}
}

// comparison takes its predicate from a third argument.
func comparison(op ir.Opcode) func(m *memory.Frame, s ops.Instr) func() {
	first, last := ir.FloatFalse, ir.FloatTrue
	if op == ir.OpICmp {
		first, last = ir.IntEQ, ir.IntSLE
	}
	return func(m *memory.Frame, s ops.Instr) func() {
		pred := first
		for pred < last && pred.String() != metadataText(s.Operands[2]) {
			pred++
		}
		m.Require(s, pred.String() == metadataText(s.Operands[2]) && s.ArgType(0).Equal(s.ArgType(1)) && len(s.Dst) == len(s.Args[0]) && s.Dst[0].Width() == 1)
		m.Ctx.NeverConclusive = true
		in := &ir.Instruction{Op: op, Pred: pred, Typ: s.Typ, Operands: s.Operands[:2]}
		return m.Compute(ops.Instr{Instruction: in, Dst: s.Dst, Args: s.Args[:2]})
	}
}
