static bool lower(CallInst *Call) {
  if (!Call->use_empty())
    return false;
  Call->eraseFromParent();
  return true;
}

bool throughAHelper(BasicBlock &BB, BasicBlock::iterator Top) {
  bool Changed = false;
  for (Instruction &I : BB) // want erase-while-iterating summary "`lower` on line 12 may unlink"
    if (auto *Call = dyn_cast<CallInst>(&I))
      Changed |= lower(Call);
  for (Instruction &I : BB) // want erase-while-iterating
    if (isa<AllocaInst>(I))
      I.moveBefore(Top);
  for (Instruction &I : BB)
    if (lower(cast<CallInst>(&I)))
      return true;
  return Changed;
}
