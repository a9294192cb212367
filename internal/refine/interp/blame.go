package interp

import (
	"cmp"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// blame returns the target's instruction where the behaviours part, and why they do.
func (p *Pair) blame(d difference) (*ir.Instruction, finding.Text) {
	m, b := p.target, &p.observed
	if d.place == inEnding && b.ending == undefined {
		return p.blameUndefined()
	}
	observer := p.observer(d)
	at := cmp.Or(p.origin(p.observedOperand(observer, d)), observer)
	switch {
	case d.got.kind == Poison && d.got.cause != 0:
		made := m.causes[d.got.cause-1]
		if maker := m.instructionAt(made.at); maker == at || maker == nil || !p.matchesSource(maker) {
			return maker, m.clause(made) + " here"
		}
		return at, finding.Textf("%s, and %s passes the poison on here", m.clause(made), head(at))
	case d.got.kind == Poison && at != observer:
		return at, finding.Textf("%s passes on a poison operand here", head(at))
	case d.want.object != d.got.object && d.got.kind == Defined && d.want.bits.Eq(d.got.bits):
		return at, "the address is the same, but the pointer is based on another object"
	}
	return at, ""
}

func (p *Pair) blameUndefined() (*ir.Instruction, finding.Text) {
	m, b := p.target, &p.observed
	at, fault := m.instructionAt(b.at), m.clause(cause{b.at, b.why})
	if b.culprit == 0 {
		return at, fault + " here"
	}
	made := m.causes[b.culprit-1]
	switch maker := m.instructionAt(made.at); {
	case maker == at:
		if b.why == forbiddenPoison {
			return at, m.clause(made) + " here, which its `noundef` forbids"
		}
		return at, m.clause(made) + " here, and then " + b.why
	case maker != nil && !p.matchesSource(maker):
		return maker, m.clause(made) + " here, and " + fault
	}
	return at, m.clause(made) + ", and " + fault + " here"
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

func (m *machine) clause(c cause) finding.Text {
	if c.at == noInstruction {
		return "a parameter " + c.why
	}
	return finding.Code(head(m.instrs[c.at])) + " " + c.why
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
