package ops

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// rearrangement is an instruction that only moves lanes.
func (e *Evaluator) rearrangement(s Instr) func() {
	size := lanesPerElement(s.Typ)
	switch s.Op {
	case ir.OpExtractValue:
		return Move(s.Dst, s.Args[0][e.member(s.ArgType(0), s.Indices):])
	case ir.OpInsertValue:
		return Sequence(Move(s.Dst, s.Args[0]), Move(s.Dst[e.member(s.Typ, s.Indices):], s.Args[1]))
	case ir.OpExtractElement:
		return func() {
			if i, ok := e.laneIndex(s, s.Args[1][0], size); ok {
				copy(s.Dst, s.Args[0][i:])
			}
		}
	case ir.OpInsertElement:
		return func() {
			if i, ok := e.laneIndex(s, s.Args[2][0], size); ok {
				copy(s.Dst, s.Args[0])
				copy(s.Dst[i:], s.Args[1])
			}
		}
	}
	if _, ok := s.Operands[2].(*ir.ConstExpr); ok {
		e.GiveUp(limit.ShuffleMask)
	}
	mask := s.ShuffleMask()
	return e.Shuffle(s.Dst, s.Args[:2], func(i int) int { return mask[i/size%len(mask)]*size + i%size })
}

// laneIndex finds an element of the first operand, which has size lanes. If there is no such element, the result is made poison.
func (e *Evaluator) laneIndex(s Instr, index lane.Lane, size int) (int, bool) {
	width, count := s.Dst[0].Width(), len(s.Args[0])/size
	index = e.Side.Use(index)
	switch {
	case index.State == lane.Poison:
		lane.Fill(s.Dst, index.PoisonOf(width))
	case index.State != lane.Defined:
		lane.Fill(s.Dst, e.MayBePoison(lane.NewPoison(width)))
	case index.Bits.Clamp(count) < count:
		return index.Bits.Clamp(count) * size, true
	default:
		lane.Fill(s.Dst, e.MakePoison(width, witness.IndexOutOfRange))
	}
	return 0, false
}

// Shuffle fills lane i of dst with lane from(i) of the vectors laid end to end, or with poison for -1.
func (e *Evaluator) Shuffle(dst []lane.Lane, vectors [][]lane.Lane, from func(i int) int) func() {
	var all []*lane.Lane
	for _, vector := range vectors {
		for i := range vector {
			all = append(all, &vector[i])
		}
	}
	width := dst[0].Width()
	picks := make([]*lane.Lane, len(dst))
	for i := range picks {
		if n := from(i); n >= 0 && n < len(all) {
			picks[i] = all[n]
		} else if e.Ctx.Legacy {
			picks[i] = new(e.Side.Either(lane.NewPoison(width), lane.Anything(lane.Undef, width)))
		}
	}
	return func() {
		for i, pick := range picks {
			if pick != nil {
				dst[i] = *pick
			} else {
				dst[i] = e.MakePoison(width, witness.PoisonLane)
			}
		}
	}
}
