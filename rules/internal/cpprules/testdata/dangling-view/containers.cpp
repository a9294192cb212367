void keys(DenseMap<StringRef, int> &Counts, Function &F) {
  Counts[F.getName().str()] = 1; // want dangling-view "dies at this semicolon"
}

void collected(SmallVectorImpl<StringRef> &Names, Function &F) {
  std::string Name = F.getName().str();
  Names.push_back(Name); // want dangling-view "before the caller reads it"
}

void owned(SmallVectorImpl<std::string> &Names, Function &F) {
  Names.push_back(F.getName().str());
}
