bool samePattern(Value *V) {
  Value *X, *Y;
  return match(V, m_And(m_Value(X), m_Not(m_Specific(X)))) || // want match-specific-same-pattern error suggestion
         match(V, m_Or(m_Specific(Y), m_Value(Y))); // want match-specific-same-pattern
}

bool lookAlikes(Value *V, Value *W) {
  Value *X, *Y;
  return match(V, m_Not(m_Value(X))) && match(W, m_Neg(m_Specific(X))) &&
         match(W, m_Add(m_Specific(X), m_Value(Y))) &&
         match(W, m_Add(m_Specific(X), m_Value(X))) &&
         match(W, m_CombineOr(m_ZExt(m_Value(Y)), m_Specific(Y)));
}
