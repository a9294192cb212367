package missing

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
)

// untested returns those of one fold's preconditions that no function breaks while it meets the others.
func (r *review) untested(f *fold, all []*precondition) []*precondition {
	tested := map[*precondition]bool{}
	for _, root := range f.roots {
		own := slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return p.root != root })
		if len(own) == 0 {
			continue
		}
		for _, other := range r.inputs {
			f.matchIn(other, root, func(m *match) {
				m.isFolded = slices.ContainsFunc(r.folds, func(g *fold) bool { return g.input == other })
				for _, p := range m.isolated(own) {
					tested[p] = true
				}
			})
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return tested[p] })
}

// isolated returns the preconditions that a match is a test of: the one that it breaks of those
// that stop the fold, or if there is none, all the others that it breaks.
func (m *match) isolated(all []*precondition) []*precondition {
	broken := slices.DeleteFunc(slices.Clone(all), func(p *precondition) bool { return !p.isBrokenBy(m) })
	stopping := slices.DeleteFunc(slices.Clone(broken), func(p *precondition) bool { return !p.kind.stopsFold() })
	switch {
	case m.otherClasses > 0 && (len(stopping) == 0 || stopping[0].kind != signedness):
		return nil
	case len(stopping) == 0:
		return broken
	case slices.ContainsFunc(stopping, func(p *precondition) bool { return !p.goesWith(stopping[0]) }):
		return nil
	}
	return stopping
}

// goesWith reports whether one test may break both: LLVM asks for fast-math flags in sets, and
// another value in one place can end the sharing of all that it is computed from.
func (p *precondition) goesWith(other *precondition) bool {
	return p == other || p.kind == other.kind && (p.kind == sameOperands || p.kind == signedness || isFastMath(p.detail) && isFastMath(other.detail))
}

func isFastMath(name string) bool {
	return name == allFastMath || slices.ContainsFunc(singleFlags, func(flag ir.Flags) bool { return ir.Fast.Has(flag) && flag.String() == name })
}

// match lays the instructions of a fold over those of another function, whatever their names, types, constants and flags.
type match struct {
	fold  *fold
	other *ir.Function
	// isFolded says that the change folds the other function too.
	isFolded bool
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
	for n := range inst.Operands {
		v.operands = append(v.operands, n)
	}
	return v
}

// matchIn calls found for each way in which a function has the pattern below a root.
func (f *fold) matchIn(other *ir.Function, root *ir.Instruction, found func(*match)) {
	const mostSteps = 500
	for inst := range other.Instructions {
		if inst.Op == root.Op || inst.Op == ir.OpSelect {
			m := &match{fold: f, other: other, values: map[ir.Value]ir.Value{}, operands: map[use]ir.Value{}, steps: mostSteps}
			m.instruction(root, inst, func() { found(m) })
		}
	}
}

// instruction calls then once for each way to match two instructions and all below them.
func (m *match) instruction(inst, other *ir.Instruction, then func()) {
	if m.steps--; m.steps < 0 || inst.Op != other.Op && (other.Op != ir.OpSelect || !mutate.IsBitwiseLogic(inst)) {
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
