package mutants

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// symptom is what is seen of a fault, without the particulars of one mutant.
type symptom struct {
	blame     blame
	tolerated finding.Text
	// These are set for a miscompile. subject is the attribute that was broken, if one was.
	likeness witness.Likeness
	subject  string
	// failure is set for a crash.
	failure failure
	failed  bool
}

func (t *trial) symptom() symptom {
	if f := t.output.failure; f != nil {
		s := symptom{blame: t.blame, failure: *f, failed: true}
		s.failure.complaint = particulars.ReplaceAllString(f.complaint, "")
		return s
	}
	s := symptom{blame: t.blame, tolerated: t.tolerated, likeness: t.counterexample.Likeness()}
	if cause := t.culprit(); cause != nil && cause.Fault == witness.BrokenAttribute {
		s.subject, _, _ = strings.Cut(cause.Subject, "(")
		s.subject, _, _ = strings.Cut(s.subject, " ")
	}
	return s
}

// particulars are the names and numbers in a complaint.
var particulars = regexp.MustCompile(`[%@][-\w.$]+|\d+`)

// culprit is the rule that the output broke first, or nil if it only computes another value.
func (t *trial) culprit() *witness.Cause {
	return cmp.Or(t.counterexample.Poison, t.counterexample.Undefined)
}

// blamed is the instruction of the output that goes wrong, or nil.
func (t *trial) blamed() *ir.Instruction {
	if cause := t.culprit(); cause != nil {
		return cause.At
	}
	return t.counterexample.At
}

// hit is the simplest of the mutants that went wrong in one way.
type hit struct {
	*trial
	// first is how many mutants had been tried when one showed it, and count how many did.
	first, count int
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

func (t *trial) hitKey() hitKey {
	key := hitKey{symptom: t.symptom()}
	if key.failed {
		// A bare signal says nothing of its cause.
		if key.failure.complaint == "" {
			key.blamed = hash(0).text(string(t.lastKind()))
		}
		return key
	}
	if at := t.blamed(); at != nil {
		key.blamed = operationOf(at)
	}
	key.rewritten = hash(0).all(surplus(t.shape.operations, t.outputShape.operations))
	return key
}

func (h *hits) add(t *trial, tried int) {
	if t.blame == shared && t.tolerated != "" {
		return
	}
	if h.byKey == nil {
		h.byKey = map[hitKey]*hit{}
	}
	key := t.hitKey()
	known := h.byKey[key]
	if known == nil {
		known = &hit{trial: t, first: tried}
		h.byKey[key], h.order = known, append(h.order, known)
	}
	if known.count++; simplerFirst(t.mutant, known.mutant) < 0 {
		known.trial = t
	}
}

func simplerFirst(a, b *mutant) int {
	return cmp.Or(cmp.Compare(len(a.edits), len(b.edits)), cmp.Compare(a.shape.size(), b.shape.size()))
}

// rank orders faults by how much they matter to the change.
func (t *trial) rank() int {
	rank := 2 * int(t.blame)
	if t.tolerated != "" {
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
