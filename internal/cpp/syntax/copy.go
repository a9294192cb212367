package syntax

import (
	"slices"
	"sync"
)

// maxDepth bounds every recursion over the tree. Each `else if` nests two levels.
const maxDepth = 2000

// symbol describes one of the grammar's node kinds.
type symbol struct {
	kind  Kind
	named bool // not a keyword or punctuation
	leaf  bool
}

// grammarNames is looked up once, as every call into tree-sitter is costly.
var grammarNames = sync.OnceValues(func() (symbols []symbol, roles []string) {
	leaves := []Kind{Identifier, typeName, "field_identifier", "namespace_identifier", "primitive_type", Number, String, Char}
	for id := range uint16(language.NodeKindCount()) {
		kind := Kind(language.NodeKindForId(id))
		symbols = append(symbols, symbol{kind, language.NodeKindIsNamed(id), slices.Contains(leaves, kind)})
	}
	roles = []string{""}
	for id := range uint16(language.FieldCount()) {
		roles = append(roles, language.FieldNameForId(id+1))
	}
	return symbols, roles
})

// copier copies tree-sitter's nodes into a tree of Nodes.
type copier struct {
	file        *File
	flat        []flatNode
	debugBlocks map[int]bool
	inFunction  bool
	spare       []Node  // allocated in bulk
	pending     []*Node // the children found so far of the nodes being copied
}

// copy returns the node at an index, or nil for a keyword or punctuation.
func (c *copier) copy(index int, parent *Node, depth int) *Node {
	symbols, roles := grammarNames()
	original := c.flat[index]
	sym := symbol{kind: syntaxError, named: true}
	if int(original.symbol) < len(symbols) && !original.is_missing {
		sym = symbols[original.symbol]
	}
	role := roles[original.field]
	if !sym.named {
		if role == "operator" {
			parent.Op = string(sym.kind)
		}
		return nil
	}
	if len(c.spare) == 0 {
		c.spare = make([]Node, 256)
	}
	n, span := &c.spare[0], Span{int(original.start), int(original.end)}
	c.spare = c.spare[1:]
	*n = Node{Span: span, outer: span, Kind: sym.kind, role: role, file: c.file, hasError: bool(original.has_error)}
	switch {
	case depth > maxDepth:
		n.Kind, n.hasError = syntaxError, true
		c.file.tooDeep[span] = true
	case !sym.leaf:
		c.copyChildren(index, n, depth)
	}
	return c.simplify(n)
}

func (c *copier) copyChildren(index int, n *Node, depth int) {
	wasInFunction, mark := c.inFunction, len(c.pending)
	c.inFunction = wasInFunction || n.Kind == Block
	for i := index + 1; i < int(c.flat[index].next); i = int(c.flat[i].next) {
		if child := c.copy(i, n, depth+1); child != nil {
			c.pending = append(c.pending, child)
			n.hasError = n.hasError || child.hasError
		}
	}
	n.Children = slices.Clone(c.pending[mark:])
	c.inFunction, c.pending = wasInFunction, c.pending[:mark]
}

// simplify spares the rules the grammar's detours.
func (c *copier) simplify(n *Node) *Node {
	switch {
	case n.Kind == parentheses && len(n.Children) == 1:
		inner := n.Children[0]
		inner.role, inner.outer = n.role, n.Span
		return inner
	case n.Kind == Block && c.debugBlocks[n.Start]:
		n.Kind = DebugBlock
	case n.Kind == Declaration && c.inFunction:
		for _, declarator := range n.Children {
			readAsConstruction(declarator)
		}
	}
	return n
}

// readAsConstruction takes the local `IRBuilder<> B(I);` for a variable. The
// grammar cannot know that I is no type, and declares a function.
func readAsConstruction(declarator *Node) {
	list := declarator.Field("parameters")
	if !declarator.Is(FunctionDeclarator) || !declarator.Field("declarator").Is(Identifier) || list == nil {
		return
	}
	declarator.Kind = InitDeclarator
	readAsArguments(list, "value")
}

func readAsArguments(list *Node, role string) {
	list.Kind, list.role = Arguments, role
	for i, argument := range list.Children {
		name, inner := argument.Field("type"), argument.Field("declarator").Field("parameters")
		if name.Is(typeName) {
			name.Kind = Identifier
		}
		switch {
		case name != nil && len(argument.Children) == 1:
			name.role, list.Children[i] = "", name
		case name != nil && inner != nil:
			name.role = "function"
			readAsArguments(inner, "arguments")
			argument.Kind, argument.Children = Call, []*Node{name, inner}
		default:
			argument.Kind = "unread_argument"
		}
	}
}
