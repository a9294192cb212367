using SlotMap = DenseMap<const Value *, unsigned>;

struct Frame {
  void print(raw_ostream &OS) const {
    for (const auto &[V, Slot] : Slots) // want unordered-iteration warning "line 6 depends"
      OS << Slot;
  }
  void spill(IRBuilder<> &B);
  SlotMap Slots;
};

void Frame::spill(IRBuilder<> &B) {
  for (auto &Entry : Slots) // want unordered-iteration
    B.CreateStore(Entry.first, Area);
}

void collect(const std::set<Function *> &Callees, SmallVectorImpl<Constant *> &Table) {
  for (Function *F : Callees) // want unordered-iteration
    Table.push_back(F);
}

void leavesNoTrace(SmallPtrSetImpl<Value *> &Live, IRBuilder<> &B) {
  for (Value *V : Live)
    Worklist.push_back(V);
  for (Value *V : Live) {
    B.SetInsertPoint(cast<LoadInst>(V));
    B.CreateFence(Order);
  }
  for (Value *V : Live) {
    B.SetInsertPointPastAllocas(cast<Function>(V));
    B.CreateAlloca(Ty);
  }
}

void lookAlikes(SmallPtrSetImpl<Value *> &Live, SetVector<Value *> &Ordered, std::set<Value *, ByName> &Named,
                DenseMap<unsigned, Value *> &ByNumber, IRBuilder<> &B) {
  for (Value *V : Ordered)
    B.CreateFreeze(V);
  for (Value *V : Named)
    B.CreateFreeze(V);
  for (auto &Entry : ByNumber)
    B.CreateFreeze(Entry.second);
  SmallVector<Value *> Sorted;
  for (Value *V : Live) {
    LLVM_DEBUG(outs() << *V);
    Seen.insert(V);
    Sorted.push_back(V);
    ToErase.push_back(V);
  }
  llvm::sort(Sorted, byName);
  auto Names = Printable([&](raw_ostream &OS) {
    for (Value *V : Live)
      OS << *V;
  });
#ifndef NDEBUG
  for (Value *V : Live)
    outs() << *V;
#endif
}

void spellings(Module &M, const DenseMap<Function *, Type *> &Frames, SmallPtrSetImpl<Constant *> &Roots) {
  for (auto It = Frames.begin(), End = Frames.end(); It != End; ++It) // want unordered-iteration
    new GlobalVariable(M, It->second, false, Linkage, nullptr);
  for (Function *F : make_first_range(Frames)) // want unordered-iteration
    outs() << F->getName();
  SmallVector<Constant *> Table, Seen;
  for (Constant *Root : Roots) // want unordered-iteration
    Table.push_back(Root);
  use(ConstantArray::get(Ty, Table));
  for (Constant *Root : Roots)
    Seen.push_back(Root);
  for (Constant *Root : Seen)
    Root->removeDeadConstantUsers();
}

void ownPlaces(SmallPtrSetImpl<BasicBlock *> &Exits, SmallPtrSetImpl<MachineInstr *> &Calls) {
  for (BasicBlock *Exit : Exits) {
    BranchInst::Create(Merged, Exit);
    Updates.push_back({DominatorTree::Insert, Exit, Merged});
  }
  for (MachineInstr *MI : Calls)
    BuildMI(*MI->getParent(), MI, DL, Nop);
}

static Value *actsAtMostOnce(SmallPtrSet<BasicBlock *, 4> &Blocks, IRBuilder<> &B) {
  for (BasicBlock *BB : Blocks)
    if (!BB->getTerminator()) {
      errs() << "unfinished block\n";
      abort();
    }
  for (BasicBlock *BB : Blocks)
    if (BB->isEntryBlock())
      return B.CreateBr(BB);
  return nullptr;
}
