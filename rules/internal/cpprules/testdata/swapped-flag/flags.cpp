static void emitCopy(Value *To, bool IsVolatile, bool IsAtomic);

void swapped(IRBuilder<> &B, BinaryOperator *Op, Instruction *New, Value *X, bool NSW, bool IsAtomic, bool IsKill) {
  B.CreateAdd(X, X, "", Op->hasNoSignedWrap()); // want swapped-flag warning "as `HasNUW` of `CreateAdd`"
  B.CreateShl(X, X, "", NSW, false); // want swapped-flag
  B.CreateMul(X, X, "", /*HasNSW=*/true); // want swapped-flag
  emitCopy(X, IsAtomic, false); // want swapped-flag "`IsVolatile`"
  MachineOperand::CreateReg(Reg, false, IsKill); // want swapped-flag "`isImp`"
  New->setHasNoUnsignedWrap(Op->hasNoSignedWrap()); // want swapped-flag summary
}

void lookAlikes(IRBuilder<> &B, BinaryOperator *Op, Instruction *New, Value *X, bool NSW, bool Safe) {
  B.CreateAdd(X, X, "", Op->hasNoUnsignedWrap(), Op->hasNoSignedWrap());
  B.CreateAdd(X, X, "", NSW, NSW);
  B.CreateAdd(X, X, "", /*HasNUW=*/NSW, false);
  B.CreateAdd(X, X, "", Safe);
  New->setHasNoSignedWrap(Op->hasNoSignedWrap());
}

void otherFlag(IRBuilder<> &B, BinaryOperator *Op, Value *X) {
  B.CreateLShr(X, X, "", Op->hasNoUnsignedWrap()); // want swapped-flag summary "another flag"
}

bool Solver::isDead(Instruction &I, bool Assumed, bool Quick) { return Assumed; }
bool Solver::isDead(Use &U, int Depth, bool Assumed, bool Quick) { return Quick; }
bool Solver::isUnused(bool Assumed) { return isDead(Current, 1, Assumed); }
