package encode

import (
	"reviewbot/internal/llvm/ir"
	library "reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/search"
	"reviewbot/internal/refine/smt/term"
)

// readsMoreOften reports whether the target uses something that it loads, or that a callee returns,
// more often than the source does. A proof takes that not to be undef, and here that would matter.
func (p *Encoding) readsMoreOften(source *run) bool {
	if p.onlyDefined {
		return false
	}
	before := source.usesOfInput()
	for bits, count := range p.target.usesOfInput() {
		if count > max(before[bits], 1) && before[bits] > 0 {
			return true
		}
	}
	return false
}

func (r *run) usesOfInput() map[*term.Term]int {
	uses, counts := map[*term.Term]int{}, search.UseCounts(r.f)
	for in := range r.f.Instructions {
		if v := r.values[in]; len(v) > 0 && mayBeUndef(in) {
			uses[v[0].bits] += counts[in]
		}
	}
	return uses
}

func mayBeUndef(in *ir.Instruction) bool {
	if in.Metadata.Get("noundef") != nil {
		return false
	}
	if in.Op != ir.OpCall {
		return in.Op == ir.OpLoad
	}
	f := in.Callee()
	return !in.Call.RetAttrs.Has("noundef") && (f == nil || intrinsics[library.Name(f)] == nil && !f.RetAttrs.Has("noundef"))
}
