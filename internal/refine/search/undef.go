package search

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// DuplicatedParams returns the parameters that may be undef, and that the target uses more often than the source.
func DuplicatedParams(source, target *ir.Function) (params []int) {
	var before, after map[ir.Value]int
	for i, p := range source.Params {
		if p.Attrs.Has("noundef") {
			continue
		}
		if after == nil {
			before, after = UseCounts(source), UseCounts(target)
		}
		if after[target.Params[i]] > max(before[p], 1) {
			params = append(params, i)
		}
	}
	return params
}

// manyUses stands for any greater number.
const manyUses = 64

// UseCounts says for each value how many independent choices a run makes for it if it is undef:
// one for each way that leads from it to a freeze or to something with an effect.
func UseCounts(f *ir.Function) map[ir.Value]int {
	counts := map[ir.Value]int{}
	for _, b := range slices.Backward(f.Blocks) {
		for _, in := range slices.Backward(b.Instrs) {
			ways := max(counts[in], 1)
			if in.Op == ir.OpFreeze {
				ways = 1
			}
			for _, operand := range in.Operands {
				if _, isConstant := operand.(ir.Constant); !isConstant {
					counts[operand] = min(counts[operand]+ways, manyUses)
				}
			}
		}
	}
	return counts
}

// sampleUndef makes one lane of one of some parameters undef, and all else plain.
func (s *searcher) sampleUndef(from *sampler, params []int, budget int) {
	if len(params) == 0 {
		return
	}
	var param, undefLane int
	lanes := map[int]int{}
	s.tape.fresh = func(q *witness.Question, earlier []entry) witness.Choice {
		value := from.value(q.Slot, earlier)
		if q.Role == witness.Argument && q.Index == param {
			lanes[param] = max(lanes[param], q.Lane+1)
			if q.Lane == undefLane {
				value.State = witness.Undef
			}
		}
		return value
	}
	for end, n := s.Steps+budget, 0; s.Steps < end && !s.refuted && !s.isCancelled(); n++ {
		param = params[n%len(params)]
		undefLane = n / len(params) % max(lanes[param], 1)
		from.restyle()
		from.poison, from.undef, from.exits = false, false, false
		s.tape.entries = s.tape.entries[:0]
		s.try(false)
		s.Steps += 4 * len(s.tape.entries)
	}
}
