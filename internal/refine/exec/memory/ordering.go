package memory

import "reviewbot/internal/llvm/ir"

// Orderings is the set of guarantees to other threads that a run has given.
type Orderings uint8

const (
	readsInOrder Orderings = 1 << iota
	writesInOrder
	acquires
	releases
	sequential
)

var orderingsByName = map[string]Orderings{
	"monotonic": 0, "acquire": acquires, "release": releases, "acq_rel": acquires | releases, "seq_cst": acquires | releases | sequential,
}

// OrderingsOf returns what an instruction guarantees. kind is what it does to memory, or both for a fence.
func OrderingsOf(in *ir.Instruction, kind ir.Access) Orderings {
	if in.Atomic == nil {
		return 0
	}
	set, ordered := orderingsByName[in.Atomic.Ordering]
	switch {
	case !ordered || in.Op == ir.OpFence:
		return set
	case kind == ir.Read:
		return set&^releases | readsInOrder
	case kind == ir.Write:
		return set&^acquires | writesInOrder
	}
	return set | readsInOrder | writesInOrder
}
