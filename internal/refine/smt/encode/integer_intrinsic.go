package encode

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

var signs = map[string]bool{"s": true, "u": false}

func integerIntrinsics() map[string]elementwise {
	table := map[string]elementwise{
		"abs":        excluding(num.MinSigned, func(a *term.Term) *term.Term { return a.Negative().Pick(a.Neg(), a) }),
		"ctlz":       excluding(num.Zero, func(a *term.Term) *term.Term { return trailingZeros(reverse(a, 1)) }),
		"cttz":       excluding(num.Zero, trailingZeros),
		"ctpop":      total(func(x ...*term.Term) *term.Term { return population(x[0]).Resize(x[0].Width(), false) }),
		"bswap":      total(func(x ...*term.Term) *term.Term { return reverse(x[0], 8) }),
		"bitreverse": total(func(x ...*term.Term) *term.Term { return reverse(x[0], 1) }),
		"fshl":       funnel(true),
		"fshr":       funnel(false),
		"clmul":      total(carrylessProduct),
	}
	for sign, signed := range signs {
		table[sign+"min"] = total(func(x ...*term.Term) *term.Term {
			a, b := term.Ordered(x[0], x[1])
			return a.Less(b, signed).Pick(a, b)
		})
		table[sign+"max"] = total(func(x ...*term.Term) *term.Term {
			a, b := term.Ordered(x[0], x[1])
			return b.Less(a, signed).Pick(a, b)
		})
		table[sign+"cmp"] = threeWayComparison(signed)
		for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpShl} {
			table[sign+op.String()+".sat"] = saturating(op, signed)
		}
	}
	return table
}

// total never makes poison.
func total(f func(x ...*term.Term) *term.Term) elementwise {
	return func(r *run, _ *ir.Instruction) operation {
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) { return f(x...), r.False })
	}
}

// excluding has a second argument that says whether one input gives poison.
func excluding(special func(width int) num.Int, f func(*term.Term) *term.Term) elementwise {
	return func(r *run, in *ir.Instruction) operation {
		excludes := r.Bool(immediate(in, 1) != 0)
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
			return f(x[0]), excludes.And(x[0].Eq(r.Const(special(x[0].Width()))))
		})
	}
}

// reverse turns round the order of the groups of n bits.
func reverse(a *term.Term, n int) *term.Term {
	require(a.Width()%n == 0, "a swap of part of a byte")
	reversed := a.Extract(a.Width()-n, n)
	for low := a.Width() - 2*n; low >= 0; low -= n {
		reversed = a.Extract(low, n).Concat(reversed)
	}
	return reversed
}

func trailingZeros(a *term.Term) *term.Term {
	count := a.Int(int64(a.Width()))
	for i := a.Width() - 1; i >= 0; i-- {
		count = a.Extract(i, 1).IsSet().Pick(a.Int(int64(i)), count)
	}
	return count
}

// population adds the bits as a tree, with no more width than each sum needs.
func population(a *term.Term) *term.Term {
	half := a.Width() / 2
	if half == 0 {
		return a
	}
	low, high := population(a.Extract(0, half)), population(a.Extract(half, a.Width()-half))
	return low.Resize(high.Width()+1, false).Add(high.Resize(high.Width()+1, false))
}

func carrylessProduct(x ...*term.Term) *term.Term {
	a, b := term.Ordered(x[0], x[1])
	product := a.Int(0)
	for i := range b.Width() {
		product = product.Xor(b.Extract(i, 1).IsSet().Pick(a.Shl(a.Int(int64(i))), a.Int(0)))
	}
	return product
}

// funnel shifts a:b, and returns the high half of a left shift or the low half of a right one.
func funnel(left bool) elementwise {
	return total(func(x ...*term.Term) *term.Term {
		width := x[0].Width()
		amount := x[2].Rem(x[2].Int(int64(width)), false).Resize(2*width, false)
		if left {
			return x[0].Concat(x[1]).Shl(amount).Extract(width, width)
		}
		return x[0].Concat(x[1]).LShr(amount).Extract(0, width)
	})
}

func threeWayComparison(signed bool) elementwise {
	return func(r *run, in *ir.Instruction) operation {
		n := r.zero(in.Typ).bits
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
			return x[0].Less(x[1], signed).Pick(n.Int(-1), x[0].Eq(x[1]).Pick(n, n.Int(1))), r.False
		})
	}
}

func saturating(op ir.Opcode, signed bool) elementwise {
	return func(r *run, _ *ir.Instruction) operation {
		return r.strict(func(x ...*term.Term) (bits, poison *term.Term) {
			a, b := x[0], x[1]
			below := r.Bool(op == ir.OpSub)
			if signed {
				below = a.Negative()
			}
			bits = overflows(op, a, b, signed).Pick(r.saturated(a.Width(), signed, below), binaries[op](a, b))
			return bits, r.Bool(op == ir.OpShl).And(isOversized(b))
		})
	}
}

// saturated is the value nearest to a result that overflowed, downwards if below holds.
func (env *environment) saturated(width int, signed bool, below *term.Term) *term.Term {
	least := num.Zero(width)
	if signed {
		least = num.MinSigned(width)
	}
	return below.Pick(env.Const(least), env.Const(least.Not()))
}

func overflowIntrinsics() map[string]intrinsic {
	table := map[string]intrinsic{}
	for sign, signed := range signs {
		for _, op := range []ir.Opcode{ir.OpAdd, ir.OpSub, ir.OpMul} {
			table[sign+op.String()+".with.overflow"] = func(r *run, in *ir.Instruction, args []value) value {
				result := total(func(x ...*term.Term) *term.Term { return binaries[op](x[0], x[1]) })
				flag := total(func(x ...*term.Term) *term.Term { return overflows(op, x[0], x[1], signed).Bit() })
				return append(r.lanewise(in.Typ.Fields[0], args, result(r, in)), r.lanewise(in.Typ.Fields[1], args, flag(r, in))...)
			}
		}
	}
	return table
}
