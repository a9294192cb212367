package mutate

import (
	"math"
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// recipe is a value that an edit could compute.
type recipe struct {
	odds  odds
	words phrase
	build func(builder) ir.Value
}

// conditions lists tests of a value, of the shapes from which LLVM learns something about it.
// They can be built before point.
func (s *subject) conditions(v ir.Value, point *ir.Instruction) []recipe {
	t := v.Type()
	tests := conditionList{v: v}
	switch scalar := t.Scalar(); {
	case isBoolean(t):
		return []recipe{
			{likely, say("%s", v), func(builder) ir.Value { return v }},
			{likely, say("the negation of %s", v), func(b builder) ir.Value { return b.not(v) }},
		}
	case scalar.IsInt():
		s.addIntConditions(&tests)
	case isPlainFloat(scalar):
		s.addFloatConditions(&tests)
	case scalar.IsPointer():
		tests.against(likely, ir.Zero(scalar), ir.IntEQ, ir.IntNE)
	default:
		return nil
	}
	preds := []ir.Predicate{ir.IntEQ, ir.IntNE, ir.IntULT, ir.IntUGE, ir.IntSLT, ir.IntSGE, ir.IntUGT, ir.IntSGT}
	if t.Scalar().IsFloat() {
		preds = []ir.Predicate{ir.FloatOEQ, ir.FloatUNE, ir.FloatUEQ, ir.FloatOLT, ir.FloatUGE}
	}
	const mostOthers = 3
	others := s.nearby(t, point, v)
	for n, pred := range preds {
		for _, other := range others[:min(len(others), mostOthers)] {
			tests.add(byPosition(2*n+1), say("%s %s %s", v, pred, other), func(b builder) ir.Value { return b.compare(pred, v, other) })
		}
		tests.add(byPosition(2*n+2), say("%s %s a new parameter", v, pred), func(b builder) ir.Value { return b.compare(pred, v, b.param(t)) })
	}
	return tests.list
}

type conditionList struct {
	v    ir.Value
	list []recipe
}

func (l *conditionList) add(odds odds, words phrase, build func(builder) ir.Value) {
	l.list = append(l.list, recipe{odds, words, build})
}

func (l *conditionList) against(odds odds, c ir.Constant, preds ...ir.Predicate) {
	v := l.v
	for _, pred := range preds {
		l.add(odds, say("%s %s %s", v, pred, c), func(b builder) ir.Value { return b.compare(pred, v, spread(v.Type(), c)) })
	}
}

func (s *subject) addIntConditions(tests *conditionList) {
	v, scalar := tests.v, tests.v.Type().Scalar()
	tests.against(likely, number(scalar, 0), ir.IntEQ, ir.IntNE, ir.IntSLT, ir.IntSGT)
	tests.against(likely, number(scalar, -1), ir.IntSGT)
	tests.against(usual, number(scalar, -1), ir.IntEQ)
	tests.against(usual, number(scalar, 1), ir.IntEQ, ir.IntUGT)
	tests.against(usual, number(scalar, int64(scalar.Bits)), ir.IntULT)
	tests.against(usual, ir.NewBigInt(scalar, signedMin(scalar.Bits)), ir.IntEQ, ir.IntNE)
	for _, c := range append(s.integers(), big.NewInt(2+s.arbitrary().Int64N(15))) {
		tests.against(usual, ir.NewBigInt(scalar, c), ir.IntEQ, ir.IntULT)
		tests.against(rare, ir.NewBigInt(scalar, c), ir.IntNE, ir.IntUGT, ir.IntSLT, ir.IntSGT)
	}
	for _, pred := range []ir.Predicate{ir.IntEQ, ir.IntNE} {
		tests.add(usual, say("the lowest bit of %s %s 0", v, pred), func(b builder) ir.Value {
			return b.compare(pred, b.apply("and", v, number(v.Type(), 1)), number(v.Type(), 0))
		})
	}
	const ctpop operation = "llvm.ctpop"
	tests.add(rare, say("the %s of %s `eq` 1", ctpop, v), func(b builder) ir.Value {
		return b.compare(ir.IntEQ, b.apply(ctpop, v), number(v.Type(), 1))
	})
	tests.add(rare, say("the %s of %s to `i1`", ir.OpTrunc, v), func(b builder) ir.Value { return b.convert(v, v.Type().WithScalar(ir.I1)) })
}

func (s *subject) addFloatConditions(tests *conditionList) {
	v, scalar := tests.v, tests.v.Type().Scalar()
	tests.against(likely, ir.Zero(scalar), ir.FloatORD, ir.FloatUNO, ir.FloatOEQ, ir.FloatOLT)
	tests.against(usual, ir.Zero(scalar), ir.FloatUNE, ir.FloatOGT, ir.FloatOGE, ir.FloatULT, ir.FloatUGE, ir.FloatOLE)
	tests.against(usual, ir.NewFloat(scalar, math.Inf(1)), ir.FloatOEQ, ir.FloatONE)
	tests.against(rare, ir.NewFloat(scalar, math.Inf(-1)), ir.FloatOEQ)
	tests.against(rare, number(scalar, 1), ir.FloatOEQ, ir.FloatOLT, ir.FloatUGT)
	tests.add(usual, say("the sign bit of %s", v), func(b builder) ir.Value {
		bits := b.op(ir.OpBitCast, v.Type().WithScalar(ir.IntType(scalar.Bits)), v)
		return b.compare(ir.IntSLT, bits, ir.Zero(bits.Typ))
	})
	const isClass operation = "llvm.is.fpclass"
	for _, class := range []ir.FPClass{ir.ClassNegZero, ir.ClassNegSubnormal | ir.ClassPosSubnormal, classNegative} {
		if s.has(isClass) {
			tests.add(rare, say("the %s test of %s for %s", isClass, v, class), func(b builder) ir.Value {
				return b.intrinsic(isClass, v.Type().WithScalar(ir.I1), v, number(ir.I32, int64(class)))
			})
		}
	}
}

// scalarConditions lists the tests of v that a branch or an assumption can take.
func (s *subject) scalarConditions(v ir.Value) []recipe {
	if v.Type().IsVector() || len(s.usesOf(v)) == 0 {
		return nil
	}
	return s.conditions(v, after(v).next)
}

// assume gives a pass a fact: where it holds from the start, and where it holds only late, after a call that need not return.
func assume(s *subject, v ir.Value) {
	returns := s.returns()
	for _, c := range s.scalarConditions(v) {
		s.offer(c.odds, say("with an `assume` of %s", c.words), func() {
			b := after(v)
			b.intrinsic("llvm.assume", ir.Void, c.build(b))
		})
		if c.odds == likely && len(returns) > 0 && s.isKnownAt(v, returns[0]) {
			s.offer(usual, say("with a call and then an `assume` of %s before %s", c.words, returns[0]), func() {
				b := before(returns[0])
				b.call("effect")
				b.intrinsic("llvm.assume", ir.Void, c.build(b))
			})
		}
	}
}

// guard puts the rest of the function under a condition. In a loop, that is another exit.
func guard(s *subject, v ir.Value) {
	for _, c := range s.scalarConditions(v) {
		exit := func(leavesIf bool, end func(builder)) func() {
			return func() {
				b := after(v)
				condition := c.build(b)
				head, rest := b.split()
				out := blockAfter(s.f.Blocks[len(s.f.Blocks)-1], "out")
				end(atEnd(out))
				if leavesIf {
					rest, out = out, rest
				}
				atEnd(head).branch(condition, rest, out)
			}
		}
		s.offer(c.odds, say("with an early return unless %s", c.words), exit(false, builder.leave))
		s.offer(max(c.odds/3, rare), say("with an early return if %s", c.words), exit(true, builder.leave))
		if c.odds == likely {
			s.offer(rare, say("with a call that never returns if %s", c.words), exit(true, func(b builder) {
				b.call("abort").Call.Attrs = ir.Attributes{{Name: "noreturn"}}
				b.op(ir.OpUnreachable, ir.Void)
			}))
			s.offer(usual, say("with a branch on %s that joins again", c.words), func() {
				b := after(v)
				then, _ := b.when(c.build(b))
				atEnd(then).observe(v)
			})
		}
	}
}

// inputs lists the nearest values that an instruction is computed from.
func inputs(inst *ir.Instruction) []ir.Value {
	const most = 4
	found := []ir.Value{inst}
	for n := 0; n < len(found); n++ {
		def, ok := found[n].(*ir.Instruction)
		if !ok || def.Op == ir.OpPhi {
			continue
		}
		for _, operand := range def.Operands {
			if isLocal(operand) && len(found) <= most && !slices.Contains(found, operand) {
				found = append(found, operand)
			}
		}
	}
	return found[1:]
}

// selectOnInput makes a value an arm of a select that tests one of its inputs. A pass may use
// what the test shows only inside that arm, only lane by lane, and only if it adds no poison.
func selectOnInput(s *subject, inst *ir.Instruction) {
	if !isObservable(inst.Typ) || len(s.usesOf(inst)) == 0 {
		return
	}
	for _, input := range append(inputs(inst), inst) {
		if t := input.Type(); t.IsVector() && !t.Equal(inst.Typ.WithScalar(t.Elem)) {
			continue
		}
		for _, c := range s.conditions(input, inst) {
			if c.odds > rare {
				s.offerSelects(inst, c)
			}
		}
	}
}

func (s *subject) offerSelects(inst *ir.Instruction, c recipe) {
	others := []recipe{
		{c.odds, say("zero"), func(builder) ir.Value { return ir.Zero(inst.Typ) }},
		{c.odds / 3, say("a new parameter"), func(b builder) ir.Value { return b.param(inst.Typ) }},
	}
	if c.odds == likely && isNumeric(inst.Typ) {
		others = append(others, recipe{usual, say("one"), func(builder) ir.Value { return number(inst.Typ, 1) }})
	}
	for _, other := range others {
		s.offer(other.odds, say("with %s selected if %s, and else %s", inst, c.words, other.words), func() {
			s.replace(inst, func(b builder) ir.Value { return b.choose(c.build(b), inst, other.build(b)) })
		})
		s.offer(other.odds, say("with %s selected if %s, and else %s", other.words, c.words, inst), func() {
			s.replace(inst, func(b builder) ir.Value { return b.choose(c.build(b), other.build(b), inst) })
		})
	}
}
