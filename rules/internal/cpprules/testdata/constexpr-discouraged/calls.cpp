Value *distance(IRBuilder<> &B, Constant *From, Constant *To, Type *Ty) {
  Constant *End = ConstantExpr::getPtrToInt(To, Ty);
  return ConstantExpr::getNot(
      ConstantExpr::getSub(End, ConstantExpr::getPtrToInt(From, Ty))); // want constexpr-discouraged warning "IRBuilder::CreateSub"
}

Constant *size(Type *Ty) {
  return ConstantExpr::getSizeOf(Ty); // want constexpr-discouraged "DataLayout"
}

Constant *anyOpcode(BinaryOperator &I, Constant *L, Constant *R) {
  return ConstantExpr::get(I.getOpcode(), L, R); // want constexpr-discouraged "asserts"
}

Constant *askedFirst(unsigned Opcode, Constant *L, Constant *R) {
  if (!ConstantExpr::isDesirableBinOp(Opcode))
    return nullptr;
  return ConstantExpr::get(Opcode, L, R);
}

Constant *rebuilt(ConstantExpr *CE, Constant *C) {
  return ConstantExpr::getCast(CE->getOpcode(), C, CE->getType());
}

Constant *plainIntegers(unsigned Opcode, Value *V, ConstantInt *R) {
  Constant *L;
  if (!match(V, m_ImmConstant(L)))
    return nullptr;
  return ConstantExpr::get(Opcode, L, R);
}

Constant *noBuilder(Constant *P, Constant *N, Type *Ty) {
  return ConstantExpr::getAdd(ConstantExpr::getPtrToInt(P, Ty), N);
}

void initialiser(IRBuilder<> &B, GlobalVariable *G, Constant *N, Type *Ty) {
  Constant *Sum = ConstantExpr::getAdd(ConstantExpr::getPtrToInt(G, Ty), N);
  G->setInitializer(Sum);
  use(ConstantExpr::getTrunc(ConstantExpr::getSub(ConstantExpr::getPtrToInt(G, Ty), N), Ty));
  use(ConstantExpr::getAdd(N, N));
  use(ConstantExpr::getSub(ConstantExpr::getPtrToInt(G, Ty), ConstantExpr::getMul(N, N)));
}
