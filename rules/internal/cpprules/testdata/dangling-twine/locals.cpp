struct Request {
  const Twine &Name;
};

void name(Value *V, StringRef Prefix, unsigned N) {
  const Twine &Three = Prefix + "." + Twine(N); // want dangling-twine error
  Twine Owned = Prefix + std::to_string(N); // want dangling-twine error
  auto Deduced = Twine(N) + "." + Prefix; // want dangling-twine error
  Twine Returned = V->getName().str(); // want dangling-twine error
  use(Three, Owned, Deduced, Returned);
}

void lookAlikes(const Twine &Given, StringRef Prefix) {
  Twine Literal = "x";
  Twine Named(Prefix);
  std::string Stored = (Prefix + "." + Given).str();
  auto Pair = "bb" + Twine(number());
  Twine Sum(First + Count + 1);
  use(Pair, Sum, Literal, Named, Stored, Prefix + "." + Given);
}
