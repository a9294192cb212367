void lower(BinaryOperator &Add, IRBuilder<> &B) { Add.setOperand(0, B.CreateNeg(X)); }
