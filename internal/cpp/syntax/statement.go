package syntax

import "strings"

// Statement returns the innermost statement or declaration that holds n.
func (n *Node) Statement() *Node {
	for ; n != nil; n = n.Parent {
		if n.Is(Declaration, MemberDeclaration, RangeFor, Function, Using) && !n.Parent.Is(Condition) ||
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
