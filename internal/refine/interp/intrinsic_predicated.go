package interp

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// predicatedIntrinsics are those that end in a mask and an explicit vector length. A lane that either turns off is poison.
func predicatedIntrinsics() map[string]intrinsic {
	table := map[string]intrinsic{
		"experimental.get.vector.length": {"iii", (*machine).vectorLength},
		"vp.load":                        {"pii", (*machine).predicatedLoad},
		"vp.gather":                      {"pii", (*machine).predicatedLoad},
		"experimental.vp.strided.load":   {"piii", (*machine).predicatedLoad},
		"vp.store":                       {".pii", (*machine).predicatedStore},
		"vp.scatter":                     {".pii", (*machine).predicatedStore},
		"experimental.vp.strided.store":  {".piii", (*machine).predicatedStore},
		"vp.select":                      {"i==i", func(m *machine, s site) func() { return m.predicatedSelect(s, false) }},
		"vp.merge":                       {"i==i", func(m *machine, s site) func() { return m.predicatedSelect(s, true) }},
		"experimental.vp.reverse":        {"=ii", (*machine).predicatedReverse},
		"experimental.vp.splice":         {"==iiii", (*machine).predicatedSplice},
	}
	for _, op := range []ir.Opcode{
		ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpLShr, ir.OpAShr,
		ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem,
	} {
		table["vp."+op.String()] = intrinsic{"==ii", func(m *machine, s site) func() { return m.predicatedOperator(s, op) }}
	}
	for name, plain := range vectorIntrinsics() {
		if kind, ok := strings.CutPrefix(name, "vector.reduce."); ok {
			table["vp.reduce."+kind] = intrinsic{"=.ii", func(m *machine, s site) func() { return m.predicatedReduction(s, plain) }}
		}
	}
	return table
}

// vectorLength has the target take as many lanes as it may. The source may even them out over its rounds.
func (m *machine) vectorLength(s site) func() {
	most := int(m.immediate(s, 1))
	if m.immediate(s, 2) != 0 {
		most *= int(m.vscale())
	}
	m.require(s, most > 0 && most <= maxLanes)
	width := m.scalar(s.Typ).Width
	return m.lanewise(&operation{width: width, eval: func(count, _, _ num.Int) lane {
		n := count.Clamp(most * most)
		if m.source && n > most {
			rounds := (n + most - 1) / most
			return defined(num.New(width, uint64(most-m.choose(most-(n+rounds-1)/rounds+1))))
		}
		return defined(num.New(width, uint64(min(n, most))))
	}}, s.dst, s.args[0])
}

// explicitLength reads a vector length, which must not exceed the number of lanes.
func (m *machine) explicitLength(l lane, lanes int) int {
	n := m.length(l)
	if n > lanes {
		m.undefined(witness.OversizedVectorLength)
	}
	return n
}

// eachEnabled makes the result poison, and then visits the lanes that the last two arguments turn on.
func (m *machine) eachEnabled(s site, visit func(i int)) func() {
	mask, length := s.args[len(s.args)-2], s.args[len(s.args)-1]
	return func() {
		m.disable(s.dst)
		m.eachOn(mask[:m.explicitLength(length[0], len(mask))], visit)
	}
}

func (m *machine) disable(lanes []lane) {
	if len(lanes) > 0 {
		fill(lanes, m.poison(lanes[0].width(), witness.DisabledLane))
	}
}

// laneAddress returns the address of each lane, for arguments that start with a pointer or a vector of them, and perhaps a stride.
func (m *machine) laneAddress(s site, vector *ir.Type, args [][]lane) func(i int) lane {
	size := m.laneBytes(s, vector, args[len(args)-2])
	return func(i int) lane {
		switch {
		case len(args[0]) > 1:
			return args[0][i]
		case len(args) == 4:
			return advanced(args[0][0], uint64(i)*uint64(m.assumed(args[1][0]).Int64()))
		}
		return advanced(args[0][0], uint64(i)*size)
	}
}

func (m *machine) predicatedLoad(s site) func() {
	load, address := m.loader(m.predicatedAccess(s, 0, s.Typ, ir.Read), s.Typ.Scalar()), m.laneAddress(s, s.Typ, s.args)
	return m.eachEnabled(s, func(i int) { load(s.dst[i:], address(i)) })
}

func (m *machine) predicatedStore(s site) func() {
	t := s.argType(0)
	store, address := m.storer(m.predicatedAccess(s, 1, t, ir.Write), t.Scalar()), m.laneAddress(s, t, s.args[1:])
	return m.eachEnabled(s, func(i int) { store(s.args[0][i:], address(i)) })
}

// predicatedAccess refuses a source that leaves its alignment to the data layout.
func (m *machine) predicatedAccess(s site, pointer int, vector *ir.Type, kind ir.Access) *access {
	m.require(s, vector.IsVector() && (!m.source || s.Call.ArgAttr(pointer).Has("align")))
	return m.access(s.Instruction, s.argType(pointer), kind, 1)
}

func (m *machine) predicatedSelect(s site, merges bool) func() {
	m.require(s, s.Flags == 0)
	return sequence(m.selection(s), func() {
		n := m.explicitLength(s.args[3][0], len(s.dst))
		if m.disable(s.dst[n:]); merges {
			copy(s.dst[n:], s.args[2][n:])
		}
	})
}

func (m *machine) predicatedReverse(s site) func() {
	var n int
	return sequence(
		func() { n = m.explicitLength(s.args[2][0], len(s.dst)) },
		m.eachEnabled(s, func(i int) { s.dst[i] = s.args[0][n-1-i] }),
	)
}

func (m *machine) predicatedSplice(s site) func() {
	offset := int(m.immediate(s, 2))
	return func() {
		first, second := m.explicitLength(s.args[4][0], len(s.dst)), m.explicitLength(s.args[5][0], len(s.dst))
		if m.disable(s.dst); offset < -first || offset >= first {
			return
		}
		joined := slices.Concat(s.args[0][(offset+first)%first:first], s.args[1][:second])
		m.eachOn(s.args[3][:second], func(i int) { s.dst[i] = joined[i] })
	}
}

func (m *machine) predicatedOperator(s site, op ir.Opcode) func() {
	t := s.Typ.Scalar()
	result, a, b := m.newRegister(t), m.newRegister(t), m.newRegister(t)
	compute := m.compute(site{&ir.Instruction{Op: op, Flags: s.Flags, Typ: t}, result, [][]lane{a, b}})
	return m.eachEnabled(s, func(i int) {
		a[0], b[0] = s.args[0][i], s.args[1][i]
		compute()
		s.dst[i] = result[0]
	})
}

// predicatedReduction folds in one lane at a time, by the plain reduction of a start value and one lane.
func (m *machine) predicatedReduction(s site, plain intrinsic) func() {
	next := m.newRegister(s.Typ)
	m.require(s, len(s.dst) == 1 && next[0].width() == s.args[1][0].width())
	fold := plain.compile(m, site{s.Instruction, s.dst, [][]lane{s.dst, next}})
	mask := s.args[2]
	return func() {
		s.dst[0] = s.args[0][0]
		m.eachOn(mask[:m.explicitLength(s.args[3][0], len(mask))], func(i int) {
			next[0] = s.args[1][i]
			fold()
		})
	}
}
