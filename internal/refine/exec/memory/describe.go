package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

var shapes = map[ir.TypeKind]witness.Shape{ir.VectorKind: witness.Vector, ir.ArrayKind: witness.Array, ir.StructKind: witness.Struct}

// DescribeValue returns lanes of type t as a counterexample holds them.
func (m *Frame) DescribeValue(t *ir.Type, lanes []lane.Lane) witness.Value {
	v := witness.Value{Shape: shapes[t.Kind]}
	if t.IsByte() && len(lanes) > 1 {
		v.Shape = witness.Vector
		for _, l := range lanes {
			v.Members = append(v.Members, witness.Value{Scalar: m.DescribeLane(l, m.LaneType(t))})
		}
		return v
	}
	if v.Shape == witness.Single {
		v.Scalar = m.DescribeLane(lanes[0], m.LaneType(t))
		return v
	}
	for i := 0; len(lanes) > 0; i++ {
		member := t.Element(i)
		n := len(m.ShapeOf(member).Lanes)
		v.Members, lanes = append(v.Members, m.DescribeValue(member, lanes[:n])), lanes[n:]
	}
	return v
}

// DescribeLane returns one lane as a counterexample holds it.
func (m *Frame) DescribeLane(l lane.Lane, t witness.Type) witness.Scalar {
	s := witness.Scalar{Type: t, State: l.State, Bits: l.Bits, Free: l.FreeBits(), Gapped: l.Gapped && l.State == lane.Undef, Unmodelled: l.IsUnknowable()}
	switch {
	case !t.Pointer || l.State != lane.Defined:
	case l.Object.IsLocal():
		s.Address = &witness.Address{Object: witness.Object{Local: true}}
	case l.Object >= lane.FirstGlobal:
		o := m.Shared.Object(l.Object)
		if other := m.providedAt(l.Bits, t); o.Elastic && other != nil && other != o {
			s.BasedOn, o = new(o.Address(0).Object), other
		}
		s.Address = new(o.Address(o.Offset(l.Bits)))
	}
	return s
}

// Address names a place in the object.
func (o *Object) Address(offset int64) witness.Address {
	if o.ID >= lane.FirstInput {
		return witness.Address{Object: witness.Object{Provided: int(o.ID-lane.FirstInput) + 1}, Offset: offset}
	}
	if o.ID == lane.Anywhere {
		offset = num.New(flatBits, uint64(offset)).Int64()
	}
	return witness.Address{Object: witness.Object{Global: o.name}, Offset: offset}
}

// providedAt returns the elastic object in whose region an address lies, or nil.
func (m *Frame) providedAt(address num.Int, t witness.Type) *Object {
	s := m.Shared
	n := int(address.Uint64()/regionSize(m.addressWidth(t))) - firstInputRegion
	if n < 0 || n >= len(s.provided) || !s.provided[n].Elastic || s.provided[n].addrSpace != t.AddrSpace {
		return nil
	}
	return &s.provided[n]
}
