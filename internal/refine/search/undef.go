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

// DuplicatesResult reports whether the target uses what some callee returns, which may be undef, more often than the source does.
func DuplicatesResult(source, target *ir.Function) bool {
	before, after := resultUses(source), resultUses(target)
	for callee, uses := range after {
		if uses > max(before[callee], 1) {
			return true
		}
	}
	return false
}

// resultUses gives, by callee, the most uses of one result.
func resultUses(f *ir.Function) map[string]int {
	counts, uses := UseCounts(f), map[string]int{}
	for in := range f.Instructions {
		if callee := in.Callee(); callee != nil && callee.Intrinsic() == "" && !in.Call.RetAttrs.Has("noundef") && !callee.RetAttrs.Has("noundef") {
			uses[callee.Name] = max(uses[callee.Name], counts[in])
		}
	}
	return uses
}

// isRemovable is true of an instruction that does nothing if its result is not used. In a loop, that is not known in time.
func isRemovable(in *ir.Instruction) bool {
	isPure := in.Op.IsBinary() || in.Op.IsCast() || in.Op == ir.OpICmp || in.Op == ir.OpFCmp || in.Op == ir.OpSelect
	return isPure && len(in.Block.Func.Blocks) == 1
}

// manyUses stands for any greater number.
const manyUses = 64

// UseCounts says for each value how many independent choices a run makes for it if it is undef:
// one for each way that leads from it to a freeze or to something with an effect.
func UseCounts(f *ir.Function) map[ir.Value]int {
	counts := map[ir.Value]int{}
	for _, b := range slices.Backward(f.Blocks) {
		for _, in := range slices.Backward(b.Instrs) {
			ways := counts[in]
			switch {
			case in.Op == ir.OpFreeze:
				ways = min(ways, 1)
			case ways == 0 && !isRemovable(in):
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
