package interp

import (
	"strconv"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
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

// Explain describes the difference that an input shows; nil if it shows none.
func (p *Pair) Explain(input Input, steps int) *Counterexample {
	story := &story{source: p.source}
	p.world.watching, p.world.story = false, story
	trial := p.try(input, steps)
	if trial.Status != Differs {
		return nil
	}
	d := p.comparer.found
	if p.Scalable {
		story.add("%s", "vscale = "+strconv.Itoa(p.vscale))
	}
	c := &Counterexample{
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
	switch {
	case d.place == inVolatiles && b.volatiles == 1:
		return "makes 1 volatile access"
	case d.place == inVolatiles:
		return finding.Textf("makes %d volatile accesses", b.volatiles)
	case d.place == inResult && len(b.result) > maxLanesShown:
		return finding.Textf("returns %s in lane %d", m.spellLane(value, m.pair.result.lanes[d.index]), d.index)
	case d.event == atEnd:
		return m.describeEnding(b)
	case d.event >= len(b.events):
		return m.describeEnding(b) + " without that call"
	}
	switch e := &b.events[d.event]; {
	case d.place == inContents && d.index >= len(e.site.args):
		return finding.Textf("calls %s with %s at offset %d behind a pointer that an earlier call kept", e.site.name(), m.describeByte(value), d.offset)
	case d.place == inContents:
		return finding.Textf("calls %s with %s at offset %d behind argument %d", e.site.name(), m.describeByte(value), d.offset, d.index+1)
	case d.place == inArgument && len(e.args) > max(len(e.site.args), 2*maxLanesShown):
		argument, lane := e.site.argumentOf(d.index)
		return finding.Textf("calls %s with %s in lane %d of argument %d", e.site.name(), m.spellLane(value, e.site.argLanes[d.index]), lane, argument+1)
	default:
		return finding.Textf("calls %s", m.spellCall(e))
	}
}

// maxLanesShown is the length past which only the lane that differs is told.
const maxLanesShown = 4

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
	case b.ending == exited && m.instrs[b.at].Op == ir.OpResume:
		return "unwinds"
	case b.ending == exited:
		return "ends in the call to " + b.events[len(b.events)-1].site.name()
	case len(b.result) == 0:
		return "returns normally"
	}
	return finding.Textf("returns %s", m.spell(m.fn.Sig.Result, b.result))
}
