Value *build(IRBuilder<> &B, Type *Ty, ArrayRef<Value *> Lanes, ArrayRef<int> Mask) {
  Value *Vector = UndefValue::get(Ty); // want undef-placeholder nit
  for (unsigned I = 0; I != Lanes.size(); ++I)
    Vector = B.CreateInsertElement(Vector, Lanes[I], I);
  InsertValueInst::Create(UndefValue::get(Ty), Vector, 0); // want undef-placeholder
  return B.CreateShuffleVector(Vector, UndefValue::get(Ty), Mask); // want undef-placeholder
}

void lookAlikes(IRBuilder<> &B, Type *Ty, Value *Vector, LoadInst *Uninitialised) {
  Uninitialised->replaceAllUsesWith(UndefValue::get(Ty));
  B.CreateInsertElement(Vector, UndefValue::get(Ty), 1);
  B.CreateInsertElement(PoisonValue::get(Ty), Vector, 1);
}
