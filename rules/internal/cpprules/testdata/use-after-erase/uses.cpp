void later(Instruction *I, Instruction *New, MachineInstr &MI) {
  I->eraseFromParent();
  if (New)
    New->setDebugLoc(I->getDebugLoc()); // want use-after-erase error "freed by `eraseFromParent` on line 2"
  MI.eraseFromParent();
  LLVM_DEBUG(dbgs() << "erased "; MI.dump()); // want use-after-erase
}

void walk(Instruction *I) {
  while (I) {
    eraseInstFromFunction(*I);
    I = I->getNextNode(); // want use-after-erase
  }
}

void mlir(Operation *Op, PatternRewriter &Rewriter) {
  Rewriter.eraseOp(Op);
  log(Op->getLoc()); // want use-after-erase summary
}

void lookAlikes(Instruction *A, Instruction *B, Instruction *C, Instruction *D, Instruction *E, bool Dead) {
  A->eraseFromParent();
  A = B;
  A->dump();
  if (Dead)
    B->eraseFromParent();
  else
    B->dump();
  C->removeFromParent();
  C->insertAfter(E);
  D->eraseFromParent();
  Seen.erase(D);
  if (D == B)
    return;
#ifdef EAGER
  E->eraseFromParent();
#else
  E->dropAllReferences();
#endif
  switch (Mode) {
  case Erase:
    C->eraseFromParent();
    break;
  case Keep:
    C->dump();
  }
}

void otherNames(Instruction &I, Instruction *New, BasicBlock::iterator It) {
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    Call->eraseFromParent();
    note(I.getParent()); // want use-after-erase
  }
  It->eraseFromParent();
  ++It; // want use-after-erase
}

void handedOn(Instruction *Old, Instruction *New, bool Dead, FuncOp Func) {
  if (Dead)
    Old->eraseFromParent();
  New->takeName(Old); // want use-after-erase
  Func.erase();
  log(Func.getLoc()); // want use-after-erase
}

void views(Function *Old, Function *New, MachineInstr &MI) {
  StringRef Name = Old->getName();
  Old->eraseFromParent();
  New->setName(Name); // want use-after-erase "`Name` points into `Old`"
  const DebugLoc &DL = MI.getDebugLoc();
  MI.eraseFromParent();
  BuildMI(MBB, Next, DL, Desc); // want use-after-erase
}

void copies(Function *Old, Function *Kept, MachineInstr &MI, Instruction *I, SlotList::iterator Slot) {
  std::string Name = Old->getName().str();
  Old->eraseFromParent();
  StringRef Taken = Kept->getName();
  Other->takeName(Kept);
  Kept->eraseFromParent();
  DebugLoc DL = MI.getDebugLoc();
  MI.eraseFromParent();
  use(Name, Taken, DL);
  Instruction *Dead = I;
  I = I->getNextNode();
  Dead->eraseFromParent();
  I->dump();
  (*Slot)->eraseFromParent();
  *Slot = nullptr;
  ++Slot;
}

void flagsAndHelpers(Instruction *A, Instruction *B, Instruction *C, bool Dead, Operation *Op, ConversionPatternRewriter &Rewriter) {
  if (Dead)
    A->eraseFromParent();
  if (!Dead)
    A->dump();
  if (Dead)
    B->eraseFromParent();
  if (Dead)
    return;
  B->dump();
  C->eraseFromParent();
  findNext(C);
  C->dump();
  Current->eraseFromParent();
  step();
  Current->dump();
  Rewriter.eraseOp(Op);
  log(Op->getLoc());
}

static Value *throughHandles(WeakTrackingVH Handle, SmallVectorImpl<WeakVH> &Handles) {
  for (auto &Each : Handles) {
    auto *I = cast<Instruction>(Each);
    I->eraseFromParent();
    assert(!dyn_cast_or_null<Instruction>(Each));
  }
  if (auto *I = dyn_cast<Instruction>(Handle))
    I->eraseFromParent();
  return dyn_cast_or_null<Instruction>(Handle);
}

static void refilledByAMethod(Instruction *I, Source &Queue) {
  I->eraseFromParent();
  Queue.popInto(I);
  I->setName("next");
}

static void drop(Instruction *I) { I->eraseFromParent(); }

void throughAHelper(Instruction *I, SDNode *N, SelectionDAG &DAG, VPRecipeBase &R) {
  drop(I);
  log(I->getName()); // want use-after-erase summary "freed by `drop`"
  DAG.RemoveDeadNode(N);
  log(N->getOpcode()); // want use-after-erase
  R.eraseFromParent();
  log(R.getParent()); // want use-after-erase
}

void filter(LookupResult::Filter Filter) {
  while (Filter.hasNext())
    Filter.erase();
}
