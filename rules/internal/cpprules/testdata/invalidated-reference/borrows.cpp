void reference(DenseMap<Value *, Info> &Seen, Value *A, Value *B) {
  Info &Mine = Seen[A];
  Seen.try_emplace(B); // want invalidated-reference warning "line 4 then uses `Mine`"
  Mine.Depth = 1;
}

unsigned iterator(DenseMap<Value *, unsigned> &Rank, Value *A, Value *B) {
  auto It = Rank.find(A);
  Rank[B] = 0; // want invalidated-reference
  return It->second;
}

void lastElement(SmallVectorImpl<Frame> &Stack) {
  Frame *Top = &Stack.back();
  Stack.push_back(Frame()); // want invalidated-reference
  Top->Done = true;
}

void whileLooping(SmallVectorImpl<SDValue> &Pending) {
  for (SDValue V : Pending)
    Pending.push_back(V.getOperand(0)); // want invalidated-reference "while the loop on line 20"
}

struct Cache {
  DenseMap<Type *, unsigned> Sizes;
  unsigned sizeOf(Type *Ty) {
    auto [It, IsNew] = Sizes.try_emplace(Ty);
    unsigned Inner = sizeOf(Ty->getContainedType(0)); // want invalidated-reference summary
    return It->second = Inner;
  }
};

void lookAlikes(DenseMap<Value *, Info> &Seen, DenseMap<Value *, Info *> &Owned, std::map<int, Info> &Tree, Value *A, Value *B) {
  Info Copy = Seen[A];
  Info &Elsewhere = *Owned[A];
  Info &Stable = Tree[1];
  Info &Same = Seen[A];
  Seen[A].Depth = 1;
  use(Same);
  Seen[B].Depth = 1;
  Owned[B] = nullptr;
  Tree[2] = Copy;
  use(Copy, Elsewhere, Stable);
  auto It = Seen.find(A);
  if (It == Seen.end())
    It = Seen.try_emplace(A).first;
  use(It->second);
  for (Value *V : Values) {
    Info &Each = Seen[V];
    use(Each);
    Seen.try_emplace(B);
  }
}

void copyEntry(DenseMap<Value *, SmallVector<int>> &Lists, Value *A, Value *B) {
  auto &List = Lists[A];
  Lists[B] = List; // want invalidated-reference
}

bool hasMoved(std::vector<int> &Numbers) {
  const int *Base = Numbers.data();
  Numbers.push_back(1);
  return Base != Numbers.data();
}
