void gone(IRBuilder<> &B, Constant *C, Type *Ty) {
  return;
}
