package exec

import (
	"fmt"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Event is a call that the caller can observe.
type Event struct {
	Call   *callSite
	Target lane.Lane
	Args   []lane.Lane
	// Contents holds the bytes behind each handle that points at a local or is copied.
	Contents [][]memory.Cell
	// Memory is compared for the exposed objects if the callee can read those, and for the passed ones.
	Memory memory.Snapshot
	Passed []lane.ObjectID
}

// callSite is a call to a function that is only declared.
type callSite struct {
	ops.Instr
	guessed bool
	Callee  *callee
	// pointer is the register of an indirect call's target.
	pointer []lane.Lane
	// Signature lists the types of the result and the arguments, with all pointers alike.
	Signature string
	ArgLanes  []witness.Type
}

// callKey identifies a call in both functions: an event by its number, and any other by its arguments.
type callKey struct {
	callee    *callee
	signature string
	identity  uint64
}

// callResult is what a callee returns: lanes, or else one of its arguments.
type callResult struct {
	lanes []lane.Lane
	// argument counts from 1.
	argument int
}

func (m *Machine) newCallSite(s ops.Instr) *callSite {
	c := &callSite{Instr: s, Callee: m.env.callees[calleeName(s.Instruction)]}
	if c.Callee.returnsTwice {
		m.Unsupported(limit.CallAttribute, "returns_twice")
	}
	if c.Callee.name == "" {
		c.pointer = m.Register(s.Call.Callee)
	}
	var texts []ir.Metadata
	for _, operand := range s.Operands {
		c.ArgLanes = append(c.ArgLanes, m.ShapeOf(operand.Type()).Lanes...)
		if md, ok := operand.(*ir.MetadataValue); ok {
			if text, ok := md.MD.(ir.MDString); ok {
				texts = append(texts, text)
			}
		}
	}
	c.Signature = fmt.Sprint(m.ShapeOf(s.Typ).Lanes, c.ArgLanes, texts)
	return c
}

func (m *Machine) unknownCall(s ops.Instr, constrainsResult bool) func() {
	c := m.newCallSite(s)
	// A pass may declare a function that it knows, or use a vector library's form of a scalar one.
	if f := s.Callee(); f != nil && !c.Callee.inSource && (s.Typ.IsVector() || m.env.Source.Func.Module.Function(f.Name) == nil) {
		m.Unsupported(limit.NewCallee, c.Callee.name)
	}
	return m.standIn(c, constrainsResult)
}

func (m *Machine) standIn(c *callSite, constrainsResult bool) func() {
	relax := m.RelaxResult(c.Instruction, c.Dst)
	if c.Callee.isEvent() {
		return ops.Sequence(func() { m.observableCall(c) }, relax)
	}
	if c.Callee.noAlias {
		m.Unsupported(limit.CallAttribute, "noalias")
	}
	return ops.Sequence(func() { m.quietCall(c, constrainsResult) }, relax)
}

// guessedCall is one whose callee is not modelled. Without the guess, a target's pure intrinsic or a
// function of math.h gives an unknowable result. Any other may have an effect or be undefined, and ends the run.
func (m *Machine) guessedCall(s ops.Instr, reason limit.Reason) func() {
	c := m.newCallSite(s)
	c.guessed = true
	call := m.standIn(c, false)
	if f := s.Callee(); f == nil || !isProbablyPure(f) || intrinsic.IsGeneric(f) {
		return ops.Sequence(m.Overlook(reason), call)
	}
	unknowable := ops.EachLane(s.Dst, s.Dst, func(l lane.Lane) lane.Lane { return m.Unknowable(l.Width()) })
	return func() {
		if m.Ctx.Guess(reason) {
			call()
		} else {
			unknowable()
		}
	}
}

// begin checks the target of an indirect call, and the promises made of the arguments.
func (m *Machine) begin(c *callSite) (target lane.Lane) {
	m.Spend(10 + len(c.ArgLanes))
	for i, arg := range c.Args {
		if !c.Callee.param(i).uncaptured {
			m.Capture(arg)
		}
	}
	m.initializeArguments(c)
	if c.pointer == nil {
		return lane.Lane{}
	}
	target = c.pointer[0]
	switch {
	case target.State == lane.Poison || target.State == lane.Undef || target.Bits.IsZero() && !m.NullIsValid:
		m.UndefinedBy(target, witness.NoCallee)
	case target.Object >= lane.FirstInput, m.Ctx.Machine && m.Ctx.Sealed:
	default:
		if !m.Object(target.Object).Function {
			m.Side.MayBeUndefined()
		}
		m.GiveUp(limit.KnownAddressCall)
	}
	return target
}

// initializeArguments is the first thing that a callee does: it writes what its `initializes` attributes promise.
func (m *Machine) initializeArguments(c *callSite) {
	for i, arg := range c.Args {
		if ranges := c.Callee.param(i).initializes; len(ranges) > 0 && c.ArgType(i).IsPointer() {
			m.FillRanges(m.LaneType(c.ArgType(i)), arg[0], ranges, lane.Of(num.New(8, 1)))
		}
	}
}

func (m *Machine) drawResult(c *callSite) callResult {
	if i := slices.IndexFunc(c.Callee.params, func(p parameter) bool { return p.returned }); i >= 0 {
		return callResult{argument: i + 1}
	}
	if i := m.drawReturnedArgument(c); i >= 0 {
		return callResult{argument: i + 1}
	}
	var attrs ir.Attributes
	if c.Callee.noAlias {
		attrs = ir.Attributes{{Name: "noalias"}}
	}
	s := m.ShapeOf(c.Typ)
	lanes := make([]lane.Lane, len(s.Lanes))
	for i, t := range s.Lanes {
		m.Draw(&lanes[i], m.Ctx.Question(witness.CallResult, t, len(m.env.calls), i), attrs)
		if lanes[i].State == lane.Poison && c.Callee.makesNoPoison {
			lanes[i] = lane.Of(num.Zero(t.Width))
		}
	}
	if m.Ctx.Record != nil && len(lanes) > 0 {
		m.Ctx.Note(witness.Fact{Kind: witness.CallReturns, Name: c.Callee.name, Value: m.DescribeValue(c.Typ, lanes)})
	}
	return callResult{lanes: lanes}
}

// drawReturnedArgument lets the input make a callee return a pointer that it was given. It is -1 if it does not.
func (m *Machine) drawReturnedArgument(c *callSite) int {
	if !c.Typ.IsPointer() || c.Callee.noAlias || m.env.HidesFromCalls {
		return -1
	}
	for i := range c.Args {
		param := c.Callee.param(i)
		if c.ArgType(i).Equal(c.Typ) && !param.uncaptured && m.Ctx.AskBit(witness.Toggle, len(m.env.calls)) {
			m.Ctx.Note(witness.Fact{Kind: witness.ReturnsArgument, Name: c.Callee.name, Index: i})
			return i
		}
	}
	return -1
}

func (m *Machine) finish(c *callSite, result callResult) {
	i := result.argument - 1
	switch {
	case i < 0 || len(c.Dst) == 0:
		copy(c.Dst, result.lanes)
	case i >= len(c.Args) || !slices.Equal(m.ShapeOf(c.ArgType(i)).Lanes, m.ShapeOf(c.Typ).Lanes):
		m.GiveUp(limit.ReturnedType)
	default:
		copy(c.Dst, c.Args[i])
	}
}

func (m *Machine) observableCall(c *callSite) {
	m.Effects++
	e := Event{Call: c, Target: m.begin(c), Args: slices.Concat(c.Args...)}
	key := callKey{c.Callee, c.Signature, uint64(len(m.out.Events))}
	effects := m.env.calls[key]
	if effects != nil {
		m.keepEscaped(c, effects.escapes)
	} else if !m.Ctx.Sealed {
		effects = m.decideEffects(c)
		m.env.calls[key] = effects
	}
	m.out.Events = append(m.out.Events, e)
	if effects == nil {
		m.GiveUp(limit.DifferentCalls)
	}
	m.countWrites(c.Callee)
	if m.env.usesMemory {
		m.useMemory(c, effects, &m.out.Events[len(m.out.Events)-1])
	}
	switch {
	case effects.unwinds && c.Op == ir.OpInvoke:
		m.unwinding = true
	case effects.exits || effects.unwinds:
		m.exit(c.Callee, effects)
	default:
		m.finish(c, effects.callResult)
	}
}

// exit ends the run in a call that unwinds or never returns. Unless it is an invoke, it may do whichever its attributes allow.
func (m *Machine) exit(c *callee, effects *callEffects) {
	mayUnwind, mayHang := effects.unwinds || !c.noUnwind && !m.env.Source.Func.Attrs.Has("nounwind"), effects.exits && !c.willReturn
	if m.Ctx.Sealed && !c.noReturn {
		m.holdTo("nounwind", mayUnwind)
		m.holdTo("willreturn", mayHang)
	}
	if effects.exits && (m.Func.Attrs.Has("willreturn") || c.noReturn && c.willReturn) || effects.unwinds && m.Func.Attrs.Has("nounwind") {
		m.Side.MayBeUndefined()
	}
	if mayUnwind {
		m.out.Memory = m.Snapshot()
		m.out.MayUnwind = true
	}
	panic(&ops.Stop{Ending: ops.Exited})
}

// ArgumentOf finds a lane of all the arguments together.
func (c *callSite) ArgumentOf(index int) (argument, lane int) {
	for lane = index; lane >= len(c.Args[argument]); argument++ {
		lane -= len(c.Args[argument])
	}
	return argument, lane
}

// HidesAddress reports whether the callee cannot see the address that an argument holds.
func (c *callSite) HidesAddress(i int) bool {
	p := c.Callee.param(i)
	return p.byval != nil || p.uncaptured && p.forbidden == ir.ReadWrite && len(c.Args[i]) == 1
}
