package cpp

import (
	"iter"
	"strings"
)

func (n *Node) holdsStatements() bool {
	return n.Is(Block, DebugBlock, Case, "translation_unit")
}

// Statement returns the innermost statement or declaration that holds n.
func (n *Node) Statement() *Node {
	for ; n != nil; n = n.Parent {
		if n.Is(Declaration, memberDeclaration, RangeFor, Function, Using) && !n.Parent.Is(Condition) ||
			strings.HasSuffix(string(n.Kind), "_statement") && !n.Is("init_statement") {
			return n
		}
	}
	return nil
}

// Statements returns the statements of a block, or else n alone.
func (n *Node) Statements() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == Block:
		return n.Children
	}
	return []*Node{n}
}

// last returns the statement with which n ends.
func (n *Node) last() *Node {
	for n.Is(Block) {
		n = n.Child(-1)
	}
	return n
}

// IsJump reports whether n is a return, break, continue or goto.
func (n *Node) IsJump() bool { return n.Is(Return, Break, Continue, Goto) }

// Jump returns the jump with which a statement or block ends.
func (n *Node) Jump() *Node {
	if last := n.last(); last.IsJump() {
		return last
	}
	return nil
}

// exits reports whether control never reaches the end of a statement.
func (n *Node) exits() bool {
	last := n.last()
	if last.Is(If) {
		return last.Field("consequence").exits() && last.Field("alternative").Child(0).exits()
	}
	return n.Jump() != nil || last.Is("throw_statement") || last.Is(Statement) && last.Child(0).IsCall(
		"llvm_unreachable", "report_fatal_error", "reportFatalInternalError", "reportFatalUsageError", "PrintFatalError", "abort", "exit")
}

// Following yields the statements that run after the one holding n: the rest
// of its block, then the rest of each enclosing block up to the end of limit.
// It stops after a statement that exits, and before a label.
func (n *Node) Following(limit *Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for at := n.Statement(); at != nil && at != limit && !at.Is(Function, Lambda, Case); at = at.Parent {
			if at.Is(Return, Break, Continue, Goto) {
				return
			}
			if !at.Parent.holdsStatements() {
				continue
			}
			for next := at.Next(); next != nil; next = next.Next() {
				n.file.spend(1)
				if next.Is(Label, Case) || !yield(next) || next.exits() {
					return
				}
			}
		}
	}
}

// Loop returns the innermost loop around n in its function or lambda.
func (n *Node) Loop() *Node {
	if loop := n.Enclosing(For, RangeFor, While, Do, Lambda); !loop.Is(Lambda) {
		return loop
	}
	return nil
}

// IsEvaluatedWith reports whether evaluating outer evaluates n: that is, n is
// not in a lambda, a sizeof or a decltype inside outer.
func (n *Node) IsEvaluatedWith(outer *Node) bool {
	return !n.Enclosing(Lambda, Sizeof, Decltype).Within(outer)
}

// ContinuesLoop reports whether the loop around n surely can go on to its next element after n.
func (n *Node) ContinuesLoop(loop *Node) bool {
	if n.Statement().Is(Return) {
		return false
	}
	leaves := func(node *Node) bool {
		return node.Is(Return, Goto) || node.Is(Break) && node.Enclosing(For, RangeFor, While, Do, Switch) == loop
	}
	for later := range n.Following(loop) {
		if later.Is(Continue) {
			return true
		}
		// A conditional exit may well depend on a flag that was set with n.
		if later.Has(leaves) || later.exits() && later.Jump() == nil {
			return false
		}
	}
	inner := n.Enclosing(For, RangeFor, While, Do, Switch)
	return inner == loop || inner.ContinuesLoop(loop)
}
