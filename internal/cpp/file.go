package cpp

import (
	"errors"
	"slices"
	"strings"
)

// File is a parsed source file. It is for one goroutine at a time.
type File struct {
	Source     string
	Root       *Node
	Comments   []Span
	Directives []Directive
	// Vars holds every variable and data member, in source order.
	Vars []*Var

	code         string // Source without comments and directives
	lineStarts   []int
	nodes        []*Node
	byKind       map[Kind][]*Node
	attributes   []Span
	conditionals []conditional
	aliases      map[string]Type
	tooDeep      map[Span]bool
	positions    []Position
	functions    map[string][]*Node
	// whole is the same source with the body of every function, once that is known.
	whole        *File
	hasNamesakes bool
	steps        int
}

// Line returns the number, from 1, of the line that holds an offset.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts, offset+1)
	return line
}

// Lines returns the whole lines that a span touches, without the last line end.
func (f *File) Lines(span Span) Span {
	lines := Span{f.lineStarts[f.Line(span.Start)-1], len(f.Source)}
	if last := f.Line(span.End); last < len(f.lineStarts) {
		lines.End = f.lineStarts[last] - 1
	}
	return lines
}

// Text returns the source of a span.
func (f *File) Text(span Span) string { return f.Source[span.Start:span.End] }

// Indent returns the white space that starts the line of an offset.
func (f *File) Indent(offset int) string {
	line := f.Source[f.lineStarts[f.Line(offset)-1]:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// at returns the smallest node that holds a span.
func (f *File) at(span Span) *Node {
	node := f.Root
	for {
		i, _ := slices.BinarySearchFunc(node.Children, span.Start+1, func(n *Node, at int) int { return n.Start - at })
		if i == 0 || !node.Children[i-1].Contains(span) {
			return node
		}
		node = node.Children[i-1]
	}
}

// ErrTooComplex is returned by [File.Limit] when the questions cost too many steps.
var ErrTooComplex = errors.New("its functions are too large to analyse")

// Limit runs questions about the file within a number of steps that is linear
// in its size. Some questions scan a function, so one enormous function
// could otherwise take quadratic time.
func (f *File) Limit(questions func()) (err error) {
	const stepsPerNode, leastSteps = 100, 5_000_000
	f.steps = max(leastSteps, stepsPerNode*len(f.nodes))
	defer func() {
		exhausted := f.steps < 0
		f.steps = 0
		if exhausted {
			_ = recover()
			err = ErrTooComplex
		}
	}()
	questions()
	return nil
}

// spend unwinds to Limit when the steps run out. Outside Limit they are free.
func (f *File) spend(steps int) {
	if f.steps == 0 {
		return
	}
	if f.steps -= steps; f.steps <= 0 {
		f.steps = -1
		panic(ErrTooComplex)
	}
}
