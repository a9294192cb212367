#include "InstCombineInternal.h"

using namespace llvm;
using namespace PatternMatch;

Value *foldNegation(BinaryOperator &Neg, IRBuilderBase &Builder) {
  Value *X;
  if (match(&Neg, m_Neg(m_Neg(m_Value(X)))))
    return X;
  return nullptr;
}
