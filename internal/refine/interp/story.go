package interp

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// story collects an input in words, as it is asked for. A nil story ignores everything.
type story struct {
	source *machine
	facts  []finding.Text
	// zeros are the facts that some memory is zero, which are told only if they are few.
	zeros []finding.Text
}

func (s *story) add(format string, args ...any) {
	s.facts = append(s.facts, finding.Textf(format, args...))
}

func (s *story) argument(arg *argument) {
	if s != nil {
		s.add("%s", paramName(arg.param)+" = "+s.source.spell(arg.param.Typ, arg.lanes))
	}
}

func (s *story) contents(o *object, generation int, offset int64, t Scalar, l lane) {
	if s == nil {
		return
	}
	value := spellScalar(t) + " " + s.source.spellLane(l, t)
	if generation > 0 {
		s.add("%s at %s after call %d", value, spellPlace(o, offset), generation)
	} else {
		s.add("%s at %s", value, spellPlace(o, offset))
	}
	if last := len(s.facts) - 1; l.kind == Defined && l.bits.IsZero() {
		s.facts, s.zeros = s.facts[:last], append(s.zeros, s.facts[last])
	}
}

func (c *callSite) name() finding.Text {
	if c.callee.name == "" {
		return "an indirect call"
	}
	return finding.Code(c.callee.name)
}

func (s *story) result(c *callSite, t *ir.Type, lanes []lane) {
	if s != nil && len(lanes) > 0 {
		s.add("%s returning %s", c.name(), s.source.spell(t, lanes))
	}
}

func (s *story) returnsArgument(c *callSite, i int) {
	if s != nil {
		s.add("%s returning its argument %d", c.name(), i+1)
	}
}

func (s *story) leaves(c *callSite, leaves bool, how finding.Text) {
	if s != nil && leaves {
		s.add("%s %s", c.name(), how)
	}
}

func (s *story) touches(c *callSite, touches bool) {
	if s != nil && touches {
		s.add("%s using the memory that it may", c.name())
	}
}

func (s *story) writes(c *callSite, effects *callEffects) {
	switch {
	case s == nil || effects.seed == 0:
	case effects.writesLocals:
		s.add("%s filling a local with the byte %s", c.name(), num.New(8, effects.seed))
	default:
		s.add("%s writing to memory", c.name())
	}
}

func (s *story) tell() []finding.Text {
	if len(s.zeros) > 2 {
		s.zeros = []finding.Text{"zeros in all other memory"}
	}
	return slices.Concat(slices.Compact(s.facts), s.zeros)
}
