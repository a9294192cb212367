void cannotFail(unsigned Width, bool Opaque) {
  assert("width is set"); // want assert-constant warning
  assert(Width != 0 || "empty type"); // want assert-constant warning suggestion
  assert(Opaque || Width != 0 || "empty type"); // want assert-constant suggestion
  assert(Opaque || Width != 0 && "empty type"); // want assert-constant nit summary suggestion
}

int noRecovery(int Kind) {
  if (Kind == 0)
    return 1;
  assert(false && "unknown kind"); // want assert-constant nit summary "llvm_unreachable"
}

int lookAlikes(int Kind, bool Opaque) {
  static_assert(sizeof(int) == 4, "narrow int");
  assert((Opaque || Kind != 0) && "empty type");
  assert(Opaque || (Kind != 0 && "empty type"));
  if (Kind == 1)
    assert(!"unknown kind");
  switch (Kind) {
  default:
    assert(0 && "unknown kind");
  }
  assert(false && "unknown kind");
  return 0;
}

void reported(int Code) {
  errs() << "failed with " << Code;
  assert(false && "failed");
}
