package mutants

import (
	"cmp"
	"slices"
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
		slices.SortStableFunc(group, func(a, b *hit) int { return simplerFirst(a.mutant, b.mutant) })
	}
	return groups
}

func smallerFirst(a, b *hit) int {
	return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.shape.size(), b.shape.size()), cmp.Compare(len(a.edits), len(b.edits)))
}

// explains tells whether a reduced hit probably has the same cause as another that is no smaller.
func (h *hit) explains(other *hit) bool {
	if h.symptom() != other.symptom() {
		return false
	}
	if h.output.failure != nil && h.output.failure.complaint != "" {
		return true
	}
	return len(surplus(slices.Compact(slices.Clone(h.shape.operations)), other.shape.operations)) == 0
}
