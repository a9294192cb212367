package search

import (
	"math"

	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// isEnumerable reports whether an input is made of numbers alone, with no pointer and no memory.
func isEnumerable(entries []entry) bool {
	for i := range entries {
		if e := &entries[i]; e.Type.Pointer || e.Role == witness.Loaded || e.Role == witness.Contents || e.Role == witness.CallWrites {
			return false
		}
	}
	return true
}

// spaceOf counts the inputs that answer the same questions as entries do.
// Calls that never return, like undef and what is picked for it, are only ever sampled.
func spaceOf(entries []entry) float64 {
	if !isEnumerable(entries) {
		return math.Inf(1)
	}
	space := 1.0
	for i := range entries {
		if e := &entries[i]; e.Role < witness.CallExits {
			space *= math.Ldexp(1, e.Type.Width) + 1
		}
	}
	return space
}

// advance moves to the next input like an odometer whose digits end in poison. It reports whether there is one.
func (t *tape) advance(onlyDefined bool) bool {
	for i := len(t.entries) - 1; i >= 0; i-- {
		e := &t.entries[i]
		if e.Role == witness.CallExits || e.State == witness.Poison {
			continue
		}
		e.Bits = e.Bits.Add(num.New(e.Type.Width, 1))
		if e.Bits.IsZero() {
			if e.Role == witness.Toggle || onlyDefined {
				continue
			}
			e.State = witness.Poison
		}
		t.entries = t.entries[:i+1]
		return true
	}
	return false
}

// enumerate tries every input, and reports whether each was decided within the budget.
func (s *searcher) enumerate(budget int) bool {
	s.tape.entries, s.tape.fresh = s.tape.entries[:0], nil
	for s.Steps < budget && !s.isCancelled() {
		result := s.try(false)
		switch {
		case s.isRefuted(), result.Status >= compare.Unsupported, !isEnumerable(s.tape.entries):
			return false
		case result.Approximate, result.Inconclusive:
			return false
		case !s.tape.advance(s.onlyDefined):
			return true
		}
	}
	return false
}
