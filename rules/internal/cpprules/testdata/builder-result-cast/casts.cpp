void Combiner::fold(Value *X, Value *Y, LoadInst *Load, Type *Ty) {
  cast<Instruction>(Builder.CreateAdd(X, Y))->setHasNoSignedWrap(); // want builder-result-cast warning "`CreateAdd` folds"
  Value *Address = Builder.CreateGEP(Ty, X, {Y});
  dyn_cast<GetElementPtrInst>(Address)->setIsInBounds(true); // want builder-result-cast
  Value *Cmp = Builder.CreateICmpEQ(X, Y);
  assert(isa<ICmpInst>(Cmp) && "not folded"); // want builder-result-cast
  use(cast<Instruction>(Builder.CreateNot(Builder.CreateICmpEQ(Load->getOperand(0), Y)))); // want builder-result-cast
  use(cast<CastInst>(Builder.CreateZExtOrTrunc(Load, Ty))); // want builder-result-cast "already has the type"
  use(cast<BinaryOperator>(Emitter->CreateFMul(X, Y))); // want builder-result-cast
}

void lookAlikes(IRBuilder<> &B, IRBuilder<NoFolder> &Plain, Value *X, Argument *Arg, Type *Ty) {
  use(cast<Instruction>(Plain.CreateAdd(X, X)));
  use(cast<Instruction>(B.CreateLoad(Ty, X)));
  use(cast<Instruction>(B.CreateFreeze(X)));
  use(cast<Instruction>(B.CreateMul(X, Arg)));
  Value *Loaded = B.CreateLoad(Ty, X);
  use(cast<Instruction>(B.CreateGEP(Ty, X, {B.CreateNeg(Loaded)})));
  Value *Sum = B.CreateAdd(X, X);
  if (auto *I = dyn_cast<Instruction>(Sum))
    I->setHasNoSignedWrap();
  if (isa<Instruction>(Sum))
    use(cast<Instruction>(Sum));
  use(cast<Constant>(Sum));
}

static void negate(IRBuilder<> &B, Value *Loaded) { use(cast<Instruction>(B.CreateNeg(Loaded))); }

void knownOperands(IRBuilder<> &B, LoadInst *Load, Value *X, Type *Ty) {
  negate(B, Load);
  use(cast<ZExtInst>(B.CreateZExt(Load, Ty)));
  use(cast<Instruction>(B.CreateNot(programCounter())));
  if (isa<Constant>(X))
    return;
  use(cast<Instruction>(B.CreateNot(X)));
}
