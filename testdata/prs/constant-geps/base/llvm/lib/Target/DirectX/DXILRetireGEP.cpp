#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

void retire(GEPOperator *Old, Value *New) {
  Old->replaceAllUsesWith(New);
  cast<Instruction>(Old)->eraseFromParent();
}
