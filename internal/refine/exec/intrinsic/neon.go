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
		table["arm.neon.vst"+count] = interleavedStore("p"+vectors+"i", n, 0, 1)
		if n > 1 {
			table["arm.mve.vld"+count+"q"], table["aarch64.neon.ld"+count] = interleavedLoad("p", n), interleavedLoad("p", n)
			table["aarch64.neon.st"+count] = interleavedStore(vectors+"p", n, n, 0)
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

func interleavedLoad(operands string, n int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		vector := s.Typ
		if n > 1 {
			m.Require(s, len(s.Typ.Fields) == n && !slices.ContainsFunc(s.Typ.Fields, func(t *ir.Type) bool { return !t.Equal(s.Typ.Fields[0]) }))
			vector = s.Typ.Fields[0]
		}
		m.Require(s, vector.IsVector())
		length := len(s.Dst) / n
		size := laneBytes(m, s, vector, s.Dst[:length])
		load := m.Loader(m.NewAccess(s.Instruction, s.ArgType(0), ir.Read, 1), vector.Elem)
		return ops.Sequence(promisedAlignment(m, s), func() {
			for i := range s.Dst {
				load(s.Dst[i%n*length+i/n:], lane.Advanced(s.Args[0][0], uint64(i)*size))
			}
		})
	}).with(touchesMemory | reshapes)
}

// interleavedStore has its n vectors from the argument first on.
func interleavedStore(operands string, n, pointer, first int) definition {
	return define(operands, func(m *memory.Frame, s ops.Instr) func() {
		vector, vectors := s.ArgType(first), s.Args[first:first+n]
		for i := range n {
			m.Require(s, s.ArgType(first+i).Equal(vector))
		}
		size := laneBytes(m, s, vector, vectors[0])
		store := m.Storer(m.NewAccess(s.Instruction, s.ArgType(pointer), ir.Write, 1), vector.Elem)
		return ops.Sequence(promisedAlignment(m, s), func() {
			for i := range n * len(vectors[0]) {
				store(vectors[i%n][i/n:], lane.Advanced(s.Args[pointer][0], uint64(i)*size))
			}
		})
	}).with(writesMemory)
}
