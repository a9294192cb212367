package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

var atomicOperators = map[string]ir.Opcode{
	"add": ir.OpAdd, "sub": ir.OpSub, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor, "fadd": ir.OpFAdd, "fsub": ir.OpFSub,
}

// atomicIntrinsics names the intrinsic that computes the same as an operation.
var atomicIntrinsics = map[string]string{
	"max": "smax", "min": "smin", "umax": "umax", "umin": "umin", "usub_sat": "usub.sat",
	"fmax": "maxnum", "fmin": "minnum", "fmaximum": "maximum", "fminimum": "minimum", "fmaximumnum": "maximumnum", "fminimumnum": "minimumnum",
}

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
func (m *Machine) update(s ops.Instr, updated, old []lane.Lane) func() {
	t, name := m.LaneType(s.ArgType(1)), s.Atomic.Operation
	binary := ops.Instr{Instruction: s.Instruction, Dst: updated, Args: [][]lane.Lane{old, s.Args[1]}}
	switch {
	case s.Op == ir.OpCmpXchg && len(old) == 1:
		success := s.Dst[len(old):]
		choose := ops.Instr{Dst: updated, Args: [][]lane.Lane{success, s.Args[2], old}}
		return ops.Sequence(m.Lanewise(m.IntegerComparison(ir.IntEQ, 0), success, binary.Args...), m.Selection(choose))
	case name == "xchg":
		return ops.Move(updated, s.Args[1])
	case ops.FloatOperators[atomicOperators[name]] != nil:
		return m.Lanewise(m.FloatOperator(s, atomicOperators[name]), updated, binary.Args...)
	case atomicOperators[name] != 0:
		return m.Lanewise(m.IntegerOperation(atomicOperators[name], 0, t.Width), updated, binary.Args...)
	case atomicIntrinsics[name] != "":
		return intrinsic.CompileAs(m.Frame, atomicIntrinsics[name], binary)
	case atomicUpdates[name] != nil:
		return m.Lanewise(ops.TotalOperation(t.Width, atomicUpdates[name]), updated, binary.Args...)
	}
	m.Unsupported(limit.Form, s.Op)
	return nil
}
