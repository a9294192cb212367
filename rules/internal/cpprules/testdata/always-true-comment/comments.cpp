void erase(Value *V) {
  if (auto *C = dyn_cast<Constant>(V))
    C->destroyConstant();
  else if (auto *I = dyn_cast<Instruction>(V))
    I->eraseFromParent(); // This should always be true for a user. // want always-true-comment nit

  // The cast cannot fail, as only loads // want always-true-comment
  // are queued.
  if (isa<LoadInst>(V))
    ++Loads;
}

Value *lookAlikes(Value *V, bool Ready) {
  // This always succeeds.
  auto *I = cast<Instruction>(V);
  if (Ready) // Always true after setup.
    start();
  // A comparison with undef is always true.
  if (isa<UndefValue>(V))
    return getTrue();
  if (isa<StoreInst>(V)) // Stores are always kept.
    return V;
  return I;
}
