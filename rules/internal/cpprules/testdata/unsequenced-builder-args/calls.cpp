Value *pack(IRBuilder<> &B, Value *Hi, Value *Lo, Type *Ty) {
  Value *Both = B.CreateOr(B.CreateShl(Hi, 32), B.CreateZExt(Lo, Ty)); // want unsequenced-builder-args warning "`CreateShl` and `CreateZExt`"
  return B.CreateAnd(B.CreateNot(Both), B.CreateNeg(Both));
}

void mlir(OpBuilder &Ops, Location Loc, Value X) {
  Ops.create<AddOp>(Loc, Ops.create<NegOp>(Loc, X), Ops.create<AbsOp>(Loc, X)); // want unsequenced-builder-args
}

void lookAlikes(IRBuilder<> &B, Value *X, Constant *C, Type *Ty, SelectionDAG &DAG) {
  B.CreateCall(Callee, {B.CreateNot(X), B.CreateNeg(X)});
  B.CreateAdd(B.CreateNot(B.CreateNeg(X)), B.getInt32(1));
  B.CreateAdd(B.CreateNot(X), B.CreateZExt(C, Ty));
  choose([&] { return B.CreateNot(X); }, [&] { return B.CreateNeg(X); });
  DAG.getNode(ISD::ADD, DAG.getNode(ISD::ABS, X), DAG.getNode(ISD::CTPOP, X));
}
