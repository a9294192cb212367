unsigned counted(SmallVector<Value *> Ops) {
  Groups.push_back(std::move(Ops));
  return Ops.size(); // want use-after-move "moved from on line 2"
}

void handedOver(std::unique_ptr<Module> M) {
  link(std::move(M));
  M->dump(); // want use-after-move
}

void refilled(SmallVector<Value *> Ops) {
  Groups.push_back(std::move(Ops));
  Ops.clear();
  use(Ops.size());
}

void eitherWay(std::unique_ptr<Module> M, bool Link) {
  if (Link)
    link(std::move(M));
  if (!Link)
    M->dump();
}
