package intrinsic

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

func memoryIntrinsics() map[string]definition {
	memcpy := blockOperation("ppii", func(m *memory.Frame, s ops.Instr) func() { return m.CopyMemory(s, false) })
	memmove := blockOperation("ppii", func(m *memory.Frame, s ops.Instr) func() { return m.CopyMemory(s, true) })
	memset := blockOperation("piii", setMemory)
	return map[string]definition{
		"memcpy": memcpy, "memcpy.inline": memcpy, "memset": memset, "memset.inline": memset,
		"memmove":                         memmove,
		"lifetime.start":                  define("p ip", func(m *memory.Frame, s ops.Instr) func() { return m.Lifetime(s, false) }).with(void),
		"lifetime.end":                    define("p ip", func(m *memory.Frame, s ops.Instr) func() { return m.Lifetime(s, true) }).with(void),
		"experimental.memset.pattern":     blockOperation("p.ii", setPattern),
		"stacksave":                       define("", (*memory.Frame).SaveStack),
		"stackrestore":                    define("p", (*memory.Frame).RestoreStack).with(void),
		"memcpy.element.unordered.atomic": inElements(memcpy), "memset.element.unordered.atomic": inElements(memset),
		"memmove.element.unordered.atomic": inElements(memmove),
		"ptrmask":                          define("=i", maskPointer),
	}
}

// blockOperation writes through its first argument, and reads through a second pointer. The call may promise not to.
func blockOperation(operands string, compile func(m *memory.Frame, s ops.Instr) func()) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		allows := func(argument int, access ir.Access) bool {
			return memory.AllowedAccess(s.Call.ArgAttr(argument))&s.Call.Attrs.Memory().On(ir.ArgMem)&access != 0
		}
		if !allows(0, ir.Write) || operands[1] == 'p' && !allows(1, ir.Read) {
			return ops.Sequence(m.Side.BreakPromise, compile(m, s))
		}
		return compile(m, s)
	}).with(writesMemory)
}

// inElements is a block operation whose length must be a multiple of its last argument.
func inElements(plain definition) definition {
	return define(plain.operands, func(m *memory.Frame, s ops.Instr) func() {
		size := int(m.Immediate(s, 3))
		m.Require(s, size > 0)
		return ops.Sequence(func() {
			m.Ctx.Inconclusive = true
			if m.Length(s.Args[2][0])%size != 0 {
				m.Side.BreakPromise()
			}
		}, plain.compile(m, s))
	}).with(writesMemory)
}

func setMemory(m *memory.Frame, s ops.Instr) func() {
	writing := m.NewAccess(s.Instruction, s.ArgType(0), ir.Write, 1)
	return func() { m.FillMemory(writing, s.Args[0][0], m.BlockLength(s.Args[2][0]), s.Args[1][0]) }
}

func setPattern(m *memory.Frame, s ops.Instr) func() {
	store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(0), ir.Write, 1), s.ArgType(1))
	stride := num.New(s.Args[0][0].Width(), m.AllocSize(s.ArgType(1)))
	return func() {
		p := s.Args[0][0]
		for range m.BlockLength(s.Args[2][0]) {
			store(s.Args[1], p)
			p.Bits = p.Bits.Add(stride)
		}
	}
}

func maskPointer(m *memory.Frame, s ops.Instr) func() {
	width := m.LaneType(s.Typ).Width
	m.Require(s, m.LaneType(s.ArgType(1)).Width == width)
	and := m.IntegerOperation(ir.OpAnd, 0, width)
	return func() {
		for i := range s.Dst {
			p := s.Args[0][i]
			if p.Object.IsLocal() {
				// A pointer to a local is never taken to be better aligned than that local.
				m.Unsupported(limit.Form, s.Callee().Name)
			}
			s.Dst[i] = m.Apply(and, m.Address(p), lane.At(s.Args[1], i))
			if s.Dst[i].State == lane.Defined {
				s.Dst[i].Object = p.Object
			}
		}
	}
}
