#include "llvm/IR/IRBuilder.h"

using namespace llvm;

Value *firstCallback(IRBuilder<> &IRB, Constant *Table, Constant *TableEnd,
                     bool Backwards) {
  if (!Backwards)
    return Table;
  Type *I64 = IRB.getInt64Ty();
  Constant *Count = ConstantExpr::getLShr(
      ConstantExpr::getSub(ConstantExpr::getPtrToInt(TableEnd, I64),
                           ConstantExpr::getPtrToInt(Table, I64)),
      IRB.getInt64(3));
  Value *Last = IRB.CreateSub(Count, IRB.getInt64(1));
  return IRB.CreateGEP(IRB.getPtrTy(), Table, Last);
}
