package cpp

import "iter"

// Erases returns the expression for the IR object that a call frees.
func (n *Node) Erases() *Node {
	switch {
	case n.IsCall("eraseFromParent", "eraseFromBundle", "deleteValue"),
		n.IsCall("erase") && len(n.Args()) == 0 && !n.Receiver().Type().Is("string"):
		return n.Receiver()
	case n.IsCall("eraseInstFromFunction", "DeleteDeadBlock"), n.IsRewriterErase(),
		n.IsCall("ReplaceInstWithInst") && len(n.Args()) == 2:
		return n.Arg(0)
	}
	return nil
}

// IsRewriterErase reports whether n asks an MLIR rewriter to erase, which a conversion may defer.
func (n *Node) IsRewriterErase() bool { return n.IsCall("eraseOp", "replaceOp", "replaceOpWithNewOp") }

// Pointee is an object, as a name and the number of dereferences that lead from the name to it.
type Pointee struct {
	Name  *Node
	Depth int
}

// Erased returns the object that a call frees, with no Name if it frees none that has one.
func (n *Node) Erased() Pointee {
	erased := n.Erases()
	byPointer := erased.IsDereferenced() || n.IsCall("DeleteDeadBlock", "ReplaceInstWithInst") || n.IsRewriterErase() && erased.Type().Pointer
	pointee := Pointee{Name: erased}
	if byPointer {
		pointee.Depth = 1
	}
	return pointee.spelled()
}

// spelled takes off the &, * and casts around the name.
func (p Pointee) spelled() Pointee {
	for {
		switch n := p.Name; {
		case n.IsOp(Pointer, "*"):
			p = Pointee{n.Operand(), p.Depth + 1}
		case n.IsOp(Pointer, "&"):
			p = Pointee{n.Operand(), p.Depth - 1}
		case n.IsCast():
			p.Name = n.Arg(0)
		case n.Is(Identifier):
			return p
		default:
			return Pointee{}
		}
	}
}

// Names yields the object under its own name, and then under each name that a local was made from.
func (p Pointee) Names() iter.Seq[Pointee] {
	return func(yield func(Pointee) bool) {
		for p.Name != nil && yield(p) {
			p = Pointee{p.Name.Var().Value(), p.Depth}.spelled()
		}
	}
}
