package machine

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// loosen makes an instruction of the source allow what code generation may do with it, beyond what passes on IR may.
func loosen(in *ir.Instruction) {
	switch {
	case in.Op == ir.OpLoad && in.Atomic != nil:
		// A target may have no other way to load atomically than to compare and swap.
		in.Block.Insert(in.Index()+1, ir.NewStore(in, in.Operands[0], in.Align))
	case in.Op == ir.OpAlloca && len(in.Operands) > 0:
		boundAllocation(in)
	case in.Callee() != nil && slices.Contains(looseExtremes, in.Callee().Intrinsic()):
		for i, x := range in.Operands {
			in.Operands[i] = poisonSignalling(x, in)
		}
	}
}

// looseExtremes have had several rules for a signalling NaN. On hardware that makes it quiet, it can hide the other lanes of a reduction.
var looseExtremes = []string{"llvm.minnum", "llvm.maxnum", "llvm.vector.reduce.fmin", "llvm.vector.reduce.fmax"}

func poisonSignalling(x ir.Value, user *ir.Instruction) ir.Value {
	sig := ir.FunctionType(x.Type().WithScalar(ir.I1), x.Type(), ir.I32)
	isClass := user.Block.Func.Module.DeclareIntrinsic("llvm.is.fpclass", sig)
	signals := ir.NewCall(sig, isClass, x, ir.NewInt(ir.I32, int64(num.SignallingNaN))).InsertBefore(user)
	return ir.NewInstruction(ir.OpSelect, x.Type(), signals, &ir.Poison{Typ: x.Type()}, x).InsertBefore(user)
}

// boundAllocation leaves out the inputs on which an alloca would overflow the stack, or wrap its pointer.
func boundAllocation(alloca *ir.Instruction) {
	count, module := alloca.Operands[0], alloca.Block.Func.Module
	most := int64(frameBytes / 4 / max(module.Layout.AllocSize(alloca.ElemType), 1))
	if t := count.Type(); t.Bits >= 63 || most < 1<<t.Bits {
		fits := ir.NewCompare(ir.IntULE, count, ir.NewInt(t, most)).InsertBefore(alloca)
		assume := module.DeclareIntrinsic("llvm.assume", ir.FunctionType(ir.Void, ir.I1))
		ir.NewCall(assume.Sig, assume, fits).InsertBefore(alloca)
	}
}
