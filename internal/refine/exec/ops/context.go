package ops

import (
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Settings holds the age of the semantics, and the memory budget.
type Settings struct {
	// Legacy also accepts the semantics of LLVM 15 and before.
	Legacy bool
	// Memory is the number of bytes for each function's registers, and again for its memory.
	Memory int
	VScale int
	// Machine says that the target is lifted from machine code.
	Machine bool
}

// Input is asked for each value once, when a run first needs it. The same answers bring the same questions.
type Input interface {
	Next(*witness.Question) *witness.Choice
}

// Context is what the evaluators of a source and its target share.
type Context struct {
	Settings
	// Scalable says that the functions depend on vscale.
	Scalable bool
	// Comparisons counts the comparisons in both functions.
	Comparisons int
	// NeverConclusive says that every input is inconclusive, as when one address stands for all.
	NeverConclusive bool
	// Ignored is something that holds for the whole of a function, and is not modelled.
	Ignored limit.Reason
	// rewritten says that the source has one of the rewrites; rounded, that the target has a constant which is not short.
	rewritten, rounded bool
	inputState
}

// inputState lasts for the runs on one input.
type inputState struct {
	input Input
	asked witness.Question
	// hash mixes the answers so far, to seed the target's picks.
	hash uint64
	// Spent counts the steps of all runs.
	Spent int
	// Sealed is set once the source has run. Until then the caller and the callees adapt to what it needs.
	Sealed bool
	// Inconclusive says that agreement on this input proves nothing: a choice was sampled, or a reading was lenient.
	Inconclusive bool
	// Guessed is the first thing whose meaning a run has guessed. No difference counts after that.
	Guessed limit.Reason
	// distrusts is nil until a run meets something that is not modelled.
	distrusts *bool
	// flushes is nil until a comparison needs the dynamic mode for subnormal numbers.
	flushes   *bool
	Exactness exactness

	// Watching asks for observed, the comparisons that are executed.
	Watching bool
	Observed []Comparison
	// Record, if set, collects the input.
	Record *witness.Counterexample
}

// Comparison is one execution of an icmp, an fcmp or a case of a switch.
type Comparison struct {
	// ID is below [Context.Comparisons].
	ID    int
	A, B  num.Int
	Holds bool
}

// Begin starts on a new input.
func (c *Context) Begin(input Input) {
	c.input, c.hash, c.Spent, c.Sealed, c.Inconclusive = input, 0, 0, false, c.NeverConclusive
	c.Guessed, c.distrusts = c.Ignored, nil
	c.flushes, c.Exactness, c.Observed = nil, exactness{Lost: c.rounded}, c.Observed[:0]
}

// NewComparisons numbers n more comparisons.
func (c *Context) NewComparisons(n int) (first int) {
	c.Comparisons += n
	return c.Comparisons - n
}

const maxObserved = 64

// Observe tells the search how a comparison came out.
func (c *Context) Observe(id int, a, b num.Int, holds bool) {
	if c.Watching && len(c.Observed) < maxObserved {
		c.Observed = append(c.Observed, Comparison{id, a, b, holds})
	}
}

// Question is valid until the next is made.
func (c *Context) Question(role witness.Role, t witness.Type, index, lane int) *witness.Question {
	q := &c.asked
	q.Role, q.Type, q.Index, q.Lane = role, t, index, lane
	return q
}

// Ask returns the input's answer, which is valid until the next.
func (c *Context) Ask(q *witness.Question) *witness.Choice {
	v := c.input.Next(q)
	c.hash = (c.hash ^ v.Bits.Uint64()) * 0x9e3779b97f4a7c15
	c.Spent++
	if c.Record != nil {
		c.Record.Input.Answers = append(c.Record.Input.Answers, witness.Answer{Question: *q, Choice: *v})
	}
	return v
}

// AskBit asks a question of yes or no.
func (c *Context) AskBit(role witness.Role, index int) bool {
	return !c.Ask(c.Question(role, witness.Type{Width: 1}, index, 0)).Bits.IsZero()
}

// AskSeed asks what a callee writes.
func (c *Context) AskSeed(index int) uint64 {
	return c.Ask(c.Question(witness.CallWrites, witness.Type{Width: 8}, index, 0)).Bits.Uint64()
}

// Note adds a fact to the input's record, if one is kept.
func (c *Context) Note(fact witness.Fact) {
	if c.Record != nil {
		c.Record.Facts = append(c.Record.Facts, fact)
	}
}
