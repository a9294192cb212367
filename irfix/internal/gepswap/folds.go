package gepswap

import (
	"fmt"
	"math/big"
	"slices"

	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

// maxRounds bounds the passes over one function. A chain of n GEPs needs about n.
const maxRounds = 100

// combiner folds one function until nothing changes.
type combiner struct {
	unit  *driver.Unit
	f     *ir.Function
	mode  mode
	loops *ir.Loops
	// uses counts each value's uses, and is kept up to date.
	uses    map[ir.Value]int
	swapped map[*ir.Instruction]bool
}

func newCombiner(unit *driver.Unit, f *ir.Function, m mode) *combiner {
	c := &combiner{unit: unit, f: f, mode: m, loops: ir.FindLoops(f), uses: map[ir.Value]int{}, swapped: map[*ir.Instruction]bool{}}
	for inst := range f.Instructions {
		c.count(inst, 1)
	}
	return c
}

func (c *combiner) run() error {
	blocks := c.f.ReversePostOrder()
	for range maxRounds {
		changed := false
		for _, block := range blocks {
			for _, inst := range slices.Clone(block.Instrs) {
				changed = inst.Block != nil && c.visit(inst) || changed
			}
		}
		if !changed {
			return nil
		}
	}
	return fmt.Errorf("%w of %d rounds of folds", reference.ErrLimit, maxRounds)
}

func (c *combiner) visit(inst *ir.Instruction) bool {
	if c.eraseIfDead(inst) {
		return true
	}
	if inst.Op != ir.OpGetElementPtr {
		return false
	}
	if same := samePointer(inst); same != nil {
		c.replace(inst, same)
		return true
	}
	inner, ok := inst.Operands[0].(*ir.Instruction)
	if !ok || inner.Op != ir.OpGetElementPtr || len(inner.Operands) != 2 || len(inst.Operands) != 2 || !inner.ElemType.Equal(inst.ElemType) {
		return false
	}
	return c.swap(inner, inst) || c.merge(inner, inst)
}

// samePointer returns the value that a GEP of all zeros equals, looking through a bitcast, or nil.
func samePointer(gep *ir.Instruction) ir.Value {
	if slices.ContainsFunc(gep.Operands[1:], func(index ir.Value) bool { return !ir.IsZero(index) }) {
		return nil
	}
	base := gep.Operands[0]
	if cast, ok := base.(*ir.Instruction); ok && cast.Op == ir.OpBitCast && !base.Type().Equal(gep.Typ) {
		base = cast.Operands[0]
	}
	if base.Type().Equal(gep.Typ) {
		return base
	}
	return nil
}

// merge makes outer index from inner's base, if their indices add up without an instruction.
func (c *combiner) merge(inner, outer *ir.Instruction) bool {
	sum := simplifySum(inner.Operands[1], outer.Operands[1])
	if sum == nil {
		return false
	}
	outer.Flags &= inner.Flags
	c.setOperand(outer, 0, inner.Operands[0])
	c.setOperand(outer, 1, sum)
	c.eraseIfDead(inner)
	return true
}

func simplifySum(x, y ir.Value) ir.Value {
	if !x.Type().Equal(y.Type()) {
		return nil
	}
	for _, v := range []ir.Value{x, y} {
		if _, ok := v.(*ir.Undef); ok {
			return v
		}
	}
	a, ok := x.(*ir.ConstInt)
	b, ok2 := y.(*ir.ConstInt)
	if ok && ok2 {
		return ir.NewBigInt(a.Typ, new(big.Int).Add(a.Signed, b.Signed))
	}
	return nil
}

func (c *combiner) count(inst *ir.Instruction, delta int) {
	for use := range inst.Uses {
		c.uses[*use] += delta
	}
}

func (c *combiner) setOperand(inst *ir.Instruction, n int, v ir.Value) {
	c.uses[inst.Operands[n]]--
	c.uses[v]++
	inst.Operands[n] = v
}

func (c *combiner) replace(old *ir.Instruction, replacement ir.Value) {
	c.f.ReplaceUses(old, replacement)
	c.uses[replacement] += c.uses[old]
	c.uses[old] = 0
	c.eraseIfDead(old)
}

// eraseIfDead erases an unused instruction without effects, and then the operands that it kept alive.
func (c *combiner) eraseIfDead(inst *ir.Instruction) bool {
	pure := inst.Op.IsBinary() || inst.Op.IsCast() ||
		slices.Contains([]ir.Opcode{ir.OpGetElementPtr, ir.OpICmp, ir.OpFCmp, ir.OpSelect, ir.OpPhi}, inst.Op)
	if !pure || c.uses[inst] > 0 || inst.Block == nil {
		return false
	}
	c.count(inst, -1)
	inst.Erase()
	for _, operand := range inst.Operands {
		if def, ok := operand.(*ir.Instruction); ok {
			c.eraseIfDead(def)
		}
	}
	return true
}
