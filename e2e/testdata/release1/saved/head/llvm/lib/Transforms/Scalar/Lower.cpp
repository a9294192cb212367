void lower(IRBuilder<> &B, Constant *C, Type *Ty) {
  // It is recieved here.
  IsPhi ? B.SetInsertPointPastAllocas(F) : B.SetInsertPoint(Entry);
  Value *Wide = ConstantExpr::getZExt(C, Ty);
}
