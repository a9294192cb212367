void direct(IRBuilder<> &B, Instruction *I, PHINode *Phi) {
  B.SetInsertPoint(*I->getInsertionPointAfterDef()); // want insert-point-unchecked warning summary
  auto After = Phi->getInsertionPointAfterDef();
  B.SetInsertPoint(After.value()); // want insert-point-unchecked
}

void tested(IRBuilder<> &B, Instruction *I, Instruction *J, Instruction *K, LoadInst *Load) {
  auto After = I->getInsertionPointAfterDef();
  if (!After)
    return;
  B.SetInsertPoint(*After);
  if (auto Here = J->getInsertionPointAfterDef())
    B.SetInsertPoint(*Here);
  if (!K->getInsertionPointAfterDef())
    return;
  B.SetInsertPoint(*K->getInsertionPointAfterDef());
  B.SetInsertPoint(Other->getInsertionPointAfterDef().value_or(*After));
  B.SetInsertPoint(*Load->getInsertionPointAfterDef());
}
