package ops

import (
	"math"
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// flagAttributes are the function attributes that stand for flags on every instruction.
var flagAttributes = map[string]ir.Flags{
	"no-nans-fp-math": ir.NNaN, "no-infs-fp-math": ir.NInf, "no-signed-zeros-fp-math": ir.NSZ,
	"less-precise-fpmad": ir.Contract, "approx-func-fp-math": ir.AFn, "unsafe-fp-math": rewrites | ir.NSZ,
}

func (e *Evaluator) fastMath(in *ir.Instruction) ir.Flags {
	flags := in.Flags & ir.Fast
	for _, a := range e.Func.Attrs {
		if a.Value == "true" && flagAttributes[a.Name] != 0 && e.Side.Lenient() {
			flags |= flagAttributes[a.Name]
		}
	}
	return flags
}

// Number is the result of arithmetic.
func (e *Evaluator) Number(f num.Format, x float64) lane.Lane {
	if math.IsNaN(x) {
		return e.Side.NaN(f)
	}
	return lane.Of(f.Encode(x))
}

// exactCost is roughly the time of arithmetic on [big.Float], in steps.
const exactCost = 40

// Rounded is [Evaluator.Number] for an exact result, which is nil for a NaN.
func (e *Evaluator) Rounded(f num.Format, x *big.Float) lane.Lane {
	e.Ctx.Spent += exactCost
	if x == nil {
		return e.Side.NaN(f)
	}
	return lane.Of(f.Round(x))
}

// MayBeIn reports whether l is to be taken to fall in one of the classes.
func (e *Evaluator) MayBeIn(l lane.Lane, f num.Format, classes num.Class) bool {
	if l.State == lane.AnyNaN {
		return classes&num.NaNs != 0
	}
	return classes != 0 && e.MayFail(l, func(bits num.Int) bool { return f.Classify(bits)&classes != 0 })
}

// relax returns what nnan, ninf and nsz do to an operand or a result; nil if nothing.
func (e *Evaluator) relax(f num.Format, flags ir.Flags, nan, inf witness.Fault) func(lane.Lane) lane.Lane {
	if flags&(ir.NNaN|ir.NInf|ir.NSZ) == 0 {
		return nil
	}
	return func(l lane.Lane) lane.Lane {
		switch {
		case l.State == lane.Poison:
		case flags.Has(ir.NNaN) && e.MayBeIn(l, f, num.NaNs):
			return e.MakePoison(f.Width(), nan)
		case flags.Has(ir.NInf) && e.MayBeIn(l, f, num.Infinities):
			return e.MakePoison(f.Width(), inf)
		case flags.Has(ir.NSZ) && e.MayBeIn(l, f, num.Zeros):
			return e.Side.EitherSign(l)
		}
		return l
	}
}

// RelaxResult applies the flags of a select, phi or call to its result, in place.
func (e *Evaluator) RelaxResult(in *ir.Instruction, dst []lane.Lane) func() {
	flags := e.fastMath(in)
	if flags == 0 || !in.Typ.Scalar().IsFloat() && in.Flags&ir.Fast == 0 {
		return nil
	}
	if relax := e.relax(e.ExactFormat(in.Typ), flags, witness.NaNResult, witness.InfiniteResult); relax != nil {
		return EachLane(dst, dst, relax)
	}
	return nil
}

// withFlags makes op obey the fast-math flags of s. in and out are the types of op's
// operands and result, whichever of them are floats.
func (e *Evaluator) withFlags(op *Operation, s Instr, in, out witness.Type) *Operation {
	flags := e.fastMath(s.Instruction)
	if in.IsFloat() {
		op.before = e.relax(in.Format, flags, witness.NaNOperand, witness.InfiniteOperand)
	}
	if !e.Side.Lenient() && in.IsFloat() {
		flags &^= ir.NSZ // the LangRef has changed its mind on whether a result's sign is free
	}
	if out.IsFloat() {
		op.after = e.relax(out.Format, flags, witness.NaNResult, witness.InfiniteResult)
	}
	return op
}

// Arithmetic is withFlags for an operation that reads numbers rather than bits.
func (e *Evaluator) Arithmetic(op *Operation, s Instr, in, out witness.Type) *Operation {
	e.withFlags(op, s, in, out)
	if in.IsFloat() {
		op.Nan = in.Format.NaN()
	}
	op.before = e.watchRounding(in, e.flushing(in, false, op.before))
	op.after = e.watchRounding(out, e.flushing(out, true, op.after))
	return op
}

// Rounding returns an operation on numbers of type t whose exact result is rounded.
func (e *Evaluator) Rounding(s Instr, t *ir.Type, eval func(x, y, z float64) float64) *Operation {
	f := e.Format(t)
	return e.numeric(s, t, func(a, b, c num.Int) lane.Lane { return e.Number(f, eval(f.Decode(a), f.Decode(b), f.Decode(c))) })
}

func (e *Evaluator) numeric(s Instr, t *ir.Type, eval func(a, b, c num.Int) lane.Lane) *Operation {
	scalar := e.LaneType(t)
	return e.rewritable(s, scalar.Format, e.Arithmetic(&Operation{Width: scalar.Width, Bound: AnyResult(scalar.Width), Eval: eval}, s, scalar, scalar))
}

// FloatOperators holds the exact results of the binary operators on floats.
var FloatOperators = map[ir.Opcode]func(x, y, _ float64) float64{
	ir.OpFAdd: func(x, y, _ float64) float64 { return x + y },
	ir.OpFSub: func(x, y, _ float64) float64 { return x - y },
	ir.OpFMul: func(x, y, _ float64) float64 { return x * y },
	ir.OpFDiv: func(x, y, _ float64) float64 { return x / y },
	ir.OpFRem: func(x, y, _ float64) float64 { return math.Mod(x, y) },
}

func (e *Evaluator) floatArithmetic(s Instr) func() {
	if s.Op == ir.OpFNeg {
		return e.SignOperation(s, func(own, _ bool) bool { return !own })
	}
	return e.Lanewise(e.FloatOperator(s, s.Op), s.Dst, s.Args...)
}

// ExactOperators holds those of the [FloatOperators] that are also known for wide numbers.
var ExactOperators = map[ir.Opcode]num.Operator{
	ir.OpFAdd: (*big.Float).Add, ir.OpFSub: (*big.Float).Sub, ir.OpFMul: (*big.Float).Mul, ir.OpFDiv: (*big.Float).Quo,
}

// FloatOperator returns a binary operator on the type of s.
func (e *Evaluator) FloatOperator(s Instr, op ir.Opcode) *Operation {
	f, exact := e.ExactFormat(s.Typ), ExactOperators[op]
	if exact == nil || !f.IsWide() {
		return e.Rounding(s, s.Typ, FloatOperators[op])
	}
	return e.numeric(s, s.Typ, func(a, b, _ num.Int) lane.Lane {
		return e.Rounded(f, exact.Apply(f.Exact(a), f.Exact(b)))
	})
}

// SignOperation is fneg, fabs or copysign, which change nothing else, even in a NaN.
func (e *Evaluator) SignOperation(s Instr, negative func(own, other bool) bool) func() {
	f, scalar := e.ExactFormat(s.Typ), e.LaneType(s.Typ)
	sign, binary := num.MinSigned(f.Width()), len(s.Args) > 1
	eval := func(a, b, _ num.Int) lane.Lane {
		if negative(a.Negative(), binary && b.Negative()) {
			return lane.Of(a.Or(sign))
		}
		return lane.Of(a.AndNot(sign))
	}
	bound := func(kind witness.State, a, b lane.Lane) lane.Lane {
		if !binary {
			b = a
		}
		if a.State == lane.AnyNaN && kind != lane.Undef {
			kind = lane.AnyNaN
		}
		low, high := eval(a.Bits, b.Bits, sign).Bits, eval(a.Highest(), b.Highest(), sign).Bits
		return lane.Partly(kind, low, low.Xor(high))
	}
	return e.Lanewise(e.withFlags(&Operation{Width: f.Width(), Eval: eval, Bound: bound}, s, scalar, scalar), s.Dst, s.Args...)
}

func (e *Evaluator) floatComparison(s Instr) func() {
	f, id := e.ExactFormat(s.ArgType(0)), e.Ctx.NewComparisons(1)
	read := e.comparand(f)
	op := &Operation{Width: 1, Bound: AnyResult(1), Nan: f.NaN(), Eval: func(a, b, _ num.Int) lane.Lane {
		relation := ir.FloatUNO
		x, y := read(a), read(b)
		if f.IsWide() && !math.IsNaN(x) && !math.IsNaN(y) {
			x, y = float64(f.Exact(a).Cmp(f.Exact(b))), 0
		}
		switch {
		case x == y:
			relation = ir.FloatOEQ
		case x > y:
			relation = ir.FloatOGT
		case x < y:
			relation = ir.FloatOLT
		}
		e.Ctx.Observe(id, a, b, s.Pred&relation != 0)
		return lane.OfBool(s.Pred&relation != 0)
	}}
	return e.Lanewise(e.withFlags(op, s, e.LaneType(s.ArgType(0)), witness.Type{}), s.Dst, s.Args...)
}

// CallFlags returns the step that applies a call's flags once its callee has run; nil if there is nothing to do.
// With anyOperand, an operand that breaks them may spoil every lane, as it is not known which lanes read it.
func (e *Evaluator) CallFlags(s Instr, anyOperand bool) func() {
	flags := e.fastMath(s.Instruction)
	if !e.Side.Lenient() {
		flags &^= ir.NSZ
	}
	if flags&(ir.NNaN|ir.NInf|ir.NSZ) == 0 || !s.Typ.Scalar().IsFloat() || !e.LaneType(s.Typ).IsFloat() {
		return nil
	}
	steps := []func(){EachLane(s.Dst, s.Dst, e.relax(e.ExactFormat(s.Typ), flags, witness.NaNResult, witness.InfiniteResult))}
	spoil := EachLane(s.Dst, s.Dst, e.MayBePoison)
	for i, arg := range s.Args {
		if !anyOperand || !s.ArgType(i).Scalar().IsFloat() {
			continue
		}
		f, excluded := e.ExactFormat(s.ArgType(i)), excludedBy(flags)
		steps = append(steps, func() {
			if slices.ContainsFunc(arg, func(l lane.Lane) bool { return l.State != lane.Poison && e.MayBeIn(l, f, excluded) }) {
				spoil()
			}
		})
	}
	return Sequence(steps...)
}

func excludedBy(flags ir.Flags) (classes num.Class) {
	if flags.Has(ir.NNaN) {
		classes |= num.NaNs
	}
	if flags.Has(ir.NInf) {
		classes |= num.Infinities
	}
	return classes
}
