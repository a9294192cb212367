package intrinsic

import (
	"slices"
	"strings"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// x86Intrinsics are those that InstCombine turns into plain operations. A row stands for every family and size that has it.
func x86Intrinsics() map[string]definition {
	table := x86Shifts()
	add := func(in definition, stems string) {
		for stem := range strings.FieldsSeq(stems) {
			for family := range strings.FieldsSeq("sse sse2 ssse3 sse41 avx avx2 avx512") {
				for _, size := range []string{"", ".128", ".256", ".512"} {
					table["x86."+family+"."+stem+size] = in
				}
			}
		}
	}
	add(define("===i", ternaryLogic), "pternlog.d pternlog.q")
	add(pack(true), "packssdw packsswb")
	add(pack(false), "packusdw packuswb")
	add(define("===", blend), "blendvps blendvpd pblendvb blendv.ps blendv.pd")
	add(define(".", signMask), "movmsk.ps movmsk.pd pmovmskb")
	add(wide(true, func(a, b num.Int) num.Int { return a.Mul(b).AShr(16) }), "pmulh.w")
	add(wide(false, func(a, b num.Int) num.Int { return a.Mul(b).LShr(16) }), "pmulhu.w")
	add(wide(true, func(a, b num.Int) num.Int { return increment(a.Mul(b).AShr(14)).AShr(1) }), "pmul.hr.sw")
	add(wide(false, func(a, b num.Int) num.Int { return increment(a.Add(b)).LShr(1) }), "pavg.b pavg.w")
	add(evenProducts(true), "pmuldq pmul.dq")
	add(evenProducts(false), "pmulu.dq")
	add(pairedProducts(true), "pmadd.wd pmaddw.d")
	add(pairedProducts(false), "pmadd.ub.sw pmaddubs.w")
	add(lookup("=i", []int{0}, shuffleBytes), "pshuf.b")
	add(lookup("=i", []int{0}, func(i, index, _ int) int { return i&^3 + index&3 }), "vpermilvar.ps")
	add(lookup("=i", []int{0}, func(i, index, _ int) int { return i&^1 + index>>1&1 }), "vpermilvar.pd")
	add(lookup("=i", []int{0}, anyLane), "permd permps permvar.qi permvar.hi permvar.si permvar.di permvar.sf permvar.df")
	add(lookup("=i=", []int{0, 2}, anyLane), "vpermi2var.qi vpermi2var.hi vpermi2var.d vpermi2var.q vpermi2var.ps vpermi2var.pd")
	for _, size := range []string{".32", ".64"} {
		table["x86.bmi.pext"+size], table["x86.bmi.pdep"+size] = total("==", extractBits), total("==", depositBits)
		table["x86.bmi.bzhi"+size] = total("==", func(a, n, _ num.Int) num.Int { return a.And(num.LowBits(a.Width(), int(n.Uint64()&0xff))) })
		table["x86.bmi.bextr"+size], table["x86.tbm.bextri.u"+size[1:]] = total("==", bitField), total("==", bitField)
	}
	return table
}

func bitField(a, control, _ num.Int) num.Int {
	start, length := int(control.Uint64()&0xff), int(control.Uint64()>>8&0xff)
	return a.LShr(start).And(num.LowBits(a.Width(), length))
}

// wide computes at twice the width, and keeps the low half.
func wide(signed bool, eval func(a, b num.Int) num.Int) definition {
	return total("==", func(a, b, _ num.Int) num.Int {
		return eval(a.Resize(2*a.Width(), signed), b.Resize(2*a.Width(), signed))
	})
}

// ternaryLogic looks up each bit in a truth table.
func ternaryLogic(m *memory.Frame, s ops.Instr) func() {
	truth := m.Immediate(s, 3)
	return m.Lanewise(ops.TotalOperation(m.LaneType(s.Typ).Width, func(a, b, c num.Int) num.Int {
		result := num.Zero(a.Width())
		for row := range 8 {
			if truth>>row&1 == 0 {
				continue
			}
			match := num.Ones(a.Width())
			for bit, operand := range [...]num.Int{c, b, a} {
				if row>>bit&1 == 0 {
					operand = operand.Not()
				}
				match = match.And(operand)
			}
			result = result.Or(match)
		}
		return result
	}), s.Dst, s.Args[:3]...)
}

// pack narrows both operands, and alternates between them in each 128 bits.
func pack(signed bool) definition {
	return define("ii", func(m *memory.Frame, s ops.Instr) func() {
		width, n := m.LaneType(s.Typ).Width, len(s.Args[0])
		m.Require(s, s.ArgType(0).Equal(s.ArgType(1)) && len(s.Dst) == 2*n && s.Args[0][0].Width() == 2*width && len(s.Dst)*width%128 == 0 && 64%width == 0)
		op, half := ops.TotalOperation(width, func(a, _, _ num.Int) num.Int { return narrowed(a, width, signed) }), 64/width
		return func() {
			for i := range s.Dst {
				s.Dst[i] = m.Apply(op, s.Args[i/half%2][i/half/2*half+i%half])
			}
		}
	}).with(reshapes)
}

// signs returns a register for the sign bit of each lane, and the step that fills it.
func signs(m *memory.Frame, lanes []lane.Lane) ([]lane.Lane, func()) {
	bits := make([]lane.Lane, len(lanes))
	return bits, m.Lanewise(ops.TotalOperation(1, func(a, _, _ num.Int) num.Int { return num.Bool(a.Negative()) }), bits, lanes)
}

func blend(m *memory.Frame, s ops.Instr) func() {
	mask, fill := signs(m, s.Args[2])
	return ops.Sequence(fill, m.Selection(ops.Instr{Dst: s.Dst, Args: [][]lane.Lane{mask, s.Args[1], s.Args[0]}}), func() {
		// Passes blend in wider lanes, over which poison spreads.
		if slices.ContainsFunc(slices.Concat(s.Args...), func(l lane.Lane) bool { return l.State == lane.Poison }) {
			ops.EachLane(s.Dst, s.Dst, m.MayBePoison)()
		}
	})
}

func signMask(m *memory.Frame, s ops.Instr) func() {
	m.Require(s, s.Typ.IsInt() && s.ArgType(0).IsVector() && len(s.Args[0]) <= s.Typ.Bits && !m.Layout.BigEndian)
	mask, fill := signs(m, s.Args[0])
	packed := make([]lane.Lane, 1)
	return ops.Sequence(fill, func() { m.Regroup(packed, len(mask), mask) }, m.Lanewise(m.Resize(s.Typ.Bits, false, 0), s.Dst, packed))
}

// products compiles an operation whose lanes are twice as wide as its operands'. product multiplies one lane of each.
func products(m *memory.Frame, s ops.Instr, aSigned, bSigned bool) (product func(i int) lane.Lane) {
	width := m.LaneType(s.Typ).Width
	m.Require(s, s.ArgType(0).Equal(s.ArgType(1)) && len(s.Args[0]) == 2*len(s.Dst) && 2*s.Args[0][0].Width() == width)
	op := ops.TotalOperation(width, func(a, b, _ num.Int) num.Int { return a.Resize(width, aSigned).Mul(b.Resize(width, bSigned)) })
	return func(i int) lane.Lane { return m.Apply(op, s.Args[0][i], s.Args[1][i]) }
}

func evenProducts(signed bool) definition {
	return define("ii", func(m *memory.Frame, s ops.Instr) func() {
		product := products(m, s, signed, signed)
		return func() {
			for i := range s.Dst {
				s.Dst[i] = product(2 * i)
			}
		}
	}).with(reshapes)
}

// pairedProducts adds neighbouring products. Those of words wrap; those of an unsigned and a signed byte saturate.
func pairedProducts(ofWords bool) definition {
	return define("ii", func(m *memory.Frame, s ops.Instr) func() {
		product, width := products(m, s, ofWords, true), m.LaneType(s.Typ).Width
		sum := ops.TotalOperation(width, func(a, b, _ num.Int) num.Int {
			if !ofWords && a.AddOverflows(b, true) {
				return saturated(width, true, a.Negative())
			}
			return a.Add(b)
		})
		return func() {
			for i := range s.Dst {
				s.Dst[i] = m.Apply(sum, product(2*i), product(2*i+1))
			}
		}
	}).with(reshapes)
}

func anyLane(_, index, count int) int { return index % count }

func shuffleBytes(i, index, _ int) int {
	if index&0x80 != 0 {
		return -1
	}
	return i&^15 + index&15
}

// lookup is a shuffle by the low byte of each lane of the second operand. from gives one of count lanes of the tables, or -1 for zero.
func lookup(operands string, tables []int, from func(i, index, count int) int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		n, width := len(s.Dst), m.LaneType(s.Typ).Width
		m.Require(s, len(s.Args[1]) == n && n*width%128 == 0 && from(n-1, 0x7f, n*len(tables)) < n*len(tables))
		return func() {
			for i := range s.Dst {
				index := m.Side.Use(s.Args[1][i])
				switch source := from(i, int(index.Bits.Uint64()&0xff), n*len(tables)); {
				case index.State == lane.Poison:
					s.Dst[i] = index.PoisonOf(width)
				case index.State != lane.Defined:
					s.Dst[i] = m.Unknowable(width)
				case source < 0:
					s.Dst[i] = lane.Of(num.Zero(width))
				default:
					s.Dst[i] = s.Args[tables[source/n]][source%n]
				}
			}
		}
	})
}

// x86Shifts are the shifts of vectors, which give zero or the sign past the width.
func x86Shifts() map[string]definition {
	table := map[string]definition{}
	for name, shift := range map[string]func(num.Int, int) num.Int{"psll": num.Int.Shl, "psrl": num.Int.LShr, "psra": num.Int.AShr} {
		for _, form := range []string{"", "i", "v"} {
			for _, family := range []string{"sse2", "avx2", "avx512"} {
				for _, lanes := range []string{"w", "d", "q"} {
					for _, size := range []string{"", ".128", ".256", ".512"} {
						table["x86."+family+"."+name+form+"."+lanes+size] = x86Shift(shift, form == "")
					}
				}
			}
		}
	}
	return table
}

// x86Shift shifts by a scalar, by each lane of a vector, or by the low 64 bits of a vector.
func x86Shift(shift func(num.Int, int) num.Int, byLowBits bool) definition {
	return define("=i", func(m *memory.Frame, s ops.Instr) func() {
		width, amounts := m.LaneType(s.Typ).Width, s.Args[1]
		op := &ops.Operation{Width: width, Bound: ops.AnyResult(width), Eval: func(a, b, _ num.Int) lane.Lane { return lane.Of(shift(a, b.Clamp(width))) }}
		var gather func()
		if byLowBits {
			m.Require(s, len(amounts)*amounts[0].Width() == 128 && !m.Layout.BigEndian)
			amounts = []lane.Lane{lane.NewPoison(64)}
			gather = func() { m.Regroup(amounts, 64, s.Args[1]) }
		}
		m.Require(s, len(amounts) == 1 || len(amounts) == len(s.Dst))
		return ops.Sequence(gather, m.Together([][]lane.Lane{s.Args[0], amounts}, func(args [][]lane.Lane) func() {
			return m.Lanewise(op, s.Dst, args...)
		}))
	}).with(reshapes)
}
