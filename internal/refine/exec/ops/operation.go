package ops

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Operation computes one lane from up to three, and is poison if any of them is.
type Operation struct {
	// Width is that of the result.
	Width int
	Eval  func(a, b, c num.Int) lane.Lane
	// Bound covers all results for operands with too many free bits to try.
	// Without it, the result may be poison. Free bits in it are of the given kind.
	Bound func(kind witness.State, a, b lane.Lane) lane.Lane
	// Nan, if set, stands for an operand that is any NaN, as all give the same result.
	Nan num.Int
	// cancels says that one value as both operands gives the same result, whatever it is.
	cancels bool
	// before and after, if set, apply fast-math flags to each operand and to the result.
	before, after func(lane.Lane) lane.Lane
}

// AnyResult is the bound of an operation that never makes poison.
func AnyResult(width int) func(witness.State, lane.Lane, lane.Lane) lane.Lane {
	return func(kind witness.State, _, _ lane.Lane) lane.Lane { return lane.Anything(kind, width) }
}

// NotEveryResult is [AnyResult] for an operation that never gives some values, so that undef does not refine it.
func NotEveryResult(width int) func(witness.State, lane.Lane, lane.Lane) lane.Lane {
	return func(kind witness.State, _, _ lane.Lane) lane.Lane {
		l := lane.Anything(kind, width)
		l.Gapped = true
		return l
	}
}

// Lanewise returns the step that applies op to each lane of its arguments.
func (e *Evaluator) Lanewise(op *Operation, dst []lane.Lane, args ...[]lane.Lane) func() {
	general := func(i int) {
		var operands [3]lane.Lane
		for n, arg := range args {
			operands[n] = lane.At(arg, i)
		}
		dst[i] = e.Apply(op, operands[:len(args)]...)
	}
	// Most of all time goes here: one or two Defined operands, and no fast-math flags.
	as, bs, eval := args[0], args[len(args)-1], op.Eval
	isUsual := len(args) <= 2 && len(as) == len(dst) && len(bs) == len(dst) && op.before == nil && op.after == nil
	return func() {
		for i := range dst {
			if !isUsual || as[i].State != lane.Defined || bs[i].State != lane.Defined {
				general(i)
			} else if result := eval(as[i].Bits, bs[i].Bits, num.Int{}); result.State == lane.Defined {
				dst[i].Bits, dst[i].State = result.Bits, lane.Defined // much faster than copying the lane
			} else {
				dst[i] = result
			}
		}
	}
}

// Apply computes one lane, whatever is known of the operands.
func (e *Evaluator) Apply(op *Operation, operands ...lane.Lane) lane.Lane {
	var x [3]lane.Lane
	worst := lane.Defined
	for i, l := range operands {
		if op.before != nil && l.State != lane.Poison {
			l = op.before(l)
		}
		switch {
		case l.State == lane.Poison:
			return l.PoisonOf(op.Width)
		case l.State == lane.Undef:
			l = e.Side.Use(l)
		case l.State == lane.AnyNaN && op.Nan.Width() == l.Width():
			l = lane.Of(op.Nan)
		}
		x[i], worst = l, max(worst, l.State)
	}
	var result lane.Lane
	switch {
	case worst == lane.Defined, op.cancels && lane.IsOneValue(x[0], x[1]):
		result = op.Eval(x[0].Bits, x[1].Bits, x[2].Bits)
	case op.Bound == nil && makesPoisonAtAnExtreme(op, &x):
		result = lane.NewPoison(op.Width)
	default:
		result = e.cover(op, worst, &x)
		e.Approximate = e.Approximate || result.State != lane.Defined
	}
	if op.after != nil && result.State != lane.Poison {
		return op.after(result)
	}
	return result
}

// cover returns a lane that allows all that op can give in the source, on operands with free bits.
func (e *Evaluator) cover(op *Operation, kind witness.State, x *[3]lane.Lane) lane.Lane {
	kind = max(kind, lane.Unknown)
	free := 0
	for _, l := range x {
		if l.State != lane.Defined {
			free += l.Free.OnesCount()
		}
	}
	switch {
	case free <= lane.FewBits:
		e.Ctx.Spent += 1 << free
		return everyResult(op, kind, x)
	case op.Bound == nil:
		return lane.NewPoison(op.Width)
	}
	e.Ctx.Spent += 2
	return op.Bound(kind, x[0], x[1])
}

func makesPoisonAtAnExtreme(op *Operation, x *[3]lane.Lane) bool {
	for _, a := range x[0].Extremes() {
		for _, b := range x[1].Extremes() {
			if op.Eval(a, b, x[2].Bits).State == lane.Poison {
				return true
			}
		}
	}
	return false
}

func everyResult(op *Operation, kind witness.State, x *[3]lane.Lane) lane.Lane {
	all := op.Eval(x[0].Bits, x[1].Bits, x[2].Bits)
	for a := range x[0].Values() {
		for b := range x[1].Values() {
			for c := range x[2].Values() {
				all = lane.Join(all, op.Eval(a, b, c), kind)
			}
		}
	}
	return all
}

// PoisonAt compiles a function of one integer that, if poisonous, is poison for one special value. Some values are never its result.
func (e *Evaluator) PoisonAt(s Instr, poisonous bool, special func(width int) num.Int, eval func(num.Int) num.Int) func() {
	width := e.LaneType(s.Typ).Width
	excluded := special(width)
	subject := excluded.String()
	op := &Operation{Width: width, Eval: func(a, _, _ num.Int) lane.Lane {
		if poisonous && a.Eq(excluded) {
			return e.MakePoisonAbout(width, witness.ExcludedOperand, subject)
		}
		return lane.Of(eval(a))
	}}
	if !poisonous {
		op.Bound = NotEveryResult(width)
	}
	return e.Lanewise(op, s.Dst, s.Args[0])
}

// TotalOperation is one on integers that never makes poison. Its result is brought to the width.
func TotalOperation(width int, eval func(a, b, c num.Int) num.Int) *Operation {
	return &Operation{Width: width, Bound: AnyResult(width), Eval: func(a, b, c num.Int) lane.Lane { return lane.Of(eval(a, b, c).Resize(width, true)) }}
}
