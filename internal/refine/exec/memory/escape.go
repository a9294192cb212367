package memory

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/witness"
)

// StoredPointer is a place in memory that holds a pointer to a local.
type StoredPointer struct {
	Holder *Object
	Offset int64
	Type   witness.Type
	Local  *Object
}

// StoredLocals lists the aligned places at which the run has left a pointer to a local.
func (m *Frame) StoredLocals() (found []StoredPointer) {
	if !m.storedLocal {
		return nil
	}
	m.Spend(len(m.written.list))
	for i := range m.written.list {
		p := &m.written.list[i]
		for offset := p.key.index << pageBits; offset < (p.key.index+1)<<pageBits; offset++ {
			c, ok := p.get(offset)
			if !ok || !c.object.IsLocal() {
				continue
			}
			local := m.Object(c.object)
			t := witness.Type{Width: m.Layout.PointerBits(int(local.addrSpace)), Pointer: true, AddrSpace: local.addrSpace}
			if offset%int64(t.Width/8) == 0 {
				found = append(found, StoredPointer{m.Object(p.key.object()), offset, t, local})
			}
		}
	}
	return found
}

// PointerAt reads a pointer, with no check.
func (m *Frame) PointerAt(o *Object, offset int64, t witness.Type) lane.Lane {
	cells := make([]Cell, t.Width/8)
	m.read(cells, o, offset, t)
	return m.decodeLane(t, cells)
}

// HeapContents returns up to most bytes behind a pointer to what the run has allocated on the heap; nil for any other pointer.
func (m *Frame) HeapContents(p lane.Lane, most int) []Cell {
	if p.State != lane.Defined || !p.Object.IsLocal() || !m.IsInside(p) {
		return nil
	}
	o := m.Object(p.Object)
	if !o.Heap {
		return nil
	}
	offset := o.Offset(p.Bits)
	return slices.Clone(m.ReadBytes(o, offset, int(min(o.High-offset, int64(most)))))
}
