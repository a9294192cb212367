#include "llvm/IR/Constants.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace PatternMatch;

Value *simplifyXor(Value *LHS, Value *RHS) {
  if (match(RHS, m_Zero()))
    return LHS;
  if (LHS == RHS)
    return Constant::getNullValue(LHS->getType());
  return nullptr;
}
