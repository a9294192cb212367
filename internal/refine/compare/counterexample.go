package compare

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/witness"
)

// Explain describes the difference that an input shows; nil if it shows none.
func (c *Comparer) Explain(input ops.Input, steps int) *witness.Counterexample {
	env, found := c.env, new(witness.Counterexample)
	env.Ctx.Watching, env.Ctx.Record = false, found
	result := c.try(input, steps)
	if result.Status != Differs {
		return nil
	}
	d := c.found
	if env.Ctx.Scalable {
		found.Input.VScale = env.Ctx.VScale
	}
	found.Kind, found.Place, found.Weakness, found.Blame = c.kindOf(d), c.placeOf(d), result.Weakness, c.blame(d)
	found.Source, found.Target = outcomeAt(env.Source, &c.allowed[0], d, d.want), outcomeAt(env.Target, &c.observed, d, d.got)
	if d.volatiles[0] != nil {
		c.describeVolatile(&found.Source, d.volatiles[0], d.want)
		c.describeVolatile(&found.Target, d.volatiles[1], d.got)
	}
	found.SourceHasOthers = len(c.allowed) > 1
	return found
}

func (c *Comparer) kindOf(d difference) witness.Kind {
	switch {
	case d.place == witness.InEnding && c.observed.Ending == ops.Undefined:
		return witness.NewUndefined
	case d.place == witness.InEnding:
		return witness.WrongEnding
	case d.place == witness.InCallee:
		return witness.WrongCall
	case d.place == witness.InVolatiles:
		return witness.WrongVolatiles
	case d.got.State == lane.Poison:
		return witness.MorePoison
	case d.got.State == lane.Undef:
		return witness.MoreUndef
	}
	return witness.WrongValue
}

func (c *Comparer) placeOf(d difference) witness.Place {
	at := witness.Place{Part: d.place, AtCall: d.event != atEnd}
	switch d.place {
	case witness.InResult:
		at.Lane = d.index
	case witness.InArgument:
		at.Argument, at.Lane = c.observed.Events[d.event].Call.ArgumentOf(d.index)
	case witness.InPointee:
		at.Argument, at.Address.Offset = d.index, d.offset
		if d.index >= len(c.observed.Events[d.event].Call.Args) {
			at.Part = witness.InKept
		}
	case witness.InVolatiles, witness.InAllocation:
		at.Lane, at.Address.Offset = d.index, d.offset
	case witness.InMemory:
		at.Address = c.env.Shared.Object(d.object).Address(d.offset)
	}
	return at
}

// outcomeAt says what one side does. value is its lane at the place of the difference.
func outcomeAt(m *exec.Machine, b *exec.Behaviour, d difference, value lane.Lane) witness.Outcome {
	// A frozen value shows as what the target made of its earlier use.
	switch d.place {
	case witness.InResult:
		b.Result[d.index] = value
	case witness.InArgument:
		b.Events[d.event].Args[d.index] = value
	}
	o := m.Outcome(b)
	if d.event != atEnd && d.event < len(b.Events) {
		o.Call = m.DescribeCall(&b.Events[d.event])
	}
	switch d.place {
	case witness.InResult:
		o.AtPlace = &o.Result.Lanes()[d.index]
	case witness.InArgument:
		o.AtPlace = new(m.DescribeLane(value, b.Events[d.event].Call.ArgLanes[d.index]))
	case witness.InPointee, witness.InAllocation, witness.InMemory:
		o.AtPlace = new(m.DescribeLane(value, witness.Type{Width: 8}))
	}
	return o
}

// describeVolatile adds the access at which the two differ. stored has no width unless they differ only in a byte stored.
func (c *Comparer) describeVolatile(o *witness.Outcome, v *memory.Volatile, stored lane.Lane) {
	o.Volatile = &witness.Access{Writes: v.Kind&ir.Write != 0, Address: c.env.Shared.Object(v.Object).Address(v.Offset), Size: v.Size}
	if stored.Width() > 0 {
		o.AtPlace = new(c.env.Source.DescribeLane(stored, witness.Type{Width: 8}))
	}
}
