void positions(Instruction *New, Instruction &At, BasicBlock *BB, Value *V) {
  New->insertBefore(BB->getTerminator()); // want deprecated-api warning suggestion "since LLVM 20"
  New->moveBefore(&At); // want deprecated-api suggestion
  new FreezeInst(V, "", &At); // want deprecated-api suggestion
  new FreezeInst(V, "", New); // want deprecated-api
  Instruction *Top = &*BB->getFirstInsertionPt();
  New->moveBefore(Top); // want deprecated-api "untouched"
}

void names(BasicBlock &BB, Value *V, StringRef Text) {
  BB.getFirstNonPHI(); // want deprecated-api "getFirstNonPHIIt"
  V->getType()->getPointerTo(); // want deprecated-api
  PointerType::getUnqual(V->getType()); // want deprecated-api "LLVMContext"
  StringSwitch<int>(Text).Cases("a", "b", 1).Default(0); // want deprecated-api
}

void lookAlikes(Instruction *New, Instruction *At, BasicBlock *BB, Value *V) {
  New->insertBefore(At->getIterator());
  New->insertAfter(At);
  BB->moveBefore(At->getParent());
  IRBuilder<> B(At);
  B.SetInsertPoint(At);
  new FreezeInst(V, "", BB);
  BinaryOperator::CreateAdd(V, At);
  PointerType::getUnqual(V->getContext());
#if LLVM_VERSION_MAJOR < 20
  New->insertBefore(At);
#endif
}
