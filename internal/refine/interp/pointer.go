package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// address returns a pointer's address. The source may put its locals anywhere.
func (m *machine) address(p lane) lane {
	if p.object != noObject && p.object != anywhere {
		m.pair.sampled, m.pair.trial.Sampled = true, true
	}
	if m.source && p.kind == Defined && p.object.isLocal() {
		m.out.approximate = true
		return partly(unknown, p.bits, num.New(p.width(), m.object(p.object).align-1).Not())
	}
	p.object = noObject
	return p
}

// fromAddress is inttoptr. Optimisers assume that ptrtoint and inttoptr cancel out,
// so the source's pointer is held to the object at the address, and the target's is not.
func (m *machine) fromAddress(l lane, t Scalar) lane {
	if l.kind != Defined || l.bits.IsZero() {
		return l
	}
	l.object = anywhere
	if o := m.objectAt(l.bits, t); m.source && o != nil {
		l.object = o.id
	}
	return l
}

// objectAt returns the object that an address alone reaches, or nil if that is not known.
func (m *machine) objectAt(address num.Int, t Scalar) *object {
	w := m.world
	region := int(address.Uint64() / regionSize(t.Width))
	var found *object
	consider := func(o *object) {
		if offset := o.offset(address); offset >= o.low && offset <= o.high {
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
	case region == 0 || input >= inputRegions(t.Width):
		found = &w.flat
	case input < len(w.inputs):
		found = &w.inputs[input]
	}
	// The source cannot guess the address of an object that is its own.
	if found == nil || found.addrSpace != t.AddrSpace || m.source && !found.exposed && !found.constant {
		return nil
	}
	return found
}

// spans reports whether an object holds the offsets from low to high, stretching it for the source.
func (m *machine) spans(o *object, low, high int64, width int) bool {
	switch reach := int64(regionSize(width) / 4); {
	case o.id == anywhere:
		return true
	case high < low:
		return false
	case o.elastic && m.source && low >= -reach && high <= reach:
		o.low, o.high = min(o.low, low), max(o.high, high)
	}
	return low >= o.low && high <= o.high
}

// roundUp stretches an object for the source to the end of an aligned unit, which is as readable as its start.
func (m *machine) roundUp(o *object, end int64, align uint64, width int) {
	if unit := int64(align); o.elastic && unit > 1 {
		m.spans(o, end, (end+unit-1)&^(unit-1), width)
	}
}

// reach returns the object and offset of size bytes at p, or what is wrong with p.
func (m *machine) reach(p lane, t Scalar, size int64) (o *object, offset int64, fault witness.Fault) {
	switch p.kind {
	case Poison:
		return nil, 0, witness.PoisonPointer
	case Undef:
		return nil, 0, witness.UndefPointer
	case unknown, anyNaN:
		m.mayBeUndefined()
	}
	nullIsValid := m.nullIsValid || t.AddrSpace != 0
	switch {
	case !nullIsValid && (p.bits.IsZero() || p.object == noObject && m.source):
		return nil, 0, witness.NullPointer
	case p.object > anywhere || p.object.isLocal():
		o = m.object(p.object)
	default:
		if o = m.objectAt(p.bits, t); o == nil {
			if m.source {
				m.mayBeUndefined()
			}
			m.giveUp("memory at an integer address is not modelled")
		}
	}
	offset = o.offset(p.bits)
	if o.function || !m.spans(o, offset, offset+size, t.Width) {
		return nil, 0, witness.OutOfBounds
	}
	return o, offset, ""
}

// isAligned reports whether p, which is Defined, is aligned wherever locals are put.
func (m *machine) isAligned(p lane, align uint64) bool {
	if align <= 1 {
		return true
	}
	if p.object.isLocal() && m.object(p.object).align < align {
		return false
	}
	return p.bits.Uint64()&(align-1) == 0
}

// isInside reports whether p points at a byte of its object.
func (m *machine) isInside(p lane) bool {
	if p.object == noObject || p.object == anywhere {
		return false
	}
	o := m.object(p.object)
	offset := o.offset(p.bits)
	return offset >= o.low && offset < o.high
}

// capture notes that pointers outlive the call, which the source may have promised they do not.
func (m *machine) capture(lanes []lane) {
	if !m.source {
		return
	}
	for i := range lanes {
		l := &lanes[i]
		mayBeLoose := l.object == noObject && m.world.looseUncaptured && l.width() == m.layout.PointerBits(0)
		if mayBeLoose || l.object > anywhere && m.object(l.object).uncaptured {
			m.mayBeUndefined()
		}
	}
}

// pointerComparison compares in the source, where the addresses of locals are free.
func (m *machine) pointerComparison(s site, op *operation) func() {
	equality := s.Pred == ir.IntEQ || s.Pred == ir.IntNE
	settled := func(p lane) bool {
		return m.isInside(p) && !m.object(p.object).scoped && !m.object(p.object).dead
	}
	isFixed := func(a, b lane) bool {
		switch {
		case a.kind != Defined || b.kind != Defined || s.Flags != 0:
			return false
		case a.object == b.object:
			o := m.object(a.object)
			within := func(p lane) bool { return o.offset(p.bits) >= 0 && o.offset(p.bits) <= o.high }
			return equality || s.Pred < ir.IntSGT && within(a) && within(b)
		case a.bits.IsZero() || b.bits.IsZero():
			return equality && !m.nullIsValid && m.scalar(s.argType(0)).AddrSpace == 0 && (m.isInside(a) || m.isInside(b))
		}
		return equality && settled(a) && settled(b)
	}
	return func() {
		for i := range s.dst {
			a, b := s.args[0][i], s.args[1][i]
			if (a.object.isLocal() || b.object.isLocal()) && !isFixed(a, b) {
				a, b = m.address(a), m.address(b)
			}
			s.dst[i] = m.apply(op, a, b)
		}
	}
}
