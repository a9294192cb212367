package search

import (
	"slices"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// entry is one question that a run asked, with its answer.
type entry struct {
	witness.Slot
	witness.Choice
}

// tape is an input: it answers from its entries, and makes up what they lack.
type tape struct {
	entries []entry
	used    int
	// fresh answers a new question, given the entries before it. Without it, the answer is the simplest.
	fresh func(q *witness.Question, earlier []entry) witness.Choice
}

func simplest(slot witness.Slot) witness.Choice {
	return witness.Choice{Bits: num.Zero(slot.Type.Width)}
}

// Next implements [ops.Input].
func (t *tape) Next(q *witness.Question) *witness.Choice {
	slot := q.Slot
	if t.used == len(t.entries) || t.entries[t.used].Slot != slot {
		value := simplest(slot)
		if t.fresh != nil {
			value = t.fresh(q, t.entries[:t.used])
		}
		if t.used == len(t.entries) {
			t.entries = append(t.entries, entry{})
		}
		t.entries[t.used] = entry{slot, value}
	}
	t.used++
	return &t.entries[t.used-1].Choice
}

// load makes the tape a copy of entries.
func (t *tape) load(entries []entry) { t.entries = append(t.entries[:0], entries...) }

func (t *tape) saved() []entry { return slices.Clone(t.entries) }
