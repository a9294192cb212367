package flow

import (
	"iter"

	"reviewbot/internal/cpp/syntax"
)

// Fact is how a condition has turned out.
type Fact struct {
	Cond  *Value
	Holds bool
	// Test is the expression that was tested, and At where. Both are unset for a fact that follows from another.
	Test *syntax.Node
	At   Point
	// label is set for a switch on Cond: the fact is that Cond equals it, or does not.
	label *Value
}

// Compares returns the two sides if the fact is about their equality, and whether they are equal.
func (f Fact) Compares() (left, right *Value, equal bool) {
	switch {
	case f.label != nil:
		return f.Cond, f.label, f.Holds
	case f.Cond.Source == Expression && f.Cond.Node.IsOp(syntax.Binary, "==", "!="):
		return f.Cond.Arg(0), f.Cond.Arg(1), f.Holds == (f.Cond.Node.Op == "==")
	}
	return Nothing, Nothing, false
}

// Says reports whether the fact is that a value is true, or is false. A pointer or an optional is true if it holds something.
func (f Fact) Says(v *Value, truth bool) bool {
	return f.label == nil && f.Holds == truth && f.Cond.Equal(v)
}

// simpler returns the same fact about an operand, if its condition only restates that operand's truth.
func (f Fact) simpler() (Fact, bool) {
	v := f.Cond
	left, right, equal := f.Compares()
	isAbsent := func(side *Value) bool {
		return side.Is(syntax.Null, syntax.False) || side.Is(syntax.Qualified, syntax.Identifier) && side.Node.Name() == "nullopt"
	}
	switch {
	case f.label != nil || v.Source != Expression:
		return f, false
	case v.Node.IsOp(syntax.Unary, "!"), v.IsCall("isNull", "takeError", "getError"):
		return Fact{Cond: v.Operand, Holds: !f.Holds}, true
	case v.IsCall("has_value", "hasValue"), v.IsCall("getNode") && len(v.Args) == 0, v.Is(syntax.CCast):
		return Fact{Cond: v.Operand, Holds: f.Holds}, true
	case v.IsCall("failed"):
		return Fact{Cond: v.Arg(0), Holds: !f.Holds}, true
	case v.IsCall("succeeded", "bool", "LLVM_LIKELY", "LLVM_UNLIKELY"), v.IsCall("static_cast") && v.Node.TypeArg() == "bool":
		return Fact{Cond: v.Arg(0), Holds: f.Holds}, true
	case isAbsent(right):
		return Fact{Cond: left, Holds: !equal}, true
	case isAbsent(left):
		return Fact{Cond: right, Holds: !equal}, true
	}
	return f, false
}

// implies reports whether the fact, or what follows from it, matches. It
// takes apart the !, && and || and the merges that a variable may hold.
func (f Fact) implies(matches func(Fact) bool, depth int) bool {
	if f.Cond == nil || !f.Cond.Exists() {
		return false
	}
	f.Cond.file().Spend(1)
	if matches(f) {
		return true
	}
	if simpler, ok := f.simpler(); ok {
		return simpler.implies(matches, depth)
	}
	follows := func(part *Value) bool { return Fact{Cond: part, Holds: f.Holds}.implies(matches, depth) }
	switch v := f.Cond; {
	case f.label != nil:
		return false
	case v.Source == Expression && v.Node.IsOp(syntax.Binary, "&&", "||"):
		if (v.Node.Op == "&&") == f.Holds {
			return follows(v.Arg(0)) || follows(v.Arg(1))
		}
		return follows(v.Arg(0)) && follows(v.Arg(1))
	case v.Source == Merge && depth > 0:
		return f.followsOnEveryPath(matches, depth-1)
	}
	return false
}

// followsOnEveryPath reports whether each alternative of a merged condition that agrees with the fact brings a match with it.
func (f Fact) followsOnEveryPath(matches func(Fact) bool, depth int) bool {
	agrees := false
	for _, input := range f.Cond.inputs {
		if input.Value.Is(syntax.False, syntax.Null) && f.Holds || input.Value.Is(syntax.True) && !f.Holds {
			continue
		}
		agrees = true
		if !(Fact{Cond: input.Value, Holds: f.Holds}).implies(matches, depth) && !input.At.knows(matches, 0) {
			return false
		}
	}
	return agrees
}

// mergeDepth is how many merges deep a condition is taken apart.
const mergeDepth = 2

// Knows reports whether every path to the point passes a branch that implies a matching fact.
// Values never change, so a fact stays true, and the back edges of loops can add no path that lacks it.
func (p Point) Knows(matches func(Fact) bool) bool { return p.knows(matches, mergeDepth) }

func (p Point) knows(matches func(Fact) bool, depth int) bool {
	if p.block == nil {
		return false
	}
	known := true
	p.searchBack(func(b *block) bool {
		if !known || b.fact.implies(matches, depth) {
			return false
		}
		known = len(b.preds) > 0
		return known
	})
	return known
}

// searchBack visits the point's block, and the predecessors of each block for which visit is true.
func (p Point) searchBack(visit func(*block) bool) {
	seen := make([]bool, p.block.index+1)
	p.block.function.file.Spend(len(seen) / 64)
	for pending := []*block{p.block}; len(pending) > 0; {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[b.index] {
			continue
		}
		seen[b.index] = true
		b.function.file.Spend(1)
		if visit(b) {
			pending = append(pending, b.preds...)
		}
	}
}

// Tests reports whether some path to the point passes a branch whose condition is computed from
// a matching value, whichever way it went. It suits rules that fall silent on any sign of care.
func (p Point) Tests(matches func(*Value) bool) bool {
	return p.Passes(func(f Fact) bool { return f.Mentions(matches) })
}

// Passes reports whether some path to the point passes a branch with a matching fact.
func (p Point) Passes(matches func(Fact) bool) bool {
	found := false
	if p.block != nil {
		p.searchBack(func(b *block) bool {
			found = found || b.fact.Cond != nil && matches(b.fact)
			return !found
		})
	}
	return found
}

// Mentions reports whether the condition is computed from a matching value.
func (f Fact) Mentions(matches func(*Value) bool) bool {
	return f.Cond != nil && (f.Cond.Has(matches) || f.label != nil && matches(f.label))
}

// Guards yields the facts of the branches that every path to the point takes, the latest first.
func (p Point) Guards() iter.Seq[Fact] {
	return func(yield func(Fact) bool) {
		for b := p.block; b != nil; b = b.dominator {
			b.function.file.Spend(1)
			if b.fact.Cond != nil && !yield(b.fact) {
				return
			}
		}
	}
}

// IsTrue reports whether a value is known to be true, or to hold something, at its use.
func (u Use) IsTrue() bool { return u.At.Knows(func(f Fact) bool { return f.Says(u.Value, true) }) }

// IsFalse reports whether a value is known to be false, or to hold nothing, at its use.
func (u Use) IsFalse() bool { return u.At.Knows(func(f Fact) bool { return f.Says(u.Value, false) }) }
