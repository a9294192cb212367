void Lowering::freezeOperands(IRBuilder<> &B) {
  for (auto *User : Pending)
    for (Value *Op : User->operands()) {
      B.SetInsertPoint(User); // want insert-at-phi "If `User` is a PHI, its new operand"
      Value *Frozen = B.CreateFreeze(Op);
      User->replaceUsesOfWith(Op, Frozen);
    }
}

void fixedIndex(Instruction &Cast, IRBuilder<> &B) {
  B.SetInsertPoint(&Cast);
  Cast.setOperand(0, B.CreateFreeze(Cast.getOperand(0)));
}

void expand(Instruction *I, unsigned OpNo, ConstantExpr *CE) {
  auto *Expanded = CE->getAsInstruction(I); // want insert-at-phi
  I->setOperand(OpNo, Expanded);
}

void throughUse(Use &U, Instruction *Copy) {
  auto *User = cast<Instruction>(U.getUser());
  Copy->insertBefore(User->getIterator()); // want insert-at-phi
  U.set(Copy);
}

void anyUser(Value *V) {
  for (User *U : V->users()) {
    IRBuilder<> B(cast<Instruction>(U)); // want insert-at-phi summary "Nothing here keeps `U`"
    B.CreateCall(Trace, V);
  }
}

void lookAlikes(Instruction *I, StoreInst *Store, Value *Op, IRBuilder<> &B) {
  B.SetInsertPoint(Store);
  Store->setOperand(0, B.CreateFreeze(Op));
  B.SetInsertPoint(I);
  B.CreateFreeze(Op);
  I->setOperand(0, Op);
  if (I->getOpcode() == Instruction::Add) {
    B.SetInsertPoint(I);
    I->setOperand(0, B.CreateFreeze(Op));
  }
  B.SetInsertPoint(I);
  I->setOperand(pointerIndex(I), B.CreateFreeze(Op));
  Existing->moveBefore(I->getIterator());
  I->replaceUsesOfWith(Op, Existing);
  if (isa<PHINode>(I))
    return;
  B.SetInsertPoint(I);
  I->setOperand(0, B.CreateFreeze(Op));
}

static void freeze(Instruction *Access, Value *Op) {
  IRBuilder<> B(Access);
  Access->replaceUsesOfWith(Op, B.CreateFreeze(Op));
}

void visitStore(StoreInst &Store) { freeze(&Store, Store.getValueOperand()); }

void remainingUsers(Value *V, IRBuilder<> &B) {
  for (Use &U : make_early_inc_range(V->uses())) {
    auto *I = cast<Instruction>(U.getUser());
    if (isa<CallInst>(I))
      continue;
    B.SetInsertPoint(I); // want insert-at-phi
    I->setOperand(U.getOperandNo(), B.CreateFreeze(V));
  }
}

void dispatched(Value *V, IRBuilder<> &B) {
  for (User *U : V->users()) {
    B.SetInsertPoint(cast<Instruction>(U));
    if (auto *Load = dyn_cast<LoadInst>(U))
      B.CreateCall(Trace, V);
  }
}
