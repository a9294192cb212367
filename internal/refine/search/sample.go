package search

import (
	"slices"

	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/witness"
)

// sampler alternates between new inputs and variants of earlier ones.
type sampler struct {
	generator
	guide
	// space is the most inputs that any one input suggests there are.
	space float64
	// overhead is the time spent making values up, in steps.
	overhead int
	// quickest is the least work in which a plain input has been compared.
	quickest int
	// hasValues says that some input has had an argument, memory or a call's result.
	hasValues bool
}

// hopeless is the number of inputs after which the search stops if all meet something that is not modelled.
const hopeless = 400

// fewInputs is enough where they differ only in a few toggles and in the target's picks.
const fewInputs = 400

func isValue(e entry) bool { return e.Role <= witness.CallWrites }

// sample tries inputs until the search has used budget steps in all.
func (s *searcher) sample(from *sampler, budget int) {
	s.tape.fresh = func(q *witness.Question, earlier []entry) witness.Choice { return from.value(q.Slot, earlier) }
	longest := s.runSteps
	defer func() { s.runSteps = longest }()
	for !s.isRefuted() && (s.Inputs == 0 || s.Steps < budget && !s.isCancelled()) {
		if s.Compared == 0 && s.Unsupported.Kind != "" && s.Inputs > hopeless {
			return
		}
		from.restyle()
		// Small numbers end a loop, or keep a long one from overflowing.
		from.tiny = 4*s.OutOfSteps > s.Compared && (s.Compared == 0 || from.oneIn(2)) && !from.oneIn(8)
		// Once a guess has failed, only a refutation that needs none can change the verdict.
		from.distrusts = s.Inputs%3 == 2 || s.Unsupported.Kind != ""
		if from.tiny || from.oneIn(2) || !from.mutate(&s.tape, &from.generator) {
			s.tape.entries = s.tape.entries[:0]
		}
		// Where most inputs loop for long, give up on most of those early.
		s.runSteps = longest
		if s.Compared > 0 && 8*s.OutOfSteps > s.Compared && !from.oneIn(8) {
			s.runSteps = min(longest, 2*from.quickest+longest/16)
		}
		result := s.try(true)
		s.Steps += from.record(&s.tape, result)
		if len(s.tape.entries) == 0 || s.Inputs > fewInputs && !from.hasValues {
			return // there is nothing more to vary
		}
	}
}

// record learns from a result, and returns what its input cost to make.
func (s *sampler) record(t *tape, result *compare.Result) int {
	s.learn(t, result.Comparisons)
	s.hasValues = s.hasValues || slices.ContainsFunc(t.entries, isValue)
	s.space = max(s.space, spaceOf(t.entries))
	if result.Status == compare.Agrees && isPlain(t.entries) && (s.quickest == 0 || result.Steps < s.quickest) {
		s.quickest = result.Steps
	}
	cost := 4 + 4*len(t.entries)
	s.overhead += cost
	return cost
}
