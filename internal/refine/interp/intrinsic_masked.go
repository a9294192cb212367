package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func maskIntrinsics() map[string]intrinsic {
	return map[string]intrinsic{
		"masked.load":                {"pi= pii=", (*machine).maskedLoad},
		"masked.gather":              {"pi= pii=", (*machine).maskedLoad},
		"masked.store":               {".pi .pii", (*machine).maskedStore},
		"masked.scatter":             {".pi .pii", (*machine).maskedStore},
		"masked.expandload":          {"pi=", (*machine).expandingLoad},
		"masked.compressstore":       {".pi", (*machine).compressingStore},
		"vector.histogram.add":       {"pii", (*machine).histogram},
		"vector.extract.last.active": {".i=", (*machine).lastActive},
		"experimental.cttz.elts":     {"ii", (*machine).firstActive},
	}
}

// eachOn visits the lanes that a mask turns on.
func (m *machine) eachOn(mask []lane, visit func(i int)) {
	for i, on := range mask {
		if !m.actedOn(on, "a poison lane in a mask is not modelled").IsZero() {
			visit(i)
		}
	}
}

// laneBytes returns the size in memory of each lane of a vector that a mask applies to.
func (m *machine) laneBytes(s site, vector *ir.Type, mask []lane) uint64 {
	m.require(s, vector.IsVector() && m.scalar(vector).Width%8 == 0 && len(mask) == len(m.shapeOf(vector).lanes))
	return uint64(m.scalar(vector).Width / 8)
}

func advanced(p lane, bytes uint64) lane {
	p.bits = p.bits.Add(num.New(p.width(), bytes))
	return p
}

// eachActiveLane returns the step that visits the address of each lane that a mask turns on.
func (m *machine) eachActiveLane(s site, vector *ir.Type, pointers, mask []lane, visit func(i int, p lane)) func() {
	stride := m.laneBytes(s, vector, mask)
	if len(pointers) > 1 {
		stride = 0
	}
	return func() {
		if m.source && stride > 0 && pointers[0].kind != Defined {
			m.mayBeUndefined() // LLVM relies on the alignment even if no lane is on
		}
		m.eachOn(mask, func(i int) { visit(i, advanced(at(pointers, i), uint64(i)*stride)) })
	}
}

// eachPackedLane is eachActiveLane for lanes that lie side by side in memory.
func (m *machine) eachPackedLane(s site, vector *ir.Type, pointer, mask []lane, visit func(i int, p lane)) func() {
	stride := m.laneBytes(s, vector, mask)
	return func() {
		p := pointer[0]
		m.eachOn(mask, func(i int) {
			visit(i, p)
			p = advanced(p, stride)
		})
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

func (m *machine) expandingLoad(s site) func() {
	load := m.loader(m.access(s.Instruction, s.argType(0), ir.Read, 1), s.Typ.Scalar())
	return sequence(move(s.dst, s.args[2]), m.eachPackedLane(s, s.Typ, s.args[0], s.args[1], func(i int, p lane) { load(s.dst[i:], p) }))
}

func (m *machine) compressingStore(s site) func() {
	store := m.storer(m.access(s.Instruction, s.argType(1), ir.Write, 1), s.argType(0).Scalar())
	return m.eachPackedLane(s, s.argType(0), s.args[1], s.args[2], func(i int, p lane) { store(s.args[0][i:], p) })
}

func (m *machine) histogram(s site) func() {
	t, a := s.argType(1), m.access(s.Instruction, s.argType(0), ir.ReadWrite, 1)
	m.require(s, t.IsInt() && len(s.args[0]) == len(s.args[2]))
	load, store, add, bucket := m.loader(a, t), m.storer(a, t), m.integerOperation(ir.OpAdd, 0, t.Bits), m.newRegister(t)
	return func() {
		m.eachOn(s.args[2], func(i int) {
			load(bucket, s.args[0][i])
			bucket[0] = m.apply(add, bucket[0], s.args[1][0])
			store(bucket, s.args[0][i])
		})
	}
}

func (m *machine) lastActive(s site) func() {
	m.require(s, len(s.dst) == 1 && len(s.args[0]) == len(s.args[1]))
	return func() {
		s.dst[0] = s.args[2][0]
		m.eachOn(s.args[1], func(i int) { s.dst[0] = s.args[0][i] })
	}
}

// firstActive counts leading lanes of zero. What follows the first other lane matters only to the source.
func (m *machine) firstActive(s site) func() {
	width, lanes, zeroIsPoison := m.scalar(s.Typ).Width, s.args[0], m.immediate(s, 1) != 0
	m.require(s, num.New(64, uint64(len(lanes))).Fits(width, false))
	return func() {
		first := len(lanes)
		for i, l := range lanes {
			switch {
			case l.kind != Defined && m.source:
				s.dst[0] = m.mayBePoison(width)
				return
			case i > first:
			case l.kind == Poison:
				s.dst[0] = l.poisonOf(width)
				return
			case !m.pick(l).bits.IsZero():
				first = i
			}
		}
		if s.dst[0] = defined(num.New(width, uint64(first))); zeroIsPoison && first == len(lanes) {
			s.dst[0] = m.poison(width, witness.NoLaneSet)
		}
	}
}
