package intrinsic

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func maskIntrinsics() map[string]definition {
	return map[string]definition{
		"masked.load":                define("pi= pii=", maskedLoad).with(touchesMemory),
		"masked.gather":              define("pi= pii=", maskedLoad).with(touchesMemory),
		"masked.store":               define(".pi .pii", maskedStore).with(writesMemory),
		"masked.scatter":             define(".pi .pii", maskedStore).with(writesMemory),
		"masked.expandload":          define("pi=", expandingLoad).with(touchesMemory),
		"masked.compressstore":       define(".pi", compressingStore).with(writesMemory),
		"vector.histogram.add":       define("pii", histogram).with(writesMemory),
		"vector.extract.last.active": define(".i=", lastActive),
		"experimental.cttz.elts":     define("ii", firstActive),
	}
}

// eachOn visits the lanes that a mask turns on.
func eachOn(m *memory.Frame, mask []lane.Lane, visit func(i int)) {
	for i, on := range mask {
		if !m.ActedOn(on, limit.PoisonMask).IsZero() {
			visit(i)
		}
	}
}

// laneBytes returns the size in memory of each lane of a vector that a mask applies to.
func laneBytes(m *memory.Frame, s ops.Instr, vector *ir.Type, mask []lane.Lane) uint64 {
	m.Require(s, vector.IsVector() && m.LaneType(vector).Width%8 == 0 && len(mask) == len(m.ShapeOf(vector).Lanes))
	return uint64(m.LaneType(vector).Width / 8)
}

// eachActiveLane returns the step that visits the address of each lane that a mask turns on.
func eachActiveLane(m *memory.Frame, s ops.Instr, vector *ir.Type, pointers, mask []lane.Lane, visit func(i int, p lane.Lane)) func() {
	stride := laneBytes(m, s, vector, mask)
	if len(pointers) > 1 {
		stride = 0
	}
	return func() {
		if stride > 0 && pointers[0].State != lane.Defined {
			m.Side.MayBeUndefined() // LLVM relies on the alignment even if no lane is on
		}
		eachOn(m, mask, func(i int) { visit(i, lane.Advanced(lane.At(pointers, i), uint64(i)*stride)) })
	}
}

// eachPackedLane is eachActiveLane for lanes that lie side by side in memory.
func eachPackedLane(m *memory.Frame, s ops.Instr, vector *ir.Type, pointer, mask []lane.Lane, visit func(i int, p lane.Lane)) func() {
	stride := laneBytes(m, s, vector, mask)
	return func() {
		p := pointer[0]
		eachOn(m, mask, func(i int) {
			visit(i, p)
			p = lane.Advanced(p, stride)
		})
	}
}

func maskedLoad(m *memory.Frame, s ops.Instr) func() {
	n := len(s.Args)
	pointers, align := maskedPointers(m, s, 0, n == 4)
	load := m.Loader(m.NewAccess(s.Instruction, s.ArgType(0), ir.Read, 1), s.Typ.Scalar())
	return ops.Sequence(align, ops.Move(s.Dst, s.Args[n-1]), eachActiveLane(m, s, s.Typ, pointers, s.Args[n-2], func(i int, p lane.Lane) {
		load(s.Dst[i:], p)
	}))
}

func maskedStore(m *memory.Frame, s ops.Instr) func() {
	n := len(s.Args)
	pointers, align := maskedPointers(m, s, 1, n == 4)
	store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(1), ir.Write, 1), s.ArgType(0).Scalar())
	return ops.Sequence(align, eachActiveLane(m, s, s.ArgType(0), pointers, s.Args[n-1], func(i int, p lane.Lane) {
		store(s.Args[0][i:], p)
	}))
}

// maskedPointers returns argument i. Before LLVM 22 its alignment was the next argument, not an attribute.
func maskedPointers(m *memory.Frame, s ops.Instr, i int, alignFollows bool) ([]lane.Lane, func()) {
	if !alignFollows {
		return s.Args[i], nil
	}
	return attribute.EnforcedCopy(m, s.Operands[i], ir.Attributes{{Name: "align", Int: uint64(m.Immediate(s, i+1))}})
}

func expandingLoad(m *memory.Frame, s ops.Instr) func() {
	load := m.Loader(m.NewAccess(s.Instruction, s.ArgType(0), ir.Read, 1), s.Typ.Scalar())
	return ops.Sequence(ops.Move(s.Dst, s.Args[2]), eachPackedLane(m, s, s.Typ, s.Args[0], s.Args[1], func(i int, p lane.Lane) { load(s.Dst[i:], p) }))
}

func compressingStore(m *memory.Frame, s ops.Instr) func() {
	store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(1), ir.Write, 1), s.ArgType(0).Scalar())
	return eachPackedLane(m, s, s.ArgType(0), s.Args[1], s.Args[2], func(i int, p lane.Lane) { store(s.Args[0][i:], p) })
}

func histogram(m *memory.Frame, s ops.Instr) func() {
	t, a := s.ArgType(1), m.NewAccess(s.Instruction, s.ArgType(0), ir.ReadWrite, 1)
	m.Require(s, t.IsInt() && len(s.Args[0]) == len(s.Args[2]))
	load, store, add, bucket := m.Loader(a, t), m.Storer(a, t), m.IntegerOperation(ir.OpAdd, 0, t.Bits), m.NewRegister(t)
	return func() {
		eachOn(m, s.Args[2], func(i int) {
			load(bucket, s.Args[0][i])
			bucket[0] = m.Apply(add, bucket[0], s.Args[1][0])
			store(bucket, s.Args[0][i])
		})
	}
}

func lastActive(m *memory.Frame, s ops.Instr) func() {
	m.Require(s, len(s.Dst) == 1 && len(s.Args[0]) == len(s.Args[1]))
	return func() {
		s.Dst[0] = s.Args[2][0]
		eachOn(m, s.Args[1], func(i int) { s.Dst[0] = s.Args[0][i] })
	}
}

// firstActive counts leading lanes of zero. Releases differ on whether a later lane that is poison matters.
func firstActive(m *memory.Frame, s ops.Instr) func() {
	width, lanes, zeroIsPoison := m.LaneType(s.Typ).Width, s.Args[0], m.Immediate(s, 1) != 0
	m.Require(s, num.New(64, uint64(len(lanes))).Fits(width, false))
	count := func() lane.Lane {
		for i, l := range lanes {
			if l.State == lane.Poison {
				return l.PoisonOf(width)
			}
			if !m.Side.Use(l).Bits.IsZero() {
				return lane.Of(num.New(width, uint64(i)))
			}
		}
		if zeroIsPoison {
			return m.MakePoison(width, witness.NoLaneSet)
		}
		return lane.Of(num.New(width, uint64(len(lanes))))
	}
	return func() {
		s.Dst[0] = count()
		if !lane.AllDefined(lanes) {
			s.Dst[0] = m.MayBePoison(s.Dst[0])
		}
	}
}
