package compare

import (
	"cmp"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// blame finds the target's instruction where the behaviours part, and why they do.
func (c *Comparer) blame(d difference) witness.Blame {
	if d.place == witness.InEnding && c.observed.Ending == ops.Undefined {
		return c.blameUndefined()
	}
	observer := c.observer(d)
	b := witness.Blame{At: cmp.Or(c.origin(c.observedOperand(observer, d)), observer)}
	switch {
	case d.got.State == lane.Poison && d.got.Cause > 0:
		b.Does, b.Poison = witness.PassesPoison, c.env.Target.DescribeCause(c.env.Target.Causes[d.got.Cause-1])
		if maker := b.Poison.At; maker == b.At || maker == nil || !c.matchesSource(maker) {
			b.Does, b.At = witness.MakesPoison, maker
		}
	case d.got.State == lane.Poison && b.At != observer:
		b.Does = witness.PassesPoison
	case d.want.Object != d.got.Object && d.got.State == lane.Defined && d.want.Bits.Eq(d.got.Bits):
		b.Does = witness.ChangesProvenance
	}
	return b
}

func (c *Comparer) blameUndefined() witness.Blame {
	m := c.env.Target
	b := witness.Blame{Does: witness.IsUndefined, Undefined: m.DescribeCause(c.observed.Fault)}
	b.At = b.Undefined.At
	if c.observed.Culprit == 0 {
		return b
	}
	b.Poison = m.DescribeCause(m.Causes[c.observed.Culprit-1])
	if maker := b.Poison.At; maker == b.At || maker != nil && !c.matchesSource(maker) {
		b.Does, b.At = witness.MakesPoison, maker
	}
	return b
}

// observer returns the target's ret, call or store that shows a difference.
func (c *Comparer) observer(d difference) *ir.Instruction {
	switch b := &c.observed; {
	case d.gotWriter != 0:
		return c.env.Target.InstructionAt(int(d.gotWriter - 1))
	case d.event != atEnd && d.event < len(b.Events):
		return b.Events[d.event].Call.Instruction
	}
	return c.env.Target.InstructionAt(c.observed.At)
}

// observedOperand returns the operand of the observer that has the wrong value, if one does.
func (c *Comparer) observedOperand(observer *ir.Instruction, d difference) ir.Value {
	switch {
	case d.place == witness.InArgument:
		argument, _ := c.observed.Events[d.event].Call.ArgumentOf(d.index)
		return observer.Operands[argument]
	case d.place == witness.InResult, d.gotWriter != 0 && observer.Op == ir.OpStore:
		return observer.Operands[0]
	}
	return nil
}

// namesake returns the last value of the source's instruction with the same name and type.
func (c *Comparer) namesake(in *ir.Instruction) ([]lane.Lane, bool) {
	for other := range c.env.Source.Func.Instructions {
		if in.Name != "" && other.Name == in.Name && other.Typ.Equal(in.Typ) {
			return c.env.Source.Registers[other], true
		}
	}
	return nil, false
}

// matchesSource reports whether an instruction last had a value that its namesake's allows.
func (c *Comparer) matchesSource(in *ir.Instruction) bool {
	want, ok := c.namesake(in)
	return ok && slices.EqualFunc(want, c.env.Target.Registers[in], func(want, got lane.Lane) bool {
		// A register may be left from an earlier input, whose objects are gone.
		want.Object, got.Object = lane.NoObject, lane.NoObject
		return c.covers(want, got, num.Format{})
	})
}

// origin follows a wrong value back through the operands that differ from their namesakes.
func (c *Comparer) origin(v ir.Value) *ir.Instruction {
	in, _ := v.(*ir.Instruction)
	for in != nil && in.Op != ir.OpPhi {
		i := slices.IndexFunc(in.Operands, func(operand ir.Value) bool {
			earlier, ok := operand.(*ir.Instruction)
			if ok {
				_, ok = c.namesake(earlier)
			}
			return ok && !c.matchesSource(earlier)
		})
		if i < 0 {
			break
		}
		in = in.Operands[i].(*ir.Instruction)
	}
	return in
}
