void afterDefinition(MachineIRBuilder &B, MachineRegisterInfo &MRI, Register Reg) {
  MachineInstr *Def = MRI.getVRegDef(Reg);
  B.setInsertPt(*Def->getParent(), std::next(Def->getIterator())); // want insert-after-def summary "`getFirstNonPHI()`"
  B.buildCopy(Ty, Reg);
}

void skipsPHIs(MachineIRBuilder &B, MachineRegisterInfo &MRI, Register Reg) {
  MachineInstr *Def = MRI.getVRegDef(Reg);
  MachineBasicBlock *MBB = Def->getParent();
  MachineBasicBlock::iterator Where = ++Def->getIterator();
  if (Where != MBB->end() && Where->isPHI())
    Where = MBB->getFirstNonPHI();
  B.setInsertPt(*MBB, Where);
  B.buildCopy(Ty, Reg);
}

void afterRecipe(VPValue *V, VPValue *Mask) {
  if (VPRecipeBase *Def = V->getDefiningRecipe()) {
    auto *Not = new VPInstruction(VPInstruction::Not, {Mask});
    Not->insertAfter(Def); // want insert-after-def summary "`getFirstNonPhi()`"
  }
}
