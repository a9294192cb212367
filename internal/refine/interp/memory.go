package interp

import (
	"slices"
	"unsafe"

	"reviewbot/internal/finding"
	"reviewbot/internal/ir"
	"reviewbot/internal/refine/num"
)

// access is one way in which an instruction touches memory.
type access struct {
	pointer Scalar
	kind    ir.Access
	align   uint64
	tags    aliasTags
}

func (m *machine) access(in *ir.Instruction, pointer *ir.Type, kind ir.Access, align uint64) *access {
	a := &access{pointer: m.scalar(pointer), kind: kind, align: align}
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
		m.undefined("uses a misaligned pointer")
	case o.dead && (writes || m.source || o.heap):
		m.undefined("uses an object outside its lifetime")
	case writes && o.constant:
		m.undefined("writes to a constant")
	case writes && !o.writable && !m.source:
		m.undefined("writes to memory that may be read-only")
	case m.source && o.forbidden&a.kind != 0:
		m.mayBeUndefined() // the promise was made of one pointer, and this may be another
	}
	if m.source {
		o.writable = o.writable || writes
		m.checkAliasing(a, o, offset, size)
		m.roundUp(o, offset+int64(size), a.align, a.pointer.Width)
	}
	return o, offset
}

// undefinedBy is undefined behaviour that the use of a value causes.
func (m *machine) undefinedBy(l lane, why finding.Text) {
	m.out.culprit = l.cause
	m.undefined(why)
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
			// Undef by the LangRef, but passes are moving to poison, and a callee may have written anything.
			c = cell{kind: m.mayBePoison(8).kind}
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
			if u.count > 1 {
				m.read(bytes, o, offset+int64(u.offset), Scalar{Width: u.width})
			} else {
				m.read(bytes, o, offset+int64(u.offset), t)
			}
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

// memoryInstruction treats volatile and atomic accesses as plain ones: with
// one thread and no devices they are, and that is a possible environment.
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
		return nil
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
	return func() {
		count := num.New(64, 1)
		if len(s.args) > 0 {
			count = num.New(64, uint64(m.length(s.args[0][0])))
		}
		if count.MulOverflows(size, true) {
			panic(&stop{ending: exhausted})
		}
		local := object{high: count.Mul(size).Int64(), align: s.Align, scoped: scoped, dead: scoped}
		s.dst[0] = m.newLocal(local, t)
	}
}

// length reads a count of bytes or elements.
func (m *machine) length(l lane) int {
	switch {
	case l.kind == Poison:
		m.undefinedBy(l, "has a poison size")
	case l.kind != Defined && m.source:
		m.mayBeUndefined()
	}
	return m.pick(l).bits.Clamp(1 << 30)
}

var atomicOperators = map[string]ir.Opcode{"add": ir.OpAdd, "sub": ir.OpSub, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor}

var atomicExtremes = map[string]ir.Predicate{"max": ir.IntSGT, "min": ir.IntSLT, "umax": ir.IntUGT, "umin": ir.IntULT}

// update returns the step that computes what an atomicrmw or cmpxchg leaves in memory.
func (m *machine) update(s site, updated, old []lane) func() {
	t, name := m.scalar(s.argType(1)), s.Atomic.Operation
	switch {
	case s.Op == ir.OpCmpXchg && !t.Pointer && !s.Flags.Has(ir.Weak):
		success := s.dst[1:]
		compare := site{&ir.Instruction{Pred: ir.IntEQ, Operands: s.Operands[1:]}, success, [][]lane{old, s.args[1]}}
		return sequence(m.integerComparison(compare), m.selection(site{dst: updated, args: [][]lane{success, s.args[2], old}}))
	case name == "xchg":
		return move(updated, s.args[1])
	case atomicOperators[name] != 0:
		return m.lanewise(m.integerOperation(atomicOperators[name], 0, t.Width), updated, old, s.args[1])
	case atomicExtremes[name] != 0:
		return m.lanewise(extreme(atomicExtremes[name], t.Width), updated, old, s.args[1])
	}
	m.unsupported("this form of %s is not modelled", s.Op)
	return nil
}
