package interp

import "reviewbot/internal/refine/num"

// x86Shifts are the target intrinsics that InstCombine turns into plain shifts.
func x86Shifts() map[string]intrinsic {
	table := map[string]intrinsic{}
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
func x86Shift(shift func(num.Int, int) num.Int, byLowBits bool) intrinsic {
	return intrinsic{"=i", func(m *machine, s site) func() {
		width, amounts := m.scalar(s.Typ).Width, s.args[1]
		op := &operation{width: width, bound: anyResult(width), eval: func(a, b, _ num.Int) lane { return defined(shift(a, b.Clamp(width))) }}
		var gather func()
		if byLowBits {
			m.require(s, len(amounts)*amounts[0].width() == 128 && !m.layout.BigEndian)
			amounts = []lane{poison(64)}
			gather = func() { m.regroup(amounts, 64, s.args[1]) }
		}
		m.require(s, len(amounts) == 1 || len(amounts) == len(s.dst))
		return sequence(gather, m.together([][]lane{s.args[0], amounts}, func(args [][]lane) func() {
			return m.lanewise(op, s.dst, args...)
		}))
	}}
}
