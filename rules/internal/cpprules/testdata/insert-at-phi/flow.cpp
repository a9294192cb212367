BasicBlock::iterator getSpillInsertionPt(Value *Def, BasicBlock::iterator Start) {
  BasicBlock::iterator Where;
  if (isa<Argument>(Def)) {
    Where = Start;
  } else {
    auto *I = cast<Instruction>(Def);
    if (isa<PHINode>(I)) {
      BasicBlock *Home = I->getParent();
      if (auto *Switch = dyn_cast<CatchSwitchInst>(Home->getTerminator()))
        Where = split(Switch)->getIterator();
      else
        Where = Home->begin();
    } else {
      Where = Start;
    }
  }
  return Where; // want insert-at-phi summary "If `Home` has PHIs"
}

void throughAWorklist(Function &F, Value *Hook) {
  SmallVector<Instruction *> Any, Loads;
  for (Instruction &I : instructions(F)) {
    Any.push_back(&I);
    if (isa<LoadInst>(I) || isa<StoreInst>(I))
      Loads.push_back(&I);
  }
  for (Instruction *I : Any)
    IRBuilder<>(I).CreateFreeze(Hook); // want insert-at-phi summary "Nothing here keeps `I`"
  for (Instruction *I : Loads)
    IRBuilder<>(I).CreateFreeze(Hook);
}

static void mark(Instruction *Before, Value *V) { new FreezeInst(V, "", Before->getIterator()); }

void throughAHelper(Loop *L, Value *V) {
  mark(&L->getHeader()->front(), V); // want insert-at-phi "has PHIs"
  mark(L->getHeader()->getTerminator(), V);
}

void successorsOf(BasicBlock *BB, SCEVExpander &Expander, const SCEV *S, Instruction *Moved) {
  for (BasicBlock *Succ : successors(BB))
    Expander.expandCodeFor(S, S->getType(), Succ->begin()); // want insert-at-phi summary
  BasicBlock *Next = BB->getTerminator()->getSuccessor(0);
  auto It = Next->begin();
  while (isa<PHINode>(It))
    ++It;
  new FreezeInst(Moved, "", It);
  BasicBlock *Tail = SplitBlock(BB, Moved);
  new FreezeInst(Moved, "", Tail->begin());
}

void heldInAFlag(Use &U, IRBuilder<> &B) {
  auto *I = cast<Instruction>(U.getUser());
  bool IsAccess = isa<LoadInst>(I) || isa<StoreInst>(I);
  if (!IsAccess)
    return;
  B.SetInsertPoint(I);
  U.set(B.CreateFreeze(U));
}

void tailOfASplit(Value *Cond, Instruction *At, IRBuilder<> &B) {
  Instruction *Then = SplitBlockAndInsertIfThen(Cond, At, false);
  BasicBlock *Tail = Then->getSuccessor(0);
  B.SetInsertPoint(Tail, Tail->begin());
  B.CreateNot(Cond);
}
