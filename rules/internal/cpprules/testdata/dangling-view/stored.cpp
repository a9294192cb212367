SmallVector<int> maskOf(Value *V);

void stored(SmallVectorImpl<StringRef> &Names, DenseMap<int, StringRef> &ByNumber, Function *F, StringRef Last, unsigned N) {
  Names.push_back(F->getName().str()); // want dangling-view error "`Names` points into a string"
  ByNumber[N] = utostr(N); // want dangling-view
  Last = std::to_string(N); // want dangling-view
  ArrayRef<int> Mask = maskOf(F); // want dangling-view "a vector"
  function_ref<bool(int)> IsOdd = [&](int I) { return I % N; }; // want dangling-view "lambda"
  SmallVector<const char *> Args;
  for (unsigned I = 0; I != N; ++I) {
    std::string Flag = "-O" + std::to_string(I);
    Args.push_back(Flag.c_str()); // want dangling-view "out of scope"
  }
  use(Last, Mask, IsOdd, Args);
}

void lookAlikes(SmallVectorImpl<std::string> &Owned, SmallVectorImpl<StringRef> &Names, Function *F, StringRef &Out, const std::string &Kept) {
  Owned.push_back(F->getName().str());
  Names.push_back(F->getName());
  Names.push_back(Kept);
  Out = Kept;
}

struct Label {
  StringRef Text;
  Label(unsigned N) : Text(std::to_string(N)) {} // want dangling-view "`Text` points into"
  Label(StringRef Kept) : Text(Kept) {}
};
