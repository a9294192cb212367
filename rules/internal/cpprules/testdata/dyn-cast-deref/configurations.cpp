unsigned width(Type *Ty) {
  auto *Int = dyn_cast<IntegerType>(Ty); // want dyn-cast-deref summary
#ifdef CHECKED
  if (!Int)
    return 0;
#else
  note(Ty);
#endif
  return Int->getBitWidth();
}
