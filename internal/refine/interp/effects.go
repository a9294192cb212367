package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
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
	uses []handleUse
}

// handle is a pointer by which a callee reaches memory: an argument, or one that an earlier call kept.
type handle struct {
	pointer lane
	// typ is zero for an argument that is no pointer.
	typ    Scalar
	access ir.Access
	param  parameter
}

// handleUse counts the bytes that are read and written behind a handle, and says whether it is kept.
type handleUse struct {
	reads, writes int
	keeps         bool
}

func (m *machine) handles(c *callSite) []handle {
	handles := make([]handle, len(c.args), len(c.args)+len(m.kept))
	for i, arg := range c.args {
		if param := c.callee.param(i); c.argType(i).IsPointer() {
			handles[i] = handle{arg[0], m.scalar(c.argType(i)), c.callee.memory.On(ir.ArgMem) &^ param.forbidden, param}
		}
	}
	if c.callee.memory.On(ir.OtherMem) == ir.ReadWrite && !c.callee.tail {
		handles = append(handles, m.kept...)
	}
	return handles
}

// decideEffects lets the input say what a callee does, within what its attributes allow.
func (m *machine) decideEffects(c *callSite) *callEffects {
	w, callee := m.world, c.callee
	effects := m.decideEnding(c)
	if m.pair.usesMemory && !m.pair.hidesFromCalls {
		effects.seed = w.askSeed(len(w.calls))
		effects.clobbers = effects.seed != 0 && callee.memory.On(ir.OtherMem) == ir.ReadWrite &&
			m.pair.effects.On(ir.OtherMem)&m.pair.effects.On(ir.ArgMem)&ir.Write != 0
		for _, h := range m.handles(c) {
			use := m.useOf(h, callee)
			if use.writes > 0 && h.pointer.object.isLocal() {
				if effects.seed == 0 || !w.askBit(witness.Toggle, len(w.calls)) {
					use.writes = 0
				}
				effects.writesLocals = effects.writesLocals || use.writes > 0
			}
			effects.uses = append(effects.uses, use)
		}
		if effects.writesLocals {
			w.note(witness.Fact{Kind: witness.CallFillsLocal, Name: callee.name, Value: byteValue(effects.seed)})
		} else if effects.seed != 0 {
			w.note(witness.Fact{Kind: witness.CallWritesMemory, Name: callee.name})
		}
	}
	if !effects.exits && !effects.unwinds {
		effects.callResult = m.drawResult(c)
	}
	return effects
}

func (m *machine) decideEnding(c *callSite) *callEffects {
	callee := c.callee
	leaves := func(how witness.FactKind) bool {
		if len(m.out.events) >= maxExits || !m.world.askBit(witness.CallExits, len(m.world.calls)) {
			return false
		}
		m.world.note(witness.Fact{Kind: how, Name: callee.name})
		return true
	}
	effects := &callEffects{exits: callee.noReturn}
	switch {
	case c.Op == ir.OpInvoke:
		m.pair.trial.Sampled = true
		effects.unwinds = !callee.noUnwind && leaves(witness.CallUnwinds)
	case !effects.exits && (!callee.willReturn || !callee.noUnwind) && !m.fn.Attrs.Has("willreturn"):
		effects.exits = leaves(witness.CallNeverReturns)
	}
	return effects
}

// reached returns the object behind a handle, if any, and what the callee may do to it.
func (m *machine) reached(h handle) (*object, ir.Access) {
	p := h.pointer
	if !h.typ.Pointer || p.kind != Defined || p.object == noObject || p.object == anywhere {
		return nil, ir.NoAccess
	}
	o := m.object(p.object)
	if o.dead || o.constant {
		return o, ir.NoAccess
	}
	return o, h.access &^ o.forbidden
}

// useOf has the callee read only locals, as other objects are in the event's snapshot.
func (m *machine) useOf(h handle, c *callee) (use handleUse) {
	o, access := m.reached(h)
	if o == nil || o.dead || !m.isInside(h.pointer) && !o.elastic {
		return use
	}
	if h.param.byval != nil {
		if h.param.forbidden&ir.Read == 0 {
			use.reads = int(min(m.allocSize(h.param.byval), maxPassed))
		}
		return use
	}
	size := 1
	if o.id.isLocal() {
		size = int(min(o.high-o.offset(h.pointer.bits), maxPassed))
	}
	if o.id.isLocal() && access&ir.Read != 0 {
		use.reads = size
	}
	if !o.discarded && access&ir.Write != 0 {
		use.writes = size
	}
	use.keeps = !o.exposed && !o.discarded && !h.param.uncaptured && access == ir.ReadWrite && c.memory.On(ir.OtherMem) == ir.ReadWrite &&
		len(m.kept) < maxKept && !slices.ContainsFunc(m.kept, func(k handle) bool { return k.pointer.object == o.id })
	return use
}

// useMemory records in an event the memory that the callee reads, and then lets it write.
func (m *machine) useMemory(c *callSite, effects *callEffects, e *event) {
	e.memory = m.snapshot()
	handles := m.handles(c)
	if len(effects.uses) != len(handles) {
		if effects.seed != 0 {
			m.giveUp("the functions make different calls")
		}
		return
	}
	e.contents = make([][]cell, len(handles))
	for i, h := range handles {
		if o, access := m.reached(h); access&ir.Read != 0 && h.param.byval == nil {
			e.passed = append(e.passed, o.id)
		}
		if effects.uses[i].reads > 0 && h.param.byval == nil && isTailCall(c.Instruction) {
			m.requireOutsideFrame(h.pointer)
		}
		e.contents[i] = m.bytesBehind(h, effects.uses[i].reads)
		if effects.uses[i].keeps {
			m.kept = append(m.kept, handle{pointer: h.pointer, typ: h.typ, access: ir.ReadWrite})
		}
	}
	if effects.seed == 0 || effects.exits && !effects.unwinds {
		return
	}
	if effects.clobbers {
		m.generation = len(m.out.events)
		m.forget(func(o *object) bool { return o.exposed })
	}
	for i, h := range handles {
		if size := effects.uses[i].writes; size > 0 {
			m.writeBehind(h, size, uint8(effects.seed))
		}
	}
}

// bytesBehind is nil if they cannot be read: the target may pass a smaller object, or one that a local was copied from.
func (m *machine) bytesBehind(h handle, size int) []cell {
	if size == 0 || !h.typ.Pointer || h.pointer.kind != Defined {
		return nil
	}
	o, offset, fault := m.reach(h.pointer, h.typ, int64(size))
	if fault != "" || o.dead && o.heap {
		return nil
	}
	m.spend(size / 2)
	return slices.Clone(m.readBytes(o, offset, size))
}

func (m *machine) writeBehind(h handle, size int, value uint8) {
	if !h.typ.Pointer {
		m.giveUp("the functions make different calls")
	}
	o, offset, fault := m.reach(h.pointer, h.typ, int64(size))
	if fault != "" && m.source {
		m.mayBeUndefined()
	}
	if fault != "" || o.constant || o.dead {
		m.giveUp("a callee's writes to an object that the output replaces are not modelled")
	}
	o.writable = o.writable || m.source
	m.spend(size / 2)
	m.write(slices.Repeat([]cell{{bits: value}}, size), o, offset)
}
