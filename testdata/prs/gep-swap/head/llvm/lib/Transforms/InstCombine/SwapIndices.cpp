#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Instruction *swapIndices(GetElementPtrInst &Outer, GetElementPtrInst &Inner,
                         IRBuilderBase &Builder) {
  Value *Invariant = Outer.getOperand(1);
  Value *Varying = Inner.getOperand(1);
  // A vector index makes a vector, so that case is handled seperately.
  if (Inner.getType() == Outer.getType()) {
    Inner.setOperand(1, Invariant);
    Outer.setOperand(1, Varying);
    return &Outer;
  } else {
    Type *Element = Inner.getSourceElementType();
    Value *Base = Inner.getPointerOperand();
    auto *Hoistable =
        cast<GetElementPtrInst>(Builder.CreateGEP(Element, Base, Invariant));
    return GetElementPtrInst::Create(Element, Hoistable, Varying);
  }
}
