package memory

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// BlockLength reads the length of a memcpy or memset.
func (m *Frame) BlockLength(l lane.Lane) int {
	size := m.Length(l)
	if size > ops.MaxBytes {
		m.Exhaust()
	}
	return size
}

// CopyMemory compiles memcpy, or with mayOverlap memmove.
func (m *Frame) CopyMemory(s ops.Instr, mayOverlap bool) func() {
	writing, reading := m.NewAccess(s.Instruction, s.ArgType(0), ir.Write, 1), m.NewAccess(s.Instruction, s.ArgType(1), ir.Read, 1)
	return func() {
		size := m.BlockLength(s.Args[2][0])
		if size == 0 {
			return
		}
		from, fromOffset := m.Locate(reading, s.Args[1][0], size)
		cells, fromID := m.ReadBytes(from, fromOffset, size), from.ID
		to, toOffset := m.Locate(writing, s.Args[0][0], size)
		if distance := max(toOffset-fromOffset, fromOffset-toOffset); !mayOverlap && to.ID == fromID && distance != 0 && distance < int64(size) {
			m.Undefined(witness.OverlappingCopy)
		}
		m.Write(cells, to, toOffset)
	}
}

// FillMemory sets size bytes at p to one value.
func (m *Frame) FillMemory(a *Access, p lane.Lane, size int, value lane.Lane) {
	if size == 0 {
		return
	}
	o, offset := m.Locate(a, p, size)
	m.buffer = slices.Grow(m.buffer[:0], size)[:size]
	m.encode(m.buffer[:1], ops.Unit{Width: 8, Count: 1}, []lane.Lane{value})
	fillCells(m.buffer, m.buffer[0])
	m.Write(m.buffer, o, offset)
}

// FillRanges sets some ranges of offsets from a pointer to one byte.
func (m *Frame) FillRanges(t witness.Type, pointer lane.Lane, ranges []ir.Range, value lane.Lane) {
	for _, r := range ranges {
		start, low, high := pointer, num.FromBig(t.Width, r.Lo), num.FromBig(t.Width, r.Hi)
		start.Bits = start.Bits.Add(low)
		m.FillMemory(&Access{Pointer: t, Kind: ir.Write}, start, m.BlockLength(lane.Of(high.Sub(low))), value)
	}
}

// ByteAt reads one byte as a number.
func (m *Frame) ByteAt(o *Object, offset int64) lane.Lane {
	var cells [1]Cell
	m.read(cells[:], o, offset, witness.Type{Width: 8})
	return m.decodeLane(witness.Type{Width: 8}, cells[:])
}
