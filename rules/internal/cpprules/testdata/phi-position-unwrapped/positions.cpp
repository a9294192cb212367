void unwrapped(BasicBlock *BB, PHINode *Phi, Type *Ty) {
  Phi->insertBefore(&*BB->getFirstInsertionPt()); // want phi-position-unwrapped warning suggestion
  PHINode::Create(Ty, 2, "", &*BB->getFirstNonPHIIt()); // want phi-position-unwrapped suggestion
  Instruction *Top = BB->getFirstNonPHI();
  IRBuilder<> B(Top); // want phi-position-unwrapped
  B.CreatePHI(Ty, 2);
}

void lookAlikes(BasicBlock *BB, PHINode *Phi, Type *Ty) {
  Phi->insertBefore(BB->getFirstInsertionPt());
  IRBuilder<> B(BB, BB->getFirstNonPHIIt());
  B.CreatePHI(Ty, 2);
  B.SetInsertPoint(&*BB->getFirstInsertionPt());
  B.CreateAlloca(Ty);
  Phi->setDebugLoc((&*BB->getFirstNonPHIIt())->getDebugLoc());
}

void machine(MachineBasicBlock &MBB, MachineIRBuilder &MIB) {
  MIB.setInsertPt(MBB, MBB.getFirstNonPHI());
  MIB.buildInstr(TargetOpcode::G_PHI);
}
