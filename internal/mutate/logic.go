package mutate

import "reviewbot/internal/llvm/ir"

func isBoolean(t *ir.Type) bool { return t.Scalar().Equal(ir.I1) }

// LogicalOperands reads `select a, b, false` as an and, and `select a, true, b` as an or.
func LogicalOperands(inst *ir.Instruction) (op ir.Opcode, first, second ir.Value, ok bool) {
	if inst.Op != ir.OpSelect || !inst.Operands[0].Type().Equal(inst.Typ) {
		return 0, nil, nil, false
	}
	if ir.IsZero(inst.Operands[2]) {
		return ir.OpAnd, inst.Operands[0], inst.Operands[1], true
	}
	return ir.OpOr, inst.Operands[0], inst.Operands[2], ir.SameValue(inst.Operands[1], number(inst.Typ, 1))
}

// IsBitwiseLogic reports whether an instruction is an and or an or of conditions.
func IsBitwiseLogic(inst *ir.Instruction) bool {
	return (inst.Op == ir.OpAnd || inst.Op == ir.OpOr) && isBoolean(inst.Typ)
}

// SetLogical makes an instruction the select that ignores second, even if it is poison, when first decides.
func SetLogical(inst *ir.Instruction, op ir.Opcode, first, second ir.Value) {
	inst.Op, inst.Flags, inst.Operands = ir.OpSelect, 0, []ir.Value{first, second, number(inst.Typ, 0)}
	if op == ir.OpOr {
		inst.Operands = []ir.Value{first, number(inst.Typ, 1), second}
	}
}

func changeLogic(s *subject, inst *ir.Instruction) {
	if IsBitwiseLogic(inst) {
		x, y := inst.Operands[0], inst.Operands[1]
		s.offer(likely, say("with %s as a %s", inst, ir.OpSelect), func() { SetLogical(inst, inst.Op, x, y) })
		s.offer(likely, say("with %s as a %s on %s", inst, ir.OpSelect, y), func() { SetLogical(inst, inst.Op, y, x) })
	}
	if all := s.alike(inst, IsBitwiseLogic); all != nil {
		s.offer(likely, say("with a %s for every `and` and `or` of conditions", ir.OpSelect), func() {
			for _, each := range all {
				SetLogical(each, each.Op, each.Operands[0], each.Operands[1])
			}
		})
	}
	if op, x, y, ok := LogicalOperands(inst); ok {
		other := ir.OpAnd + ir.OpOr - op
		s.offer(usual, say("with %s as an %s", inst, op), func() { inst.Op, inst.Operands, inst.Metadata = op, []ir.Value{x, y}, nil })
		s.offer(likely, say("with %s tested first in %s", y, inst), func() { SetLogical(inst, op, y, x) })
		s.offer(usual, say("with %s as a logical %s", inst, other), func() { SetLogical(inst, other, x, y) })
	}
}

// invertCondition keeps the meaning, and reaches the code for the other arm.
func invertCondition(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpSelect && !isConditionalBranch(inst) {
		return
	}
	condition := inst.Operands[0]
	invert := func(inverted ir.Value) { inst.Operands = []ir.Value{inverted, inst.Operands[2], inst.Operands[1]} }
	s.offer(usual, say("with the condition of %s negated and its arms swapped", inst), func() { invert(before(inst).not(condition)) })
	if compare, ok := condition.(*ir.Instruction); ok && isCompare(compare) {
		s.offer(likely, say("with %s inverted and the arms of %s swapped", compare, inst), func() {
			inverted := before(inst).compare(inverse(compare.Pred), compare.Operands[0], compare.Operands[1])
			inverted.Flags = compare.Flags
			invert(inverted)
		})
	}
}

func isConditionalBranch(inst *ir.Instruction) bool {
	return inst.Op == ir.OpBr && len(inst.Operands) == 3
}

// joinCondition makes a condition one of two, of which a pass may conclude less.
func joinCondition(s *subject, v ir.Value) {
	if !isBoolean(v.Type()) || len(s.usesOf(v)) == 0 {
		return
	}
	others := []recipe{{likely, say("a new parameter"), func(b builder) ir.Value { return b.param(v.Type()) }}}
	if compare, ok := v.(*ir.Instruction); ok && isCompare(compare) && isLocal(compare.Operands[0]) {
		for _, c := range s.conditions(compare.Operands[0], compare) {
			others = append(others, recipe{rare, c.words, c.build})
		}
	}
	for _, other := range others {
		for _, op := range []ir.Opcode{ir.OpAnd, ir.OpOr} {
			join := func(finish func(joined *ir.Instruction, w ir.Value)) func() {
				return func() {
					s.replace(v, func(b builder) ir.Value {
						w := other.build(b)
						joined := b.op(op, v.Type(), v, w)
						finish(joined, w)
						return joined
					})
				}
			}
			s.offer(other.odds, say("with the %s of %s and %s for it", op, v, other.words), join(func(*ir.Instruction, ir.Value) {}))
			s.offer(other.odds, say("with the logical %s of %s and %s for it", op, v, other.words),
				join(func(joined *ir.Instruction, w ir.Value) { SetLogical(joined, op, v, w) }))
			s.offer(other.odds, say("with the logical %s of %s and %s for the latter", op, other.words, v),
				join(func(joined *ir.Instruction, w ir.Value) { SetLogical(joined, op, w, v) }))
		}
	}
}
