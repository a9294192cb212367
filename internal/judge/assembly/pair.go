package assembly

import (
	"iter"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/witness"
)

// Lifter lifts one function's code under a target's convention, or says why it cannot.
type Lifter func(*machine.Target) (*machine.Lifted, finding.Text)

// PairUnder pairs a function with its code under the first of some conventions. It is refuted only if it is wrong under all.
func PairUnder(targets []*machine.Target, lift Lifter) (*refinement.Pair, finding.Text) {
	lifted, reason := lift(targets[0])
	if reason != "" {
		return nil, reason
	}
	return &refinement.Pair{
		Source: lifted.Source, Target: lifted.Target, Options: refine.Options{Machine: true}, Caveat: lifted.Caveat,
		Tolerate:     func(c *witness.Counterexample) finding.Text { return tolerate(lifted, c) },
		Alternatives: alternatives(lifted, targets[1:], lift),
		Describe:     func(c *witness.Counterexample, line int) finding.Text { return describe(lifted, c, line) },
		Blame:        blame,
		Distrust: func(c *witness.Counterexample) finding.Text {
			if c.Undefined != nil && lifted.End != nil && c.Undefined.At == lifted.End {
				return "the code runs past its last CHECK line"
			}
			return ""
		},
	}, ""
}

// alternatives reads the code under each other convention that its release may have had, and that makes a difference to it.
func alternatives(first *machine.Lifted, targets []*machine.Target, lift Lifter) iter.Seq[refinement.Alternative] {
	return func(yield func(refinement.Alternative) bool) {
		seen := map[string]bool{first.String(): true}
		for _, t := range targets {
			other := refinement.Alternative{Source: first.Source, Doubt: "the code is wrong under today's calling convention, but other releases have another"}
			if lifted, reason := lift(t); reason == "" {
				text := lifted.String()
				if seen[text] {
					continue
				}
				seen[text], other.Source, other.Target = true, lifted.Source, lifted.Target
			}
			if !yield(other) {
				return
			}
		}
	}
}
