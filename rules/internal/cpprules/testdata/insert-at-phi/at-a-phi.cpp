Value *declared(PHINode *Phi) {
  IRBuilder<> B(Phi); // want insert-at-phi warning "`Phi` is a PHI"
  return B.CreateFreeze(Phi);
}

Value *temporary(Value *V) {
  Instruction *Phi = cast<PHINode>(V);
  return IRBuilder<>(Phi).CreateFreeze(V); // want insert-at-phi
}

void guarded(Instruction *I, Value *V, IRBuilderBase &B) {
  bool IsPhi = isa<PHINode>(I);
  if (IsPhi) {
    B.SetInsertPoint(I); // want insert-at-phi
    B.CreateNot(V);
  }
  if (auto *Phi = dyn_cast<PHINode>(I))
    new FreezeInst(V, "fr", Phi->getIterator()); // want insert-at-phi
}

void machine(MachineInstr &MI, MachineIRBuilder &MIB) {
  switch (MI.getOpcode()) {
  case TargetOpcode::G_PHI:
    MIB.setInsertPt(*MI.getParent(), MI); // want insert-at-phi
    MIB.buildUndef(Ty);
    break;
  case TargetOpcode::G_ADD:
    MIB.setInsertPt(*MI.getParent(), MI);
    MIB.buildUndef(Ty);
  }
}

void machineAtInstr(MachineInstr &MI, MachineIRBuilder &MIB) {
  if (!MI.isPHI())
    return;
  MIB.setInstrAndDebugLoc(MI);
  MIB.buildInstr(TargetOpcode::G_PHI);
  MIB.setInstr(MI); // want insert-at-phi "its block's `getFirstNonPHI()`"
  MIB.buildUndef(Ty);
}

void lookAlikes(PHINode *Phi, Value *V, Instruction *Copy) {
  IRBuilder<> B(Phi);
  PHINode *Wide = B.CreatePHI(V->getType(), 2);
  PHINode::Create(V->getType(), 2, "", Phi->getIterator());
  BinaryOperator::CreateAdd(V, Phi);
  Copy->insertBefore(Phi->getIterator());

  IRBuilder<> Moved(Phi);
  Moved.SetInsertPoint(Phi->getIncomingBlock(0)->getTerminator());
  Moved.CreateNot(V);

  IRBuilder<> Handed(Phi);
  splitPhi(Handed, Phi);
}

void replaceAll(BasicBlock &BB, Value *Cond) {
  for (PHINode &Phi : make_early_inc_range(BB.phis())) {
    IRBuilder<> B(&Phi);
    Phi.replaceAllUsesWith(B.CreateSelect(Cond, Phi.getOperand(0), Phi.getOperand(1)));
    Phi.eraseFromParent();
  }
}
