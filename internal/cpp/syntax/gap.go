package syntax

import "slices"

// Gap is code that did not parse.
type Gap struct {
	Span
	// Function is the function that holds the gap, if any.
	Function *Node
	TooDeep  bool
}

// Gaps returns what did not parse: the first gap of each function, and those between functions.
func (f *File) Gaps() []Gap {
	var gaps []Gap
	var visit func(n *Node)
	visit = func(n *Node) {
		switch {
		case !n.hasError:
		case n.Kind == Function:
			if broken := n.Find(func(node *Node) bool { return node.Kind == syntaxError }); broken != nil {
				gaps = append(gaps, f.gap(broken.Span, n))
			}
		case n.Kind == syntaxError && !slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Kind == Function }):
			gaps = append(gaps, f.gap(n.Span, nil))
		default:
			for _, child := range n.Children {
				if n.Kind == syntaxError && child.Kind != Function && !child.hasError {
					gaps = append(gaps, f.gap(child.Span, nil))
				}
				visit(child)
			}
		}
	}
	visit(f.Root)
	return gaps
}

func (f *File) gap(span Span, function *Node) Gap {
	return Gap{span, function, f.tooDeep[span]}
}

// NearGap reports whether n is in or next to a statement that did not parse,
// so that the tree may not mean what the source does.
func (n *Node) NearGap() bool {
	statement := n.Statement()
	if statement == nil {
		statement = n
	}
	if statement.hasError || statement.Previous().Is(syntaxError) || statement.Next().Is(syntaxError) {
		return true
	}
	for outer := statement.Parent; outer != nil && outer.Kind != Function; outer = outer.Parent {
		condition := outer.Field("condition")
		if outer.Kind == syntaxError && n.Enclosing(Function) != nil ||
			condition != nil && condition.hasError {
			return true
		}
	}
	return statement.Parent.Is(syntaxError) && !statement.Is(Statement, Declaration, If, For, RangeFor, Function)
}
