package interp

import (
	"fmt"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// event is a call that the caller can observe.
type event struct {
	site   *callSite
	target lane
	args   []lane
	// contents holds the bytes behind each handle that points at a local or is copied.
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

// callResult is what a callee returns: lanes, or else one of its arguments.
type callResult struct {
	lanes []lane
	// argument counts from 1.
	argument int
}

func (m *machine) unknownCall(s site, constrainsResult bool) func() {
	c := &callSite{site: s, at: m.at, callee: m.pair.callees[calleeName(s.Instruction)]}
	if c.callee.refused != "" {
		m.unsupported("a call with the attribute %s is not modelled", c.callee.refused)
	}
	// A pass may declare a function that it knows, or use a vector library's form of a scalar one.
	if f := s.Callee(); f != nil && !c.callee.inSource && (s.Typ.IsVector() || m.pair.source.fn.Module.Function(f.Name) == nil) {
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
	if m.initializeArguments(c); c.pointer == nil {
		return lane{}
	}
	switch target = c.pointer[0]; {
	case target.kind == Poison || target.kind == Undef || target.bits.IsZero() && !m.nullIsValid:
		m.undefinedBy(target, witness.NoCallee)
	case target.object >= firstInput:
	case m.source && !m.object(target.object).function:
		m.mayBeUndefined()
	default:
		m.giveUp("an indirect call to a known address is not modelled")
	}
	return target
}

// initializeArguments is the first thing that a callee does: it writes what its `initializes` attributes promise.
func (m *machine) initializeArguments(c *callSite) {
	for i, arg := range c.args {
		if ranges := c.callee.param(i).initializes; len(ranges) > 0 && c.argType(i).IsPointer() {
			m.fillRanges(m.scalar(c.argType(i)), arg[0], ranges, defined(num.New(8, 1)))
		}
	}
}

func (m *machine) drawResult(c *callSite) callResult {
	if i := slices.IndexFunc(c.callee.params, func(p parameter) bool { return p.returned }); i >= 0 {
		return callResult{argument: i + 1}
	}
	if i := m.drawReturnedArgument(c); i >= 0 {
		return callResult{argument: i + 1}
	}
	var attrs ir.Attributes
	if c.callee.noAlias {
		attrs = ir.Attributes{{Name: "noalias"}}
	}
	s := m.shapeOf(c.Typ)
	lanes := make([]lane, len(s.lanes))
	for i, t := range s.lanes {
		m.world.draw(&lanes[i], m.world.question(witness.CallResult, t, len(m.world.calls), i), attrs)
		if lanes[i].kind == Poison && c.callee.makesNoPoison {
			lanes[i] = defined(num.Zero(t.Width))
		}
	}
	if m.world.record != nil && len(lanes) > 0 {
		m.world.note(witness.Fact{Kind: witness.CallReturns, Name: c.callee.name, Value: m.pair.source.describe(c.Typ, lanes)})
	}
	return callResult{lanes: lanes}
}

// drawReturnedArgument lets the input make a callee return a pointer that it was given. It is -1 if it does not.
func (m *machine) drawReturnedArgument(c *callSite) int {
	if !c.Typ.IsPointer() || c.callee.noAlias || m.pair.hidesFromCalls {
		return -1
	}
	for i := range c.args {
		param := c.callee.param(i)
		if c.argType(i).Equal(c.Typ) && !param.uncaptured && m.world.askBit(witness.Toggle, len(m.world.calls)) {
			m.world.note(witness.Fact{Kind: witness.ReturnsArgument, Name: c.callee.name, Index: i})
			return i
		}
	}
	return -1
}

func (m *machine) finish(c *callSite, result callResult) {
	i := result.argument - 1
	switch {
	case i < 0 || len(c.dst) == 0:
		copy(c.dst, result.lanes)
	case i >= len(c.args) || !slices.Equal(m.shapeOf(c.argType(i)).lanes, m.shapeOf(c.Typ).lanes):
		m.giveUp("a `returned` argument of another type is not modelled")
	default:
		copy(c.dst, c.args[i])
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
	if m.out.events = append(m.out.events, e); effects == nil {
		m.giveUp("the functions make different calls")
	}
	if m.pair.usesMemory {
		m.useMemory(c, effects, &m.out.events[len(m.out.events)-1])
	}
	switch {
	case effects.unwinds && c.Op == ir.OpInvoke:
		m.unwinding = true
	case effects.exits && m.source && m.fn.Attrs.Has("willreturn"):
		m.mayBeUndefined()
	case effects.exits || effects.unwinds:
		panic(&stop{ending: exited})
	default:
		m.finish(c, effects.callResult)
	}
}
