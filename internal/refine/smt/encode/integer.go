package encode

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

type binary func(a, b *term.Term) *term.Term

var binaries = map[ir.Opcode]binary{
	ir.OpAdd: (*term.Term).Add, ir.OpSub: (*term.Term).Sub, ir.OpMul: (*term.Term).Mul,
	ir.OpAnd: (*term.Term).And, ir.OpOr: (*term.Term).Or, ir.OpXor: (*term.Term).Xor,
	ir.OpShl: (*term.Term).Shl, ir.OpLShr: (*term.Term).LShr, ir.OpAShr: (*term.Term).AShr,
}

func isDivision(op ir.Opcode) bool {
	return op == ir.OpUDiv || op == ir.OpSDiv || op == ir.OpURem || op == ir.OpSRem
}

func (r *run) integerOperation(in *ir.Instruction) operation {
	switch {
	case isDivision(in.Op):
		return r.division(in)
	case in.Op == ir.OpICmp:
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
			return compare(in.Pred, x[0], x[1]).Bit(), r.flagged(in, ir.SameSign, func() *term.Term { return x[0].Negative().Ne(x[1].Negative()) })
		})
	case in.Op.IsCast():
		width := r.width(in.Typ)
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
			return x[0].Resize(width, in.Op == ir.OpSExt), r.flagged(in, ir.NNeg, x[0].Negative).Or(
				r.wraps(in, func(signed bool) *term.Term { return x[0].Fits(width, signed).Not() }))
		})
	}
	return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
		a, b := x[0], x[1]
		bits = binaries[in.Op](a, b)
		poison = r.Any(
			r.wraps(in, func(signed bool) *term.Term { return overflows(in.Op, a, b, signed) }),
			r.flagged(in, ir.Disjoint, func() *term.Term { return a.And(b).IsZero().Not() }),
			r.flagged(in, ir.Exact, func() *term.Term { return bits.Shl(b).Ne(a) }),
		)
		if in.Op == ir.OpShl || in.Op == ir.OpLShr || in.Op == ir.OpAShr {
			poison = poison.Or(isOversized(b))
		}
		return bits, poison
	})
}

// flagged holds if an instruction has a flag, and breaks it.
func (env *environment) flagged(in *ir.Instruction, flag ir.Flags, broken func() *term.Term) *term.Term {
	if !in.Flags.Has(flag) {
		return env.False
	}
	return broken()
}

// wraps holds if an instruction breaks its nuw or its nsw.
func (env *environment) wraps(in *ir.Instruction, overflows func(signed bool) *term.Term) *term.Term {
	return env.flagged(in, ir.NUW, func() *term.Term { return overflows(false) }).Or(
		env.flagged(in, ir.NSW, func() *term.Term { return overflows(true) }))
}

func isOversized(amount *term.Term) *term.Term {
	return amount.Int(int64(amount.Width()-1)).Less(amount, false)
}

// overflows holds if the result of add, sub, mul or shl is not the true one.
func overflows(op ir.Opcode, a, b *term.Term, signed bool) *term.Term {
	width := a.Width()
	wide := width + 1
	switch {
	case op == ir.OpShl && signed:
		return a.Shl(b).AShr(b).Ne(a)
	case op == ir.OpShl:
		return a.Shl(b).LShr(b).Ne(a)
	case op == ir.OpSub && !signed:
		return a.Less(b, false)
	case op == ir.OpMul:
		wide = 2 * width
	}
	return binaries[op](a.Resize(wide, signed), b.Resize(wide, signed)).Fits(width, signed).Not()
}

func (r *run) division(in *ir.Instruction) operation {
	signed := in.Op == ir.OpSDiv || in.Op == ir.OpSRem
	return func(x ...lane) lane {
		a, b := x[0].bits, x[1].bits
		r.demand(x[1].isDefined().And(b.IsZero().Not()))
		if signed {
			mayBeLeast := x[0].isDefined().Implies(a.Eq(r.Const(num.MinSigned(a.Width()))))
			r.demand(b.Eq(b.Int(-1)).And(mayBeLeast).Not())
		}
		if in.Op == ir.OpURem || in.Op == ir.OpSRem {
			return r.lane(a.Rem(b, signed), x[0].poison)
		}
		inexact := r.flagged(in, ir.Exact, func() *term.Term { return a.Rem(b, signed).IsZero().Not() })
		return r.lane(a.Div(b, signed), x[0].poison.Or(inexact))
	}
}

func compare(pred ir.Predicate, a, b *term.Term) *term.Term {
	signed := pred >= ir.IntSGT
	switch pred {
	case ir.IntEQ:
		return a.Eq(b)
	case ir.IntNE:
		return a.Ne(b)
	case ir.IntULT, ir.IntSLT:
		return a.Less(b, signed)
	case ir.IntUGT, ir.IntSGT:
		return b.Less(a, signed)
	case ir.IntULE, ir.IntSLE:
		return a.AtMost(b, signed)
	}
	return b.AtMost(a, signed)
}
