package interp

import "reviewbot/internal/refine/num"

// operation computes one lane from up to three, and is poison if any of them is.
type operation struct {
	// width is that of the result.
	width int
	eval  func(a, b, c num.Int) lane
	// bound covers all results for operands with too many free bits to try.
	// Without it, the result may be poison. Free bits in it are of the given kind.
	bound func(kind Kind, a, b lane) lane
	// nan, if set, stands for an operand that is any NaN, as all give the same result.
	nan num.Int
	// before and after, if set, apply fast-math flags to each operand and to the result.
	before, after func(lane) lane
}

// anyResult is the bound of an operation that never makes poison.
func anyResult(width int) func(Kind, lane, lane) lane {
	return func(kind Kind, _, _ lane) lane { return anything(kind, width) }
}

// lanewise returns the step that applies op to each lane of its arguments.
func (m *machine) lanewise(op *operation, dst []lane, args ...[]lane) func() {
	general := func(i int) {
		var operands [3]lane
		for n, arg := range args {
			operands[n] = at(arg, i)
		}
		dst[i] = m.apply(op, operands[:len(args)]...)
	}
	// Most of all time goes here: one or two Defined operands, and no fast-math flags.
	as, bs, eval := args[0], args[len(args)-1], op.eval
	isUsual := len(args) <= 2 && len(as) == len(dst) && len(bs) == len(dst) && op.before == nil && op.after == nil
	return func() {
		for i := range dst {
			if !isUsual || as[i].kind != Defined || bs[i].kind != Defined {
				general(i)
			} else if result := eval(as[i].bits, bs[i].bits, num.Int{}); result.kind == Defined {
				dst[i].bits, dst[i].kind = result.bits, Defined // much faster than copying the lane
			} else {
				dst[i] = result
			}
		}
	}
}

func (m *machine) apply(op *operation, operands ...lane) lane {
	var x [3]lane
	worst := Defined
	for i, l := range operands {
		if op.before != nil && l.kind != Poison {
			l = op.before(l)
		}
		switch {
		case l.kind == Poison:
			return l.poisonOf(op.width)
		case l.kind == Undef && !m.source:
			l = m.pick(l)
		case l.kind == anyNaN && op.nan.Width() == l.width():
			l = defined(op.nan)
		}
		x[i], worst = l, max(worst, l.kind)
	}
	var result lane
	if worst == Defined {
		result = op.eval(x[0].bits, x[1].bits, x[2].bits)
	} else {
		result = m.cover(op, worst, &x)
		m.out.approximate = m.out.approximate || result.kind != Defined
	}
	if op.after != nil && result.kind != Poison {
		return op.after(result)
	}
	return result
}

// cover returns a lane that allows all that op can give in the source, on operands with free bits.
func (m *machine) cover(op *operation, kind Kind, x *[3]lane) lane {
	kind = max(kind, unknown)
	free := 0
	for _, l := range x {
		if l.kind != Defined {
			free += l.free.OnesCount()
		}
	}
	switch {
	case free <= fewBits:
		m.world.spent += 1 << free
		return everyResult(op, kind, x)
	case op.bound == nil:
		return poison(op.width)
	}
	m.world.spent += 2
	return op.bound(kind, x[0], x[1])
}

func everyResult(op *operation, kind Kind, x *[3]lane) lane {
	all := op.eval(x[0].bits, x[1].bits, x[2].bits)
	for a := range x[0].values() {
		for b := range x[1].values() {
			for c := range x[2].values() {
				all = join(all, op.eval(a, b, c), kind)
			}
		}
	}
	return all
}
