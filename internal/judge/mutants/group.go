package mutants

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// groupByCause gathers reduced hits that probably show one bug, each group with its simplest first.
func groupByCause(hits []*hit) [][]*hit {
	sorted := slices.Clone(hits)
	slices.SortStableFunc(sorted, smallerFirst)
	var groups [][]*hit
	for _, h := range sorted {
		if i := slices.IndexFunc(groups, func(group []*hit) bool { return group[0].explains(h) }); i >= 0 {
			groups[i] = append(groups[i], h)
		} else {
			groups = append(groups, []*hit{h})
		}
	}
	for _, group := range groups {
		slices.SortStableFunc(group, func(a, b *hit) int {
			return cmp.Or(cmp.Compare(a.rank(), b.rank()), simplerFirst(a.mutant, b.mutant))
		})
	}
	return groups
}

func smallerFirst(a, b *hit) int {
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(a.ingredients()), len(b.ingredients())),
		cmp.Compare(a.shape.size(), b.shape.size()), cmp.Compare(len(a.Edits), len(b.Edits)))
}

// explains tells whether a reduced hit probably has the same cause as another, which is no graver and no smaller.
// It does if they go wrong alike, and the other needs every operation that it does.
func (h *hit) explains(other *hit) bool {
	own, others := h.symptom(), other.symptom()
	switch {
	case own.failed != others.failed, own.blame != others.blame && others.blame != undated:
		return false
	case own.failed && own.failure.complaint != "":
		return own.failure == others.failure
	case own.tolerated != "" && own.tolerated == others.tolerated && others.blame != introduced:
		return true
	case others.tolerated == "" && own.fault != others.fault, own.failure != others.failure:
		return false
	}
	needed := other.ingredients()
	return !slices.ContainsFunc(h.ingredients(), func(name string) bool { return !slices.Contains(needed, name) })
}

// twins are operations that one fold usually serves.
var twins = map[string]string{
	"or": "and", "sext": "zext", "ashr": "lshr", "sdiv": "udiv", "urem": "udiv", "srem": "udiv", "fsub": "fneg",
	"sitofp": "uitofp", "fptosi": "fptoui", "llvm.cttz": "llvm.ctlz", "llvm.fshr": "llvm.fshl", "llvm.scmp": "llvm.ucmp",
	"llvm.umin": "llvm.umax", "llvm.smin": "llvm.umax", "llvm.smax": "llvm.umax",
	"llvm.minnum": "llvm.maxnum", "llvm.minimum": "llvm.maxnum", "llvm.maximum": "llvm.maxnum",
}

// ingredients names, sorted, the operations of a mutant that went wrong.
func (o *outcome) ingredients() []string {
	// An attribute is left behind in the same way on any call.
	anyCall := o.counterexample != nil && o.fault().attribute != ""
	var names []string
	for inst := range o.Function.Instructions {
		name := inst.Op.String()
		if callee := inst.Callee(); callee != nil && !anyCall {
			name = cmp.Or(callee.Intrinsic(), name)
		}
		// Jumps and extra uses mostly keep another fold from firing first.
		isExtraUse := name == "call" && inst.Typ.IsVoid()
		if inst.Op != ir.OpRet && inst.Op != ir.OpBr && !isExtraUse {
			names = append(names, cmp.Or(twins[name], name))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// subject identifies a cause, whichever mutant of its function shows it.
func (o *outcome) subject() string { return strings.Join(o.ingredients(), ",") }
