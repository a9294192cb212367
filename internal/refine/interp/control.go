package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// edge is a jump, with the values that it gives to phis.
type edge struct {
	to       *block
	backward bool
	phis     []phiMove
}

// phiMove goes through a register of its own, as phis may read one another.
type phiMove struct{ from, through, to []lane }

func (e *edge) assignPhis() {
	for _, phi := range e.phis {
		copy(phi.through, phi.from)
	}
	for _, phi := range e.phis {
		copy(phi.to, phi.through)
	}
}

func (m *machine) edge(from, to *ir.Block) *edge {
	e := &edge{to: m.blocks[to], backward: m.blocks[to].index <= m.blocks[from].index}
	for _, phi := range to.Phis() {
		e.phis = append(e.phis, phiMove{m.register(phi.IncomingFrom(from)), m.newRegister(phi.Typ), m.register(phi)})
	}
	return e
}

func (m *machine) terminator(in *ir.Instruction) func() {
	switch in.Op {
	case ir.OpRet:
		return m.ret(in)
	case ir.OpUnreachable:
		return func() { m.undefined(witness.Unreachable) }
	case ir.OpInvoke:
		return m.invoke(in)
	case ir.OpResume:
		return m.resume
	case ir.OpSwitch:
		return m.switchOn(in)
	case ir.OpBr:
		if len(in.Operands) == 1 {
			return m.jump(in)
		}
		return m.branch(in)
	}
	m.unsupported("%s is not modelled", in.Op)
	return nil
}

func (m *machine) jump(in *ir.Instruction) func() {
	e := m.edge(in.Block, in.Successors()[0])
	return func() { m.next = e }
}

func (m *machine) invoke(in *ir.Instruction) func() {
	normal, unwind := m.edge(in.Block, in.Successors()[0]), m.edge(in.Block, in.Successors()[1])
	return sequence(m.call(in), func() {
		if m.next = normal; m.unwinding {
			m.next, m.unwinding = unwind, false
		}
	})
}

// resume ends a run as the call that threw would have, without a handler.
func (m *machine) resume() {
	if m.source && m.fn.Attrs.Has("nounwind") {
		m.undefined(witness.UnwindFromNounwind)
	}
	panic(&stop{ending: exited})
}

func (m *machine) branch(in *ir.Instruction) func() {
	condition, targets := m.register(in.Operands[0]), in.Successors()
	edges := [2]*edge{m.edge(in.Block, targets[1]), m.edge(in.Block, targets[0])}
	return func() {
		if l := &condition[0]; l.kind == Defined {
			m.next = edges[l.bits.Uint64()]
		} else {
			m.next = edges[m.chooseWay(l, len(edges))]
		}
	}
}

// chooseWay branches on a condition that is not Defined.
func (m *machine) chooseWay(condition *lane, ways int) int {
	switch condition.kind {
	case Poison:
		m.undefinedBy(*condition, witness.BranchOnPoison)
	case Undef:
		m.undefined(witness.BranchOnUndef)
	}
	return m.choose(ways)
}

// maxWatchedCases bounds the cases of one switch that guide the search.
const maxWatchedCases = 8

func (m *machine) switchOn(in *ir.Instruction) func() {
	value := m.register(in.Operands[0])
	var cases []num.Int
	var edges []*edge
	for i := 2; i < len(in.Operands); i += 2 {
		cases = append(cases, m.register(in.Operands[i])[0].bits)
		edges = append(edges, m.edge(in.Block, in.Operands[i+1].(*ir.Block)))
	}
	edges = append(edges, m.edge(in.Block, in.Operands[1].(*ir.Block)))
	watched := cases[:min(len(cases), maxWatchedCases)]
	first := m.pair.newComparisons(len(watched))
	return func() {
		l := &value[0]
		if l.kind != Defined {
			m.next = edges[m.chooseWay(l, len(edges))]
			return
		}
		for i, c := range watched {
			m.world.observe(first+i, l.bits, c, l.bits.Eq(c))
		}
		way := 0
		for way < len(cases) && !cases[way].Eq(l.bits) {
			way++
		}
		m.spend(way / 8)
		m.next = edges[way]
	}
}

func (m *machine) selection(s site) func() {
	condition, yes, no := s.args[0], s.args[1], s.args[2]
	return func() {
		c := condition[0]
		for i := range s.dst {
			if len(condition) > 1 {
				c = condition[i]
			}
			if c.kind == Undef && !m.source {
				c = m.pick(c)
			}
			switch {
			case c.kind == Poison:
				s.dst[i] = c.poisonOf(yes[i].width())
			case c.kind != Defined:
				m.out.approximate = true
				s.dst[i] = join(yes[i], no[i], c.kind)
			case c.bits.IsZero():
				s.dst[i] = no[i]
			default:
				s.dst[i] = yes[i]
			}
		}
	}
}
