package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
)

// Traces is what a run leaves for others to see, besides the contents of memory.
type Traces struct {
	Volatiles []Volatile
	// Orderings sums up the atomic accesses. In the source, those of locals are left out.
	Orderings Orderings
	// Freed lists the caller's objects that the run has freed.
	Freed []lane.ObjectID
}

// Volatile is one volatile access.
type Volatile struct {
	Kind   ir.Access
	Object lane.ObjectID
	Offset int64
	Size   int
	// Stored holds what a store wrote.
	Stored []Cell
	// Whole says that it is a load or store, which no pass may split or join.
	Whole bool
	// Private says that the object does not outlive the function.
	Private bool
	// At numbers the instruction.
	At int
}

func (m *Frame) trace(a *Access, o *Object, offset int64, size int) {
	private := o.ID.IsLocal() || o.Discarded
	if a.volatile && (!private || !m.Ctx.Machine) {
		m.Spend(2)
		m.Volatiles = append(m.Volatiles, Volatile{Kind: a.Kind, Object: o.ID, Offset: offset, Size: size, Whole: a.whole, Private: private, At: m.At})
	}
	if !o.Constant && (!private || m.Ctx.Sealed) {
		m.Orderings |= a.ordered
	}
}
