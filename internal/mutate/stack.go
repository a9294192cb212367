package mutate

import (
	"math/rand/v2"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// Mutant is a function, and the edits that led to it.
type Mutant struct {
	Function *ir.Function
	Edits    []Edit
	// changed lists the places that the last edit was made at, or added.
	changed []int
}

// LastKind is empty for a function that has not been edited.
func (m Mutant) LastKind() Kind {
	if len(m.Edits) == 0 {
		return ""
	}
	return m.Edits[len(m.Edits)-1].Kind
}

// With makes one of the [Mutator.Edits] of the mutant's function. It fails if that does not give valid IR.
func (m Mutant) With(e Edit) (Mutant, bool) {
	s, o := e.inCopy()
	return m.after(e, s, o)
}

// after accepts the offer that stands for an edit in a copy.
func (m Mutant) after(e Edit, s *subject, o offer) (Mutant, bool) {
	if s.accept(o) == nil {
		return m, false
	}
	next := Mutant{Function: s.f, Edits: append(slices.Clip(m.Edits), e)}
	for place, v := range placesOf(s.f) {
		if isLocal(v) && (v == s.places[e.place] || !slices.Contains(s.places, v)) {
			next.changed = append(next.changed, place)
		}
	}
	return next, true
}

// Stack adds a random edit to a mutant, of a kind that it asks for until one applies. Edits far apart
// seldom meet in one fold, so it is mostly next to the last. Stack fails if a few kinds give no valid edit.
func (m *Mutator) Stack(parent Mutant, rng *rand.Rand, kind func() Kind) (Mutant, bool) {
	f := parent.Function
	if !isEditable(f) {
		return parent, false
	}
	const draws = 6
	s := m.editableCopy(f)
	for range draws {
		var first []int
		if rng.IntN(4) > 0 {
			first = s.around(parent.changed, rng)
		}
		mutation := mutationOf(kind())
		place, offers := s.firstOffers(mutation, append(first, rng.Perm(len(s.places))...))
		if len(offers) == 0 {
			continue
		}
		n := drawOffer(rng, offers)
		if mutant, ok := parent.after(m.edit(f, placesOf(f)[place], mutation, place, n), s, offers[n]); ok {
			return mutant, true
		}
		s = m.editableCopy(f)
	}
	return parent, false
}

// around shuffles some places, which count twice, together with their operands and users.
func (s *subject) around(places []int, rng *rand.Rand) []int {
	near := slices.Concat(places, places)
	for _, place := range places {
		v := s.places[place]
		for _, u := range s.usesOf(v) {
			near = append(near, slices.Index(s.places, ir.Value(u.user)))
		}
		if inst, ok := v.(*ir.Instruction); ok {
			for _, operand := range inst.Operands {
				if isLocal(operand) {
					near = append(near, slices.Index(s.places, operand))
				}
			}
		}
	}
	rng.Shuffle(len(near), func(i, j int) { near[i], near[j] = near[j], near[i] })
	return near
}

// firstOffers returns the first of some places where a mutation has something to offer.
func (s *subject) firstOffers(mutation *mutation, places []int) (int, []offer) {
	for _, place := range places {
		if offers := s.offers(mutation, place); len(offers) > 0 {
			return place, offers
		}
	}
	return 0, nil
}

func drawOffer(rng *rand.Rand, offers []offer) int {
	var total odds
	for _, o := range offers {
		total += o.odds
	}
	n := 0
	for left := odds(rng.IntN(int(total))); left >= offers[n].odds; n++ {
		left -= offers[n].odds
	}
	return n
}
