void declared(IRBuilder<> &B, PHINode *Phi, CallBase &Call, BasicBlock *BB, Instruction *New) {
  B.SetInsertPoint(Phi->getNextNode()); // want insert-after-def warning "`Phi` is a PHI"
  B.CreateNot(Phi);
  B.SetInsertPoint(BB, std::next(Call.getIterator())); // want insert-after-def "If `Call` is an invoke"
  New->insertAfter(BB->getTerminator()); // want insert-after-def "is a terminator"
  auto It = Phi->getIterator();
  ++It;
  New->insertBefore(It); // want insert-after-def
}

void anyValue(Value *V, Instruction *Fallback) {
  auto *Def = dyn_cast<Instruction>(V);
  Instruction *Where = Def ? Def->getNextNode() : Fallback;
  IRBuilder<> B(Where); // want insert-after-def "If `Def` is a PHI"
}

void plain(IRBuilder<> &B, Instruction *I) {
  B.SetInsertPoint(I->getNextNode()); // want insert-after-def summary
  B.SetInsertPoint(cast<Instruction>(descriptor())->getNextNode());
  for (auto *Item : Pending)
    B.SetInsertPoint(&*++Item->getIterator()); // want insert-after-def summary
  if (!isa<PHINode>(I))
    B.SetInsertPoint(I->getNextNode());
}

void lookAlikes(IRBuilder<> &B, LoadInst *Load, Instruction *I, PHINode *Phi, BasicBlock *BB) {
  B.SetInsertPoint(Load->getNextNode());
  Instruction *Copy = I->clone();
  B.SetInsertPoint(Copy->getNextNode());
  if (auto *Store = dyn_cast<StoreInst>(I))
    B.SetInsertPoint(I->getNextNode());
  PHINode::Create(Phi->getType(), 2)->insertAfter(Phi);
  for (auto *Call : Data.Calls)
    B.SetInsertPoint(Call->getNextNode());
  BB->moveAfter(Load->getParent());
  for (Instruction *Next = Phi->getNextNode(); Next; Next = Next->getNextNode())
    visit(Next);
  if (isa<PHINode>(I) || I->isTerminator())
    return;
  B.SetInsertPoint(I->getNextNode());
}

static void tagResult(IRBuilder<> &B, Instruction *Result) { B.SetInsertPoint(Result->getNextNode()); }

void moreLookAlikes(IRBuilder<> &B, BinaryOperator &Sum, PHINode *Phi, PHINode *LastPhi, User *U) {
  tagResult(B, &Sum);
  tagResult(B, B.CreateLoad(Ty, U));
  auto *WidePhi = widen(Phi);
  WidePhi->insertAfter(Phi);
  B.SetInsertPoint(LastPhi->getNextNode());
  auto *Runtime = cast<CallBase>(U);
  B.SetInsertPoint(Runtime->getNextNode());
}
