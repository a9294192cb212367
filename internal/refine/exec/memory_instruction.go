package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// memoryInstruction treats volatile and atomic accesses as plain ones, but for noting them:
// with one thread and no devices they are, and that is a possible environment.
func (m *Machine) memoryInstruction(s ops.Instr) func() {
	m.Ctx.NeverConclusive = m.Ctx.NeverConclusive || s.Atomic != nil
	switch s.Op {
	case ir.OpAlloca:
		return m.Alloca(s, m.env.scoped[s.Instruction])
	case ir.OpLoad:
		load := m.Loader(m.NewAccess(s.Instruction, s.ArgType(0), ir.Read, s.Align), s.Typ)
		return ops.Sequence(func() { load(s.Dst, s.Args[0][0]) }, m.Reinterpreted(s.Typ, s.Dst),
			attribute.Enforce(m.Frame, s.Dst, s.Typ, attribute.FromMetadata(m.Frame, s.Instruction)))
	case ir.OpStore:
		store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(1), ir.Write, s.Align), s.ArgType(0))
		return func() { store(s.Args[0], s.Args[1][0]) }
	case ir.OpFence:
		set := memory.OrderingsOf(s.Instruction, ir.ReadWrite)
		return func() { m.Orderings |= set }
	}
	t, a := s.ArgType(1), m.NewAccess(s.Instruction, s.ArgType(0), ir.ReadWrite, s.Align)
	load, store, updated := m.Loader(a, t), m.Storer(a, t), m.NewRegister(t)
	old := s.Dst[:len(updated)]
	return ops.Sequence(func() { load(old, s.Args[0][0]) }, m.update(s, updated, old), func() { store(updated, s.Args[0][0]) })
}
