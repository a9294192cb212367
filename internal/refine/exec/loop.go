package exec

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
)

// loopWatch finds a loop that never ends, by Brent's method: it compares later laps with a snapshot of one.
type loopWatch struct {
	laps, effects int
	edge          *edge
	registers     []lane.Lane
	// snapshots counts those of all runs. fresh says that the edge has not been taken since the last.
	snapshots int
	fresh     bool
}

func (m *Machine) watchLoop() {
	w := &m.loop
	if w.edge == m.next && w.effects == m.Effects {
		if m.repeats(nil) || w.fresh && m.repeats(m.bystanders()) {
			m.holdTo("willreturn", m.Ctx.Sealed)
			m.holdTo("mustprogress", m.Ctx.Sealed)
			if m.mustProgress {
				m.Side.BreakPromise()
			}
			panic(&ops.Stop{Ending: ops.Diverged})
		}
		w.fresh = false
	}
	w.laps++
	if w.laps >= 16 && w.laps&(w.laps-1) == 0 {
		w.edge, w.effects, w.registers = m.next, m.Effects, w.registers[:0]
		// Finding the bystanders is slow, and most loops end early.
		w.snapshots, w.fresh = w.snapshots+1, w.laps >= 128
		for _, register := range m.results {
			w.registers = append(w.registers, register...)
		}
	}
}

// repeats reports whether the registers, but for some, are as in the snapshot.
func (m *Machine) repeats(except map[*ir.Instruction]bool) bool {
	saved := m.loop.registers
	for i, register := range m.results {
		if !slices.Equal(register, saved[:len(register)]) && !except[m.instrs[i]] {
			return false
		}
		saved = saved[len(register):]
	}
	return true
}

// bystanders returns the instructions that have run since the snapshot, but on which
// nothing depends that could end the loop: a counter that nobody tests, for one.
func (m *Machine) bystanders() map[*ir.Instruction]bool {
	m.Spend(len(m.instrs))
	idle := map[*ir.Instruction]bool{}
	var needed []*ir.Instruction
	for _, in := range m.instrs {
		switch {
		case m.blocks[in.Block].visited != m.loop.snapshots:
		case isHarmless(in):
			idle[in] = true
		default:
			needed = append(needed, in)
		}
	}
	for i := 0; i < len(needed); i++ {
		for use := range needed[i].Uses {
			if operand, ok := (*use).(*ir.Instruction); ok && idle[operand] {
				delete(idle, operand)
				needed = append(needed, operand)
			}
		}
	}
	return idle
}

// isHarmless is true of an instruction that does nothing but give a value, whatever its operands are.
func isHarmless(in *ir.Instruction) bool {
	switch in.Op {
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return false
	case ir.OpPhi, ir.OpSelect, ir.OpICmp, ir.OpFCmp, ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return true
	}
	return in.Op.IsBinary()
}
