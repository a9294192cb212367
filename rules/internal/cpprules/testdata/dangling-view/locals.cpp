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

std::string mangle(Type *Ty);
const std::string &cachedName(Type *Ty);

void spellings(Function *F, CallInst *Call, const std::string &Base, std::ostringstream &Stream, IRBuilder<> &B) {
  llvm::StringRef Copied = F->getName().str(); // want dangling-view
  StringRef Sum = Base + ".x"; // want dangling-view
  StringRef Mangled = mangle(F->getType()); // want dangling-view
  const char *Text;
  Text = Stream.str().c_str(); // want dangling-view
  ArrayRef<Value *> One = {Call}; // want dangling-view
  ArrayRef<Value *> Indices = {B.getInt32(0), B.getInt32(1)}; // want dangling-view
  ArrayRef<StringRef> Keys{"a", "b"}; // want dangling-view
  use(Copied, Sum, Mangled, Text, One, Indices, Keys);
}

const char *moreLookAlikes(Value *V, Value **Values, StringRef Name, const std::string &Base) {
  ArrayRef<Value *> Single = {&V, 1};
  ArrayRef<Value *> Range = {Values, 2};
  StringRef Cached = cachedName(V->getType()), Tail = Name.substr(1);
  const char *Rest = Base.c_str() + 1;
  use(Single, Range, Cached, Tail, Rest);
  thread_local std::string Last;
  return Last.c_str();
}
