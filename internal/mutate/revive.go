package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// revive undoes what a test loses when it is reduced from a crash: it loads from null, branches on undef,
// computes on zeros and uses no result. No output of such a function is wrong, whatever the pass does.
func revive(s *subject) {
	var stubs, folded []use
	for inst := range s.f.Instructions {
		free := operands(inst)
		if isFoldable(inst) && len(free) > 0 && !slices.ContainsFunc(free, isStub) {
			folded = append(folded, free[0])
		}
		stubs = append(stubs, slices.DeleteFunc(free, func(u use) bool { return !isStub(u) })...)
	}
	dead := slices.DeleteFunc(unused(s.f), func(inst *ir.Instruction) bool { return !isObservable(inst.Typ) || inst.Op == ir.OpAlloca })
	var ends []*ir.Instruction
	if len(s.returns()) == 0 && !s.f.Attrs.Has("noreturn") {
		ends = s.instructions(func(inst *ir.Instruction) bool { return inst.Op == ir.OpUnreachable })
	}
	offer := func(odds odds, words string, freed []use) {
		s.offer(odds, say(words), func() {
			for _, u := range freed {
				u.set(AddParam(s.f, u.value().Type()))
			}
			s.observeAll(dead)
			for _, end := range ends {
				before(end).leave()
				end.Erase()
			}
		})
	}
	if len(dead)+len(ends) > 0 {
		offer(usual, "with its unused results used", nil)
	}
	if len(stubs) > 0 {
		offer(likely, "with parameters for its placeholders and its results used", stubs)
	}
	if len(folded) > 0 {
		offer(usual, "with parameters in its constant operations and its results used", slices.Concat(stubs, folded))
	}
}

// isStub reports whether an operand is what a reducer leaves in the place of a value that did not matter.
func isStub(u use) bool {
	switch op := u.user.Op; u.value().(type) {
	case *ir.Undef, *ir.Poison:
		// These start a vector or an aggregate from nothing, or have only one source.
		isIdiom := u.n == 0 && (op == ir.OpInsertElement || op == ir.OpInsertValue) || u.n == 1 && op == ir.OpShuffleVector
		return !isIdiom
	case *ir.ConstNull:
		return isAddress(u) || op == ir.OpGetElementPtr
	case *ir.ConstInt:
		return op == ir.OpBr || op == ir.OpSwitch
	}
	return false
}

// isFoldable reports whether an instruction computes a number from constants alone.
func isFoldable(inst *ir.Instruction) bool {
	return isPure(inst) && isNumeric(inst.Typ) && inst.Op != ir.OpLoad && inst.Op != ir.OpPhi && !slices.ContainsFunc(inst.Operands, isLocal)
}

// observeAll uses each value before the function returns, where a call keeps no loop from being transformed, or else at once.
func (s *subject) observeAll(values []*ir.Instruction) {
	returns := s.returns()
	points := make([]*ir.Instruction, len(values))
	for n, v := range values {
		points[n] = after(v).next
		if len(returns) == 1 && s.isKnownAt(v, returns[0]) {
			points[n] = returns[0]
		}
	}
	for n, v := range values {
		before(points[n]).observe(v)
	}
}
