package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Address returns a pointer's address. A local may be anywhere that is aligned.
func (m *Frame) Address(p lane.Lane) lane.Lane {
	id := p.Object
	if id != lane.NoObject && id != lane.Anywhere {
		m.Ctx.NeverConclusive, m.Ctx.Inconclusive = true, true
	}
	p.Object = lane.NoObject
	if p.State == lane.Defined && id.IsLocal() {
		return m.Side.Roughly(lane.Partly(lane.Unknown, p.Bits, num.New(p.Width(), m.Object(id).align-1).Not()), p)
	}
	return p
}

// PointerCast compiles a cast between a pointer and an integer or another address space.
func (m *Frame) PointerCast(s ops.Instr) func() {
	from, to := m.LaneType(s.ArgType(0)), m.LaneType(s.Typ)
	resize := m.Resize(to.Width, false, 0)
	switch s.Op {
	case ir.OpAddrSpaceCast:
		return m.addressSpaceCast(s, from, to)
	case ir.OpIntToPtr:
		m.guessIntegral(s, to)
		return ops.EachLane(s.Dst, s.Args[0], func(l lane.Lane) lane.Lane { return m.fromAddress(m.Apply(resize, l), to) })
	}
	m.guessIntegral(s, from)
	return ops.EachLane(s.Dst, s.Args[0], func(l lane.Lane) lane.Lane {
		m.Capture([]lane.Lane{l})
		return m.Apply(resize, m.Address(l))
	})
}

// addressSpaceCast keeps a pointer's object and offset. What it makes of other pointers, such as null, is up to the target.
func (m *Frame) addressSpaceCast(s ops.Instr, from, to witness.Type) func() {
	m.Ctx.NeverConclusive = true
	return ops.EachLane(s.Dst, s.Args[0], func(p lane.Lane) lane.Lane {
		switch {
		case p.State == lane.Poison:
			return p.PoisonOf(to.Width)
		case p.State != lane.Defined || p.Object == lane.NoObject || p.Object == lane.Anywhere:
			return m.Unknowable(to.Width)
		case m.addressWidth(to) != m.addressWidth(from) && !m.Ctx.Guess(limit.Reason{Kind: limit.Construct, Subject: s.Op.String()}):
			return m.Unknowable(to.Width) // objects may come to share an address
		}
		o := m.Object(p.Object)
		return o.pointer(to.Width, o.Offset(p.Bits))
	})
}

// guessIntegral takes a pointer's bits for its address, though they may change or hold more.
func (m *Frame) guessIntegral(s ops.Instr, pointer witness.Type) {
	if m.Layout.IsNonIntegral(int(pointer.AddrSpace)) && s.Op != ir.OpPtrToAddr {
		m.Ctx.Ignore(limit.Reason{Kind: limit.NonIntegralAddress})
	}
}

// fromAddress is inttoptr. Optimisers assume that ptrtoint and inttoptr cancel out,
// so the source's pointer is held to the object at the address, and the target's is not.
func (m *Frame) fromAddress(l lane.Lane, t witness.Type) lane.Lane {
	if l.State != lane.Defined || l.Bits.IsZero() {
		return l
	}
	if !l.Bits.Fits(m.addressWidth(t), false) {
		return m.Unknowable(t.Width) // releases differ on whether the other bits are compared
	}
	l.Object = lane.Anywhere
	if !m.Side.Lenient() {
		return l
	}
	if o := m.objectAt(l.Bits, t); o != nil {
		l.Object = o.ID
	}
	return l
}

// objectAt returns the object that an address alone reaches, or nil if that is not known.
func (m *Frame) objectAt(address num.Int, t witness.Type) *Object {
	w := m.Shared
	region := int(address.Uint64() / regionSize(m.addressWidth(t)))
	var found *Object
	consider := func(o *Object) {
		if offset := o.Offset(address); offset >= o.low && offset <= o.High {
			found = o
		}
	}
	switch input := region - firstInputRegion; {
	case region == stackRegion:
		for i := range m.locals {
			consider(&m.locals[i])
		}
	case region == globalRegion:
		for _, o := range w.globals {
			consider(o)
		}
	case region == 0 || input >= inputRegions(m.addressWidth(t)):
		found = &w.flat
	case input < len(w.provided):
		found = &w.provided[input]
	}
	// The source cannot guess the address of an object that is its own.
	if found == nil || found.addrSpace != t.AddrSpace && found != &w.flat || !found.Exposed && !found.Constant && m.Side.Lenient() {
		return nil
	}
	return found
}

// spans reports whether an object holds the offsets from low to high, stretching it for the source.
func (m *Frame) spans(o *Object, low, high int64) bool {
	switch {
	case o.ID == lane.Anywhere:
		return true
	case high < low:
		return false
	case o.Elastic && !m.Ctx.Sealed && low >= -o.reach && high <= o.reach:
		o.low, o.High = min(o.low, low), max(o.High, high)
	}
	return low >= o.low && high <= o.High
}

// RoundUp stretches an object for the source to the end of an aligned unit, which is as readable as its start.
func (m *Frame) RoundUp(o *Object, end int64, align uint64) {
	if unit := int64(align); o.Elastic && unit > 1 {
		m.spans(o, end, (end+unit-1)&^(unit-1))
	}
}

// Reach returns the object and offset of size bytes at p, or what is wrong with p.
func (m *Frame) Reach(p lane.Lane, t witness.Type, size int64) (o *Object, offset int64, fault witness.Fault) {
	switch p.State {
	case lane.Poison:
		return nil, 0, witness.PoisonPointer
	case lane.Undef:
		return nil, 0, witness.UndefPointer
	case lane.Unknown, lane.AnyNaN:
		m.Side.MayBeUndefined()
	}
	nullIsValid := m.NullIsValid || t.AddrSpace != 0
	switch {
	case !nullIsValid && (p.Bits.IsZero() || p.Object == lane.NoObject && m.Side.Lenient()):
		return nil, 0, witness.NullPointer
	case p.Object > lane.Anywhere || p.Object.IsLocal():
		o = m.Object(p.Object)
	default:
		m.Ctx.Inconclusive = true // there may be nothing at the address
		o = m.objectAt(p.Bits, t)
		if o == nil {
			m.Side.MayBeUndefined()
			m.GiveUp(limit.IntegerAddress)
		}
	}
	offset = o.Offset(p.Bits)
	if o.ID == lane.Anywhere {
		if last := num.Ones(m.addressWidth(t)).Uint64(); last-p.Bits.Uint64() < uint64(size) {
			m.Side.MayBeUndefined() // no object ends at the top of its address space, or wraps around it
		}
		offset += int64(t.AddrSpace) << flatBits // address spaces do not overlap
	}
	// Machine code may touch the bytes around an object, as when it widens a load.
	isUnbounded := m.Ctx.Machine && m.Ctx.Sealed && !o.ID.IsLocal()
	if o.Function || !isUnbounded && !m.spans(o, offset, offset+size) {
		return nil, 0, witness.OutOfBounds
	}
	return o, offset, ""
}

// IsAligned reports whether p, which is Defined, is aligned wherever locals are put.
func (m *Frame) IsAligned(p lane.Lane, align uint64) bool {
	if align <= 1 {
		return true
	}
	if p.Object.IsLocal() && m.Object(p.Object).align < align {
		return false
	}
	if p.Object >= lane.FirstGlobal && p.Object < lane.FirstInput && m.Object(p.Object).align < align {
		m.Ctx.Inconclusive = true // a pass may have raised it unseen
	}
	return p.Bits.Uint64()&(align-1) == 0
}

// IsInside reports whether p points at a byte of its object.
func (m *Frame) IsInside(p lane.Lane) bool {
	if p.Object == lane.NoObject || p.Object == lane.Anywhere {
		return false
	}
	o := m.Object(p.Object)
	offset := o.Offset(p.Bits)
	return offset >= o.low && offset < o.High
}

// Capture notes that pointers outlive the call, which the source may have promised they do not.
func (m *Frame) Capture(lanes []lane.Lane) {
	for i := range lanes {
		l := &lanes[i]
		if l.Object >= lane.FirstInput && !m.Ctx.Sealed {
			m.Object(l.Object).escaped = true
		}
		mayBeLoose := l.Object == lane.NoObject && m.Shared.looseUncaptured && l.Width() == m.Layout.PointerBits(0)
		if mayBeLoose || l.Object > lane.Anywhere && m.Object(l.Object).uncaptured {
			m.Side.MayBeUndefined()
		}
	}
}

// Publish is [Frame.Capture] for pointers that the caller can surely get at, and holds a target to a promise that it adds.
func (m *Frame) Publish(lanes []lane.Lane) {
	m.Capture(lanes)
	for _, l := range lanes {
		if m.Ctx.Sealed && l.Object >= lane.FirstInput && m.Object(l.Object).KeptFromTarget && !m.Object(l.Object).shared {
			m.UndefinedAbout(lane.Lane{}, witness.BrokenAttribute, "captures(none)")
		}
	}
}
