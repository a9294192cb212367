package search

import (
	"math"

	"reviewbot/internal/refine/interp"
	"reviewbot/internal/refine/num"
)

// spaceOf counts the inputs that answer the same questions as entries do.
// Calls that never return, like undef arguments, are only ever sampled.
func spaceOf(entries []entry) float64 {
	space := 1.0
	for _, e := range entries {
		switch {
		case e.Role == interp.CallExits:
		case e.Type.Pointer || e.Role > interp.CallResult:
			return math.Inf(1)
		default:
			space *= math.Ldexp(1, e.Type.Width) + 1
		}
	}
	return space
}

// advance moves to the next input like an odometer whose digits end in poison. It reports whether there is one.
func (t *tape) advance() bool {
	for i := len(t.entries) - 1; i >= 0; i-- {
		e := &t.entries[i]
		if e.Role == interp.CallExits || e.Kind == interp.Poison {
			continue
		}
		if e.Bits = e.Bits.Add(num.New(e.Type.Width, 1)); e.Bits.IsZero() {
			e.Kind = interp.Poison
		}
		t.entries = t.entries[:i+1]
		return true
	}
	return false
}

// enumerate tries every input, and reports whether each was decided within the budget.
func (s *searcher) enumerate(budget int) bool {
	s.tape.entries, s.tape.fresh = s.tape.entries[:0], nil
	for s.Steps < budget {
		trial := s.try(false)
		switch {
		case s.isRefuted(), trial.Status >= interp.Unsupported, math.IsInf(spaceOf(s.tape.entries), 1):
			return false
		case (trial.Approximate || trial.Sampled) && isPlain(s.tape.entries):
			return false
		case !s.tape.advance():
			return true
		}
	}
	return false
}
