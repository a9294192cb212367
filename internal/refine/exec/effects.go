package exec

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

const (
	// maxExits is the number of leading calls at which a run may be made to end.
	maxExits = 8
	// maxPassed bounds the bytes that a callee reads behind one pointer.
	maxPassed = 64
	// maxKept bounds the pointers that callees keep for later calls.
	maxKept = 4
)

// callEffects is what a callee does. The source's run decides it, and the target's repeats it.
type callEffects struct {
	callResult
	exits, unwinds bool
	// seed is the byte that is written behind pointers, or zero if nothing is written.
	seed                   uint64
	clobbers, writesLocals bool
	// uses has an entry for each of the call's handles.
	uses    []handleUse
	escapes []escape
}

// handle is a pointer by which a callee reaches memory: an argument, or one that an earlier call kept.
type handle struct {
	pointer lane.Lane
	// typ is zero for an argument that is no pointer.
	typ    witness.Type
	access ir.Access
	param  parameter
}

// handleUse counts the bytes that are read and written behind a handle, and says whether it is kept.
type handleUse struct {
	reads, writes int
	keeps         bool
}

func (m *Machine) handles(c *callSite) []handle {
	handles := make([]handle, len(c.Args), len(c.Args)+len(m.kept))
	for i, arg := range c.Args {
		if c.ArgType(i).IsPointer() {
			param := c.Callee.param(i)
			handles[i] = handle{arg[0], m.ShapeOf(c.ArgType(i)).Lanes[0], c.Callee.memory.On(ir.ArgMem) &^ param.forbidden, param}
		}
	}
	if c.Callee.keepsPointers() {
		handles = append(handles, m.kept...)
	}
	return handles
}

// decideEffects lets the input say what a callee does, within what its attributes allow.
func (m *Machine) decideEffects(c *callSite) *callEffects {
	callee := c.Callee
	effects := m.decideEnding(c)
	effects.escapes = m.findEscapes(c)
	m.keepEscaped(c, effects.escapes)
	if m.env.usesMemory {
		if !m.env.HidesFromCalls {
			effects.seed = m.Ctx.AskSeed(len(m.env.calls))
		}
		effects.clobbers = effects.seed != 0 && callee.memory.On(ir.OtherMem) == ir.ReadWrite &&
			m.Shared.Effects.On(ir.OtherMem)&m.Shared.Effects.On(ir.ArgMem)&ir.Write != 0
		for _, h := range m.handles(c) {
			use := m.useOf(h, callee)
			if effects.unwinds && h.param.deadOnUnwind {
				m.Side.MayBeUndefined() // the handler may find poison behind it
			}
			if use.writes > 0 && h.pointer.Object.IsLocal() {
				if effects.seed == 0 || !m.Ctx.AskBit(witness.Toggle, len(m.env.calls)) {
					use.writes = 0
				}
				effects.writesLocals = effects.writesLocals || use.writes > 0
			}
			effects.uses = append(effects.uses, use)
		}
		if effects.writesLocals {
			m.Ctx.Note(witness.Fact{Kind: witness.CallFillsLocal, Name: callee.name, Value: byteValue(effects.seed)})
		} else if effects.seed != 0 {
			m.Ctx.Note(witness.Fact{Kind: witness.CallWritesMemory, Name: callee.name})
		}
	}
	if !effects.exits && !effects.unwinds {
		effects.callResult = m.drawResult(c)
	}
	return effects
}

func (m *Machine) decideEnding(c *callSite) *callEffects {
	callee := c.Callee
	leaves := func(how witness.FactKind) bool {
		if len(m.out.Events) >= maxExits || !m.Ctx.AskBit(witness.CallExits, len(m.env.calls)) {
			return false
		}
		m.Ctx.Note(witness.Fact{Kind: how, Name: callee.name})
		return true
	}
	effects := &callEffects{exits: callee.noReturn}
	switch {
	case c.Op == ir.OpInvoke:
		effects.unwinds = !callee.noUnwind && leaves(witness.CallUnwinds)
	case !effects.exits && (!callee.willReturn || !callee.noUnwind && !m.Func.Attrs.Has("nounwind")) && !m.Func.Attrs.Has("willreturn"):
		effects.exits = leaves(witness.CallNeverReturns)
	}
	return effects
}

// reached returns the object behind a handle, if any, and what the callee may do to it.
func (m *Machine) reached(h handle) (*memory.Object, ir.Access) {
	p := h.pointer
	if !h.typ.Pointer || p.State != lane.Defined || p.Object == lane.NoObject || p.Object == lane.Anywhere {
		return nil, ir.NoAccess
	}
	o := m.Object(p.Object)
	if o.Dead || o.Constant {
		return o, ir.NoAccess
	}
	return o, h.access &^ o.Forbidden
}

// useOf has the callee read only locals, as other objects are in the event's snapshot.
func (m *Machine) useOf(h handle, c *callee) (use handleUse) {
	o, access := m.reached(h)
	if o == nil || o.Dead || !m.IsInside(h.pointer) && !o.Elastic {
		return use
	}
	if h.param.byval != nil {
		if h.param.forbidden&ir.Read == 0 {
			use.reads = int(min(m.AllocSize(h.param.byval), maxPassed))
		}
		return use
	}
	if m.env.HidesFromCalls {
		return use
	}
	size := 1
	if o.ID.IsLocal() {
		size = int(min(o.High-o.Offset(h.pointer.Bits), maxPassed))
	}
	if o.ID.IsLocal() && access&ir.Read != 0 {
		use.reads = size
	}
	if !o.Discarded && access&ir.Write != 0 {
		use.writes = size
	}
	use.keeps = !o.Exposed && !o.Discarded && !h.param.uncaptured && access == ir.ReadWrite && c.memory.On(ir.OtherMem) == ir.ReadWrite && m.mayKeep(o.ID)
	return use
}

// useMemory records in an event the memory that the callee reads, and then lets it write.
func (m *Machine) useMemory(c *callSite, effects *callEffects, e *Event) {
	e.Memory = m.Snapshot()
	handles := m.handles(c)
	if len(effects.uses) != len(handles) {
		if effects.seed != 0 {
			m.GiveUp(limit.DifferentCalls)
		}
		return
	}
	e.Contents = make([][]memory.Cell, len(handles))
	for i, h := range handles {
		if o, access := m.reached(h); access&ir.Read != 0 && h.param.byval == nil {
			e.Passed = append(e.Passed, o.ID)
		}
		if effects.uses[i].reads > 0 && h.param.byval == nil && isTailCall(c.Instruction) && m.passToTailCall(h.pointer) {
			m.Undefined(witness.TailCallUsesStack)
		}
		e.Contents[i] = m.bytesBehind(c, h, effects.uses[i].reads)
		if effects.uses[i].keeps {
			m.kept = append(m.kept, handle{pointer: h.pointer, typ: h.typ, access: ir.ReadWrite})
		}
	}
	if effects.seed == 0 || effects.exits && !effects.unwinds {
		return
	}
	if effects.clobbers {
		m.Generation = len(m.out.Events)
		m.Forget(func(o *memory.Object) bool { return o.Exposed })
	}
	for i, h := range handles {
		if size := effects.uses[i].writes; size > 0 {
			m.writeBehind(h, size, uint8(effects.seed))
		}
	}
}

// bytesBehind is nil if they cannot be read: the target may pass a smaller object, or one that a local was copied from.
func (m *Machine) bytesBehind(c *callSite, h handle, size int) []memory.Cell {
	if size == 0 || !h.typ.Pointer || h.pointer.State != lane.Defined {
		return nil
	}
	o, offset, fault := m.Reach(h.pointer, h.typ, int64(size))
	if fault != "" || o.Dead && o.Heap {
		return nil
	}
	m.Spend(size / 2)
	m.CheckAliasing(m.NewAccess(c.Instruction, ir.Ptr, ir.Read, 1), o, offset, size)
	return slices.Clone(m.ReadBytes(o, offset, size))
}

func (m *Machine) writeBehind(h handle, size int, value uint8) {
	if !h.typ.Pointer {
		m.GiveUp(limit.DifferentCalls)
	}
	o, offset, fault := m.Reach(h.pointer, h.typ, int64(size))
	if fault != "" {
		m.Side.MayBeUndefined()
	}
	if fault != "" || o.Constant || o.Dead {
		m.GiveUp(limit.ReplacedObject)
	}
	o.Writable = o.Writable || !m.Ctx.Sealed
	m.Spend(size / 2)
	m.Write(slices.Repeat([]memory.Cell{{Bits: value}}, size), o, offset)
}

func byteValue(b uint64) witness.Value {
	return witness.Value{Scalar: witness.Scalar{Type: witness.Type{Width: 8}, Bits: num.New(8, b), Free: num.Zero(8)}}
}
