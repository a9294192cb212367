package intrinsic

import (
	"math"
	"slices"

	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// amdgpuIntrinsics are run in a wave whose threads are all active and agree on every value, which is a possible one.
func amdgpuIntrinsics() map[string]definition {
	uniform := func(operands string) definition {
		return define(operands, func(m *memory.Frame, s ops.Instr) func() {
			m.Ctx.NeverConclusive = true
			return firstOperand(m, s)
		})
	}
	return map[string]definition{
		"amdgcn.readfirstlane": uniform("="),
		"amdgcn.readlane":      uniform("=i").with(guessed),
		"amdgcn.permlane64":    uniform("="),
		"amdgcn.fmed3":         define("===", median).with(guessed),
	}
}

// median is the least of the others if one operand is a NaN. Modes and releases differ on that, and on zeros.
func median(m *memory.Frame, s ops.Instr) func() {
	return m.Lanewise(m.Rounding(s, s.Typ, func(x, y, z float64) float64 {
		numbers := slices.DeleteFunc([]float64{x, y, z}, math.IsNaN)
		switch len(numbers) {
		case 0:
			return x
		case 3:
			return max(min(x, y), min(max(x, y), z))
		}
		return slices.Min(numbers)
	}), s.Dst, s.Args...)
}
