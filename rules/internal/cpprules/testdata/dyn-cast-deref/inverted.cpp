bool wrongOperator(Value *V, Value *W) {
  auto *A = dyn_cast<Instruction>(V);
  if (!A && A->hasOneUse()) // want dyn-cast-deref warning "say that it is null"
    return false;
  auto *B = dyn_cast<Instruction>(W);
  return B != nullptr || B->hasOneUse(); // want dyn-cast-deref
}

Type *wrongVariable(Value *V) {
  if (auto *Load = dyn_cast<LoadInst>(V))
    return Load->getType();
  else if (auto *Store = dyn_cast<StoreInst>(V))
    return Load->getPointerOperandType(); // want dyn-cast-deref "`Load` is dereferenced"
  return nullptr;
}

bool lookAlikes(Value *V, bool Strict) {
  auto *A = dyn_cast<Instruction>(V);
  if (!A || !A->hasOneUse())
    return false;
  auto *B = dyn_cast<LoadInst>(V);
  if (!B) {
    B = makeLoad(V);
    B->setVolatile(true);
  }
  auto *C = dyn_cast<StoreInst>(V);
  if (!C && findStore(V, C))
    return C->isSimple();
  auto *D = dyn_cast<CallInst>(V);
  if (D && Strict)
    return true;
  return D ? D->isTailCall() : false;
}
