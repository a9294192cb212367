void eachInstruction(BasicBlock &BB) {
  for (Instruction &I : BB)
    dyn_cast<LoadInst>(&I)->setVolatile(true); // want dyn-cast-deref warning
}

static bool isSimple(LoadInst *Load) { return Load->isSimple(); }

bool throughAHelper(Value *V, SDValue Op) {
  auto *C = dyn_cast<ConstantSDNode>(Op); // want dyn-cast-deref summary
  if (Seen.count(C))
    return false;
  note(C->isZero());
  return isSimple(dyn_cast<LoadInst>(V)); // want dyn-cast-deref summary
}
