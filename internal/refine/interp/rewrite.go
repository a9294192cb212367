package interp

import (
	"math"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// rewrites are the flags that let the optimiser compute a result by another formula, which may round
// otherwise. Where neither function rounds at all, every such formula gives the same number. So the
// source's result is known on those inputs, and is taken to be poison on all others. Such inputs can
// refute, but say too little of the rest to count as compared.
const rewrites = ir.Reassoc | ir.ARcp | ir.Contract | ir.AFn

// exactness is what the runs of both functions on one input have shown of rounding.
type exactness struct {
	// lost says that some arithmetic may have rounded; assumed, that the source's result counts on none doing so.
	lost, assumed bool
}

// isShort is true of numbers with so few digits that arithmetic from and to them cannot have rounded.
func isShort(f num.Format, bits num.Int) bool {
	const step, limit = 1.0 / 16, 4096
	x := f.Decode(bits)
	return f.Width() >= 32 && math.Abs(x) < limit && math.Mod(x, step) == 0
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
func (m *machine) watchRounding(t Scalar, then func(lane) lane) func(lane) lane {
	if !m.pair.rewritten || !t.IsFloat() {
		return then
	}
	return func(l lane) lane {
		if !l.freeBits().And(num.MaxSigned(t.Width)).IsZero() || !isShort(t.Format, l.bits) {
			m.world.exactness.lost = true
		}
		if then != nil {
			return then(l)
		}
		return l
	}
}

// rewritable loosens the result of op in the source, if its flags allow it to be rewritten.
func (m *machine) rewritable(s site, f num.Format, op *operation) *operation {
	if !m.source || m.fastMath(s.Instruction)&rewrites == 0 {
		return op
	}
	watch, anyZero := op.after, m.relax(f, ir.NSZ, "", "")
	op.after = func(l lane) lane {
		if l = watch(l); m.world.exactness.lost {
			return m.mayBePoison(op.width)
		}
		m.world.exactness.assumed, m.out.approximate = true, true
		return anyZero(l)
	}
	return op
}

// alwaysRounds is for an operation whose result may be short by underflow or approximation.
func (m *machine) alwaysRounds(step func()) func() {
	return func() {
		m.world.exactness.lost = true
		step()
	}
}
