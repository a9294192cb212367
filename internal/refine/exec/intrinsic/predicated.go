package intrinsic

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// predicatedIntrinsics are those that end in a mask and an explicit vector length. A lane that either turns off is poison.
func predicatedIntrinsics() map[string]definition {
	table := map[string]definition{
		"experimental.get.vector.length": define("iii", vectorLength),
		"vp.load":                        define("pii", predicatedLoad).with(touchesMemory),
		"vp.gather":                      define("pii", predicatedLoad).with(touchesMemory),
		"experimental.vp.strided.load":   define("piii", predicatedLoad).with(touchesMemory),
		"vp.store":                       define(".pii", predicatedStore).with(writesMemory),
		"vp.scatter":                     define(".pii", predicatedStore).with(writesMemory),
		"experimental.vp.strided.store":  define(".piii", predicatedStore).with(writesMemory),
		"vp.select":                      define("i==i", func(m *memory.Frame, s ops.Instr) func() { return predicatedSelect(m, s, false) }),
		"vp.merge":                       define("i==i", func(m *memory.Frame, s ops.Instr) func() { return predicatedSelect(m, s, true) }),
		"experimental.vp.reverse":        define("=ii", predicatedReverse),
		"experimental.vp.splice":         define("==iiii", predicatedSplice),
	}
	for _, op := range []ir.Opcode{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr,
		ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem,
	} {
		table["vp."+op.String()] = define("==ii", func(m *memory.Frame, s ops.Instr) func() { return predicatedOperator(m, s, op) })
	}
	for _, op := range append([]ir.Opcode{ir.OpZExt, ir.OpSExt}, floatCasts...) {
		table["vp."+op.String()] = predicated(castOperand(op), asInstruction(op))
	}
	for _, family := range []map[string]definition{integerIntrinsics(), floatIntrinsics()} {
		for name, plain := range family {
			if strings.HasPrefix(plain.operands, "=") {
				table["vp."+name] = predicated(plain.operands, plain.compile)
			}
		}
	}
	table["vp.fneg"], table["vp.roundtozero"] = predicated("=", asInstruction(ir.OpFNeg)), table["vp.trunc"]
	// Here, trunc is the cast.
	table["vp.trunc"] = predicated("i", asInstruction(ir.OpTrunc))
	table["vp.icmp"], table["vp.fcmp"] = predicated("iim", comparison(ir.OpICmp)), predicated("ffm", comparison(ir.OpFCmp))
	for _, op := range []ir.Opcode{ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem} {
		table["masked."+op.String()] = define("==i", func(m *memory.Frame, s ops.Instr) func() {
			length := lane.Of(num.New(32, uint64(len(s.Dst))))
			s.Args = append(slices.Clone(s.Args), []lane.Lane{length})
			return predicatedOperator(m, s, op)
		})
	}
	table["experimental.vp.splat"] = predicated(".", splat)
	for name, plain := range vectorIntrinsics() {
		if kind, ok := strings.CutPrefix(name, "vector.reduce."); ok {
			table["vp.reduce."+kind] = define("=.ii", func(m *memory.Frame, s ops.Instr) func() { return predicatedReduction(m, s, plain) })
		}
	}
	return table
}

// predicated is an operation that is never undefined, so that lanes can be turned off after it.
func predicated(operands string, compile func(m *memory.Frame, s ops.Instr) func()) definition {
	return define(operands+"ii", func(m *memory.Frame, s ops.Instr) func() {
		m.Require(s, len(s.Dst) == len(s.Args[len(operands)]))
		plain := withOperands(s, len(operands))
		plain.Dst = m.NewRegister(s.Typ)
		return ops.Sequence(compile(m, plain), eachEnabled(m, s, func(i int) { s.Dst[i] = plain.Dst[i] }))
	})
}

func splat(m *memory.Frame, s ops.Instr) func() {
	m.Require(s, s.ArgType(0).Equal(s.Typ.Scalar()))
	return func() { lane.Fill(s.Dst, s.Args[0][0]) }
}

// vectorLength has the target take as many lanes as it may. The source may even them out over its rounds.
func vectorLength(m *memory.Frame, s ops.Instr) func() {
	most := int(m.Immediate(s, 1))
	if m.Immediate(s, 2) != 0 {
		most *= int(m.VScale())
	}
	m.Require(s, most > 0 && most <= ops.MaxLanes)
	width := m.LaneType(s.Typ).Width
	return m.Lanewise(&ops.Operation{Width: width, Eval: func(count, _, _ num.Int) lane.Lane {
		n := count.Clamp(most * most)
		if n > most {
			rounds := (n + most - 1) / most
			return lane.Of(num.New(width, uint64(most-m.Side.Fork(most-(n+rounds-1)/rounds+1))))
		}
		return lane.Of(num.New(width, uint64(n)))
	}}, s.Dst, s.Args[0])
}

// explicitLength reads a vector length, which must not exceed the number of lanes.
func explicitLength(m *memory.Frame, l lane.Lane, lanes int) int {
	n := m.Length(l)
	if n > lanes {
		m.Undefined(witness.OversizedVectorLength)
	}
	return n
}

// eachEnabled makes the result poison, and then visits the lanes that the last two arguments turn on.
func eachEnabled(m *memory.Frame, s ops.Instr, visit func(i int)) func() {
	mask, length := s.Args[len(s.Args)-2], s.Args[len(s.Args)-1]
	return func() {
		disable(m, s.Dst)
		eachOn(m, mask[:explicitLength(m, length[0], len(mask))], visit)
	}
}

func disable(m *memory.Frame, lanes []lane.Lane) {
	if len(lanes) > 0 {
		lane.Fill(lanes, m.MakePoison(lanes[0].Width(), witness.DisabledLane))
	}
}

// laneAddress returns the address of each lane, for arguments that start with a pointer or a vector of them, and perhaps a stride.
func laneAddress(m *memory.Frame, s ops.Instr, vector *ir.Type, args [][]lane.Lane) func(i int) lane.Lane {
	size := laneBytes(m, s, vector, args[len(args)-2])
	return func(i int) lane.Lane {
		switch {
		case len(args[0]) > 1:
			return args[0][i]
		case len(args) == 4:
			return lane.Advanced(args[0][0], uint64(i)*uint64(assumed(m, args[1][0]).Int64()))
		}
		return lane.Advanced(args[0][0], uint64(i)*size)
	}
}

func predicatedLoad(m *memory.Frame, s ops.Instr) func() {
	load, address := m.Loader(predicatedAccess(m, s, 0, s.Typ, ir.Read), s.Typ.Scalar()), laneAddress(m, s, s.Typ, s.Args)
	return eachEnabled(m, s, func(i int) { load(s.Dst[i:], address(i)) })
}

func predicatedStore(m *memory.Frame, s ops.Instr) func() {
	t := s.ArgType(0)
	store, address := m.Storer(predicatedAccess(m, s, 1, t, ir.Write), t.Scalar()), laneAddress(m, s, t, s.Args[1:])
	return eachEnabled(m, s, func(i int) { store(s.Args[0][i:], address(i)) })
}

// predicatedAccess does not check an alignment that is left to the data layout.
func predicatedAccess(m *memory.Frame, s ops.Instr, pointer int, vector *ir.Type, kind ir.Access) *memory.Access {
	m.Require(s, vector.IsVector())
	if !s.Call.ArgAttr(pointer).Has("align") {
		m.Ctx.Ignore(limit.Reason{Kind: limit.Form, Subject: s.Callee().Name})
	}
	return m.NewAccess(s.Instruction, s.ArgType(pointer), kind, 1)
}

func predicatedSelect(m *memory.Frame, s ops.Instr, merges bool) func() {
	m.Require(s, s.Flags == 0)
	return ops.Sequence(m.Selection(s), func() {
		n := explicitLength(m, s.Args[3][0], len(s.Dst))
		disable(m, s.Dst[n:])
		if merges {
			copy(s.Dst[n:], s.Args[2][n:])
		}
	})
}

func predicatedReverse(m *memory.Frame, s ops.Instr) func() {
	var n int
	return ops.Sequence(
		func() { n = explicitLength(m, s.Args[2][0], len(s.Dst)) },
		eachEnabled(m, s, func(i int) { s.Dst[i] = s.Args[0][n-1-i] }),
	)
}

func predicatedSplice(m *memory.Frame, s ops.Instr) func() {
	offset := int(m.Immediate(s, 2))
	return func() {
		first, second := explicitLength(m, s.Args[4][0], len(s.Dst)), explicitLength(m, s.Args[5][0], len(s.Dst))
		disable(m, s.Dst)
		if offset < -first || offset >= first {
			return
		}
		joined := slices.Concat(s.Args[0][(offset+first)%first:first], s.Args[1][:second])
		eachOn(m, s.Args[3][:second], func(i int) { s.Dst[i] = joined[i] })
	}
}

func predicatedOperator(m *memory.Frame, s ops.Instr, op ir.Opcode) func() {
	t := s.Typ.Scalar()
	result, a, b := m.NewRegister(t), m.NewRegister(t), m.NewRegister(t)
	compute := m.Compute(ops.Instr{Instruction: &ir.Instruction{Op: op, Flags: s.Flags, Typ: t}, Dst: result, Args: [][]lane.Lane{a, b}})
	return eachEnabled(m, s, func(i int) {
		a[0], b[0] = s.Args[0][i], s.Args[1][i]
		compute()
		s.Dst[i] = result[0]
	})
}

// predicatedReduction folds in one lane at a time, by the plain reduction of a start value and one lane.
func predicatedReduction(m *memory.Frame, s ops.Instr, plain definition) func() {
	next := m.NewRegister(s.Typ)
	m.Require(s, len(s.Dst) == 1 && next[0].Width() == s.Args[1][0].Width())
	fold := plain.compile(m, ops.Instr{Instruction: s.Instruction, Dst: s.Dst, Args: [][]lane.Lane{s.Dst, next}})
	mask := s.Args[2]
	return func() {
		s.Dst[0] = s.Args[0][0]
		eachOn(m, mask[:explicitLength(m, s.Args[3][0], len(mask))], func(i int) {
			next[0] = s.Args[1][i]
			fold()
		})
	}
}
