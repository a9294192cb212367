package encode

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

func floatIntrinsics() map[string]elementwise {
	table := map[string]elementwise{
		"sqrt": rounded("fp.sqrt RNE"), "floor": rounded("fp.roundToIntegral RTN"), "ceil": rounded("fp.roundToIntegral RTP"),
		"trunc": rounded("fp.roundToIntegral RTZ"), "round": rounded("fp.roundToIntegral RNA"),
		"roundeven": rounded("fp.roundToIntegral RNE"), "rint": rounded("fp.roundToIntegral RNE"), "nearbyint": rounded("fp.roundToIntegral RNE"),
		"fma": multiplyAdd(false), "fmuladd": multiplyAdd(true),
		"fabs": func(r *run, in *ir.Instruction) operation {
			return r.signOperation(in, func(_, _ *term.Term) *term.Term { return r.False })
		},
		"copysign": func(r *run, in *ir.Instruction) operation {
			return r.signOperation(in, func(_, other *term.Term) *term.Term { return other })
		},
		"is.fpclass": func(r *run, in *ir.Instruction) operation {
			f, classes := r.floats(in.Operands[0].Type()), ir.FPClass(immediate(in, 1))
			return func(x ...lane) lane { return r.lane(f.isIn(x[0], classes).Bit(), x[0].poison) }
		},
		"fptosi.sat": saturatingConversion(true), "fptoui.sat": saturatingConversion(false),
	}
	for name, e := range map[string]extreme{
		"minnum": {loose: true}, "maxnum": {greatest: true, loose: true},
		"minimum": {spreadsNaN: true}, "maximum": {greatest: true, spreadsNaN: true},
		"minimumnum": {}, "maximumnum": {greatest: true},
	} {
		table[name] = e.operation
	}
	return table
}

func rounded(function string) elementwise {
	return func(r *run, in *ir.Instruction) operation {
		return r.arithmetic(in, func(x ...*term.Term) *term.Term { return r.floats(in.Typ).apply(function, x...) })
	}
}

func multiplyAdd(mayRoundTwice bool) elementwise {
	return func(r *run, in *ir.Instruction) operation {
		f := r.floats(in.Typ)
		return r.arithmetic(in, func(x ...*term.Term) *term.Term {
			a, b := term.Ordered(x[0], x[1])
			fused := f.apply("fp.fma RNE", a, b, x[2])
			if !mayRoundTwice {
				return fused
			}
			first, second := term.Ordered(f.apply(floatOperators[ir.OpFMul], a, b), x[2])
			return r.choose("fusion", fused, 1).IsSet().Pick(fused, f.apply(floatOperators[ir.OpFAdd], first, second))
		})
	}
}

func saturatingConversion(signed bool) elementwise {
	return func(r *run, in *ir.Instruction) operation {
		f, width := r.floats(in.Operands[0].Type()), r.width(in.Typ)
		return func(x ...lane) lane {
			number := x[0].number
			bits, fits := f.truncate(number, width, signed)
			return r.lane(f.isNaN(number).Pick(bits.Int(0), fits.Pick(bits, r.saturated(width, signed, number.Negative()))), x[0].poison)
		}
	}
}

// extreme is one of the minimum and maximum intrinsics.
type extreme struct {
	greatest bool
	// spreadsNaN says that a NaN wins. Otherwise it loses.
	spreadsNaN bool
	// loose says that either zero may win, and that a signalling NaN may.
	loose bool
}

func (e extreme) operation(r *run, in *ir.Instruction) operation {
	f := r.floats(in.Typ)
	return r.relaxed(in, func(x ...lane) lane {
		a, b := term.Ordered(x[0].number, x[1].number)
		winner := precedes(a, b).Eq(r.Bool(e.greatest)).Pick(b, a)
		spreads := r.Bool(e.spreadsNaN)
		if e.loose {
			chosen := r.choose("extreme", winner, f.Width())
			// Releases after LLVM 22 order the zeros, and a proof holds for either reading.
			isOpen := r.All(r.Unknown("zeros are unordered", 0), isZero(a), isZero(b), a.Ne(b))
			winner = isOpen.Pick(withSign(a, chosen.Negative()), winner)
			spreads = f.isSignalling(x[0]).Or(f.isSignalling(x[1])).And(f.isNaN(chosen))
		}
		number := f.isNaN(a).Pick(spreads.Pick(a, b), f.isNaN(b).Pick(spreads.Pick(b, a), winner))
		return r.computed(in, number, x)
	})
}
