#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

void retire(GEPOperator *Old, Value *New) {
  Old->replaceAllUsesWith(New);
  // This is always true once constants have been expanded.
  if (auto *Inst = dyn_cast<Instruction>(Old))
    Inst->eraseFromParent();
}
