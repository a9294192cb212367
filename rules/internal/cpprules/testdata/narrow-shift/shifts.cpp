uint64_t mask(LLT Ty, Type *IRTy, Value *V) {
  uint64_t Low = (1 << Ty.getScalarSizeInBits()) - 1; // want narrow-shift warning "computed in 32 bits"
  unsigned Bits = IRTy->getIntegerBitWidth();
  use(ConstantInt::get(IRTy, 1u << (Bits - 1))); // want narrow-shift
  use((1ULL << Bits) - 1); // want narrow-shift summary "reaches 64"
  const APInt *C;
  if (match(V, m_APInt(C)))
    return 1 << C->getZExtValue(); // want narrow-shift summary
  return Low;
}

uint64_t lookAlikes(EVT VT, unsigned Index) {
  use(1 << Index);
  unsigned Bits = VT.getScalarSizeInBits();
  if (Bits >= 32)
    return 0;
  return (1 << Bits) - 1;
}
