bool isOne(Value *V) {
  const APInt *C;
  if (match(V, m_APInt(C)))
    return C->getZExtValue() == 1; // want wide-int-extract warning summary
  auto *CI = dyn_cast<ConstantInt>(V);
  return CI && CI->getValue().getSExtValue() == 1; // want wide-int-extract
}

uint64_t lookAlikes(Value *V, IntrinsicInst *II, ConstantInt *Given, unsigned Width) {
  const APInt *C;
  if (match(V, m_APInt(C)) && C->ult(Width))
    return C->getZExtValue();
  if (auto *Flag = dyn_cast<ConstantInt>(II->getArgOperand(1)))
    return Flag->getZExtValue();
  return Given->getZExtValue();
}
