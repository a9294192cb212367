package filecheck

import (
	"errors"
	"maps"
	"slices"
	"strings"
)

var (
	// ErrBudget is returned when a pattern is too large, or matching takes too
	// many steps. It says nothing about whether the input matches.
	ErrBudget = errors.New("pattern matching exceeds its budget")
	// ErrEmptyInput is returned for an empty input without --allow-empty.
	ErrEmptyInput = errors.New("the input is empty")
)

// One Match may take this many steps, which is far above what real tests need.
const (
	baseSteps    = 20_000_000
	stepsPerByte = 100
)

// Result holds a verdict for each block of a check file.
type Result struct {
	// Blocks is in the order of the file. The first holds what comes before any label, which may be nothing.
	Blocks []Block
	// Failures is what FileCheck reports, in its order, and empty if the input
	// matches. FileCheck stops at a label that it cannot find; Blocks goes on.
	Failures []*Failure
}

// Block is a CHECK-LABEL and the directives up to the next one.
type Block struct {
	// Label is nil for the first block.
	Label *Directive
	// Directives leaves the label out.
	Directives []*Directive
	// InputLine is where the label matched, counting from 1, or 0.
	InputLine int
	// Matches holds the directives that matched, up to any failure. It has no NOT and no label.
	Matches []Match
	// Failure is nil if the block matches. Its Directive is Label if the label is missing.
	Failure *Failure
}

// Match is where a directive's match starts.
type Match struct {
	Directive *Directive
	// InputLine counts from 1.
	InputLine int

	offset int
}

// Failure is the first directive of a block that the input does not satisfy.
type Failure struct {
	Directive *Directive
	Reason    string
	// InputLine counts from 1. It is the line on which the directive had to
	// match or its search began, or the line that a NOT excludes.
	InputLine int
	// InputText is that line, as it was given.
	InputText string

	offset int
}

// Match checks an input. A mismatch is in the Result; the error is ErrBudget or ErrEmptyInput.
func (f *File) Match(input string) (Result, error) {
	if input == "" && !f.options.AllowEmpty {
		return Result{}, ErrEmptyInput
	}
	input = strings.ReplaceAll(input, "\r\n", "\n")
	m := f.newMatcher(input)
	blocks := f.blocks()
	labels, err := m.findLabels(blocks)
	if err != nil {
		return Result{}, err
	}
	for i := range blocks {
		if blocks[i].Failure != nil {
			continue
		}
		if i > 0 && f.options.EnableVarScope {
			m.vars.clearLocals()
		}
		walk := blockWalk{matcher: m, implicitNots: f.implicitNots, rest: span{labels[i].end, len(m.input)}}
		var next *Directive
		if k := slices.IndexFunc(blocks[i+1:], func(b Block) bool { return b.Failure == nil }); k >= 0 {
			next, walk.rest.end = blocks[i+1+k].Label, labels[i+1+k].end
		}
		if err := walk.check(blocks[i].Directives, next); errors.Is(err, ErrBudget) {
			return Result{}, err
		}
		blocks[i].Matches, blocks[i].Failure = walk.matches, walk.failure
	}
	m.locate(blocks, labels, input)
	return Result{Blocks: blocks, Failures: reported(blocks)}, nil
}

func (f *File) newMatcher(input string) *matcher {
	if !f.options.StrictWhitespace {
		input = collapseBlanks(input)
	}
	m := &matcher{options: f.options, input: input, searched: input}
	if f.options.IgnoreCase {
		m.searched = lowerASCII(input)
	}
	m.vars = variables{texts: maps.Clone(f.defined.texts), numbers: maps.Clone(f.defined.numbers)}
	m.searcher.budget = baseSteps + stepsPerByte*len(input)
	return m
}

func (f *File) blocks() []Block {
	blocks := []Block{{}}
	start := 0
	for i, d := range f.Directives {
		if d.Kind == Label {
			blocks, start = append(blocks, Block{Label: d}), i+1
		}
		blocks[len(blocks)-1].Directives = f.Directives[start : i+1 : i+1]
	}
	return blocks
}

// findLabels returns where each block's label is, and fails the blocks whose label is missing.
func (m *matcher) findLabels(blocks []Block) ([]span, error) {
	labels := make([]span, len(blocks))
	at := 0
	for i := 1; i < len(blocks); i++ {
		found, err := m.find(blocks[i].Label, span{at, len(m.input)})
		switch {
		case errors.Is(err, ErrBudget):
			return nil, err
		case err != nil:
			blocks[i].Failure = &Failure{Directive: blocks[i].Label, Reason: err.Error(), offset: m.nextLine(at)}
		default:
			labels[i], at = found, found.end
		}
	}
	return labels, nil
}

// locate turns offsets into lines of the input as it was given.
func (m *matcher) locate(blocks []Block, labels []span, given string) {
	var breaks []int
	at := 0
	for line := range strings.Lines(m.input) {
		at += len(line)
		breaks = append(breaks, at-1)
	}
	lineOf := func(offset int) int {
		i, _ := slices.BinarySearch(breaks, offset)
		return max(1, min(i+1, len(breaks)))
	}
	var lines []string
	for i := range blocks {
		b := &blocks[i]
		if b.Label != nil && !b.labelMissing() {
			b.InputLine = lineOf(labels[i].start)
		}
		for k := range b.Matches {
			b.Matches[k].InputLine = lineOf(b.Matches[k].offset)
		}
		if b.Failure == nil {
			continue
		}
		if lines == nil {
			lines = strings.Split(given, "\n")
		}
		b.Failure.InputLine = lineOf(b.Failure.offset)
		b.Failure.InputText = lines[b.Failure.InputLine-1]
	}
}

func (b *Block) labelMissing() bool { return b.Failure != nil && b.Failure.Directive == b.Label }

// reported follows FileCheck, which looks for the next label before it checks a block.
func reported(blocks []Block) []*Failure {
	var failures []*Failure
	for i, b := range blocks {
		if i+1 < len(blocks) && blocks[i+1].labelMissing() {
			return append(failures, blocks[i+1].Failure)
		}
		if b.Failure != nil {
			failures = append(failures, b.Failure)
		}
	}
	return failures
}
