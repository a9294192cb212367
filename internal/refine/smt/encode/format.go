package encode

import (
	"fmt"
	"math/bits"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

// format answers questions about the bits of floats. Only rounding takes a solver's theory of floats, which is slow.
type format struct {
	num.Format
	b *term.Builder
}

func formatOf(t *ir.Type) num.Format {
	f := num.FormatOf(t.Scalar().String())
	require(f != num.Format{}, t)
	return f
}

func (env *environment) floats(t *ir.Type) format { return format{formatOf(t), env.Builder} }

// fraction counts the bits below the exponent.
func (f format) fraction() int { return f.Inf().TrailingZeros() }

func (f format) exponent() int { return f.Width() - 1 - f.fraction() }

// converter is SMT-LIB's function that makes a float of this format.
func (f format) converter() string {
	return fmt.Sprintf("(_ to_fp %d %d)", f.exponent(), f.fraction()+1)
}

// read spells operand n of a definition as a float. The result is operand 1.
func (f format) read(n int) string { return fmt.Sprintf("(%s %%[%d]s)", f.converter(), n) }

// define returns the bits of an SMT-LIB expression. If that is a NaN, they are those of any.
func (f format) define(expression string, args ...*term.Term) *term.Term {
	return f.b.Define("(= "+f.read(1)+" "+expression+")", f.Width(), args...)
}

// apply is an SMT-LIB function of floats of this format.
func (f format) apply(function string, args ...*term.Term) *term.Term {
	for i := range args {
		function += " " + f.read(2+i)
	}
	return f.define("("+function+")", args...)
}

func magnitude(x *term.Term) *term.Term { return x.Extract(0, x.Width()-1) }

func withSign(x, negative *term.Term) *term.Term { return negative.Bit().Concat(magnitude(x)) }

func isZero(x *term.Term) *term.Term { return magnitude(x).IsZero() }

func (f format) isBelow(x *term.Term, limit num.Int) *term.Term {
	return magnitude(x).Less(magnitude(f.b.Const(limit)), false)
}

func (f format) isInf(x *term.Term) *term.Term {
	return magnitude(x).Eq(magnitude(f.b.Const(f.Inf())))
}

func (f format) isNaN(x *term.Term) *term.Term {
	return magnitude(f.b.Const(f.Inf())).Less(magnitude(x), false)
}

func (f format) isSignalling(l lane) *term.Term {
	return f.isNaN(l.number).And(f.isBelow(l.bits, f.NaN()))
}

// isIn holds if a float is in one of some classes.
func (f format) isIn(l lane, classes ir.FPClass) *term.Term {
	x, has := l.number, func(class ir.FPClass) *term.Term { return f.b.Bool(classes&class != 0) }
	signed := func(negative, positive ir.FPClass) *term.Term { return x.Negative().Pick(has(negative), has(positive)) }
	isSmall := f.isBelow(x, f.MinNormal())
	return f.b.Any(
		f.isNaN(x).And(f.isSignalling(l).Pick(has(ir.ClassSNaN), has(ir.ClassQNaN))),
		f.isInf(x).And(signed(ir.ClassNegInf, ir.ClassPosInf)),
		f.b.All(f.isBelow(x, f.Inf()), isSmall.Not(), signed(ir.ClassNegNormal, ir.ClassPosNormal)),
		f.b.All(isSmall, isZero(x).Not(), signed(ir.ClassNegSubnormal, ir.ClassPosSubnormal)),
		isZero(x).And(signed(ir.ClassNegZero, ir.ClassPosZero)),
	)
}

// precedes orders all numbers, with -0 before +0.
func precedes(x, y *term.Term) *term.Term {
	return x.Negative().Pick(y.Negative().Implies(magnitude(y).Less(magnitude(x), false)), y.Negative().Not().And(magnitude(x).Less(magnitude(y), false)))
}

// compare is fcmp.
func (f format) compare(pred ir.Predicate, x, y *term.Term) *term.Term {
	has := func(relation ir.Predicate) *term.Term { return f.b.Bool(pred&relation != 0) }
	equal := x.Eq(y).Or(isZero(x).And(isZero(y)))
	ordered := equal.Pick(has(ir.FloatOEQ), precedes(x, y).Pick(has(ir.FloatOLT), has(ir.FloatOGT)))
	return f.isNaN(x).Or(f.isNaN(y)).Pick(has(ir.FloatUNO), ordered)
}

// truncate rounds toward zero to an integer, and says whether that fits.
func (f format) truncate(x *term.Term, width int, signed bool) (result, fits *term.Term) {
	wide := max(f.exponent(), bits.Len(uint(width))) + 1
	power := x.Extract(f.fraction(), f.exponent()).Resize(wide, false).Sub(f.b.Int(wide, 1<<(f.exponent()-1)-1))
	digits := f.b.Int(1, 1).Concat(x.Extract(0, f.fraction())).Resize(f.fraction()+width, false)
	size := power.Negative().Pick(f.b.Int(width, 0), digits.Shl(power.Resize(digits.Width(), false)).Extract(f.fraction(), width))
	result = x.Negative().Pick(size.Neg(), size)
	fits = x.Negative().Not()
	if signed {
		fits = result.Negative().Eq(x.Negative())
	}
	return result, f.b.All(f.isBelow(x, f.Inf()), power.Less(power.Int(int64(width)), true), fits.Or(size.IsZero()))
}

// payloadOf returns the NaN that keeps the leading bits of the payload of one of another format.
func (f format) payloadOf(from format, x *term.Term) *term.Term {
	kept := min(f.fraction(), from.fraction())
	payload := x.Extract(from.fraction()-kept, kept).Resize(f.Width(), false)
	return payload.Shl(payload.Int(int64(f.fraction() - kept))).Or(f.b.Const(f.Inf()))
}
