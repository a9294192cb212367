Value *condition(Value *V) {
  if (auto *Br = dyn_cast<BranchInst>(V))
    return Br->getCondition(); // want unmet-precondition "an unconditional branch"
  return nullptr;
}

void initializers(Module &M) {
  for (GlobalVariable &G : M.globals())
    use(G.getInitializer()); // want unmet-precondition "hasInitializer()"
  for (GlobalVariable &G : M.globals())
    if (G.hasInitializer())
      use(G.getInitializer());
}

void registers(MachineInstr &MI, BranchInst *Chosen) {
  for (MachineOperand &MO : MI.operands())
    use(MO.getReg()); // want unmet-precondition "isReg()"
  use(Chosen->getCondition());
}
