package ops

import (
	"math"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// rewrites are the flags that let the optimiser compute a result by another formula, which may round
// otherwise. Where neither function rounds at all, every such formula gives the same number. So the
// source's result is known on those inputs, and is taken to be poison on all others. Such inputs can
// refute, but say too little of the rest to count as compared.
const rewrites = ir.Reassoc | ir.ARcp | ir.Contract | ir.AFn

// exactness is what the runs of both functions on one input have shown of rounding.
type exactness struct {
	// Lost says that some arithmetic may have rounded; Assumed, that the source's result counts on none doing so.
	Lost, Assumed bool
}

// isShort is true of numbers with so few digits that arithmetic from and to them cannot have rounded.
func isShort(f num.Format, bits num.Int) bool {
	const step, limit = 1.0 / 16, 4096
	x := f.Decode(bits)
	return f.Width() >= 32 && math.Abs(x) < limit && math.Mod(x, step) == 0 && (!f.IsWide() || f.Encode(x).Eq(bits))
}

// hasLongNumber is true of a constant that the optimiser may have rounded while folding.
func hasLongNumber(v ir.Value) bool {
	switch c := v.(type) {
	case *ir.ConstFloat:
		f := num.FormatOf(c.Typ.String())
		return f == num.Format{} || !isShort(f, num.New(f.Width(), c.Bits))
	case ir.Constant:
		return slices.ContainsFunc(ir.Parts(c), func(part ir.Constant) bool { return hasLongNumber(part) })
	}
	return false
}

// watchRounding notes each operand or result of type t that is not short.
func (e *Evaluator) watchRounding(t witness.Type, then func(lane.Lane) lane.Lane) func(lane.Lane) lane.Lane {
	if !e.Ctx.rewritten || !t.IsFloat() {
		return then
	}
	return func(l lane.Lane) lane.Lane {
		if !l.FreeBits().And(num.MaxSigned(t.Width)).IsZero() || !isShort(t.Format, l.Bits) {
			e.Ctx.Exactness.Lost = true
		}
		if then != nil {
			return then(l)
		}
		return l
	}
}

// rewritable loosens the result of op in the source, if its flags allow it to be rewritten.
func (e *Evaluator) rewritable(s Instr, f num.Format, op *Operation) *Operation {
	if !e.Side.Lenient() || e.fastMath(s.Instruction)&rewrites == 0 {
		return op
	}
	watch, anyZero := op.after, e.relax(f, ir.NSZ, "", "")
	op.after = func(l lane.Lane) lane.Lane {
		l = watch(l)
		if l.State == lane.Poison {
			return l
		}
		if e.Ctx.Exactness.Lost {
			return e.MayBePoison(l)
		}
		e.Ctx.Exactness.Assumed, e.Approximate = true, true
		return anyZero(l)
	}
	return op
}

// AlwaysRounds is for an operation whose result may be short by underflow or approximation.
func (e *Evaluator) AlwaysRounds(step func()) func() {
	return func() {
		e.Ctx.Exactness.Lost = true
		step()
	}
}

// NoteRewrites looks over a source and its target before either is compiled.
func NoteRewrites(source, target *Evaluator) {
	c := source.Ctx
	for in := range source.Func.Instructions {
		flags := source.fastMath(in)
		c.rewritten = c.rewritten || flags&rewrites != 0
		// Later releases have dropped the attributes that stand for flags.
		c.NeverConclusive = c.NeverConclusive || flags != in.Flags&ir.Fast
	}
	for in := range target.Func.Instructions {
		// The target is run as written, though its flags allow more.
		c.NeverConclusive = c.NeverConclusive || in.Flags&rewrites != 0
		c.rounded = c.rounded || c.rewritten && slices.ContainsFunc(in.Operands, hasLongNumber)
	}
}
