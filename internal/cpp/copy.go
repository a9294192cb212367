package cpp

import (
	"slices"
	"sync"

	sitter "github.com/tree-sitter/go-tree-sitter"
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

// copier copies tree-sitter's tree into Nodes.
type copier struct {
	file        *File
	cursor      *sitter.TreeCursor
	wanted      func(firstLine, lastLine int) bool
	debugBlocks map[int]bool
	inFunction  bool
}

// copy returns the node under the cursor, or nil for a keyword or punctuation.
func (c *copier) copy(parent *Node, depth int) *Node {
	symbols, roles := grammarNames()
	original := c.cursor.Node()
	sym := symbol{kind: syntaxError, named: true}
	if id := int(original.KindId()); id < len(symbols) {
		sym = symbols[id]
	}
	role := roles[c.cursor.FieldId()]
	if parent.hasError && original.IsMissing() {
		sym = symbol{kind: syntaxError, named: true, leaf: true}
	}
	if !sym.named {
		if role == "operator" {
			parent.Op = string(sym.kind)
		}
		return nil
	}
	span := Span{int(original.StartByte()), int(original.EndByte())}
	n := &Node{Span: span, outer: span, Kind: sym.kind, role: role, file: c.file}
	n.hasError = parent.hasError && original.HasError()
	switch {
	case depth > maxDepth:
		n.Kind, n.hasError = syntaxError, true
		c.file.tooDeep[span] = true
	case sym.leaf, n.Kind == Block && parent.Kind == Function && !c.wants(parent):
	default:
		c.copyChildren(n, depth)
	}
	return c.simplify(n)
}

func (c *copier) wants(function *Node) bool {
	return c.inFunction || c.wanted(c.file.Line(function.Start), c.file.Line(function.End-1))
}

func (c *copier) copyChildren(n *Node, depth int) {
	if !c.cursor.GotoFirstChild() {
		return
	}
	wasInFunction := c.inFunction
	c.inFunction = wasInFunction || n.Kind == Block
	for more := true; more; more = c.cursor.GotoNextSibling() {
		if child := c.copy(n, depth+1); child != nil {
			n.Children = append(n.Children, child)
			n.hasError = n.hasError || child.hasError
		}
	}
	c.inFunction = wasInFunction
	c.cursor.GotoParent()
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
	if !declarator.Is(functionDeclarator) || !declarator.Field("declarator").Is(Identifier) || list == nil {
		return
	}
	declarator.Kind = initDeclarator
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
