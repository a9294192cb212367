package memory

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

const maxLocals = 1024

func (m *Frame) newLocal(o Object, t witness.Type) lane.Lane {
	if len(m.locals) == maxLocals {
		m.Exhaust()
	}
	m.Effects++
	o.ID, o.addrSpace, o.Writable = lane.ObjectID(-len(m.locals)-1), t.AddrSpace, true
	m.place(&o, stackRegion, &m.stackTop, m.addressWidth(t), o.align)
	m.locals = append(m.locals, o)
	return o.pointer(t.Width, 0)
}

// Alloca compiles one. scoped says that its lifetime starts at a marker.
func (m *Frame) Alloca(s ops.Instr, scoped bool) func() {
	t, size := m.LaneType(s.Typ), num.New(64, m.AllocSize(s.ElemType))
	static := s.Block == m.Func.Blocks[0] && !slices.ContainsFunc(s.Operands, isVariable)
	return func() {
		count := num.New(64, 1)
		if len(s.Args) > 0 {
			count = num.New(64, uint64(m.Length(s.Args[0][0])))
		}
		if count.MulOverflows(size, true) {
			m.Exhaust()
		}
		local := Object{High: count.Mul(size).Int64(), align: s.Align, scoped: scoped, Dead: scoped, static: static}
		s.Dst[0] = m.newLocal(local, t)
	}
}

func isVariable(v ir.Value) bool {
	_, isConstant := v.(ir.Constant)
	return !isConstant
}

// Lifetime starts or ends that of a whole alloca. Before LLVM 22 a size came first.
func (m *Frame) Lifetime(s ops.Instr, ends bool) func() {
	size := int64(-1)
	if len(s.Args) == 2 {
		size = m.Immediate(s, 0)
	}
	return func() {
		p := s.Args[len(s.Args)-1][0]
		if p.State >= lane.Undef {
			return
		}
		if p.State != lane.Defined || !p.Object.IsLocal() {
			m.GuessOrStop(limit.Reason{Kind: limit.LifetimeOfOther})
			return
		}
		o := m.Object(p.Object)
		if o.Heap || o.Offset(p.Bits) != 0 || size >= 0 && size < o.High {
			m.GuessOrStop(limit.Reason{Kind: limit.LifetimeOfPart})
			return
		}
		o.Dead, o.scoped = ends, true
		m.Forget(func(other *Object) bool { return other == o })
	}
}

// SaveStack gives a local of no size, which marks the allocas that come after it.
func (m *Frame) SaveStack(s ops.Instr) func() {
	t := m.LaneType(s.Typ)
	return func() { s.Dst[0] = m.newLocal(Object{align: 1, marksStack: true}, t) }
}

// RestoreStack compiles llvm.stackrestore.
func (m *Frame) RestoreStack(s ops.Instr) func() {
	return func() {
		p := s.Args[0][0]
		if p.State != lane.Defined || !p.Object.IsLocal() || !m.Object(p.Object).marksStack {
			m.GiveUp(limit.ForeignStack)
		}
		later := m.locals[-p.Object:]
		m.Spend(len(later) / 4)
		for i := range later {
			// The entry block's allocas belong to the frame, wherever they stand in it.
			later[i].Dead = later[i].Dead || !later[i].Heap && (!later[i].static || m.Side.Lenient())
		}
	}
}
