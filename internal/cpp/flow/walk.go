package flow

import (
	"slices"

	"reviewbot/internal/cpp/syntax"
)

// IsReachable reports whether control can get to the point.
func (p Point) IsReachable() bool { return p.block != nil && !p.block.dead }

// Precedes reports whether every path to another point passes this one first.
func (p Point) Precedes(other Point) bool {
	if p.block == nil || other.block == nil || p.block.function != other.block.function {
		return false
	}
	return p.block == other.block && p.step < other.step || p.block != other.block && p.block.dominates(other.block)
}

// RunsWith reports whether two points are in the same lambda, or both in none.
func (p Point) RunsWith(other Point) bool {
	return p.block != nil && other.block != nil && p.block.lambda == other.block.lambda
}

// LeadsTo reports whether a point that [Point.Walk] reaches from p surely follows it on some run: p
// always comes first, or no condition guards the other that does not guard p. Any other condition might exclude p.
func (p Point) LeadsTo(other Point) bool {
	if p.Precedes(other) {
		return true
	}
	for b := other.block; b != nil && !b.dominates(p.block); b = b.dominator {
		if b.fact.Cond != nil && !b.fact.Test.InAssert() && !b.leavesLoop() {
			return false
		}
	}
	return true
}

// leavesLoop reports whether the block is where a loop's own condition has ended it.
func (b *block) leavesLoop() bool {
	loop := b.fact.Test.Statement()
	return !b.fact.Holds && loop.Is(syntax.For, syntax.While, syntax.Do)
}

// Walk visits the expressions and returns that may run after the point, along each path until
// visit is false. It leaves out a branch that contradicts what is known at the point, and one
// that depends on a flag, which may well have been set with it.
func (p Point) Walk(visit func(*syntax.Node) bool) {
	p.walk(visit, func(*block) bool { return true })
}

// WalkPast is [Point.Walk] from the start of a branch, past those conditions only that match.
func (p Point) WalkPast(matches func(Fact) bool, visit func(*syntax.Node) bool) {
	Point{p.block, p.step - 1}.walk(visit, func(b *block) bool { return b.fact.Cond == nil || matches(b.fact) })
}

// WhereFalse returns the starts of the branches that are taken if a test finds the value false or absent.
func (u Use) WhereFalse() []Point {
	var starts []Point
	for _, next := range u.At.block.succs {
		if next.fact.Cond != nil && next.fact.simplest().Says(u.Value, false) {
			starts = append(starts, Point{next, next.start})
		}
	}
	return starts
}

func (p Point) walk(visit func(*syntax.Node) bool, enters func(*block) bool) {
	if p.block == nil {
		return
	}
	fn := p.block.function
	// A path that has gone round a loop no longer knows what the point knew of that round.
	type path struct {
		Point
		guards []Fact
		looped bool
	}
	type visited struct {
		block  *block
		looped bool
	}
	seen := map[visited]bool{}
	for pending := []path{{Point{p.block, min(p.step+1, p.block.end)}, slices.Collect(p.Guards()), false}}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		fn.file.Spend(1 + at.block.end - at.step)
		if slices.ContainsFunc(fn.steps[at.step:at.block.end], func(n *syntax.Node) bool { return !visit(n) }) {
			continue
		}
		for _, to := range at.block.succs {
			next := path{Point{to, to.start}, at.guards, at.looped}
			if to.index <= min(at.block.index, p.block.index) {
				next.looped = true
				next.guards = slices.DeleteFunc(slices.Clone(at.guards), func(guard Fact) bool { return guard.At.block.index >= to.index })
			}
			if key := (visited{to, next.looped}); !seen[key] && to.isOpenAfter(p, next.guards) && enters(to) {
				seen[key] = true
				pending = append(pending, next)
			}
		}
	}
}

func (b *block) isOpenAfter(p Point, guards []Fact) bool {
	if b.fact.Cond == nil {
		return true
	}
	b.function.file.Spend(len(guards) / 4)
	fact := b.fact.simplest()
	return !fact.isRuledOutByFlagAfter(p) && !slices.ContainsFunc(guards, func(guard Fact) bool { return guard.simplest().contradicts(fact) })
}

func (f Fact) simplest() Fact {
	for isSimpler := true; isSimpler; {
		f, isSimpler = f.simpler()
	}
	return f
}

func (f Fact) contradicts(other Fact) bool {
	left, right, equal := f.Compares()
	otherLeft, otherRight, otherEqual := other.Compares()
	if !left.Equal(otherLeft) {
		return !left.Exists() && other.Says(f.Cond, !f.Holds)
	}
	if right.Equal(otherRight) {
		return equal != otherEqual
	}
	return equal && otherEqual
}

// isRuledOutByFlagAfter reports whether the fact is about a variable that is set otherwise next to the point.
func (f Fact) isRuledOutByFlagAfter(p Point) bool {
	if f.Cond.Source != Merge || p.Precedes(f.Cond.At) {
		return false
	}
	return slices.ContainsFunc(f.Cond.Leaves(), func(leaf Use) bool {
		set := leaf.Value.At
		isNear := p.Precedes(set) || set.Precedes(p) && !set.Precedes(f.Cond.At)
		return isNear && leaf.Value.Is(syntax.False, syntax.Null) == f.Holds
	})
}

// ContinuesLoop reports whether a loop around the point can go on to its next round after it.
func (p Point) ContinuesLoop(loop *syntax.Node) bool {
	continues := false
	p.walk(func(n *syntax.Node) bool { return !continues && n.Within(loop) }, func(b *block) bool {
		continues = continues || b.loop == loop
		return !continues
	})
	return continues
}

// WalkWhileHeld is [Point.Walk] up to where a value arises anew, as it does in each round of a loop.
func (p Point) WalkWhileHeld(v *Value, visit func(*syntax.Node) bool) {
	p.walk(func(n *syntax.Node) bool { return (v.Source != Expression || n != v.Node) && visit(n) }, func(b *block) bool {
		return v.Source == Expression || b != v.At.block
	})
}
