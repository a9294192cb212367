void Walker::visit(BasicBlock *BB, StringRef Text, unsigned Kind) {
  assert(Visited.insert(BB).second && "visited twice"); // want assert-side-effect error
  assert(Text.consume_front("%")); // want assert-side-effect
  assert(Kind = Leaf); // want assert-side-effect "`==`"
  assert(++Depth < 10); // want assert-side-effect
  use(Text, Kind);
}

void lookAlikes(BasicBlock *BB, ArrayRef<Value *> Values) {
  SmallPtrSet<Value *, 4> Seen;
  for (Value *V : Values)
    assert(Seen.insert(V).second && "twice");
  assert(all_of(Values, [N = 0](Value *) mutable { return ++N < 9; }));
  assert(++BB->begin() != BB->end());
  assert(sizeof(Count++) == 4);
#ifndef NDEBUG
  assert(Checked.insert(BB).second);
#endif
}

void results(Value *V, StringRef Digits, StringRef Name, BasicBlock &BB) {
  Value *X, *Checked;
  assert(match(V, m_Not(m_Value(X)))); // want assert-side-effect
  unsigned Width = 0;
  assert(!Digits.getAsInteger(10, Width)); // want assert-side-effect
  use(X, Width);
  assert(match(V, m_Neg(m_Value(Checked))) && Checked->hasOneUse());
  assert(Name.consume_front("llvm.") && !Name.empty());
  for (Instruction &I : BB) {
    auto It = I.user_begin();
    use(*It);
    assert(++It == I.user_end());
  }
}
