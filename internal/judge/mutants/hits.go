package mutants

import (
	"cmp"
	"regexp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// symptom is what is seen of a bug, without the particulars of one mutant.
type symptom struct {
	blame     blame
	tolerated finding.Text
	fault     fault
	// failure is set if opt failed, and fault if it did not.
	failed  bool
	failure failure
}

// fault is how an output goes wrong.
type fault struct {
	does witness.Action
	// broken is the rule that makes poison or undefined behaviour, and attribute what lays it down, if one does.
	broken    witness.Fault
	attribute string
	// computes is the operation that gives a wrong value.
	computes ir.Opcode
}

func (o *outcome) symptom() symptom {
	s := symptom{blame: o.blame, tolerated: o.tolerated, failed: o.output.failure != nil}
	if !s.failed {
		s.fault = o.fault()
		return s
	}
	s.failure = *o.output.failure
	s.failure.complaint = particulars.ReplaceAllString(s.failure.complaint, "")
	return s
}

var (
	// particulars are the names and numbers in a complaint.
	particulars   = regexp.MustCompile(`[%@][-\w.$]+|\d+`)
	attributeName = regexp.MustCompile(`\w+`)
)

// fault leaves out where poison comes from, unless making it is what the output does wrong.
func (o *outcome) fault() fault {
	c := o.counterexample
	f := fault{does: c.Does}
	var cause *witness.Cause
	switch {
	case c.Does == witness.IsUndefined:
		cause = c.Undefined
	case c.Does == witness.MakesPoison:
		cause = c.Poison
	case c.Does == witness.ComputesValue && c.At != nil:
		f.computes = c.At.Op
	}
	if cause == nil {
		return f
	}
	switch f.broken = cause.Fault; cause.Fault {
	case witness.BrokenAttribute:
		f.attribute = attributeName.FindString(cause.Subject)
	case witness.PoisonInNoundef, witness.UndefInNoundef:
		f.attribute = "noundef"
	case witness.NaNOperand, witness.NaNResult, witness.InfiniteOperand:
		// Fast-math flags are copied as one.
		f.broken = witness.InfiniteResult
	}
	return f
}

// hit is the simplest of the mutants that went wrong in one way.
type hit struct {
	*outcome
	// first is how many mutants had been tried when one showed it.
	first int
}

// hits gathers the mutants that went wrong. Only a few can be reduced, so it sorts them roughly first.
type hits struct {
	byKey map[hitKey]*hit
	order []*hit
}

type hitKey struct {
	symptom
	// blamed is the operation that goes wrong, and rewritten sums up those that the passes removed.
	blamed, rewritten hash
}

func (o *outcome) hitKey() hitKey {
	key := hitKey{symptom: o.symptom()}
	if key.failed {
		// A bare signal says nothing of its cause.
		if key.failure.complaint == "" {
			key.blamed = hash(0).text(string(o.LastKind()))
		}
		return key
	}
	if at := o.counterexample.At; at != nil {
		key.blamed = operationOf(at)
	}
	key.rewritten = hash(0).all(surplus(o.shape.operations, o.outputShape.operations))
	return key
}

func (h *hits) add(o *outcome, tried int) {
	if o.blame == shared && o.tolerated != "" {
		return
	}
	if h.byKey == nil {
		h.byKey = map[hitKey]*hit{}
	}
	key := o.hitKey()
	known := h.byKey[key]
	if known == nil {
		known = &hit{outcome: o, first: tried}
		h.byKey[key], h.order = known, append(h.order, known)
	}
	if simplerFirst(o.mutant, known.mutant) < 0 {
		known.outcome = o
	}
}

func simplerFirst(a, b *mutant) int {
	return cmp.Or(cmp.Compare(len(a.Edits), len(b.Edits)), cmp.Compare(a.shape.size(), b.shape.size()))
}

// rank orders faults by how much they matter to the change.
func (o *outcome) rank() int {
	rank := 2 * int(o.blame)
	if o.tolerated != "" {
		rank++
	}
	return rank
}

// choose returns the hits to reduce. Symptoms take turns, so that a frequent one does not starve the rest.
func (h *hits) choose() []*hit {
	type lane struct {
		symptom
		blamed hash
	}
	sorted := slices.Clone(h.order)
	slices.SortStableFunc(sorted, func(a, b *hit) int { return simplerFirst(a.mutant, b.mutant) })
	turns, taken := map[*hit]int{}, map[lane]int{}
	for _, one := range sorted {
		key := one.hitKey()
		turns[one] = taken[lane{key.symptom, key.blamed}]
		taken[lane{key.symptom, key.blamed}]++
	}
	slices.SortStableFunc(sorted, func(a, b *hit) int { return cmp.Compare(turns[a], turns[b]) })
	// By rank: introduced, undated and shared faults, each before the tolerated ones of its age.
	room := []int{24, 6, 12, 2, 3, 0}
	return slices.DeleteFunc(sorted, func(one *hit) bool {
		room[one.rank()]--
		return room[one.rank()] < 0
	})
}
