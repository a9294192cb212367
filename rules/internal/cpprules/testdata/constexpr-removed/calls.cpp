Constant *lowBits(Constant *C, Constant *Mask) {
  return ConstantExpr::getAnd(C, Mask); // want constexpr-removed error "`IRBuilder::CreateAnd`, which folds when it can, or `ConstantFoldBinaryOpOperands`"
}

Constant *nested(Constant *A, Constant *B, Type *Ty) {
  return llvm::ConstantExpr::getAdd(
      ConstantExpr::getShl(ConstantExpr::getZExt(A, Ty), B), // want constexpr-removed "removed in LLVM 19"
      ConstantExpr::getMul(A, B));
}

Constant *byOpcode(Constant *A, Constant *B, Type *Ty) {
  use(ConstantExpr::get(Instruction::UDiv, A, B)); // want constexpr-removed "compiles but asserts"
  use(ConstantExpr::getCast(Instruction::FPExt, A, Ty)); // want constexpr-removed "CreateFPExt"
  use(ConstantExpr::getCast(Instruction::PtrToInt, A, Ty));
  return ConstantExpr::get(Instruction::Xor, A, B);
}

Constant *lookAlikes(Constant *A, Constant *B, SCEVExpander &SE) {
  // ConstantExpr::getAnd(A, B) used to be here.
  log("ConstantExpr::getOr(A, B)");
  SE.getMul(A, B);
  sandboxir::ConstantExpr::getMul(A, B);
#if LLVM_VERSION_MAJOR < 18
  A = ConstantExpr::getOr(A, B);
#endif
#if 0
  A = ConstantExpr::getOr(A, B);
#endif
  return ConstantExpr::getExactLogBase2(ConstantExpr::getSub(A, B));
}
