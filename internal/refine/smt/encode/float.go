package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

var floatOperators = map[ir.Opcode]string{ir.OpFAdd: "fp.add RNE", ir.OpFSub: "fp.sub RNE", ir.OpFMul: "fp.mul RNE", ir.OpFDiv: "fp.div RNE"}

// floatOperation is an instruction that takes or gives floats.
func (r *run) floatOperation(in *ir.Instruction) operation {
	operand := in.Operands[0].Type()
	switch in.Op {
	case ir.OpFNeg:
		return r.signOperation(in, func(own, _ *term.Term) *term.Term { return own.Not() })
	case ir.OpFCmp:
		f := r.floats(operand)
		return func(x ...lane) lane {
			poison := r.exclude(in, f, x[0]).poison.Or(r.exclude(in, f, x[1]).poison)
			return r.lane(f.compare(in.Pred, x[0].number, x[1].number).Bit(), poison)
		}
	case ir.OpFPToSI, ir.OpFPToUI:
		return func(x ...lane) lane {
			bits, fits := r.floats(operand).truncate(x[0].number, r.width(in.Typ), in.Op == ir.OpFPToSI)
			return r.lane(bits, x[0].poison.Or(fits.Not()))
		}
	case ir.OpSIToFP, ir.OpUIToFP:
		return r.fromInteger(in)
	case ir.OpFPExt, ir.OpFPTrunc:
		from, to := r.floats(operand), r.floats(in.Typ)
		return r.arithmetic(in, func(x ...*term.Term) *term.Term {
			return to.define("("+to.converter()+" RNE "+from.read(2)+")", x...)
		})
	}
	f := r.floats(in.Typ)
	return r.arithmetic(in, func(x ...*term.Term) *term.Term {
		if in.Op == ir.OpFAdd || in.Op == ir.OpFMul {
			x[0], x[1] = term.Ordered(x[0], x[1])
		}
		return f.apply(floatOperators[in.Op], x...)
	})
}

func (r *run) fromInteger(in *ir.Instruction) operation {
	f := r.floats(in.Typ)
	return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
		// A spare bit makes every number a signed one, and keeps solvers from their faults on a single bit.
		n := x[0].Resize(x[0].Width()+1, in.Op == ir.OpSIToFP)
		return f.define("("+f.converter()+" RNE %[2]s)", n), r.flagged(in, ir.NNeg, x[0].Negative)
	})
}

// exclude applies nnan and ninf to an operand or a result.
func (r *run) exclude(in *ir.Instruction, f format, l lane) lane {
	return r.poisonedIf(l, r.flagged(in, ir.NNaN, func() *term.Term { return f.isNaN(l.number) }).Or(
		r.flagged(in, ir.NInf, func() *term.Term { return f.isInf(l.number) })))
}

// relax also applies nsz, by which a zero has either sign.
func (r *run) relax(in *ir.Instruction, f format, l lane, signIsFree *term.Term) lane {
	l = r.exclude(in, f, l)
	if isFree := r.flagged(in, ir.NSZ, func() *term.Term { return signIsFree.And(isZero(l.number)) }); isFree != r.False {
		zero := withSign(l.bits.Int(0), r.choose("zero", l.number, f.Width()).Negative())
		l.bits, l.number, l.undef = isFree.Pick(zero, l.bits), isFree.Pick(zero, l.number), r.False
	}
	return l
}

// relaxAll applies the flags of an instruction that only passes a value on.
func (r *run) relaxAll(in *ir.Instruction, v value) value {
	if in.Flags == 0 {
		return v
	}
	return r.lanewise(in.Typ, []value{v}, func(x ...lane) lane { return r.relax(in, r.floats(in.Typ), x[0], r.True) })
}

// relaxed applies the flags to the operands and the result of an operation, which is poison if any operand is.
func (r *run) relaxed(in *ir.Instruction, op operation) operation {
	from, to := r.floats(in.Operands[0].Type()), r.floats(in.Typ)
	return func(x ...lane) lane {
		x = slices.Clone(x)
		for i := range x {
			x[i] = r.relax(in, from, x[i], r.True)
		}
		l := op(x...)
		l.poison, l.undef = r.anyPoison(x), r.False
		// Releases differ on whether a result's sign is free, and a proof holds for either reading.
		return r.relax(in, to, l, r.Unknown("nsz frees results", 0))
	}
}

// signOperation is fneg, fabs or copysign, which change nothing else, even in a NaN.
func (r *run) signOperation(in *ir.Instruction, negative func(own, other *term.Term) *term.Term) operation {
	return r.relaxed(in, func(x ...lane) lane {
		l, other := x[0], x[len(x)-1].bits.Negative()
		l.bits, l.number = withSign(l.bits, negative(l.bits.Negative(), other)), withSign(l.number, negative(l.number.Negative(), other))
		return l
	})
}

// arithmetic is an operation on numbers, whose result may be a new NaN.
func (r *run) arithmetic(in *ir.Instruction, compute func(x ...*term.Term) *term.Term) operation {
	return r.relaxed(in, func(x ...lane) lane {
		numbers := make([]*term.Term, len(x))
		for i, l := range x {
			numbers[i] = l.number
		}
		return r.computed(in, compute(numbers...), x)
	})
}

// computed gives a result its bits. A NaN has either sign, and the preferred payload or an operand's, which may be made quiet.
func (r *run) computed(in *ir.Instruction, number *term.Term, operands []lane) lane {
	l := r.lane(number, r.False)
	if in.Flags.Has(ir.NNaN) {
		return l
	}
	from, to := r.floats(in.Operands[0].Type()), r.floats(in.Typ)
	chosen, isInherited := r.choose("NaN", number, to.Width()), r.False
	for _, operand := range operands {
		kept := to.payloadOf(from, operand.bits)
		matches := magnitude(chosen).Eq(magnitude(kept)).Or(magnitude(chosen).Eq(magnitude(kept.Or(r.Const(to.QuietBit())))))
		isInherited = isInherited.Or(from.isNaN(operand.number).And(matches))
	}
	nan := isInherited.And(to.isNaN(chosen)).Pick(chosen, withSign(r.Const(to.NaN()), chosen.Negative()))
	l.bits = to.isNaN(number).Pick(nan, number)
	return l
}
