package interp

import (
	"cmp"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// blame finds the target's instruction where the behaviours part, and why they do.
func (p *Pair) blame(d difference) witness.Blame {
	if d.place == inEnding && p.observed.ending == undefined {
		return p.blameUndefined()
	}
	observer := p.observer(d)
	b := witness.Blame{At: cmp.Or(p.origin(p.observedOperand(observer, d)), observer)}
	switch {
	case d.got.kind == Poison && d.got.cause != 0:
		b.Does, b.Poison = witness.PassesPoison, p.target.describeCause(p.target.causes[d.got.cause-1])
		if maker := b.Poison.At; maker == b.At || maker == nil || !p.matchesSource(maker) {
			b.Does, b.At = witness.MakesPoison, maker
		}
	case d.got.kind == Poison && b.At != observer:
		b.Does = witness.PassesPoison
	case d.want.object != d.got.object && d.got.kind == Defined && d.want.bits.Eq(d.got.bits):
		b.Does = witness.ChangesProvenance
	}
	return b
}

func (p *Pair) blameUndefined() witness.Blame {
	m := p.target
	b := witness.Blame{Does: witness.IsUndefined, Undefined: m.describeCause(p.observed.fault)}
	b.At = b.Undefined.At
	if p.observed.culprit == 0 {
		return b
	}
	b.Poison = m.describeCause(m.causes[p.observed.culprit-1])
	if maker := b.Poison.At; maker == b.At || maker != nil && !p.matchesSource(maker) {
		b.Does, b.At = witness.MakesPoison, maker
	}
	return b
}

// observer returns the target's ret, call or store that shows a difference.
func (p *Pair) observer(d difference) *ir.Instruction {
	switch b := &p.observed; {
	case d.gotWriter != 0:
		return p.target.instrs[d.gotWriter-1]
	case d.event != atEnd && d.event < len(b.events):
		return b.events[d.event].site.Instruction
	}
	return p.target.instructionAt(p.observed.at)
}

// observedOperand returns the operand of the observer that has the wrong value, if one does.
func (p *Pair) observedOperand(observer *ir.Instruction, d difference) ir.Value {
	switch {
	case d.place == inArgument:
		argument, _ := p.observed.events[d.event].site.argumentOf(d.index)
		return observer.Operands[argument]
	case d.place == inResult, d.gotWriter != 0 && observer.Op == ir.OpStore:
		return observer.Operands[0]
	}
	return nil
}

// argumentOf finds a lane of all the arguments together.
func (c *callSite) argumentOf(index int) (argument, lane int) {
	for lane = index; lane >= len(c.args[argument]); argument++ {
		lane -= len(c.args[argument])
	}
	return argument, lane
}

func (m *machine) instructionAt(at int) *ir.Instruction {
	if at == noInstruction {
		return nil
	}
	return m.instrs[at]
}

func (m *machine) describeCause(c cause) *witness.Cause {
	return &witness.Cause{At: m.instructionAt(c.at), Fault: c.fault, Subject: c.subject}
}

// namesake returns the last value of the source's instruction with the same name and type.
func (p *Pair) namesake(in *ir.Instruction) ([]lane, bool) {
	other := p.source.named[in.Name]
	if in.Name == "" || other == nil || !other.Typ.Equal(in.Typ) {
		return nil, false
	}
	return p.source.registers[other], true
}

// matchesSource reports whether an instruction last had a value that its namesake's allows.
func (p *Pair) matchesSource(in *ir.Instruction) bool {
	want, ok := p.namesake(in)
	return ok && slices.EqualFunc(want, p.target.registers[in], func(want, got lane) bool {
		// A register may be left from an earlier input, whose objects are gone.
		want.object, got.object = noObject, noObject
		return p.comparer.covers(want, got, num.Format{})
	})
}

// origin follows a wrong value back through the operands that differ from their namesakes.
func (p *Pair) origin(v ir.Value) *ir.Instruction {
	in, _ := v.(*ir.Instruction)
	for in != nil && in.Op != ir.OpPhi {
		i := slices.IndexFunc(in.Operands, func(operand ir.Value) bool {
			earlier, ok := operand.(*ir.Instruction)
			if ok {
				_, ok = p.namesake(earlier)
			}
			return ok && !p.matchesSource(earlier)
		})
		if i < 0 {
			break
		}
		in = in.Operands[i].(*ir.Instruction)
	}
	return in
}
