#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Value *firstCallback(IRBuilder<> &IRB, Constant *Table, Constant *TableEnd,
                     bool Backwards) {
  return Table;
}
