void erasedFirst(Instruction *I, Value *A) {
  IRBuilder<> B(I);
  I->eraseFromParent();
  B.CreateNot(A); // want use-after-erase "The builder still points at"
}

void erasedLast(Instruction *I, Value *A) {
  IRBuilder<> B(I);
  B.CreateNot(A);
  I->eraseFromParent();
}
