bool truthOnly(Value *V, Value *MaybeNull) {
  if (dyn_cast<LoadInst>(V)) // want cast-idiom nit summary suggestion
    return true;
  return !dyn_cast_or_null<StoreInst>(MaybeNull); // want cast-idiom summary suggestion "isa_and_nonnull"
}

bool testsTwice(Value *V) {
  if (isa<LoadInst>(V)) // want cast-idiom summary "dyn_cast<LoadInst>"
    return cast<LoadInst>(V)->isSimple();
  return false;
}

Value *lookAlikes(Value *V, bool Strict) {
  assert(dyn_cast<Instruction>(V) && "not an instruction");
  if (isa<LoadInst, StoreInst>(V))
    return cast<Instruction>(V)->getOperand(0);
  if (isa<CallInst>(V) && Strict)
    return cast<CallInst>(V)->getCalledOperand();
  if (isa<FreezeInst>(V))
    V = cast<FreezeInst>(V)->getOperand(0);
  if (auto *Phi = dyn_cast<PHINode>(V))
    return Phi->getOperand(0);
  return Strict ? dyn_cast<Constant>(V) : V;
}

Value *notAPointer(PointerUnion<Value *, Type *> Either) {
  if (isa<Value *>(Either))
    return cast<Value *>(Either);
  return nullptr;
}

unsigned incoming(Value *V, Value *W) {
  if (auto *Phi = cast<PHINode>(V)) // want cast-idiom warning "tests nothing"
    return Phi->getNumIncomingValues();
  if (auto *Load = cast<LoadInst>(V); Load->isVolatile())
    return 1;
  if (auto *Load = cast<LoadInst *>(PointerUnion<LoadInst *, StoreInst *>()))
    return 3;
  if (auto *Phi = cast_or_null<PHINode>(W))
    return 2;
  return 0;
}
