package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// orderings is the set of guarantees to other threads that a run has given.
type orderings uint8

const (
	readsInOrder orderings = 1 << iota
	writesInOrder
	acquires
	releases
	sequential
)

var orderingsByName = map[string]orderings{
	"monotonic": 0, "acquire": acquires, "release": releases, "acq_rel": acquires | releases, "seq_cst": acquires | releases | sequential,
}

// orderingsOf returns what an instruction guarantees. kind is what it does to memory, or both for a fence.
func orderingsOf(in *ir.Instruction, kind ir.Access) orderings {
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

var atomicOperators = map[string]ir.Opcode{
	"add": ir.OpAdd, "sub": ir.OpSub, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor, "fadd": ir.OpFAdd, "fsub": ir.OpFSub,
}

// atomicIntrinsics names the intrinsic that computes the same as an operation.
var atomicIntrinsics = map[string]string{"max": "smax", "min": "smin", "umax": "umax", "umin": "umin", "usub_sat": "usub.sat"}

// atomicUpdates are the operations that no other instruction has.
var atomicUpdates = map[string]func(old, operand, _ num.Int) num.Int{
	"nand": func(old, operand, _ num.Int) num.Int { return old.And(operand).Not() },
	"uinc_wrap": func(old, limit, _ num.Int) num.Int {
		if old.Less(limit, false) {
			return old.Add(num.New(old.Width(), 1))
		}
		return num.Zero(old.Width())
	},
	"udec_wrap": func(old, limit, _ num.Int) num.Int {
		if old.IsZero() || limit.Less(old, false) {
			return limit
		}
		return old.Sub(num.New(old.Width(), 1))
	},
	"usub_cond": func(old, operand, _ num.Int) num.Int {
		if old.Less(operand, false) {
			return old
		}
		return old.Sub(operand)
	},
}

// update returns the step that computes what an atomicrmw or cmpxchg leaves in memory.
func (m *machine) update(s site, updated, old []lane) func() {
	t, name := m.scalar(s.argType(1)), s.Atomic.Operation
	binary := site{s.Instruction, updated, [][]lane{old, s.args[1]}}
	switch {
	case s.Op == ir.OpCmpXchg && !t.Pointer && !s.Flags.Has(ir.Weak):
		success := s.dst[1:]
		compare := site{&ir.Instruction{Pred: ir.IntEQ, Operands: s.Operands[1:]}, success, [][]lane{old, s.args[1]}}
		return sequence(m.integerComparison(compare), m.selection(site{dst: updated, args: [][]lane{success, s.args[2], old}}))
	case name == "xchg":
		return move(updated, s.args[1])
	case floatOperators[atomicOperators[name]] != nil:
		return m.lanewise(m.rounding(s, s.Typ, floatOperators[atomicOperators[name]]), updated, binary.args...)
	case atomicOperators[name] != 0:
		return m.lanewise(m.integerOperation(atomicOperators[name], 0, t.Width), updated, binary.args...)
	case atomicIntrinsics[name] != "":
		return intrinsics[atomicIntrinsics[name]].compile(m, binary)
	case atomicUpdates[name] != nil:
		return total("==", atomicUpdates[name]).compile(m, binary)
	}
	m.unsupported("this form of %s is not modelled", s.Op)
	return nil
}
