package memory

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// heapState says whether allocations fail in this run of the source. The target's never do.
type heapState struct{ decided, fails bool }

// maxAllocation bounds the size of an object on the heap, whose bytes cost nothing until they are used.
const maxAllocation = 1 << 28

// mallocAlign is the most that any platform's malloc promises.
const mallocAlign = 16

// Allocate runs a call to malloc or its kin, whose arguments multiply to the size.
func (m *Frame) Allocate(s ops.Instr, zeroed, mayFail bool) {
	size := 1
	for _, arg := range s.Args {
		size *= m.Length(arg[0])
	}
	if size > maxAllocation {
		m.Exhaust()
	}
	if mayFail && !m.heap.decided {
		m.heap = heapState{decided: true, fails: m.Side.Fork(2) == 1}
	}
	t := m.LaneType(s.Typ)
	if m.heap.fails && mayFail {
		s.Dst[0] = lane.Of(num.Zero(t.Width))
		return
	}
	align, _ := s.Call.RetAttrs.Get("align")
	s.Dst[0] = m.newLocal(Object{High: int64(size), align: max(mallocAlign, align.Int), Heap: true, zeroed: zeroed}, t)
}

// Free ends the lifetime of an object on the heap.
func (m *Frame) Free(p lane.Lane) {
	if p.State != lane.Defined || p.Object == lane.NoObject && !p.Bits.IsZero() {
		m.Side.MayBeUndefined()
	}
	switch {
	case p.State == lane.Defined && p.Bits.IsZero():
		return
	case p.State != lane.Defined || p.Object == lane.Anywhere || p.Object == lane.NoObject:
		m.GiveUp(limit.FreedAddress)
	}
	m.Effects++
	m.Ctx.Inconclusive = true
	o := m.Object(p.Object)
	if o.Elastic && (o.Offset(p.Bits) != 0 || o.low < 0 || o.Promised || m.Func.Attrs.Has("nofree")) {
		m.Side.MayBeUndefined()
	}
	switch {
	case o.Elastic && !slices.Contains(m.Freed, o.ID):
		m.Freed = append(m.Freed, o.ID)
	case !o.Heap || o.Dead || o.Offset(p.Bits) != 0:
		m.Undefined(witness.InvalidFree)
	default:
		o.Dead = true
	}
}

// FailedToAllocate reports whether allocations fail in this run.
func (m *Frame) FailedToAllocate() bool { return m.heap.fails }
