package search

import (
	"slices"

	"reviewbot/internal/refine/compare"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Replay tries one input. If that is a counterexample and reduce is set, it is minimised.
func Replay(comparer *compare.Comparer, input witness.Input, budget int, reduce bool) Outcome {
	s := &searcher{comparer: comparer, runSteps: budget}
	script := &script{answers: slices.Clone(input.Answers), bigEndian: comparer.IsBigEndian()}
	comparer.Try(script, budget, false)
	s.tape.entries = script.given
	s.try(false)
	if !reduce {
		budget = 0
	}
	return s.conclude(budget)
}

// script is an input that answers by the question, and not by its turn.
type script struct {
	answers   []witness.Answer
	bigEndian bool
	given     []entry
}

// Next implements [ops.Input].
func (s *script) Next(q *witness.Question) *witness.Choice {
	choice, found := s.take(*q)
	if !found && q.Role.IsMemory() && !q.Type.Pointer {
		choice = s.fromBytes(*q)
	}
	s.given = append(s.given, entry{q.Slot, choice})
	return &choice
}

func (s *script) take(q witness.Question) (witness.Choice, bool) {
	i := slices.IndexFunc(s.answers, func(a witness.Answer) bool {
		sameRole := a.Role == q.Role || a.Role.IsMemory() && q.Role.IsMemory()
		return sameRole && a.Index == q.Index && a.Lane == q.Lane && a.Address == q.Address && a.Bits.Width() == q.Type.Width
	})
	if i < 0 {
		return simplest(q.Slot), false
	}
	choice := s.answers[i].Choice
	s.answers = slices.Delete(s.answers, i, i+1)
	if choice.State != witness.Defined && q.Role != witness.Argument && q.Role != witness.CallResult && q.Role != witness.Loaded {
		choice.State = witness.Defined
	}
	return choice, true
}

func (s *script) fromBytes(q witness.Question) witness.Choice {
	whole, size := simplest(q.Slot), (q.Type.Width+7)/8
	q.Type = witness.Type{Width: 8}
	for i := range size {
		part, _ := s.take(q)
		if s.bigEndian {
			i = size - 1 - i
		}
		whole.State = max(whole.State, part.State)
		whole.Bits = whole.Bits.Or(num.New(whole.Bits.Width(), part.Bits.Uint64()).Shl(8 * i))
		q.Address.Offset++
	}
	return whole
}
