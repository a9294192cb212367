unsigned atOnce(Type *Ty) {
  return dyn_cast<IntegerType>(Ty)->getBitWidth(); // want dyn-cast-deref warning summary
}

Value *throughLocal(Value *V) {
  auto *Load = dyn_cast_or_null<LoadInst>(V); // want dyn-cast-deref warning
  Value *Address = Load->getPointerOperand();
  return Load ? Address : nullptr;
}

Value *afterIsa(Value *V) {
  if (!isa<LoadInst>(V))
    return nullptr;
  return dyn_cast<LoadInst>(V)->getOperand(0); // want dyn-cast-deref nit summary suggestion
}

unsigned afterAnotherTest(Type *Ty) {
  if (Ty->isStructTy())
    return dyn_cast<StructType>(Ty)->getNumElements(); // want dyn-cast-deref nit summary
  return 0;
}

void check(Value *V);

bool lookAlikes(Value *V) {
  if (auto *Load = dyn_cast<LoadInst>(V))
    return Load->isSimple();
  auto *Store = dyn_cast<StoreInst>(V);
  if (Store && Store->isSimple())
    return true;
  auto *Call = dyn_cast<CallInst>(V);
  assert(Call && "only calls are left");
  auto *Phi = dyn_cast<PHINode>(V);
  check(Phi);
  auto *Add = dyn_cast<BinaryOperator>(V);
  auto IsExact = [&] { return Add->isExact(); };
  return Call->isTailCall() || Phi->isComplete() || (Add && IsExact()) ||
         (dyn_cast<ICmpInst>(V) && dyn_cast<ICmpInst>(V)->isEquality());
}

Value *oneOfTwo(Instruction *I) {
  auto *Load = dyn_cast<LoadInst>(I);
  auto *Store = dyn_cast<StoreInst>(I);
  return Load ? Load->getPointerOperand() : Store->getPointerOperand();
}
