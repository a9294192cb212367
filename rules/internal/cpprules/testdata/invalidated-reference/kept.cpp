void addresses(SmallVector<Node> &Nodes, SmallVector<Node *> &Order, Function &F) {
  for (BasicBlock &BB : F) {
    Nodes.push_back(Node(BB));
    Order.push_back(&Nodes.back()); // want invalidated-reference "dangles"
  }
}

void removed(SmallVector<Node> &Stack) {
  Node &Top = Stack.back();
  Stack.pop_back(); // want invalidated-reference "destroys the element"
  Top.visit();
}
