package syntax

import (
	"errors"
	"fmt"

	sitter "github.com/tree-sitter/go-tree-sitter"
	grammar "github.com/tree-sitter/tree-sitter-cpp/bindings/go"
)

// The limits are well above LLVM's largest handwritten source, of under 3 MB.
// A token costs up to half a kilobyte in the two trees.
const (
	maxSize   = 8 << 20
	maxTokens = 1_000_000
)

var language = sitter.NewLanguage(grammar.Language())

// Parse reads a source file with \n line ends, in the configuration that takes
// the first branch of each #if where it can. A function for whose lines wanted
// is false may get an empty body, which saves most of the time on a small change.
func Parse(source string, wanted func(firstLine, lastLine int) bool) (*File, error) {
	return parse(source, newConfiguration(), wanted)
}

func parse(source string, config configuration, wanted func(firstLine, lastLine int) bool) (*File, error) {
	if len(source) > maxSize {
		return nil, fmt.Errorf("it is over the limit of %d MB for C++", maxSize>>20)
	}
	s := scan(source, config)
	file := s.file
	file.lineStarts, file.tooDeep, file.byKind, file.budget = []int{0}, map[Span]bool{}, map[Kind][]*Node{}, new(int)
	for at := range len(source) {
		if source[at] == '\n' {
			file.lineStarts = append(file.lineStarts, at+1)
		}
	}
	if len(s.tokens) > maxTokens {
		return nil, fmt.Errorf("it is over the limit of %d tokens for C++", maxTokens)
	}
	file.code = string(s.masked)
	debugBlocks := s.rewriteMacros()
	if !s.emptyUnwantedBodies(wanted) {
		file.whole = file
	}

	tree, err := parseMasked(s.masked)
	if err != nil {
		return nil, err
	}
	c := copier{file: file, flat: flatten(tree), debugBlocks: debugBlocks}
	tree.Close()
	file.Root = c.copy(0, &Node{}, 0)
	file.Root.Span = Span{0, len(source)}
	file.link(file.Root)
	resolveNames(file)
	return file, nil
}

func parseMasked(masked []byte) (*sitter.Tree, error) {
	parser := sitter.NewParser()
	defer parser.Close()
	if err := parser.SetLanguage(language); err != nil {
		return nil, err
	}
	// The parser reports progress every hundred operations. Real code takes
	// about one operation a byte; error recovery can take far more.
	reports := 1000 + len(masked)/10
	options := &sitter.ParseOptions{ProgressCallback: func(sitter.ParseState) bool {
		reports--
		return reports < 0
	}}
	// The binding copies and keeps every piece that it is handed, so pieces are small.
	const piece = 4 << 10
	tree := parser.ParseWithOptions(func(at int, _ sitter.Point) []byte {
		return masked[min(at, len(masked)):min(at+piece, len(masked))]
	}, nil, options)
	options.ProgressCallback = nil // the binding never releases the options
	if tree == nil {
		return nil, errors.New("it is too far from C++ to parse")
	}
	return tree, nil
}

// link gives the nodes their parents, their names and their place in source order.
func (f *File) link(n *Node) {
	n.index = int32(len(f.nodes))
	f.nodes = append(f.nodes, n)
	f.byKind[n.Kind] = append(f.byKind[n.Kind], n)
	for i, child := range n.Children {
		child.Parent, child.sibling = n, int32(i)
		f.link(child)
	}
	n.next = int32(len(f.nodes))
	if inner, isName := n.towardsName(); isName {
		n.name = n
	} else {
		n.name = inner.NameNode()
	}
}
