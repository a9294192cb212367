package missing

import (
	"slices"
	"sync"

	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
)

// existing is a function of a changed test, which may be the test that a fold needs.
type existing struct {
	input *ir.Function
	// foldedTo returns its checked output if the pass folds it, and nothing marks it as a negative test.
	foldedTo func() *ir.Function
}

// existingIn lists a test's functions as its first RUN line reads them.
func existingIn(t *judge.Test, checked []refinement.CheckedFunction) []existing {
	if len(checked) == 0 {
		return nil
	}
	byName := map[string]refinement.CheckedFunction{}
	for _, f := range slices.Backward(checked) {
		byName[f.Name] = f
	}
	var all []existing
	for _, input := range checked[0].Run.Module.Functions {
		all = append(all, existing{input, sync.OnceValue(func() *ir.Function {
			if f, ok := byName[input.Name]; ok {
				if pair, reason := f.Lift(); reason == "" && looksFolded(t, f, pair) {
					return pair.Target
				}
			}
			return nil
		})})
	}
	return all
}

// untested returns those of a fold's preconditions that no function breaks while it meets the others.
func (r *review) untested(f *fold, all []*precondition) []*precondition {
	tested := map[*precondition]bool{}
	for _, root := range slices.Concat(f.roots, f.conditions) {
		own := slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return p.root != root })
		if len(own) == 0 {
			continue
		}
		for _, other := range r.existing {
			for _, p := range f.testedBy(other, root, own) {
				tested[p] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return tested[p] })
}

// testedBy returns the preconditions of one root that a function is a test of.
func (f *fold) testedBy(other existing, root *ir.Instruction, all []*precondition) []*precondition {
	var tested []*precondition
	// A condition alone is too common a pattern, so what it guards must be there too.
	pattern := root
	if slices.Contains(f.conditions, root) {
		if pattern = f.roots[0]; !f.occursIn(other.input, pattern) {
			return nil
		}
	}
	isHeldBack := func() bool { return other.foldedTo() == nil || f.occursIn(other.foldedTo(), pattern) }
	for inst := range other.input.Instructions {
		// Operands commute, so a function breaks only what its closest match does.
		var closest []*precondition
		fewest := len(all) + 1
		f.matchAt(inst, root, func(m *match) {
			m.isHeldBack = isHeldBack
			broken := slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return !p.isBrokenBy(m) })
			stopping := slices.DeleteFunc(slices.Clone(broken), func(p *precondition) bool { return !p.kind.stopsFold() })
			if len(stopping) < fewest {
				fewest, closest = len(stopping), nil
			}
			if len(stopping) == fewest {
				closest = append(closest, m.isolated(broken, stopping)...)
			}
		})
		// Where another fold takes the pattern away, the test does not show that this one would have held back.
		if len(closest) > 0 && (fewest == 0 || isHeldBack()) {
			tested = append(tested, closest...)
		}
	}
	return tested
}

func (f *fold) occursIn(other *ir.Function, root *ir.Instruction) bool {
	occurs := false
	for inst := range other.Instructions {
		f.matchAt(inst, root, func(*match) { occurs = true })
	}
	return occurs
}

// isolated returns the one broken precondition that stops the fold, or if there is none, all the other broken ones.
func (m *match) isolated(broken, stopping []*precondition) []*precondition {
	switch {
	case m.otherClasses > 0 && (len(stopping) == 0 || stopping[0].kind != signedness):
		return nil
	case len(stopping) == 0:
		return broken
	case slices.ContainsFunc(stopping, func(p *precondition) bool { return !p.goesWith(stopping[0]) }):
		return nil
	}
	return stopping
}

// goesWith reports whether one test may break both. LLVM asks for fast-math flags in sets, comparisons change
// their signedness together, and another value in one place ends the sharing of all that it is computed from.
func (p *precondition) goesWith(other *precondition) bool {
	if p.kind == sameOperands && other.kind == sameOperands {
		return slices.Contains(below(p.at), other.at) || slices.Contains(below(other.at), p.at)
	}
	return p == other || p.kind == other.kind && (p.kind == signedness || isFastMath(p.detail) && isFastMath(other.detail))
}

func isFastMath(name string) bool {
	return name == allFastMath || slices.ContainsFunc(singleFlags, func(flag ir.Flags) bool { return ir.Fast.Has(flag) && flag.String() == name })
}
