package intrinsic

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// neonIntrinsics are Arm's loads and stores of several vectors, whose lanes alternate in memory.
func neonIntrinsics() map[string]definition {
	table := map[string]definition{}
	for n := 1; n <= 4; n++ {
		vectors, count := strings.Repeat(".", n), strconv.Itoa(n)
		table["arm.neon.vld"+count] = interleavedLoad("pi", n)
		table["arm.neon.vst"+count] = interleavedStore("p"+vectors+"i", n)
		if n > 1 {
			table["arm.mve.vld"+count+"q"], table["aarch64.neon.ld"+count] = interleavedLoad("p", n), interleavedLoad("p", n)
			table["aarch64.neon.st"+count] = interleavedStore(vectors+"p", n)
		}
	}
	return table
}

// promisedAlignment checks the alignment that 32-bit Arm takes as a last argument; nil if there is none.
func promisedAlignment(m *memory.Frame, s ops.Instr) func() {
	last, ok := s.Operands[len(s.Operands)-1].(*ir.ConstInt)
	if !ok {
		return nil
	}
	return func() {
		if p := s.Args[0][0]; p.State != lane.Defined || !m.IsAligned(p, last.Uint64()) {
			m.Side.BreakPromise()
		}
	}
}

// eachInterleaved returns the step that visits lane i of each of n vectors, with its address. SVE has a predicate before the pointer.
func eachInterleaved(m *memory.Frame, s ops.Instr, pointer int, vector *ir.Type, n int, visit func(v, i int, p lane.Lane)) func() {
	mask := slices.Repeat([]lane.Lane{lane.OfBool(true)}, len(m.ShapeOf(vector).Lanes))
	if vector.Scalable && pointer > 0 {
		mask = s.Args[pointer-1]
	}
	size := laneBytes(m, s, vector, mask)
	return ops.Sequence(promisedAlignment(m, s), func() {
		eachOn(m, mask, func(i int) {
			for v := range n {
				visit(v, i, lane.Advanced(s.Args[pointer][0], uint64(i*n+v)*size))
			}
		})
	})
}

func interleavedLoad(operands string, n int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		vector, pointer := s.Typ, strings.IndexByte(operands, 'p')
		if n > 1 {
			m.Require(s, len(s.Typ.Fields) == n && !slices.ContainsFunc(s.Typ.Fields, func(t *ir.Type) bool { return !t.Equal(s.Typ.Fields[0]) }))
			vector = s.Typ.Fields[0]
		}
		load := m.Loader(m.NewAccess(s.Instruction, s.ArgType(pointer), ir.Read, 1), vector.Scalar())
		return ops.Sequence(
			ops.Move(s.Dst, m.Register(ir.Zero(s.Typ))),
			eachInterleaved(m, s, pointer, vector, n, func(v, i int, p lane.Lane) { load(s.Dst[v*len(s.Dst)/n+i:], p) }),
		)
	}).with(touchesMemory | reshapes)
}

func interleavedStore(operands string, n int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		pointer, first := strings.IndexByte(operands, 'p'), strings.IndexByte(operands, '.')
		vector := s.ArgType(first)
		for v := range n {
			m.Require(s, s.ArgType(first+v).Equal(vector))
		}
		store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(pointer), ir.Write, 1), vector.Scalar())
		return eachInterleaved(m, s, pointer, vector, n, func(v, i int, p lane.Lane) { store(s.Args[first+v][i:], p) })
	}).with(writesMemory)
}
