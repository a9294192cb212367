void kept(IRBuilder<> &B, Constant *C, Type *Ty) {
  a();
  b();
  c();
  d();
  e();
}
