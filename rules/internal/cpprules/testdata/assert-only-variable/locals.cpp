#define DEBUG_TYPE "locals"

void unusedInRelease(SmallPtrSetImpl<Value *> &Pending, Instruction *I) {
  bool Erased = Pending.erase(I); // want assert-only-variable warning suggestion
  assert(Erased && "not pending");
  const Function *F = I->getFunction(); // want assert-only-variable suggestion
  LLVM_DEBUG({ dbgs() << F->getName(); });
  auto Count = Pending.size(); // want assert-only-variable suggestion
  DEBUG_WITH_TYPE("count", dbgs() << Count);
  bool Found = false; // want assert-only-variable suggestion
  for (Value *V : Pending)
    Found |= V == I;
  assert(!Found);
}

#define RETURN_WIDTH() return Width

unsigned lookAlikes(Instruction *I, std::pair<int, int> Range) {
  [[maybe_unused]] bool Marked = I->use_empty();
  bool Voided = I->hasName();
  (void)Voided;
  auto [Low, High] = Range;
  std::string Name = I->getName().str();
  auto Copy = I->getName().str();
  assert(Marked && Voided && Low < High && Name == Copy);
#ifndef NDEBUG
  bool Hidden = I->isTerminator();
  assert(Hidden);
#endif
  if (auto *Load = dyn_cast<LoadInst>(I))
    assert(Load->isSimple());
  LLVM_DEBUG({
    unsigned Inside = I->getNumOperands();
    dbgs() << Inside;
  });
  int &Limit = Range.second;
  assert(Limit > 0);
  --Limit;
  const unsigned Size = 4;
  assert(Size < 8);
  SmallVector<int, Size> Numbers;
  unsigned Width = 1;
  assert(Width);
  RETURN_WIDTH();
}

void valuesAndLoops(MachineInstr &MI, ArrayRef<Value *> Values) {
  Register Dst = MI.getOperand(0).getReg(); // want assert-only-variable
  assert(Dst.isVirtual());
  for (const Value *V : Values) // want assert-only-variable suggestion
    assert(V->hasOneUse());
  for ([[maybe_unused]] Value *V : Values)
    assert(V->hasOneUse());
  DebugLoc DL = MI.getDebugLoc();
  assert(DL);
}

void namedOnlyWithAssertions() {
#ifndef NDEBUG
  int Written =
#endif
      getchar();
  assert(Written != -1);
}
