package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// memoryInstruction treats volatile and atomic accesses as plain ones, but for noting them:
// with one thread and no devices they are, and that is a possible environment.
func (m *machine) memoryInstruction(s site) func() {
	switch s.Op {
	case ir.OpAlloca:
		return m.alloca(s)
	case ir.OpLoad:
		load := m.loader(m.access(s.Instruction, s.argType(0), ir.Read, s.Align), s.Typ)
		return sequence(func() { load(s.dst, s.args[0][0]) }, m.valueCheck(s.dst, s.Typ, m.metadataAttributes(s.Instruction)))
	case ir.OpStore:
		store := m.storer(m.access(s.Instruction, s.argType(1), ir.Write, s.Align), s.argType(0))
		return func() { store(s.args[0], s.args[1][0]) }
	case ir.OpFence:
		set := orderingsOf(s.Instruction, ir.ReadWrite)
		return func() { m.out.orderings |= set }
	}
	t, a := s.argType(1), m.access(s.Instruction, s.argType(0), ir.ReadWrite, s.Align)
	load, store, updated := m.loader(a, t), m.storer(a, t), m.newRegister(t)
	old := s.dst[:len(updated)]
	return sequence(func() { load(old, s.args[0][0]) }, m.update(s, updated, old), func() { store(updated, s.args[0][0]) })
}

func (m *machine) alloca(s site) func() {
	if s.Flags != 0 {
		m.unsupported("%s is not modelled", "alloca "+s.Flags.String())
	}
	t, size := m.scalar(s.Typ), num.New(64, m.allocSize(s.ElemType))
	scoped := m.pair.scoped[s.Instruction]
	static := s.Block == m.fn.Blocks[0] && !slices.ContainsFunc(s.Operands, isVariable)
	return func() {
		count := num.New(64, 1)
		if len(s.args) > 0 {
			count = num.New(64, uint64(m.length(s.args[0][0])))
		}
		if count.MulOverflows(size, true) {
			panic(&stop{ending: exhausted})
		}
		local := object{high: count.Mul(size).Int64(), align: s.Align, scoped: scoped, dead: scoped, static: static}
		s.dst[0] = m.newLocal(local, t)
	}
}

func isVariable(v ir.Value) bool {
	_, isConstant := v.(ir.Constant)
	return !isConstant
}

// length reads a count of bytes or elements.
func (m *machine) length(l lane) int {
	switch {
	case l.kind == Poison:
		m.undefinedBy(l, witness.PoisonSize)
	case l.kind != Defined && m.source:
		m.mayBeUndefined()
	}
	return m.pick(l).bits.Clamp(1 << 30)
}
