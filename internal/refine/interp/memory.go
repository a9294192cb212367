package interp

import (
	"slices"
	"unsafe"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// access is one way in which an instruction touches memory.
type access struct {
	pointer  Scalar
	kind     ir.Access
	align    uint64
	tags     aliasTags
	volatile bool
	ordered  orderings
}

func (m *machine) access(in *ir.Instruction, pointer *ir.Type, kind ir.Access, align uint64) *access {
	a := &access{pointer: m.scalar(pointer), kind: kind, align: align, volatile: in.Flags.Has(ir.Volatile), ordered: orderingsOf(in, kind)}
	if m.source {
		a.tags = tagsOf(in)
	}
	return a
}

// locate returns the object and offset of size bytes at p, unless touching them is undefined.
func (m *machine) locate(a *access, p lane, size int) (*object, int64) {
	m.spend(2 + size/2)
	o, offset, fault := m.reach(p, a.pointer, int64(size))
	writes := a.kind&ir.Write != 0
	if fault != "" && !writes && !m.source && p.object.isLocal() && uint64(size) <= a.align {
		o, offset, fault = m.reach(p, a.pointer, 1) // a load may be widened to its alignment
	}
	switch {
	case fault != "":
		m.undefinedBy(p, fault)
	case !m.isAligned(p, a.align):
		m.undefined(witness.MisalignedPointer)
	case o.dead && (writes || m.source || o.heap), slices.Contains(m.out.freed, o.id):
		m.undefined(witness.OutsideLifetime)
	case writes && o.constant:
		m.undefined(witness.WriteToConstant)
	case writes && !o.writable && !m.source:
		m.undefined(witness.WriteToReadOnly)
	case !m.source && m.isDenied(o, a.kind):
		m.undefined(witness.BrokenMemoryEffects)
	case m.source && o.forbidden&a.kind != 0:
		m.mayBeUndefined() // the promise was made of one pointer, and this may be another
	}
	if !m.source || !o.id.isLocal() && !o.discarded {
		if a.volatile {
			m.out.volatiles++
		}
		if !o.constant {
			m.out.orderings |= a.ordered
		}
	}
	if m.source {
		o.writable = o.writable || writes
		m.checkAliasing(a, o, offset, size)
		m.roundUp(o, offset+int64(size), a.align, a.pointer.Width)
	}
	return o, offset
}

// isDenied reports whether an access breaks an attribute that the target adds.
func (m *machine) isDenied(o *object, kind ir.Access) bool {
	isOwn := o.id.isLocal() || o.constant || o.discarded
	return !isOwn && (m.pair.deniedToTarget&kind != 0 || !o.shared && o.deniedToTarget&kind != 0)
}

// undefinedBy is undefined behaviour that the use of a value causes.
func (m *machine) undefinedBy(l lane, fault witness.Fault) {
	m.out.culprit = l.cause
	m.undefined(fault)
}

// read copies bytes out of an object. Those of the input that nobody has seen yet are made up as type t.
func (m *machine) read(cells []cell, o *object, offset int64, t Scalar) {
	for i := range cells {
		position := offset + int64(i)
		c, ok := m.memory.find(keyOf(o.id, 0, position)).get(position)
		switch {
		case o.dead:
			c = cell{kind: Poison}
		case ok:
		case o.zeroed:
			c = cell{}
		case o.id.isLocal() && m.source:
			// Undef by the LangRef, but passes are moving to poison.
			c, m.pair.trial.Sampled = cell{kind: Poison}, true
		case o.id.isLocal():
			c = undefCell
		case o.contents[m.side()].init != nil:
			c = m.contents(o)[position]
		default:
			if i == 1 {
				t = Scalar{Width: 8} // the value is partly known
			}
			c = m.world.initial(o, m.generation, position, t)
		}
		cells[i] = c
	}
}

func (m *machine) contents(o *object) []cell {
	contents := &o.contents[m.side()]
	if contents.cells == nil {
		contents.cells = m.initializer(contents.init)
	}
	return contents.cells
}

// readBytes reads memory of no known type, into a buffer that the next call reuses.
func (m *machine) readBytes(o *object, offset int64, size int) []cell {
	m.buffer = slices.Grow(m.buffer[:0], size)[:size]
	word := m.world.untypedWord()
	for done := 0; done < size; done += word.Width / 8 {
		t := word
		if left := size - done; left < word.Width/8 {
			t = Scalar{Width: 8 * left}
		}
		m.read(m.buffer[done:done+t.Width/8], o, offset+int64(done), t)
	}
	return m.buffer
}

func (m *machine) write(cells []cell, o *object, offset int64) {
	m.effects++
	for i, c := range cells {
		position := offset + int64(i)
		c.writer = int32(m.at + 1)
		m.memory.findOrMake(keyOf(o.id, 0, position)).set(position, c)
	}
	if (len(m.memory.list)+len(m.world.memory.list))*int(unsafe.Sizeof(page{})) > m.pair.Memory {
		panic(&stop{ending: exhausted})
	}
}

func (m *machine) storedShape(t *ir.Type) *shape {
	s := m.shapeOf(t)
	if m.layout.BigEndian && slices.ContainsFunc(s.units, func(u unit) bool { return u.width > 8 && u.width%8 != 0 }) {
		m.unsupported("where a big-endian target puts the padding of %s is not modelled", t)
	}
	return s
}

// loader returns the function that loads a value of type t.
func (m *machine) loader(a *access, t *ir.Type) func(dst []lane, p lane) {
	s := m.storedShape(t)
	cells := make([]cell, s.size)
	return func(dst []lane, p lane) {
		if s.size == 0 {
			return
		}
		o, offset := m.locate(a, p, s.size)
		for _, u := range s.units {
			t, bytes := s.lanes[u.first], cells[:u.size()]
			m.read(bytes, o, offset+int64(u.offset), u.whole(t))
			m.decode(dst, u, t, bytes)
		}
	}
}

// storer returns the function that stores a value of type t.
func (m *machine) storer(a *access, t *ir.Type) func(value []lane, p lane) {
	s := m.storedShape(t)
	cells := make([]cell, s.size)
	fillCells(cells, cell{kind: Poison})
	return func(value []lane, p lane) {
		if s.size == 0 {
			return
		}
		o, offset := m.locate(a, p, s.size)
		if !o.id.isLocal() {
			m.capture(value)
		}
		for _, u := range s.units {
			bytes := cells[u.offset:][:u.size()]
			m.encode(bytes, u, value)
			if !m.source {
				m.write(bytes, o, offset+int64(u.offset))
			}
		}
		// A store may destroy the padding of an aggregate, or leave it.
		if m.source {
			m.write(cells, o, offset)
		}
	}
}
