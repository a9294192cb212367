package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// rearrangement is an instruction that only moves lanes.
func (m *machine) rearrangement(s site) func() {
	switch s.Op {
	case ir.OpExtractValue:
		return move(s.dst, s.args[0][m.member(s.argType(0), s.Indices):])
	case ir.OpInsertValue:
		return sequence(move(s.dst, s.args[0]), move(s.dst[m.member(s.Typ, s.Indices):], s.args[1]))
	case ir.OpExtractElement:
		return func() {
			if i, ok := m.laneIndex(s, s.args[1][0]); ok {
				s.dst[0] = s.args[0][i]
			}
		}
	case ir.OpInsertElement:
		return func() {
			if i, ok := m.laneIndex(s, s.args[2][0]); ok {
				copy(s.dst, s.args[0])
				s.dst[i] = s.args[1][0]
			}
		}
	}
	if _, ok := s.Operands[2].(*ir.ConstExpr); ok {
		m.giveUp("a shuffle mask that is a constant expression is not modelled")
	}
	mask := s.ShuffleMask()
	return m.shuffle(s.dst, s.args[:2], func(i int) int { return mask[i%len(mask)] })
}

// laneIndex reads an index into the first operand. If there is no such lane, the result is made poison.
func (m *machine) laneIndex(s site, index lane) (int, bool) {
	width, count := s.dst[0].width(), len(s.args[0])
	switch {
	case index.kind == Poison:
		fill(s.dst, index.poisonOf(width))
	case index.kind != Defined && m.source:
		fill(s.dst, m.mayBePoison(width))
	default:
		if i := m.pick(index).bits.Clamp(count); i < count {
			return i, true
		}
		fill(s.dst, m.poison(width, witness.IndexOutOfRange))
	}
	return 0, false
}

// shuffle fills lane i of dst with lane from(i) of the vectors laid end to end, or with poison for -1.
func (m *machine) shuffle(dst []lane, vectors [][]lane, from func(i int) int) func() {
	var all []*lane
	for _, vector := range vectors {
		for i := range vector {
			all = append(all, &vector[i])
		}
	}
	width := dst[0].width()
	picks := make([]*lane, len(dst))
	for i := range picks {
		if n := from(i); n >= 0 && n < len(all) {
			picks[i] = all[n]
		} else if m.pair.Legacy && !m.source {
			picks[i] = new(anything(Undef, width))
		}
	}
	return func() {
		for i, pick := range picks {
			if pick != nil {
				dst[i] = *pick
			} else {
				dst[i] = m.poison(width, witness.PoisonLane)
			}
		}
	}
}
