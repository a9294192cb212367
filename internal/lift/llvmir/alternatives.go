package llvmir

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/pattern"
	"reviewbot/internal/llvm/ir"
)

// Alternative is another function that the same CHECK lines match.
//
// A capture matches any name, and update_test_checks.py keeps a line's old
// variable names even where operands have changed places. So a variable's name
// is only a hint at the argument or block that it captures.
type Alternative struct {
	IR *ir.Function
	// Difference names a capture that it reads otherwise, such as "`[[X]]` is `%y`".
	Difference finding.Text
}

// Alternatives yields the other readings of the captures, the nearest first.
func (f *Function) Alternatives() iter.Seq[Alternative] {
	return func(yield func(Alternative) bool) {
		queue := []binding{f.binding}
		seen := map[string]bool{fmt.Sprint(f.binding): true}
		for ; len(queue) > 0; queue = queue[1:] {
			for b := range f.draft.exchanges(queue[0]) {
				key := fmt.Sprint(b)
				if seen[key] {
					continue
				}
				seen[key] = true
				if len(seen) > maxReadings {
					return
				}
				queue = append(queue, b)
				if alternative := f.draft.build(b); alternative.IR != nil && !yield(Alternative{alternative.IR, f.difference(b)}) {
					return
				}
			}
		}
	}
}

// exchanges yields the bindings in which two arguments, or the targets of one branch, change places.
func (d *draft) exchanges(from binding) iter.Seq[binding] {
	return func(yield func(binding) bool) {
		for i, name := range from.params {
			for j, other := range from.params {
				if !pattern.HasHole(name) || i == j || other != "" && !pattern.HasHole(other) || !d.input.Params[i].Typ.Equal(d.input.Params[j].Typ) {
					continue
				}
				params := slices.Clone(from.params)
				params[i], params[j] = other, name
				if !yield(binding{params, from.blocks}) {
					return
				}
			}
		}
		for first, second := range d.capturedTargets(from) {
			blocks := maps.Clone(from.blocks)
			blocks[first], blocks[second] = blocks[second], blocks[first]
			if !yield(binding{from.params, blocks}) {
				return
			}
		}
	}
}

// capturedTargets yields the targets of each branch on a variable that captures both, and ties neither to a label.
func (d *draft) capturedTargets(b binding) iter.Seq2[string, string] {
	return func(yield func(first, second string) bool) {
		for _, l := range d.body {
			isFree := func(t token) bool { return b.blocks[t.text] != "" && pattern.IsCapturedOn(t.text, l.number) }
			condition, first, second := l.at(2), l.at(5), l.at(8)
			if l.at(0).is("br") && condition.kind == value && isFree(first) && isFree(second) && !yield(first.text, second.text) {
				return
			}
		}
	}
}

func (f *Function) difference(b binding) finding.Text {
	printed, _ := printedParams(f.draft.input)
	for i, name := range b.params {
		if name != "" && name != f.binding.params[i] {
			return finding.Textf("%s is %s", asWritten(name), "%"+printed[i])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(b.blocks)) {
		if b.blocks[name] != f.binding.blocks[name] {
			return finding.Textf("%s is %s", asWritten(name), "%"+b.blocks[name])
		}
	}
	return ""
}
