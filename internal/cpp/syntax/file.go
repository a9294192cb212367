package syntax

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

	// TypeOf is set by whoever knows the declarations of other files. See [Node.Type].
	TypeOf func(*Node) Type

	code          string // Source without comments, directives and the branches not taken
	lineStarts    []int
	nodes         []*Node
	byKind        map[Kind][]*Node
	attributes    []Span
	configuration configuration
	branches      []branch
	tooDeep       map[Span]bool
	whole         *File
	budget        *int // the steps left, shared with whole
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
	*f.budget = max(leastSteps, stepsPerNode*len(f.nodes))
	defer func() {
		exhausted := *f.budget < 0
		*f.budget = 0
		if exhausted {
			_ = recover()
			err = ErrTooComplex
		}
	}()
	questions()
	return nil
}

// Spend unwinds to [File.Limit] when the steps run out. Outside Limit they are free.
func (f *File) Spend(steps int) {
	if *f.budget == 0 {
		return
	}
	if *f.budget -= steps; *f.budget <= 0 {
		*f.budget = -1
		panic(ErrTooComplex)
	}
}
