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
  C->insertAfter(B);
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
