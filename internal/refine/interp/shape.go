package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Limits on one value. Past them, an instruction is not modelled.
const (
	maxWidth = 4096
	maxLanes = 4096
)

// Scalar is the type of a lane.
type Scalar = witness.Type

// shape is a type, flattened into lanes and laid out in memory.
type shape struct {
	typ   *ir.Type
	lanes []Scalar
	units []unit
	// size is the number of bytes that a store covers.
	size int
}

// unit is a run of whole bytes: one lane, or a vector whose lanes do not fill bytes.
type unit struct {
	offset, width int
	first, count  int
}

func (u unit) size() int { return (u.width + 7) / 8 }

// whole returns the unit's type as one lane, given that of its lanes.
func (u unit) whole(t Scalar) Scalar {
	if u.count > 1 {
		return Scalar{Width: u.width}
	}
	return t
}

func (m *machine) shapeOf(t *ir.Type) *shape {
	if s, ok := m.shapes[t]; ok {
		return s
	}
	s := &shape{typ: t}
	if !t.IsVoid() {
		s.size = int(m.scaled(t, m.layout.StoreSize(t)))
		if s.size < 0 || s.size > maxBytes {
			m.unsupported("a value of type %s is too large", t)
		}
		m.flatten(s, t, 0)
	}
	m.shapes[t] = s
	return s
}

func (m *machine) flatten(s *shape, t *ir.Type, offset int) {
	if t.IsAggregate() && m.layout.AllocSize(t) == 0 {
		return // it has no lanes, however many members it has
	}
	switch t.Kind {
	case ir.StructKind:
		for i, field := range t.Fields {
			m.flatten(s, field, offset+int(m.fieldOffset(t, i)))
		}
	case ir.ArrayKind:
		stride := int(m.allocSize(t.Elem))
		for i := range t.Len {
			m.flatten(s, t.Elem, offset+i*stride)
		}
	case ir.VectorKind:
		elem, count := m.scalar(t.Elem), int(m.scaled(t, uint64(t.Len)))
		if elem.Width%8 != 0 {
			m.addUnit(s, elem, count, offset)
			return
		}
		for i := range count {
			m.addUnit(s, elem, 1, offset+i*elem.Width/8)
		}
	default:
		m.addUnit(s, m.scalar(t), 1, offset)
	}
}

func (m *machine) addUnit(s *shape, elem Scalar, count, offset int) {
	if len(s.lanes)+count > maxLanes {
		m.unsupported("a value of type %s is too large", s.typ)
	}
	s.units = append(s.units, unit{offset: offset, width: elem.Width * count, first: len(s.lanes), count: count})
	for range count {
		s.lanes = append(s.lanes, elem)
	}
}

// scalar returns the type of a scalar, or of a vector's lanes.
func (m *machine) scalar(t *ir.Type) Scalar {
	t = t.Scalar()
	switch {
	case t.IsPointer():
		width := m.layout.PointerBits(t.AddrSpace)
		if width <= 64 && width%8 == 0 && width == m.layout.IndexBits(t.AddrSpace) {
			return Scalar{Width: width, Pointer: true, AddrSpace: int32(t.AddrSpace)}
		}
	case t.IsInt() && t.Bits <= maxWidth:
		return Scalar{Width: t.Bits}
	case t.IsFloat():
		return Scalar{Width: t.Bits, Format: num.FormatOf(t.String())}
	}
	m.unsupported("values of type %s are not modelled", t)
	return Scalar{}
}

func (m *machine) format(t *ir.Type) num.Format {
	s := m.scalar(t)
	if !s.IsFloat() {
		m.unsupported("arithmetic on %s is not modelled", t.Scalar())
	}
	return s.Format
}

// scaled multiplies a size by vscale if it is that of a scalable type.
func (m *machine) scaled(t *ir.Type, size uint64) uint64 {
	for t.Kind == ir.ArrayKind || len(t.Fields) > 0 {
		t = t.Element(0) // the verifier allows no mixture
	}
	if t.Scalable {
		return size * m.vscale()
	}
	return size
}

func (m *machine) vscale() uint64 {
	m.pair.Scalable = true
	return uint64(m.pair.vscale)
}

func (m *machine) allocSize(t *ir.Type) uint64 { return m.scaled(t, m.layout.AllocSize(t)) }

func (m *machine) fieldOffset(t *ir.Type, i int) uint64 {
	return m.scaled(t, m.layout.Struct(t).Offsets[i])
}

// member returns the first lane of the member that extractvalue's indices select.
func (m *machine) member(t *ir.Type, indices []int) (first int) {
	for _, index := range indices {
		if t.Kind == ir.ArrayKind {
			first += index * len(m.shapeOf(t.Elem).lanes)
		} else {
			for _, field := range t.Fields[:index] {
				first += len(m.shapeOf(field).lanes)
			}
		}
		t = t.Element(index)
	}
	return first
}
