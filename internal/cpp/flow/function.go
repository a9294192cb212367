// Package flow follows values through the functions of a C++ source.
//
// Each function is turned, once and when it is first asked about, into a
// control-flow graph in static single assignment form. Every expression then has
// a [Value], which looks through variables and merges at joins, and a [Point].
// Every branch carries the [Fact] that makes it run.
//
// What a rule asks is a search of that graph: what is known on all the paths to
// a point ([Point.Knows]), what runs after it ([Point.Walk]), whether a value may
// be of a class ([Use.MayBe]), which place it denotes ([Use.Places]), and where it
// comes from, even by way of a container or another function ([Value.Origins]).
package flow

import (
	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// File is a source, with its names resolved and its functions analysed on demand.
type File struct {
	*syntax.File
	*api.Info

	functions map[*syntax.Node]*function
	whole     *File
	named     map[string][]*syntax.Node
	positions []Position
}

// New resolves a source against a library.
func New(path string, code *syntax.File, library *api.Library) *File {
	return newFile(code, api.Bind(path, code, library))
}

func newFile(code *syntax.File, info *api.Info) *File {
	return &File{File: code, Info: info, functions: map[*syntax.Node]*function{}}
}

// function is the graph of a function, or of a declaration outside any.
type function struct {
	file *File
	node *syntax.Node
	// steps holds the expressions in an order in which they run. A block has a run of them.
	steps  []*syntax.Node
	blocks []*block
	// uses holds each node's value and point, by the node's index after the function's.
	uses    []Use
	returns []Use
	numbers map[numberKey]int
}

// block is a basic block. Blocks are numbered so that only the back edges of loops go to a lower number.
type block struct {
	function   *function
	index      int
	start, end int
	// fact is known in the block, which then has one predecessor.
	fact         Fact
	preds, succs []*block
	// back holds the blocks that jump back to this one. They are not among preds.
	back []*block
	// loop is set for the head of a loop, and for a label that a later goto names.
	loop      *syntax.Node
	dominator *block
	lambda    *syntax.Node
	dead      bool
}

// Point is a place in a function, just before an expression has its effect. Nothing is known at the zero Point.
type Point struct {
	block *block
	step  int
}

// Use is a value at a point. Its Node is the expression that gives the value there, if one does.
type Use struct {
	Value *Value
	At    Point
	Node  *syntax.Node
}

// Use returns the value of an expression, and where it is evaluated.
func (f *File) Use(n *syntax.Node) Use {
	owner := ownerOf(n)
	if owner == nil {
		return Use{Value: Nothing, Node: n}
	}
	if f.functions[owner] == nil {
		f.functions[owner] = build(f, owner)
	}
	return f.functions[owner].use(n)
}

// Value returns the value of an expression. It is never nil.
func (f *File) Value(n *syntax.Node) *Value { return f.Use(n).Value }

// At returns the point at which an expression, a return or a declarator takes effect.
func (f *File) At(n *syntax.Node) Point { return f.Use(n).At }

func ownerOf(n *syntax.Node) *syntax.Node {
	if function := n.Enclosing(syntax.Function); function != nil {
		return function
	}
	for n.Up().Up() != nil && !n.Parent.Is("declaration_list", syntax.ClassBody) {
		n = n.Parent
	}
	return n
}

func (fn *function) slot(n *syntax.Node) *Use {
	first, _ := fn.node.Index()
	index, _ := n.Index()
	return &fn.uses[index-first]
}

func (fn *function) use(n *syntax.Node) Use {
	if !n.Within(fn.node) || fn.slot(n).Value == nil {
		return Use{Value: Nothing, Node: n}
	}
	return *fn.slot(n)
}

func (b *block) exit() Point { return Point{b, b.end} }

// dominates reports whether every path to other passes b.
func (b *block) dominates(other *block) bool {
	for other != nil && other.index > b.index {
		other = other.dominator
	}
	return other == b
}

func commonDominator(a, b *block) *block {
	for a != b && a != nil && b != nil {
		if a.index > b.index {
			a = a.dominator
		} else {
			b = b.dominator
		}
	}
	if a != b {
		return nil
	}
	return a
}
