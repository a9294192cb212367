package driver

import "reviewbot/internal/llvm/ir"

// PastAllocas returns the first instruction of a function that is not an alloca of fixed size.
func PastAllocas(f *ir.Function) *ir.Instruction {
	entry := f.Blocks[0]
	for _, inst := range entry.Instrs {
		if inst.Op != ir.OpAlloca {
			return inst
		}
		if len(inst.Operands) > 0 {
			if _, fixed := inst.Operands[0].(*ir.ConstInt); !fixed {
				return inst
			}
		}
	}
	return entry.Terminator()
}

// FoldGEP returns the constant that IRBuilder makes in place of a GEP, or nil if an operand is not constant.
func FoldGEP(gep *ir.Instruction) ir.Constant {
	if expr := gep.AsConstant(); expr != nil {
		return ir.Fold(expr)
	}
	return nil
}
