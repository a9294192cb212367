package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// branchConditions lists what a new branch may test: an unknown, or the commonest questions about some values.
func (s *subject) branchConditions(values ...ir.Value) []recipe {
	conditions := []recipe{{likely, say("a new parameter is true"), func(b builder) ir.Value { return b.param(ir.I1) }}}
	for _, v := range values {
		for _, c := range s.scalarConditions(v) {
			if c.odds == likely {
				conditions = append(conditions, recipe{rare, c.words, c.build})
			}
		}
	}
	return conditions
}

// throughPhi merges a value with another, so that a fold must look through the phi, or push its user up into the edges.
func throughPhi(s *subject, v ir.Value) {
	t := v.Type()
	if len(s.usesOf(v)) == 0 || !isObservable(t) {
		return
	}
	others := []recipe{{usual, say("a new parameter"), func(b builder) ir.Value { return b.param(t) }}}
	for _, c := range s.boundaries(t.Scalar()) {
		others = append(others, recipe{c.odds, say("%s", c.value), func(builder) ir.Value { return spread(t, c.value) }})
	}
	for _, c := range s.branchConditions(v) {
		for _, other := range others {
			s.offer(min(c.odds, other.odds), say("with a %s of %s, or of %s if %s", ir.OpPhi, v, other.words, c.words), func() {
				s.replace(v, func(b builder) ir.Value {
					yes, no, join := b.fork(c.build(b))
					// Without an effect, the branch would become a select before most passes saw it.
					atEnd(yes).call("effect")
					return merge(join, other.build(atEnd(yes)), yes, v, no)
				})
			})
		}
	}
}

// executeIf puts an instruction under a condition. A pass that speculates it must know that this is safe,
// and drop what it promised.
func executeIf(s *subject, inst *ir.Instruction) {
	if !isMovable(inst) {
		return
	}
	for _, c := range s.branchConditions(inst.Operands...) {
		s.offer(c.odds, say("with %s executed only if %s", inst, c.words), func() {
			uses, head, b := s.usesOf(inst), inst.Block, before(inst)
			then, join := b.when(c.build(b))
			moveTo(atEnd(then), inst)
			if len(uses) > 0 {
				setAll(uses, merge(join, inst, then, ir.Zero(inst.Typ), head))
			}
		})
	}
}

// onBothArms repeats an instruction on both arms of a new branch with one difference, which hoisting and sinking must respect.
func onBothArms(s *subject, inst *ir.Instruction) {
	if !isMovable(inst) {
		return
	}
	offer := func(odds odds, difference phrase, change func(twin *ir.Instruction)) {
		for _, isTwinFirst := range []bool{true, false} {
			s.offer(odds, say("with %s on both arms of a branch, %s", inst, difference), func() {
				uses, b := s.usesOf(inst), before(inst)
				own, other, join := b.fork(b.param(ir.I1))
				if isTwinFirst {
					own, other = other, own
				}
				moveTo(atEnd(own), inst)
				twin := atEnd(other).add(inst.Clone())
				change(twin)
				if len(uses) > 0 {
					setAll(uses, merge(join, inst, own, twin, other))
				}
			})
		}
	}
	if inst.Flags != 0 || len(inst.Metadata) > 0 || inst.Call != nil && len(inst.Call.RetAttrs)+len(inst.Call.ArgAttrs) > 0 {
		offer(likely, say("once without its flags and promises"), stripPromises)
	}
	if flags := s.FlagsFor(inst) & PoisonFlags &^ inst.Flags; flags != 0 {
		offer(likely, say("once with %s", flags), func(twin *ir.Instruction) { twin.Flags |= flags })
	}
	if inst.Align > 1 && inst.Atomic == nil {
		offer(likely, say("once with `align 1`"), func(twin *ir.Instruction) { twin.Align, twin.AlignDefaulted = 1, false })
	}
	for _, u := range operands(inst) {
		offer(usual, say("once with a new parameter for %s", u.value()), func(twin *ir.Instruction) {
			twin.Operands[u.n] = AddParam(s.f, u.value().Type())
		})
	}
}

// stripPromises removes the flags, metadata and attributes of values that an instruction has.
func stripPromises(inst *ir.Instruction) {
	inst.Flags, inst.Metadata = inst.Flags&^(PoisonFlags|ir.Fast), nil
	if inst.Call == nil {
		return
	}
	inst.Call.RetAttrs = nil
	for n, attrs := range inst.Call.ArgAttrs {
		inst.Call.ArgAttrs[n] = slices.DeleteFunc(attrs, droppable)
	}
}

func selectToBranch(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpSelect || inst.Operands[0].Type().IsVector() {
		return
	}
	s.offer(usual, say("with a branch and a %s for %s", ir.OpPhi, inst), func() {
		uses := s.usesOf(inst)
		yes, no, join := before(inst).fork(inst.Operands[0])
		for n, arm := range []*ir.Block{yes, no} {
			if def, ok := inst.Operands[1+n].(*ir.Instruction); ok && isPure(def) && isMovable(def) && len(s.usesOf(def)) == 1 {
				moveTo(atEnd(arm), def)
			}
		}
		phi := merge(join, inst.Operands[1], yes, inst.Operands[2], no)
		phi.Flags = inst.Flags
		setAll(uses, phi)
	})
}
