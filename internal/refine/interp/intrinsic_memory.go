package interp

import (
	"slices"

	"reviewbot/internal/ir"
	"reviewbot/internal/refine/num"
)

func memoryIntrinsics() map[string]intrinsic {
	memcpy := intrinsic{"ppii", func(m *machine, s site) func() { return m.copyMemory(s, false) }}
	memset := intrinsic{"piii", (*machine).setMemory}
	return map[string]intrinsic{
		"memcpy": memcpy, "memcpy.inline": memcpy, "memset": memset, "memset.inline": memset,
		"memmove":        {"ppii", func(m *machine, s site) func() { return m.copyMemory(s, true) }},
		"lifetime.start": {"p ip", func(m *machine, s site) func() { return m.lifetime(s, false) }},
		"lifetime.end":   {"p ip", func(m *machine, s site) func() { return m.lifetime(s, true) }},
		"ptrmask":        {"=i", (*machine).maskPointer},
		"masked.load":    {"pi= pii=", (*machine).maskedLoad},
		"masked.gather":  {"pi= pii=", (*machine).maskedLoad},
		"masked.store":   {".pi .pii", (*machine).maskedStore},
		"masked.scatter": {".pi .pii", (*machine).maskedStore},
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
			m.undefined("copies between ranges that overlap")
		}
		m.write(cells, to, toOffset)
	}
}

func (m *machine) setMemory(s site) func() {
	writing := m.access(s.Instruction, s.argType(0), ir.Write, 1)
	return func() { m.fillMemory(writing, s.args[0][0], m.blockLength(s.args[2][0]), s.args[1][0]) }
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

// eachActiveLane returns the step that visits the address of each lane that a mask turns on.
func (m *machine) eachActiveLane(s site, vector *ir.Type, pointers, mask []lane, visit func(i int, p lane)) func() {
	m.require(s, vector.IsVector() && m.scalar(vector).Width%8 == 0 && len(mask) == len(m.shapeOf(vector).lanes))
	stride := uint64(m.scalar(vector).Width / 8)
	if len(pointers) > 1 {
		stride = 0
	}
	return func() {
		if m.source && stride > 0 && pointers[0].kind != Defined {
			m.mayBeUndefined() // LLVM relies on the alignment even if no lane is on
		}
		for i, on := range mask {
			switch {
			case on.kind != Defined && m.source:
				m.mayBeUndefined()
			case on.kind == Poison:
				m.giveUp("a poison lane in a mask is not modelled")
			case !m.pick(on).bits.IsZero():
				p := at(pointers, i)
				p.bits = p.bits.Add(num.New(p.width(), uint64(i)*stride))
				visit(i, p)
			}
		}
	}
}

func (m *machine) maskedLoad(s site) func() {
	n := len(s.args)
	pointers, align := m.maskedPointers(s, 0, n == 4)
	load := m.loader(m.access(s.Instruction, s.argType(0), ir.Read, 1), s.Typ.Scalar())
	return sequence(align, move(s.dst, s.args[n-1]), m.eachActiveLane(s, s.Typ, pointers, s.args[n-2], func(i int, p lane) {
		load(s.dst[i:], p)
	}))
}

func (m *machine) maskedStore(s site) func() {
	n := len(s.args)
	pointers, align := m.maskedPointers(s, 1, n == 4)
	store := m.storer(m.access(s.Instruction, s.argType(1), ir.Write, 1), s.argType(0).Scalar())
	return sequence(align, m.eachActiveLane(s, s.argType(0), pointers, s.args[n-1], func(i int, p lane) {
		store(s.args[0][i:], p)
	}))
}

// maskedPointers returns argument i. Before LLVM 22 its alignment was the next argument, not an attribute.
func (m *machine) maskedPointers(s site, i int, alignFollows bool) ([]lane, func()) {
	if !alignFollows {
		return s.args[i], nil
	}
	return m.checkedCopy(s.Operands[i], ir.Attributes{{Name: "align", Int: uint64(m.immediate(s, i+1))}})
}
