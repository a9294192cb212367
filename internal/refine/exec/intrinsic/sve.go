package intrinsic

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// sveIntrinsics are AArch64's operations on scalable vectors, most of which start with a predicate.
func sveIntrinsics() map[string]definition {
	const prefix = "aarch64.sve."
	table := map[string]definition{
		prefix + "ptrue":               define("i", firstLanes),
		prefix + "dup.x":               define(".", splat),
		prefix + "sel":                 define("i==", (*memory.Frame).Selection),
		prefix + "convert.to.svbool":   define("i", convertPredicate).with(reshapes),
		prefix + "convert.from.svbool": define("i", convertPredicate).with(reshapes),
	}
	for n := 2; n <= 4; n++ {
		count := strconv.Itoa(n)
		table[prefix+"ld"+count+".sret"] = interleavedLoad("ip", n)
		table[prefix+"st"+count] = interleavedStore(strings.Repeat(".", n)+"ip", n)
	}
	shift := func(by func(num.Int, int) num.Int) definition {
		return total("==", func(a, b, _ num.Int) num.Int { return by(a, b.Clamp(a.Width())) })
	}
	// Dividing by zero gives zero.
	divide := func(signed bool) definition {
		return total("==", func(a, b, _ num.Int) num.Int {
			if b.IsZero() {
				return b
			}
			return a.Div(b, signed)
		})
	}
	operations := map[string]definition{
		"lsl": shift(num.Int.Shl), "lsr": shift(num.Int.LShr), "asr": shift(num.Int.AShr), "sdiv": divide(true), "udiv": divide(false),
		"bic": total("==", func(a, b, _ num.Int) num.Int { return a.AndNot(b) }),
	}
	for name, op := range map[string]ir.Opcode{
		"add": ir.OpAdd, "sub": ir.OpSub, "mul": ir.OpMul, "and": ir.OpAnd, "orr": ir.OpOr, "eor": ir.OpXor,
		"fadd": ir.OpFAdd, "fsub": ir.OpFSub, "fmul": ir.OpFMul, "fdiv": ir.OpFDiv,
	} {
		operations[name] = define("==", asInstruction(op))
	}
	for name, plain := range integerIntrinsics() {
		if _, ok := extremes[name]; ok {
			operations[name] = plain
		}
	}
	for name, plain := range operations {
		table[prefix+name], table[prefix+name+".u"] = underPredicate(plain, true, false), underPredicate(plain, false, false)
		table[prefix+name+"r"] = underPredicate(plain, true, true)
	}
	return table
}

// underPredicate is a binary operation whose inactive lanes are the first operand's if it merges, and else undefined.
func underPredicate(plain definition, merges, reversed bool) definition {
	return define("i==", func(m *memory.Frame, s ops.Instr) func() {
		m.Require(s, s.Args[0][0].Width() == 1 && len(s.Args[0]) == len(s.Dst))
		in, active, inactive := *s.Instruction, m.NewRegister(s.Typ), s.Args[1]
		in.Operands = in.Operands[1:]
		args := [][]lane.Lane{s.Args[1], s.Args[2]}
		if reversed {
			slices.Reverse(args)
		}
		if !merges {
			inactive = m.NewRegister(s.Typ)
			for i := range inactive {
				inactive[i].Cause = lane.Unknowable
			}
		}
		return ops.Sequence(
			plain.compile(m, ops.Instr{Instruction: &in, Dst: active, Args: args}),
			m.Selection(ops.Instr{Dst: s.Dst, Args: [][]lane.Lane{s.Args[0], active, inactive}}),
		)
	})
}

// firstLanes is ptrue, for the patterns that name a number of lanes, or all.
func firstLanes(m *memory.Frame, s ops.Instr) func() {
	const lastSmall, lastPower, all = 8, 13, 31
	pattern, count := int(m.Immediate(s, 0)), len(s.Dst)
	m.Require(s, s.Dst[0].Width() == 1 && (pattern >= 1 && pattern <= lastPower || pattern == all))
	switch {
	case pattern <= lastSmall:
		count = pattern
	case pattern <= lastPower:
		count = lastSmall << (pattern - lastSmall)
	}
	return func() {
		for i := range s.Dst {
			s.Dst[i] = lane.OfBool(i < count && count <= len(s.Dst))
		}
	}
}

// convertPredicate goes between a predicate and the register that holds it, which has a bit for each byte of a vector.
func convertPredicate(m *memory.Frame, s ops.Instr) func() {
	from, to := len(s.Args[0]), len(s.Dst)
	m.Require(s, s.Dst[0].Width() == 1 && s.Args[0][0].Width() == 1)
	return func() {
		for i := range s.Dst {
			s.Dst[i] = lane.OfBool(false)
			if i*from%to == 0 {
				s.Dst[i] = s.Args[0][i*from/to]
			}
		}
	}
}
