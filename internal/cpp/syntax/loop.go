package syntax

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Walk is a loop over the elements of a range: a range-for, or a for that steps an iterator in its header only.
type Walk struct {
	Loop *Node
	// Over is the range, or the object whose begin() starts the iterator.
	Over *Node
	// Iterator and Begin, the call that starts it, are nil in a range-for.
	Iterator *Var
	Begin    *Node
}

// Walks yields the file's loops over ranges.
func (f *File) Walks() iter.Seq[Walk] {
	return func(yield func(Walk) bool) {
		for loop := range f.Root.All(For, RangeFor) {
			walk := Walk{Loop: loop, Over: loop.Field("right")}
			if loop.Is(For) {
				walk = iteratorWalk(loop)
			}
			if walk.Over != nil && !yield(walk) {
				return
			}
		}
	}
}

func iteratorWalk(loop *Node) Walk {
	step := loop.Field("update")
	v := step.Operand().Var()
	if !step.IsOp(Increment, "++") || v == nil || !v.Decl.Within(loop) || !v.Init.Is(Call) || !strings.HasSuffix(v.Init.Name(), "begin") ||
		slices.ContainsFunc(v.Uses, func(use *Node) bool { return use.Parent != step && use.IsWritten() }) {
		return Walk{}
	}
	return Walk{Loop: loop, Over: cmp.Or(v.Init.Receiver(), v.Init.Arg(0)), Iterator: v, Begin: v.Init}
}
