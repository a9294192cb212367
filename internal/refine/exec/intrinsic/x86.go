package intrinsic

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
)

// x86Shifts are the target intrinsics that InstCombine turns into plain shifts.
func x86Shifts() map[string]definition {
	table := map[string]definition{}
	for name, shift := range map[string]func(num.Int, int) num.Int{"psll": num.Int.Shl, "psrl": num.Int.LShr, "psra": num.Int.AShr} {
		for _, form := range []string{"", "i", "v"} {
			for _, family := range []string{"sse2", "avx2", "avx512"} {
				for _, lanes := range []string{"w", "d", "q"} {
					for _, size := range []string{"", ".128", ".256", ".512"} {
						table["x86."+family+"."+name+form+"."+lanes+size] = x86Shift(shift, form == "")
					}
				}
			}
		}
	}
	return table
}

// x86Shift shifts by a scalar, by each lane of a vector, or by the low 64 bits of a vector.
func x86Shift(shift func(num.Int, int) num.Int, byLowBits bool) definition {
	return define("=i", func(m *memory.Frame, s ops.Instr) func() {
		width, amounts := m.LaneType(s.Typ).Width, s.Args[1]
		op := &ops.Operation{Width: width, Bound: ops.AnyResult(width), Eval: func(a, b, _ num.Int) lane.Lane { return lane.Of(shift(a, b.Clamp(width))) }}
		var gather func()
		if byLowBits {
			m.Require(s, len(amounts)*amounts[0].Width() == 128 && !m.Layout.BigEndian)
			amounts = []lane.Lane{lane.NewPoison(64)}
			gather = func() { m.Regroup(amounts, 64, s.Args[1]) }
		}
		m.Require(s, len(amounts) == 1 || len(amounts) == len(s.Dst))
		return ops.Sequence(gather, m.Together([][]lane.Lane{s.Args[0], amounts}, func(args [][]lane.Lane) func() {
			return m.Lanewise(op, s.Dst, args...)
		}))
	}).with(reshapes)
}
