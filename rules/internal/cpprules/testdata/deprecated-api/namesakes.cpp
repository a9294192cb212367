void namesakes(MachineBasicBlock &MBB, VPRecipeBase *Recipe, VPInstruction *At, Operation *Op, std::tuple<int> &T) {
  MBB.getFirstNonPHI();
  Recipe->insertBefore(At);
  Op->moveBefore(Op);
  Other::getDeclaration(M, ID);
  Intrinsic::getDeclaration(M, ID); // want deprecated-api "removed in LLVM 22"
}

void MyBuilder::moveTo(Instruction *At) { SetInsertPoint(At); }

LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_PUSH
void suppressed(BasicBlock *BB) { BB->getFirstNonPHI(); }
LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_POP

void afterwards(BasicBlock *BB) { BB->getFirstNonPHI(); } // want deprecated-api
