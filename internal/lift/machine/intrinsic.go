package machine

import (
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// targetIntrinsics must not reach the interpreter, which would take them for unknown functions that the code fails to call.
var targetIntrinsics = []string{"llvm.aarch64.*", "llvm.riscv.*", "llvm.x86.*"}

// expandIntrinsic replaces a call of the source by what the target says that it means.
func (b *Builder) expandIntrinsic(call *ir.Instruction) {
	if call.Flags&ir.Fast != 0 {
		Refuse("fast-math flags on %s are not modelled", call.Callee().Intrinsic())
	}
	source := b.lifted.Source
	scratch := newBuilder(b.target, source, Listing{})
	defer source.Module.Remove(scratch.lifted.Target)
	args := make([]Value, len(call.Operands))
	for i, operand := range call.Operands {
		args[i] = scratch.Of(operand)
	}
	result, known := Value{}, false
	if b.target.Intrinsic != nil {
		result, known = b.target.Intrinsic(scratch, call.Callee().Intrinsic(), call.Typ, args)
	}
	if !known {
		Refuse("the intrinsic %s is not modelled", call.Callee().Intrinsic())
	}
	if call.Typ.IsVoid() {
		scratch.Op(ir.OpRet, ir.Void)
	} else {
		scratch.Op(ir.OpRet, ir.Void, result)
		source.ReplaceUses(call, result.IR)
	}
	scratch.lifted.Target.Blocks = []*ir.Block{scratch.Block}
	build.RemoveDead(scratch.lifted.Target)
	for _, in := range scratch.Block.Instrs {
		if in.Op != ir.OpRet {
			in.InsertBefore(call)
		}
	}
	call.Erase()
}
