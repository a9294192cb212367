package search

import (
	"slices"

	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// shrink makes the counterexample simpler, value by value, while it stays one and gets no weaker.
func (s *searcher) shrink(budget int) {
	s.tape.fresh = nil
	s.shrinkPairs(budget)
	for changed := true; changed; {
		changed = false
		for i := 0; i < len(s.found) && s.Steps < budget; i++ {
			for _, value := range simpler(s.found[i]) {
				s.tape.load(s.found)
				s.tape.entries[i].Choice = value
				if s.adopt() {
					changed = true
					break
				}
			}
		}
	}
}

// adopt makes the tape the counterexample if it is one.
func (s *searcher) adopt() bool {
	result := s.run(false)
	if result.Status != compare.Differs || result.Weakness > s.weakness {
		return false
	}
	s.found, s.weakness = s.tape.saved(), result.Weakness
	return true
}

// maxPaired is the number of leading values that are also simplified two at a time.
const maxPaired = 4

// shrinkPairs simplifies values that matter only together, such as two whose difference overflows.
func (s *searcher) shrinkPairs(budget int) {
	for j := 1; j < min(len(s.found), maxPaired); j++ {
		for i := 0; i < j && j < len(s.found) && s.Steps < budget; i++ {
			s.shrinkPair(i, j)
		}
	}
}

func (s *searcher) shrinkPair(i, j int) {
	for _, second := range landmarks(s.found[j].Type) {
		for _, first := range landmarks(s.found[i].Type) {
			s.tape.load(s.found)
			s.tape.entries[i].Bits, s.tape.entries[j].Bits = first, second
			if s.adopt() {
				return
			}
		}
	}
}

// simpler lists values that are simpler than an entry's, the simplest first.
func simpler(e entry) []witness.Choice {
	var values []witness.Choice
	if e.State != witness.Defined {
		for _, n := range landmarks(e.Type) {
			values = append(values, witness.Choice{Bits: n})
		}
		if e.State == witness.Undef {
			values = append(values, witness.Choice{State: witness.Poison, Bits: e.Bits})
		}
		return values
	}
	if e.Type.Pointer && (e.Null || e.Alias > 0) {
		values = append(values, simplest(e.Slot))
		if e.Stray {
			values = append(values, witness.Choice{Bits: e.Bits, Alias: e.Alias})
		}
	}
	for _, n := range simplerNumbers(e.Bits, e.Type) {
		value := e.Choice
		value.Bits = n
		values = append(values, value)
	}
	return values
}

// landmarks are the numbers that a reader knows at sight.
func landmarks(t witness.Type) []num.Int {
	width := t.Width
	if t.IsFloat() {
		f, sign := t.Format, num.MinSigned(width)
		return []num.Int{f.Encode(0), f.Encode(1), f.Encode(-1), sign, f.Inf(), f.Inf().Or(sign), f.NaN(), f.NaN().Or(sign)}
	}
	if t.Pointer {
		return []num.Int{num.Zero(width), num.New(width, 1), num.New(width, 4), num.New(width, 8)}
	}
	return []num.Int{num.Zero(width), num.New(width, 1), num.Ones(width), num.New(width, 2), num.MinSigned(width), num.MaxSigned(width)}
}

func simplerNumbers(n num.Int, t witness.Type) []num.Int {
	numbers := landmarks(t)
	if i := slices.IndexFunc(numbers, n.Eq); i >= 0 {
		return numbers[:i]
	}
	if t.IsFloat() {
		for kept := t.Width; kept > 0; kept /= 2 {
			if rounder := n.LShr(kept - 1).Shl(kept - 1); !rounder.Eq(n) {
				numbers = append(numbers, rounder)
			}
		}
		return numbers
	}
	magnitude := n.Abs()
	for cut := 1; cut < t.Width; cut = max(cut+1, cut*5/4) {
		smaller := magnitude.Sub(magnitude.LShr(cut))
		if smaller.Eq(magnitude) {
			break
		}
		if n.Negative() {
			smaller = smaller.Neg()
		}
		numbers = append(numbers, smaller)
	}
	return numbers
}
