package syntax

import (
	"iter"
	"slices"
	"strings"
)

// Span is a range of bytes in a file's source.
type Span struct{ Start, End int }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// Node is a declaration, a statement or an expression.
type Node struct {
	Span
	Kind     Kind
	Op       string // the operator, if the node has one
	Parent   *Node
	Children []*Node

	file        *File
	role        string // what the node is to its parent, such as "condition"
	outer       Span   // with the parentheses around it
	index, next int32  // file.nodes[index:next] holds the node and its descendants
	sibling     int32  // its place among its parent's children
	hasError    bool
	name        *Node // the node that holds Name
	variable    *Var
}

// Index returns the place of n in source order. Its descendants follow it, up to but not including end.
func (n *Node) Index() (index, end int) { return int(n.index), int(n.next) }

// Position returns the place of n among its parent's children.
func (n *Node) Position() int { return int(n.sibling) }

// Is reports whether n is of one of the kinds.
func (n *Node) Is(kinds ...Kind) bool { return n != nil && slices.Contains(kinds, n.Kind) }

// IsOp reports whether n is of the kind and has one of the operators.
func (n *Node) IsOp(kind Kind, operators ...string) bool {
	return n.Is(kind) && slices.Contains(operators, n.Op)
}

// Field returns the child that has a role in the grammar, such as "left" or "body".
func (n *Node) Field(role string) *Node {
	if n == nil {
		return nil
	}
	n.file.Spend(len(n.Children) / 8)
	for _, child := range n.Children {
		if child.role == role {
			return child
		}
	}
	return nil
}

// Fills reports whether n has that role in its parent.
func (n *Node) Fills(role string) bool { return n != nil && n.role == role }

// Child returns the i-th child, counting from the end if i is negative.
func (n *Node) Child(i int) *Node {
	if n == nil {
		return nil
	}
	if i < 0 {
		i += len(n.Children)
	}
	if i < 0 || i >= len(n.Children) {
		return nil
	}
	return n.Children[i]
}

// Up returns the parent.
func (n *Node) Up() *Node {
	if n == nil {
		return nil
	}
	return n.Parent
}

// Next returns the following sibling.
func (n *Node) Next() *Node {
	if n == nil {
		return nil
	}
	return n.Parent.Child(int(n.sibling) + 1)
}

// Previous returns the preceding sibling.
func (n *Node) Previous() *Node {
	if n == nil || n.sibling == 0 {
		return nil
	}
	return n.Parent.Child(int(n.sibling) - 1)
}

// Enclosing returns the nearest ancestor of one of the kinds.
func (n *Node) Enclosing(kinds ...Kind) *Node {
	for n = n.Up(); n != nil && !n.Is(kinds...); {
		n = n.Parent
	}
	return n
}

// Within reports whether n is ancestor or one of its descendants.
func (n *Node) Within(ancestor *Node) bool {
	return n != nil && ancestor != nil && ancestor.index <= n.index && n.index < ancestor.next
}

// All yields n and its descendants in source order, only those of the kinds if any are given.
func (n *Node) All(kinds ...Kind) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		candidates := n.file.nodes[n.index:n.next]
		if len(kinds) == 1 {
			candidates = n.file.byKind[kinds[0]]
			first, _ := slices.BinarySearchFunc(candidates, n.index, func(node *Node, index int32) int { return int(node.index - index) })
			candidates = candidates[first:]
		}
		for _, node := range candidates {
			n.file.Spend(1)
			if node.index >= n.next || (len(kinds) < 2 || node.Is(kinds...)) && !yield(node) {
				return
			}
		}
	}
}

// Find returns the first of n and its descendants that matches.
func (n *Node) Find(matches func(*Node) bool) *Node {
	for node := range n.All() {
		if matches(node) {
			return node
		}
	}
	return nil
}

// Has reports whether n or a descendant matches.
func (n *Node) Has(matches func(*Node) bool) bool { return n.Find(matches) != nil }

// Mentions reports whether the expression occurs in n.
func (n *Node) Mentions(expression *Node) bool { return n.Has(expression.Same) }

// Text returns the source of n, without the parentheses around it.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.file.Source[n.Start:n.End]
}

// Code returns the source of n on one line and without comments.
func (n *Node) Code() string {
	if n == nil {
		return ""
	}
	n.file.Spend((n.End - n.Start) / 8)
	lines := strings.Split(n.file.code[n.Start:n.End], "\n")
	var code strings.Builder
	for _, line := range lines {
		line = strings.TrimSpace(line)
		before := code.String()
		joined := before == "" || line == "" || strings.HasSuffix(before, "(") ||
			strings.HasPrefix(line, ".") || strings.HasPrefix(line, "->")
		if !joined {
			code.WriteByte(' ')
		}
		code.WriteString(line)
	}
	return code.String()
}

// Same reports whether two expressions are spelled alike and name the same variables.
func (n *Node) Same(other *Node) bool {
	switch {
	case n == nil || other == nil || n.Kind != other.Kind || n.Op != other.Op:
		return false
	case len(n.Children) == 0:
		return len(other.Children) == 0 && n.variable == other.variable && n.Text() == other.Text()
	}
	return slices.EqualFunc(n.Children, other.Children, (*Node).Same)
}

// Parenthesized reports whether n is written in parentheses of its own.
func (n *Node) Parenthesized() bool { return n != nil && n.outer != n.Span }

// Outer returns the span of n with its parentheses.
func (n *Node) Outer() Span { return n.outer }

// Operand returns what a unary operator applies to, or the object of a member access.
func (n *Node) Operand() *Node { return n.Field("argument") }

// Operands returns the operands of a chain of one binary operator, such as A && B && C.
func (n *Node) Operands(operator string) []*Node {
	if !n.IsOp(Binary, operator) {
		return []*Node{n}
	}
	return append(n.Field("left").Operands(operator), n.Field("right").Operands(operator)...)
}

// IsString reports whether n is a string literal, in one piece or several.
func (n *Node) IsString() bool { return n.Is(String, Strings) }

// Body returns the outermost function around n, or the whole file for code outside any.
func (n *Node) Body() *Node {
	if n == nil {
		return nil
	}
	body := n.file.Root
	for ; n != nil; n = n.Parent {
		if n.Kind == Function {
			body = n
		}
	}
	return body
}

// InNamespace reports whether n is inside a namespace of that name.
func (n *Node) InNamespace(name string) bool {
	for space := n.Enclosing(Namespace); space != nil; space = space.Enclosing(Namespace) {
		if slices.Contains(strings.Split(space.Field("name").Text(), "::"), name) {
			return true
		}
	}
	return false
}
