#include "InstCombineInternal.h"

using namespace llvm;
using namespace PatternMatch;

Value *foldNegation(BinaryOperator &Neg, IRBuilderBase &Builder) {
  Value *X;
  if (match(&Neg, m_Neg(m_Neg(m_Value(X)))))
    return X;

  Value *A, *B;
  if (match(&Neg, m_Neg(m_Sub(m_Value(A), m_Value(B))))) {
    auto *Sub = dyn_cast<BinaryOperator>(Neg.getOperand(1));
    return Builder.CreateSub(B, A, "", false, Sub->hasNoSignedWrap());
  }
  return nullptr;
}
