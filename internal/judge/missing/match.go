package missing

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// match lays the instructions of a fold over those of another function, whatever their names, types, constants and flags.
type match struct {
	fold  *fold
	other *ir.Function
	// isHeldBack reports whether the other function's checked output still has the pattern.
	isHeldBack func() bool
	// values and operands give what stands in the other function for a value of the fold, and for each use of one.
	values   map[ir.Value]ir.Value
	operands map[use]ir.Value
	// otherClasses counts the comparisons of integers that differ in being signed, unsigned or for equality.
	otherClasses int
	// steps bounds the backtracking over commuting operands.
	steps int
}

// view is an instruction as a pattern sees it.
type view struct {
	operation string
	// operands are positions in the instruction.
	operands []int
	commutes bool
}

func viewOf(inst *ir.Instruction) view {
	if op, _, _, ok := mutate.LogicalOperands(inst); ok && op == ir.OpAnd {
		return view{"and", []int{0, 1}, false}
	} else if ok {
		return view{"or", []int{0, 2}, false}
	}
	v := view{operation: mutate.Operation(inst), commutes: commutes(inst) || isCompare(inst)}
	if inst.Op == ir.OpXor && slices.ContainsFunc(inst.Operands, isAllOnes) {
		v.operation = "not"
	} else if inst.Op == ir.OpSub && ir.IsZero(inst.Operands[0]) {
		v.operation = "neg"
	}
	for n := range inst.Operands {
		v.operands = append(v.operands, n)
	}
	return v
}

func isAllOnes(v ir.Value) bool {
	if lanes := mutate.LanesOf(v); lanes != nil {
		return isAllOnes(lanes[0]) || isAllOnes(lanes[1])
	}
	c, ok := ir.IntValue(v)
	return ok && c.Signed.Sign() < 0 && c.Signed.BitLen() == 1
}

// matchAt calls found for each way in which the pattern below a root stands below another function's instruction.
func (f *fold) matchAt(other, root *ir.Instruction, found func(*match)) {
	const mostSteps = 500
	if other.Op == root.Op || other.Op == ir.OpSelect {
		m := &match{fold: f, other: other.Block.Func, values: map[ir.Value]ir.Value{}, operands: map[use]ir.Value{}, steps: mostSteps}
		m.instruction(root, other, func() { found(m) })
	}
}

// instruction calls then once for each way to match two instructions and all below them.
func (m *match) instruction(inst, other *ir.Instruction, then func()) {
	m.steps--
	if m.steps < 0 || inst.Op != other.Op && (other.Op != ir.OpSelect || !mutate.IsBitwiseLogic(inst)) {
		return
	}
	own, theirs := viewOf(inst), viewOf(other)
	if own.operation != theirs.operation || len(own.operands) != len(theirs.operands) {
		return
	}
	m.values[inst] = other
	defer delete(m.values, inst)
	if inst.Op == ir.OpICmp && classOf(inst.Pred) != classOf(other.Pred) {
		m.otherClasses++
		defer func() { m.otherClasses-- }()
	}
	orders := [][]int{theirs.operands}
	if own.commutes {
		orders = append(orders, []int{theirs.operands[1], theirs.operands[0]})
	}
	if own.operation == "select" {
		orders = append(orders, []int{0, 2, 1})
	}
	for _, order := range orders {
		var from func(n int)
		from = func(n int) {
			if n == len(order) {
				then()
				return
			}
			m.operand(use{inst, own.operands[n]}, other.Operands[order[n]], func() { from(n + 1) })
		}
		from(0)
	}
}

func (m *match) operand(u use, other ir.Value, then func()) {
	v := u.user.Operands[u.n]
	m.operands[u] = other
	defer delete(m.operands, u)
	inst, isInstruction := v.(*ir.Instruction)
	_, isConstant := v.(ir.Constant)
	_, otherIsConstant := other.(ir.Constant)
	switch _, isMatched := m.values[v]; {
	case isConstant && !otherIsConstant:
	case isConstant || isMatched:
		then()
	case otherIsConstant:
		// With a constant for a variable, it is a test of another fold.
	case isInstruction:
		m.inner(inst, other, then)
	default:
		m.values[v] = other
		then()
		delete(m.values, v)
	}
}

// inner lets anything stand for an instruction that the fold may not look into, as tests add such
// only to fix the order of operands; and for one use of a shared instruction, which another use may match.
func (m *match) inner(inst *ir.Instruction, other ir.Value, then func()) {
	matched := false
	if otherInst, ok := other.(*ir.Instruction); ok {
		m.instruction(inst, otherInst, func() {
			matched = true
			then()
		})
	}
	if !matched && (m.fold.survivors[inst] != nil || len(usesAmong(instructions(m.fold.input), inst)) > 1) {
		then()
	}
}

// hasExtraUse reports whether what stands for an instruction has a use outside the pattern.
func (m *match) hasExtraUse(inst *ir.Instruction) bool {
	other := m.values[inst]
	inPattern := 0
	for _, v := range m.operands {
		if v == other {
			inPattern++
		}
	}
	return other != nil && len(usesAmong(instructions(m.other), other)) > inPattern
}
