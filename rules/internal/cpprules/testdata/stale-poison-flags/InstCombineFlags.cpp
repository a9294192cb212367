Instruction *Combiner::visitShl(BinaryOperator &I) {
  Value *X;
  if (match(I.getOperand(0), m_Neg(m_Value(X))))
    return replaceOperand(I, 0, X); // want stale-poison-flags warning summary "Do they still hold?"
  return nullptr;
}

void widen(ICmpInst *Cmp, IRBuilder<> &B) {
  Cmp->setOperand(0, B.CreateNot(Cmp->getOperand(0))); // want stale-poison-flags
  Cmp->setPredicate(ICmpInst::ICMP_ULT);
}

void lookAlikes(BinaryOperator &Add, BinaryOperator &Sub, StoreInst *Store, Value *X, IRBuilder<> &B) {
  Add.setOperand(0, B.CreateNeg(X));
  Add.dropPoisonGeneratingFlags();
  Sub.swapOperands();
  Sub.setOperand(0, Sub.getOperand(1));
  Store->setOperand(0, B.CreateNeg(X));
  auto *New = BinaryOperator::CreateAdd(X, X);
  New->setOperand(0, B.CreateNeg(X));
}

void annotations(IntrinsicInst &II, FCmpInst &Cmp, IRBuilder<> &B) {
  II.setArgOperand(1, B.getTrue()); // want stale-poison-flags "`noundef`"
  Cmp.setOperand(0, B.CreateFNeg(Cmp.getOperand(0))); // want stale-poison-flags "fast-math"
}

void dropped(IntrinsicInst &II, IRBuilder<> &B) {
  II.setArgOperand(1, B.getTrue());
  II.dropUBImplyingAttrsAndMetadata();
}
