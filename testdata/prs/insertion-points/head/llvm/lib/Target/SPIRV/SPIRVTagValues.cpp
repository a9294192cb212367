#include "llvm/IR/IRBuilder.h"

using namespace llvm;

void wrapOperand(IRBuilder<> &B, Instruction *User, Constant *Op,
                 FunctionCallee Wrap) {
  B.SetInsertPoint(User);
  Value *Wrapped = B.CreateCall(Wrap, {Op});
  User->replaceUsesOfWith(Op, Wrapped);
}

void tagResult(IRBuilder<> &B, PHINode *Phi, FunctionCallee Tag) {
  B.SetInsertPoint(Phi->getNextNode());
  B.CreateCall(Tag, {Phi});
}

void moveToStart(IRBuilder<> &B, BasicBlock *BB, bool WholeFunction) {
  !WholeFunction ? B.SetInsertPoint(BB, BB->getFirstInsertionPt())
                 : B.SetInsertPointPastAllocas(BB->getParent());
}
