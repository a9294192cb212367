struct Request {
  const Twine &Name; // want dangling-twine warning summary
};

void name(Value *V, StringRef Prefix, unsigned N) {
  const Twine &Three = Prefix + "." + Twine(N); // want dangling-twine error
  Twine Owned = Prefix + std::to_string(N); // want dangling-twine error
  auto Deduced = Twine(N) + "." + Prefix; // want dangling-twine error
  Twine Returned = describe(V) + ".x"; // want dangling-twine warning summary
  use(Three, Owned, Deduced, Returned);
}

void lookAlikes(const Twine &Given, StringRef Prefix) {
  Twine Literal = "x";
  Twine Named(Prefix);
  std::string Stored = (Prefix + "." + Given).str();
  use(Literal, Named, Stored, Prefix + "." + Given);
}
