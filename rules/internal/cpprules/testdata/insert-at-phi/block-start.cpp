void header(Loop *L, Value *V) {
  BasicBlock *Header = L->getHeader();
  IRBuilder<> B(Header, Header->begin()); // want insert-at-phi "If `Header` has PHIs"
  B.CreateNot(V);
}

void withPhis(BasicBlock *BB, Value *V, IRBuilder<> &B) {
  B.SetInsertPoint(&BB->front()); // want insert-at-phi
  for (PHINode &Phi : BB->phis())
    B.CreateNot(&Phi);
}

void lookAlikes(Function &F, Loop *L, BasicBlock *Any, Type *Ty) {
  IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
  B.CreateAlloca(Ty);
  B.SetInsertPoint(Any->begin());
  B.CreateAlloca(Ty);
  B.SetInsertPoint(L->getHeader()->begin());
  B.CreatePHI(Ty, 2);
  B.SetInsertPoint(L->getHeader()->getFirstInsertionPt());
  B.CreateAlloca(Ty);
}
