// Package search looks for an input on which two functions differ. It tries all inputs where
// there are few, and otherwise boundary values, values derived from the functions' constants,
// and variants of inputs that flipped a comparison. It knows nothing of what instructions mean.
package search

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// Outcome is what a search found.
type Outcome struct {
	// Counterexample is minimised; nil if none was found.
	Counterexample *witness.Counterexample
	// Exhaustive says that every input was tried and decided.
	Exhaustive bool
	// Inputs counts all that were tried. Compared counts the plain ones on which the source was defined and
	// the two agreed; Approximate, OutOfSteps and Unchecked, those that failed to be compared for that reason.
	Inputs, Compared, Approximate, OutOfSteps, Unchecked int
	// Vacuous counts the compared inputs on which the source only returned poison.
	Vacuous int
	// Exited counts the inputs on which the two agreed up to a call that never returns.
	Exited int
	// Unsupported is the first thing met that is not modelled.
	Unsupported limit.Reason
	// UncheckedBy is the last reason for an unchecked input.
	UncheckedBy limit.Reason
	Steps       int
}

type searcher struct {
	Outcome
	done        <-chan struct{}
	comparer    *compare.Comparer
	tape        tape
	onlyDefined bool
	// runSteps bounds one run of the source.
	runSteps int
	// refuted says that found is a counterexample, of this weakness, within foundSteps.
	refuted    bool
	found      []entry
	weakness   witness.Weakness
	foundSteps int
}

// Shares of the budget, all of which may go to trying every input.
const (
	probingShare, smallShare = 64, 16
	// Sampling has steeply diminishing returns, once it has compared enough inputs.
	samplingShare, slowSamplingShare, enoughInputs = 8, 3, 1000
	// A usual run is short, so that inputs with long loops do not take the time of all others.
	usualRunShare, longRunShare = 512, 3
	shrinkShare                 = 4
)

// Options bounds and steers a search.
type Options struct {
	// Budget is a number of steps, roughly.
	Budget int
	Seed   uint64
	// OnlyDefined leaves out poison, undef, and pointers whose provenance is not that of their address.
	OnlyDefined bool
}

// Run searches. The same arguments give the same outcome.
func Run(ctx context.Context, comparer *compare.Comparer, source, target *ir.Function, options Options) Outcome {
	size, budget := 0, options.Budget
	for _, b := range source.Blocks {
		size += len(b.Instrs)
	}
	s := &searcher{done: ctx.Done(), comparer: comparer, onlyDefined: options.OnlyDefined, runSteps: budget/usualRunShare + 64*size}
	sampler := &sampler{
		generator: generator{Rand: rand.New(rand.NewPCG(1, 1+options.Seed)), onlyDefined: options.OnlyDefined, constants: constantsOf(source, target)},
		guide:     guide{comparisons: make([]comparison, comparer.Comparisons())},
	}
	s.sample(sampler, budget/probingShare)
	if s.OutOfSteps > 0 && s.Compared == 0 {
		// Before any run may be long, see whether small numbers end the loops.
		s.sample(sampler, s.Steps+budget/smallShare)
	}
	if s.OutOfSteps > 0 && s.Compared == 0 {
		s.runSteps = max(s.runSteps, budget/longRunShare)
	}
	if cost := float64(s.Steps-sampler.overhead) / float64(s.Inputs); !s.isRefuted() && sampler.space*cost <= float64(budget) {
		s.Exhaustive = s.enumerate(s.Steps + budget + budget/4)
	}
	if !s.Exhaustive {
		start := s.Steps
		s.sample(sampler, start+budget/samplingShare)
		if s.Compared+s.OutOfSteps > 0 && s.Compared < enoughInputs {
			s.sample(sampler, start+budget/slowSamplingShare)
		}
	}
	if !s.refuted && !options.OnlyDefined {
		duplicated := DuplicatedParams(source, target)
		// Trying every value once says nothing of one that differs from use to use.
		s.Exhaustive = s.Exhaustive && len(duplicated) == 0 && !DuplicatesResult(source, target)
		s.sampleUndef(sampler, duplicated, budget/probingShare)
	}
	return s.conclude(budget / shrinkShare)
}

// isCancelled is cheap enough to ask before each input.
func (s *searcher) isCancelled() bool {
	if s.Inputs%256 != 0 {
		return false
	}
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

// conclude minimises any counterexample within the budget, and describes it.
func (s *searcher) conclude(budget int) Outcome {
	if s.refuted {
		s.runSteps = s.foundSteps
		s.shrink(s.Steps + budget)
		s.Counterexample = s.comparer.Explain(&tape{entries: s.found}, s.runSteps)
	}
	return s.Outcome
}

// isRefuted reports whether there is nothing better to look for.
func (s *searcher) isRefuted() bool { return s.refuted && s.weakness == witness.NotWeak }

func (s *searcher) run(watch bool) *compare.Result {
	s.tape.used = 0
	result := s.comparer.Try(&s.tape, s.runSteps, watch)
	s.tape.entries = s.tape.entries[:s.tape.used]
	s.Steps += result.Steps
	return result
}

// try runs the tape, and counts what it showed.
func (s *searcher) try(watch bool) *compare.Result {
	result := s.run(watch)
	s.Inputs++
	switch {
	case result.Status == compare.Differs:
		if !s.refuted || result.Weakness < s.weakness {
			s.refuted, s.found, s.weakness, s.foundSteps = true, s.tape.saved(), result.Weakness, s.runSteps
		}
	case result.Status == compare.OutOfSteps:
		s.OutOfSteps++
	case result.Status == compare.MayDiffer:
		if result.Weakness == witness.NotWeak {
			s.Unsupported = cmp.Or(s.Unsupported, result.Limit)
		}
	case !isPlain(s.tape.entries):
		if result.Status == compare.Agrees && !slices.ContainsFunc(s.tape.entries, isUnusualValue) {
			s.Exited++
		}
	case result.Status == compare.Unchecked:
		s.Unchecked++
		s.UncheckedBy = result.Limit
	case result.Status == compare.Unsupported:
		s.Unsupported = cmp.Or(s.Unsupported, result.Limit)
	case result.Approximate && (result.Status != compare.Agrees || result.Vacuous):
		s.Approximate++
	case result.Status == compare.Agrees:
		s.Compared++
		if result.Vacuous {
			s.Vacuous++
		}
	}
	return result
}

// isPlain reports whether an input has no poison, no undef, no distrust and no call that never returns.
func isPlain(entries []entry) bool {
	for i := range entries {
		if e := &entries[i]; e.State != witness.Defined || (e.Role == witness.CallExits || e.Role == witness.Distrust) && !e.Bits.IsZero() {
			return false
		}
	}
	return true
}

func isUnusualValue(e entry) bool { return e.Role != witness.CallExits && !isPlain([]entry{e}) }
