void locals(Value *A, Value *B, StringRef Name, unsigned N) {
  ArrayRef<int> Mask = {0, 2, 4}; // want dangling-view error "braced list"
  ArrayRef<Value *> Pair{A, B}; // want dangling-view
  StringRef Number = std::to_string(N); // want dangling-view "string that dies"
  StringRef Joined = (Name + ".x").str(); // want dangling-view
  const char *Text = Name.str().c_str(); // want dangling-view
  use(Mask, Pair, Number, Joined, Text);
}

StringRef describe(unsigned N) {
  std::string Text = "n" + std::to_string(N);
  return Text; // want dangling-view "dies with the function"
}

StringRef lookAlikes(const int *Data, size_t Size, SmallVector<int> &Numbers, SmallString<8> &Buffer, std::string &Kept) {
  ArrayRef<int> None = {};
  ArrayRef<int> Slice = {Data, Size};
  ArrayRef<int> Whole = {Numbers};
  StringRef View = Buffer.str();
  static std::string Cached = compute();
  use(None, Slice, Whole, View, ArrayRef<int>({1, 2, 3}));
  auto Copy = [&]() -> std::string { std::string Local; return Local; };
  if (Size)
    return Kept;
  return Cached;
}
