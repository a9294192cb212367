void constants(Value *V, unsigned Width, SelectionDAG &DAG, SDLoc DL, ScalarEvolution &SE, ConstantSDNode *C, IRBuilder<> &B) {
  ConstantInt::get(V->getType(), -2); // want negative-as-unsigned warning "`ConstantInt::getSigned`"
  APInt Step(Width, -4); // want negative-as-unsigned
  DAG.getTargetConstant(~7, DL, MVT::i32); // want negative-as-unsigned "`getSignedTargetConstant`"
  SE.getConstant(V->getType(), -1); // want negative-as-unsigned
  ConstantInt::get(B.getInt32Ty(), -1); // want negative-as-unsigned summary
  DAG.getConstant(C->getSExtValue(), DL, MVT::i32); // want negative-as-unsigned summary "a negative value"
}

void lookAlikes(Value *V, unsigned Width, SelectionDAG &DAG, SDLoc DL, IRBuilder<> &B) {
  ConstantInt::get(V->getType(), -2, /*IsSigned=*/true);
  ConstantInt::get(B.getInt64Ty(), -2);
  ConstantFP::get(V->getType(), -2.0);
  APInt Step(Width, -4, true), Wide(64, -4);
  DAG.getConstant(-1, DL, MVT::i64);
  DAG.getConstant(~0U, DL, MVT::i32);
  DAG.getSignedConstant(-4, DL, MVT::i32);
}
