typedef DenseMap<Value *, Register> RankMap;

void copy(RankMap &Rank, Value *New, Value *Old) {
  Rank[New] = Rank[Old]; // want map-self-assign warning "Inserting `New`"
}

void lookAlikes(RankMap &Rank, RankMap &Other, std::map<int, int> &Tree, SmallVector<int> &List, Value *A, Value *B) {
  Tree[1] = Tree[2];
  List[1] = List[2];
  Unknown[A] = Unknown[B];
  Other[A] = Rank[B];
  if (Rank.contains(A))
    Rank[A] = Rank[B];
}

void others(RankMap *ByStage, ValueToValueMapTy &Clones, DenseMap<Value *, unsigned> &Counts, DenseMap<Value *, Type *> &Types) {
  ByStage[Stage][New] = ByStage[Stage][Old]; // want map-self-assign
  Clones[New] = Clones[Old]; // want map-self-assign
  Counts[New] = Counts[Old];
  Types[New] = Types[Old];
}
