void Walker::visit(BasicBlock *BB, StringRef Text, unsigned Kind) {
  assert(Visited.insert(BB).second && "visited twice"); // want assert-side-effect error
  assert(Text.consume_front("%")); // want assert-side-effect
  assert(Kind = Leaf); // want assert-side-effect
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
