#include "llvm/IR/IRBuilder.h"

using namespace llvm;

void wrapOperand(IRBuilder<> &B, Instruction *User, Constant *Op,
                 FunctionCallee Wrap) {
}

void tagResult(IRBuilder<> &B, PHINode *Phi, FunctionCallee Tag) {
}

void moveToStart(IRBuilder<> &B, BasicBlock *BB, bool WholeFunction) {
  B.SetInsertPoint(BB, BB->getFirstInsertionPt());
}
