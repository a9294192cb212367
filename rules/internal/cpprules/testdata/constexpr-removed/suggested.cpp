Value *widen(IRBuilder<> &B, Constant *C, Constant *One, Type *Ty) {
  Value *Wide = ConstantExpr::getZExt(C, Ty); // want constexpr-removed suggestion
  Value *Next = ConstantExpr::getAdd(ConstantExpr::getSExt(C, Ty), One); // want constexpr-removed suggestion
  return B.CreateSelect(Next, Wide, ConstantExpr::getMul(One, One)); // want constexpr-removed suggestion
}

Value *throughPointer(IRBuilderBase *IRB, Constant *C, Type *Ty) {
  return IRB->CreateFNeg(ConstantExpr::getFPExtend(C, Ty)); // want constexpr-removed suggestion
}
