package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// PointerComparison compiles an icmp of pointers, where the addresses of locals are free.
func (m *Frame) PointerComparison(s ops.Instr) func() {
	op, t := m.IntegerComparison(s.Pred, s.Flags), m.LaneType(s.ArgType(0))
	m.Ctx.NeverConclusive = true
	equality := s.Pred == ir.IntEQ || s.Pred == ir.IntNE
	if m.addressWidth(t) < t.Width && (s.Pred >= ir.IntSGT || s.Flags != 0) {
		m.Ctx.Ignore(limit.Reason{Kind: limit.Type, Subject: s.ArgType(0).String()}) // releases differ on which bit is its sign
	}
	settled := func(p lane.Lane) bool {
		return m.IsInside(p) && !m.Object(p.Object).scoped && !m.Object(p.Object).Dead
	}
	isFixed := func(a, b lane.Lane) bool {
		switch {
		case a.State != lane.Defined || b.State != lane.Defined || s.Flags != 0:
			return false
		case a.Object == b.Object:
			o := m.Object(a.Object)
			within := func(p lane.Lane) bool { return o.Offset(p.Bits) >= 0 && o.Offset(p.Bits) <= o.High }
			return equality || s.Pred < ir.IntSGT && within(a) && within(b)
		case a.Bits.IsZero() || b.Bits.IsZero():
			return equality && !m.NullIsValid && t.AddrSpace == 0 && (m.IsInside(a) || m.IsInside(b))
		}
		return equality && settled(a) && settled(b)
	}
	return func() {
		for i := range s.Dst {
			a, b := s.Args[0][i], s.Args[1][i]
			if a.Object != b.Object && a.Object != lane.NoObject && b.Object != lane.NoObject {
				m.Capture([]lane.Lane{a, b})
			}
			if (a.Object.IsLocal() || b.Object.IsLocal()) && !isFixed(a, b) {
				a, b = m.Address(a), m.Address(b)
			}
			s.Dst[i] = m.Apply(op, a, b)
			if m.mayBeMerged(a, b) {
				s.Dst[i] = m.Side.Roughly(lane.Anything(lane.Unknown, 1), s.Dst[i])
			}
		}
	}
}

func (m *Frame) mayBeMerged(a, b lane.Lane) bool {
	if a.Object == b.Object || a.State != lane.Defined || b.State != lane.Defined {
		return false
	}
	x, y := m.Object(a.Object), m.Object(b.Object)
	return x.IsData() && y.IsData() && (x.mergeable || y.mergeable)
}
