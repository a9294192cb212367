package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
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
type phiMove struct{ from, through, to []lane.Lane }

func (e *edge) assignPhis() {
	for _, phi := range e.phis {
		copy(phi.through, phi.from)
	}
	for _, phi := range e.phis {
		copy(phi.to, phi.through)
	}
}

func (m *Machine) edge(from, to *ir.Block) *edge {
	e := &edge{to: m.blocks[to], backward: m.blocks[to].index <= m.blocks[from].index}
	for _, phi := range to.Phis() {
		e.phis = append(e.phis, phiMove{m.Register(phi.IncomingFrom(from)), m.NewRegister(phi.Typ), m.Register(phi)})
	}
	return e
}

func (m *Machine) terminator(in *ir.Instruction) func() {
	switch in.Op {
	case ir.OpRet:
		return m.ret(in)
	case ir.OpUnreachable:
		return func() { m.Undefined(witness.Unreachable) }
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
	m.Unsupported(limit.Construct, in.Op)
	return nil
}

func (m *Machine) jump(in *ir.Instruction) func() {
	e := m.edge(in.Block, in.Successors()[0])
	return func() { m.next = e }
}

func (m *Machine) invoke(in *ir.Instruction) func() {
	normal, unwind := m.edge(in.Block, in.Successors()[0]), m.edge(in.Block, in.Successors()[1])
	m.Ctx.NeverConclusive = true // what is thrown is always zero
	return ops.Sequence(m.call(in), func() {
		m.next = normal
		if m.unwinding {
			m.next, m.unwinding = unwind, false
		}
	})
}

// resume ends a run as the call that threw would have, without a handler.
func (m *Machine) resume() {
	if m.Func.Attrs.Has("nounwind") {
		m.Side.BreakPromise()
	}
	m.out.Memory, m.out.MayUnwind = m.Snapshot(), true
	panic(&ops.Stop{Ending: ops.Exited})
}

func (m *Machine) branch(in *ir.Instruction) func() {
	condition, targets := m.Register(in.Operands[0]), in.Successors()
	edges := [2]*edge{m.edge(in.Block, targets[1]), m.edge(in.Block, targets[0])}
	return func() {
		if l := &condition[0]; l.State == lane.Defined {
			m.next = edges[l.Bits.Uint64()]
		} else {
			m.next = edges[m.chooseWay(l, len(edges))]
		}
	}
}

// chooseWay branches on a condition that is not Defined.
func (m *Machine) chooseWay(condition *lane.Lane, ways int) int {
	switch condition.State {
	case lane.Poison:
		m.UndefinedBy(*condition, witness.BranchOnPoison)
	case lane.Undef:
		m.Undefined(witness.BranchOnUndef)
	}
	return m.Side.Fork(ways)
}

// maxWatchedCases bounds the cases of one switch that guide the search.
const maxWatchedCases = 8

func (m *Machine) switchOn(in *ir.Instruction) func() {
	value := m.Register(in.Operands[0])
	var cases []num.Int
	var edges []*edge
	for i := 2; i < len(in.Operands); i += 2 {
		cases = append(cases, m.Register(in.Operands[i])[0].Bits)
		edges = append(edges, m.edge(in.Block, in.Operands[i+1].(*ir.Block)))
	}
	edges = append(edges, m.edge(in.Block, in.Operands[1].(*ir.Block)))
	watched := cases[:min(len(cases), maxWatchedCases)]
	first := m.Ctx.NewComparisons(len(watched))
	return func() {
		l := &value[0]
		if l.State != lane.Defined {
			m.next = edges[m.chooseWay(l, len(edges))]
			return
		}
		for i, c := range watched {
			m.Ctx.Observe(first+i, l.Bits, c, l.Bits.Eq(c))
		}
		way := 0
		for way < len(cases) && !cases[way].Eq(l.Bits) {
			way++
		}
		m.Spend(way / 8)
		m.next = edges[way]
	}
}
