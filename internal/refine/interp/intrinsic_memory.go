package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func memoryIntrinsics() map[string]intrinsic {
	memcpy := intrinsic{"ppii", func(m *machine, s site) func() { return m.copyMemory(s, false) }}
	memset := intrinsic{"piii", (*machine).setMemory}
	return map[string]intrinsic{
		"memcpy": memcpy, "memcpy.inline": memcpy, "memset": memset, "memset.inline": memset,
		"memmove":                     {"ppii", func(m *machine, s site) func() { return m.copyMemory(s, true) }},
		"lifetime.start":              {"p ip", func(m *machine, s site) func() { return m.lifetime(s, false) }},
		"lifetime.end":                {"p ip", func(m *machine, s site) func() { return m.lifetime(s, true) }},
		"experimental.memset.pattern": {"p.ii", (*machine).setPattern},
		"ptrmask":                     {"=i", (*machine).maskPointer},
	}
}

// blockLength reads the length of a memcpy or memset.
func (m *machine) blockLength(l lane) int {
	size := m.length(l)
	if size > maxBytes {
		panic(&stop{ending: exhausted})
	}
	return size
}

func (m *machine) copyMemory(s site, mayOverlap bool) func() {
	writing, reading := m.access(s.Instruction, s.argType(0), ir.Write, 1), m.access(s.Instruction, s.argType(1), ir.Read, 1)
	return func() {
		size := m.blockLength(s.args[2][0])
		if size == 0 {
			return
		}
		from, fromOffset := m.locate(reading, s.args[1][0], size)
		cells, fromID := m.readBytes(from, fromOffset, size), from.id
		to, toOffset := m.locate(writing, s.args[0][0], size)
		if distance := max(toOffset-fromOffset, fromOffset-toOffset); !mayOverlap && to.id == fromID && distance != 0 && distance < int64(size) {
			m.undefined(witness.OverlappingCopy)
		}
		m.write(cells, to, toOffset)
	}
}

func (m *machine) setMemory(s site) func() {
	writing := m.access(s.Instruction, s.argType(0), ir.Write, 1)
	return func() { m.fillMemory(writing, s.args[0][0], m.blockLength(s.args[2][0]), s.args[1][0]) }
}

func (m *machine) setPattern(s site) func() {
	store := m.storer(m.access(s.Instruction, s.argType(0), ir.Write, 1), s.argType(1))
	stride := num.New(s.args[0][0].width(), m.allocSize(s.argType(1)))
	return func() {
		p := s.args[0][0]
		for range m.blockLength(s.args[2][0]) {
			store(s.args[1], p)
			p.bits = p.bits.Add(stride)
		}
	}
}

func (m *machine) fillMemory(a *access, p lane, size int, value lane) {
	if size == 0 {
		return
	}
	o, offset := m.locate(a, p, size)
	m.buffer = slices.Grow(m.buffer[:0], size)[:size]
	m.encode(m.buffer[:1], unit{width: 8, count: 1}, []lane{value})
	fillCells(m.buffer, m.buffer[0])
	m.write(m.buffer, o, offset)
}

// allocaOf returns the alloca that a lifetime marker names, or nil.
func allocaOf(v ir.Value) *ir.Instruction {
	// Unreachable code may hold a cycle of casts.
	for range 8 {
		in, ok := v.(*ir.Instruction)
		switch {
		case ok && in.Op == ir.OpAlloca:
			return in
		case !ok || in.Op != ir.OpBitCast && in.Op != ir.OpGetElementPtr:
			return nil
		}
		v = in.Operands[0]
	}
	return nil
}

// lifetime starts or ends that of a whole alloca. Before LLVM 22 a size came first.
func (m *machine) lifetime(s site, ends bool) func() {
	size := int64(-1)
	if len(s.args) == 2 {
		size = m.immediate(s, 0)
	}
	return func() {
		p := s.args[len(s.args)-1][0]
		if p.kind >= Undef {
			return
		}
		if p.kind != Defined || !p.object.isLocal() {
			m.giveUp("a lifetime marker on other than an `alloca` is not modelled")
		}
		o := m.object(p.object)
		if o.heap || o.offset(p.bits) != 0 || size >= 0 && size < o.high {
			m.giveUp("a lifetime marker on part of an `alloca` is not modelled")
		}
		o.dead, o.scoped = ends, true
		m.forget(func(other *object) bool { return other == o })
	}
}

// saveStack gives a local of no size, which marks the allocas that come after it.
func (m *machine) saveStack(s site) func() {
	t := m.scalar(s.Typ)
	return func() { s.dst[0] = m.newLocal(object{align: 1, marksStack: true}, t) }
}

func (m *machine) restoreStack(s site) func() {
	return func() {
		p := s.args[0][0]
		if p.kind != Defined || !p.object.isLocal() || !m.object(p.object).marksStack {
			m.giveUp("restoring a stack pointer that the function did not save is not modelled")
		}
		later := m.locals[-p.object:]
		m.spend(len(later) / 4)
		for i := range later {
			// The entry block's allocas belong to the frame, wherever they stand in it.
			later[i].dead = later[i].dead || !later[i].heap && (m.source || !later[i].static)
		}
	}
}

func (m *machine) maskPointer(s site) func() {
	width := m.scalar(s.Typ).Width
	m.require(s, m.scalar(s.argType(1)).Width == width)
	and := m.integerOperation(ir.OpAnd, 0, width)
	return func() {
		for i := range s.dst {
			p := s.args[0][i]
			s.dst[i] = m.apply(and, m.address(p), at(s.args[1], i))
			if s.dst[i].kind == Defined {
				s.dst[i].object = p.object
			}
		}
	}
}
