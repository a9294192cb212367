bool either(Value *A, Value *B) {
  auto *L = dyn_cast<LoadInst>(A);
  if (!L)
    LLVM_DEBUG(dbgs() << "no load");
  return L->isVolatile(); // want dyn-cast-deref "lets a null `L` through"
}

bool testedTwice(Value *A) {
  auto *L = dyn_cast<LoadInst>(A);
  if (!L)
    return false;
  if (L && L->isAtomic())
    return false;
  return L->isVolatile();
}
