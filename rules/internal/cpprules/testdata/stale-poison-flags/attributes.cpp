void swapped(IRBuilder<> &B, CallInst *Old, Function *F) {
  CallInst *New = B.CreateCall(F, {Old->getArgOperand(1), Old->getArgOperand(0)});
  New->setAttributes(Old->getAttributes()); // want stale-poison-flags "copied by position"
}

void inOrder(IRBuilder<> &B, CallInst *Old, Function *F) {
  CallInst *New = B.CreateCall(F, {Old->getArgOperand(0), Old->getArgOperand(1)});
  New->setAttributes(Old->getAttributes());
}
