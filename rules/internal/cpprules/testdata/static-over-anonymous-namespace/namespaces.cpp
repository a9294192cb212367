namespace {
struct Cost {
  bool isFree() const { return true; }
};
bool isCheap(Value *V) { return isa<Constant>(V); } // want static-over-anonymous-namespace nit "`isCheap`"
bool isDear(Value *V) { return !isCheap(V); }
} // namespace

namespace {
struct Key {
  int get() const;
};
int Key::get() const { return 0; }
bool operator<(Key, Key) { return false; }
template <> int hash<Key>(Key) { return 0; }
} // namespace

namespace named {
bool isOdd(int N) { return N & 1; }
} // namespace named
