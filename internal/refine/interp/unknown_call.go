package interp

import (
	"fmt"
	"slices"

	"reviewbot/internal/ir"
)

// event is a call that the caller can observe.
type event struct {
	site   *callSite
	target lane
	args   []lane
	// contents holds the bytes behind each argument that points at a local or is copied.
	contents [][]cell
	// memory is compared for the exposed objects if the callee can read those, and for the passed ones.
	memory snapshot
	passed []objectID
}

// callSite is a call to a function that is only declared.
type callSite struct {
	site
	at     int
	callee *callee
	// pointer is the register of an indirect call's target.
	pointer []lane
	// signature spells the types of the result and the arguments, with all pointers alike.
	signature string
	argLanes  []Scalar
}

// callKey identifies a call in both functions: an event by its number, and any other by its arguments.
type callKey struct {
	callee    *callee
	signature string
	identity  uint64
}

// callEffects is what a callee does. The source's run decides it, and the target's repeats it.
type callEffects struct {
	result []lane
	exits  bool
	// seed is the byte that is written behind arguments, or zero if nothing is written.
	seed     uint64
	clobbers bool
	// reads and writes say what is done behind each argument.
	reads  []int
	writes []bool
}

func (m *machine) unknownCall(s site, constrainsResult bool) func() {
	c := &callSite{site: s, at: m.at, callee: m.pair.callees[calleeName(s.Instruction)]}
	if c.callee.refused != "" {
		m.unsupported("a call with the attribute %s is not modelled", c.callee.refused)
	}
	if f := s.Callee(); f != nil && f.Implied && !m.source && m.pair.source.fn.Module.Function(f.Name) == nil {
		m.unsupported("nothing is known of %s, which only the output calls", c.callee.name)
	}
	if c.callee.name == "" {
		c.pointer = m.register(s.Call.Callee)
	}
	for _, operand := range s.Operands {
		c.argLanes = append(c.argLanes, m.shapeOf(operand.Type()).lanes...)
	}
	c.signature = fmt.Sprint(m.shapeOf(s.Typ).lanes, c.argLanes)
	relax := m.relaxResult(s.Instruction, s.dst)
	if c.callee.isEvent() {
		return sequence(func() { m.observableCall(c) }, relax)
	}
	if c.callee.noAlias {
		m.unsupported("a call with the attribute %s is not modelled", "noalias")
	}
	return sequence(func() { m.quietCall(c, constrainsResult) }, relax)
}

// begin checks the target of an indirect call, and the promises made of the arguments.
func (m *machine) begin(c *callSite) (target lane) {
	m.spend(10 + len(c.argLanes))
	for i, arg := range c.args {
		if !c.callee.param(i).uncaptured {
			m.capture(arg)
		}
	}
	if c.pointer == nil {
		return lane{}
	}
	switch target = c.pointer[0]; {
	case target.kind == Poison || target.kind == Undef || target.bits.IsZero() && !m.nullIsValid:
		m.undefinedBy(target, "has no function to call")
	case target.object >= firstInput:
	case m.source && !m.object(target.object).function:
		m.mayBeUndefined()
	default:
		m.giveUp("an indirect call to a known address is not modelled")
	}
	return target
}

// quietCall returns a function of the callee and its arguments other than pointers.
func (m *machine) quietCall(c *callSite, constrainsResult bool) {
	key := callKey{c.callee, c.signature, m.begin(c).bits.Uint64()}
	n, worst := 0, lane{}
	m.pair.trial.Sampled = true // the callee might also depend on memory
	for _, arg := range c.args {
		for _, l := range arg {
			if !c.argLanes[n].Pointer {
				if l.kind == Undef && !m.source {
					l = m.pick(l)
				}
				if l.kind > worst.kind {
					worst = l
				}
				key.identity = (key.identity ^ l.bits.Uint64() + 1) * 0x9e3779b97f4a7c15
			}
			n++
		}
	}
	effects := m.world.calls[key]
	if (effects == nil || worst.kind != Defined) && !m.source && constrainsResult {
		m.giveUp("the result of a call that only the output makes is not modelled")
	}
	if worst.kind != Defined {
		m.out.approximate = m.out.approximate || len(c.dst) > 0
		eachLane(c.dst, c.dst, func(l lane) lane { return worst.poisonOf(l.width()) })()
		return
	}
	if effects == nil {
		effects = &callEffects{result: m.drawResult(c)}
		m.world.calls[key] = effects
	}
	m.finish(c, effects)
}

func (m *machine) drawResult(c *callSite) []lane {
	if slices.ContainsFunc(c.callee.params, func(p parameter) bool { return p.returned }) {
		return nil
	}
	var attrs ir.Attributes
	if c.callee.noAlias {
		attrs = ir.Attributes{{Name: "noalias"}}
	}
	s := m.shapeOf(c.Typ)
	result := make([]lane, len(s.lanes))
	for i, t := range s.lanes {
		m.world.draw(&result[i], Slot{CallResult, t, i}, attrs)
	}
	m.world.story.result(c, c.Typ, result)
	return result
}

func (m *machine) finish(c *callSite, effects *callEffects) {
	copy(c.dst, effects.result)
	for i, arg := range c.args {
		if c.callee.param(i).returned && len(c.dst) > 0 {
			if !slices.Equal(m.shapeOf(c.argType(i)).lanes, m.shapeOf(c.Typ).lanes) {
				m.giveUp("a `returned` argument of another type is not modelled")
			}
			copy(c.dst, arg)
		}
	}
}

func (m *machine) observableCall(c *callSite) {
	m.effects++
	e := event{site: c, target: m.begin(c), args: slices.Concat(c.args...)}
	key := callKey{c.callee, c.signature, uint64(len(m.out.events))}
	effects := m.world.calls[key]
	if effects == nil && m.source {
		effects = m.decideEffects(c)
		m.world.calls[key] = effects
	}
	if effects != nil && m.pair.usesMemory {
		m.showMemory(c, effects, &e)
	}
	m.out.events = append(m.out.events, e)
	switch {
	case effects == nil:
		m.giveUp("the functions make different calls")
	case effects.exits && m.source && m.fn.Attrs.Has("willreturn"):
		m.mayBeUndefined()
	case effects.exits:
		panic(&stop{ending: exited})
	case effects.seed != 0:
		m.calleeWrites(c, effects)
	}
	m.finish(c, effects)
}
