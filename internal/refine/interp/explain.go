package interp

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/ir"
	"reviewbot/internal/refine/num"
)

// Counterexample is an input on which the target does what the source does not allow.
type Counterexample struct {
	// Input lists its parts, such as "`%x = -128`" or "`@f` returning `0`". It may be empty.
	Input []finding.Text
	// Source and Target are the behaviours, as predicates: "returns `1`", "has undefined behaviour".
	Source, Target finding.Text
	// At is the target's instruction where they part; nil if that is its signature.
	At *ir.Instruction
	// Why is a clause about At, such as "`add nsw` overflows here". It is empty if the behaviours say it all.
	Why      finding.Text
	Weakness Weakness
}

// Explain describes an input on which Try found a difference.
func (p *Pair) Explain(input Input, steps int) Counterexample {
	story := &story{source: p.source}
	p.world.watching, p.world.story = false, story
	trial := p.try(input, steps)
	d := p.comparer.found
	if p.Scalable {
		story.add("%s", "vscale = "+num.New(32, uint64(p.vscale)).String())
	}
	c := Counterexample{
		Input: story.tell(), Weakness: trial.Weakness,
		Source: p.source.describe(&p.behaviours[0], d, d.want), Target: p.target.describe(&p.observed, d, d.got),
	}
	if strings.Contains(string(c.Source), "0b") && d.want.kind != Defined {
		c.Source += " (a `?` is any bit)"
	}
	if p.allowed > 1 {
		c.Source += " (among other choices, none of which matches)"
	}
	c.At, c.Why = p.blame(d)
	return c
}

// describe says what one side does at the place of a difference. value is its lane there.
func (m *machine) describe(b *behaviour, d difference, value lane) finding.Text {
	if d.place == inMemory {
		text := finding.Textf("leaves %s at %s", m.describeByte(value), spellPlace(m.object(d.object), d.offset))
		if d.event != atEnd {
			text += " when it calls " + b.events[d.event].site.name()
		}
		return text
	}
	if d.event == atEnd || d.event >= len(b.events) {
		text := m.describeEnding(b)
		if d.place == inCallee {
			text += " without that call"
		}
		return text
	}
	e := &b.events[d.event]
	if d.place == inContents {
		return finding.Textf("calls %s with %s at offset %d behind argument %d", e.site.name(), m.describeByte(value), d.offset, d.index+1)
	}
	return finding.Textf("calls %s", m.spellCall(e))
}

func (m *machine) describeByte(l lane) finding.Text {
	if l.kind == Poison {
		return "poison"
	}
	return finding.Textf("the byte %s", m.spellLane(l, Scalar{Width: 8}))
}

func (m *machine) describeEnding(b *behaviour) finding.Text {
	switch {
	case b.ending == undefined:
		return "has undefined behaviour"
	case b.ending == diverged:
		return "loops forever"
	case b.ending == exited:
		return "ends in the call to " + b.events[len(b.events)-1].site.name()
	case len(b.result) == 0:
		return "returns normally"
	}
	return finding.Textf("returns %s", m.spell(m.fn.Sig.Result, b.result))
}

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
		return at, m.clause(made) + " here, and so " + b.why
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
		return p.observed.events[d.event].site.operandOf(d.index)
	case d.place == inResult, d.gotWriter != 0 && observer.Op == ir.OpStore:
		return observer.Operands[0]
	}
	return nil
}

func (c *callSite) operandOf(lane int) ir.Value {
	i := 0
	for ; lane >= len(c.args[i]); i++ {
		lane -= len(c.args[i])
	}
	return c.Operands[i]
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
	for _, other := range p.source.instrs {
		if in.Name != "" && other.Name == in.Name && other.Typ.Equal(in.Typ) {
			return p.source.registers[other], true
		}
	}
	return nil, false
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
