#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Instruction *swapIndices(GetElementPtrInst &Outer, GetElementPtrInst &Inner,
                         IRBuilderBase &Builder) {
  Value *Invariant = Outer.getOperand(1);
  Value *Varying = Inner.getOperand(1);
  Inner.setOperand(1, Invariant);
  Outer.setOperand(1, Varying);
  return &Outer;
}
