void instructionsOf(Function &F, BasicBlock *BB) {
  for (Instruction &I : instructions(F)) // want erase-while-iterating error suggestion
    if (auto *Call = dyn_cast<CallInst>(&I))
      Call->eraseFromParent();
  for (auto &I : *BB) { // want erase-while-iterating suggestion
    if (!I.use_empty())
      continue;
    I.eraseFromParent();
  }
}

void usesOf(Value *Old, Value *New) {
  for (Use &U : Old->uses()) // want erase-while-iterating suggestion
    U.set(New);
  for (User *U : Old->users()) // want erase-while-iterating suggestion
    U->replaceUsesOfWith(Old, New);
}

void withOthers(BasicBlock &BB) {
  for (PHINode &Phi : BB.phis()) {
    auto *Input = cast<Instruction>(Phi.getIncomingValue(0));
    Phi.eraseFromParent(); // want erase-while-iterating "Collect the elements first"
    Input->eraseFromParent();
  }
}

void container(SmallPtrSetImpl<Value *> &Live) {
  for (Value *V : Live)
    if (V->use_empty())
      Live.erase(V); // want erase-while-iterating "erase_if"
}

bool lookAlikes(BasicBlock &BB, Instruction *I, ArrayRef<Instruction *> Dead) {
  for (Instruction &Each : make_early_inc_range(BB))
    Each.eraseFromParent();
  for (Instruction *Each : Dead)
    Each->eraseFromParent();
  for (Use &Op : I->operands())
    Op.set(nullptr);
  for (Instruction &Each : BB)
    if (Each.use_empty()) {
      Each.eraseFromParent();
      break;
    }
  for (Instruction &Each : BB) {
    switch (Each.getOpcode()) {
    case Instruction::Fence:
      Each.eraseFromParent();
      break;
    default:
      continue;
    }
    return true;
  }
  return false;
}
