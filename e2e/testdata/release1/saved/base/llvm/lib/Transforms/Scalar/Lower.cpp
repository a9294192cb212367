void lower(IRBuilder<> &B, Constant *C, Type *Ty) {
  prepare();
}
