package interp

import (
	"slices"

	"reviewbot/internal/ir"
)

const (
	// maxExits is the number of leading calls at which a run may be made to end.
	maxExits = 8
	// maxPassed bounds the bytes that a callee reads behind one argument.
	maxPassed = 64
)

// decideEffects lets the input say what a callee does, within what its attributes allow.
func (m *machine) decideEffects(c *callSite) *callEffects {
	w, callee := m.world, c.callee
	effects := &callEffects{exits: callee.noReturn}
	mayExit := (!callee.willReturn || !callee.noUnwind) && !m.fn.Attrs.Has("willreturn") && c.Op == ir.OpCall
	if !effects.exits && mayExit && len(m.out.events) < maxExits {
		effects.exits = !w.ask(Slot{Role: CallExits, Type: Scalar{Width: 1}}).Bits.IsZero()
		w.story.exit(c, effects.exits)
	}
	// Metadata on a call can hide any memory from it.
	if m.pair.usesMemory && !m.pair.tagged {
		effects.seed = w.ask(Slot{Role: CallWrites, Type: Scalar{Width: 8}}).Bits.Uint64()
		effects.clobbers = effects.seed != 0 && callee.memory.On(ir.OtherMem) == ir.ReadWrite &&
			m.pair.effects.On(ir.OtherMem)&m.pair.effects.On(ir.ArgMem)&ir.Write != 0
		w.story.writes(c, effects.seed != 0)
		for i := range c.args {
			reads, writes := m.bytesBehind(c, i)
			effects.reads, effects.writes = append(effects.reads, reads), append(effects.writes, writes)
		}
	}
	if !effects.exits {
		effects.result = m.drawResult(c)
	}
	return effects
}

// passed returns the object of argument i, and what the callee may do to it.
func (m *machine) passed(c *callSite, i int) (*object, ir.Access) {
	if !c.argType(i).IsPointer() {
		return nil, ir.NoAccess
	}
	p := c.args[i][0]
	if p.kind != Defined || p.object == noObject || p.object == anywhere {
		return nil, ir.NoAccess
	}
	o := m.object(p.object)
	if o.dead || o.constant {
		return o, ir.NoAccess
	}
	return o, c.callee.memory.On(ir.ArgMem) &^ c.callee.param(i).forbidden &^ o.forbidden
}

// bytesBehind returns how many bytes the callee reads through argument i, and whether it writes one.
// It only reads locals. Other objects are read whole, as part of the event's snapshot.
func (m *machine) bytesBehind(c *callSite, i int) (reads int, writes bool) {
	o, access := m.passed(c, i)
	if o == nil || o.dead || !m.isInside(c.args[i][0]) && !o.elastic {
		return 0, false
	}
	if byval := c.callee.param(i).byval; byval != nil {
		if c.callee.param(i).forbidden&ir.Read != 0 {
			return 0, false
		}
		return int(min(m.allocSize(byval), maxPassed)), false
	}
	switch {
	case o.id.isLocal() && access&ir.Read != 0:
		return int(min(o.high-o.offset(c.args[i][0].bits), maxPassed)), false
	case o.id.isLocal() || o.discarded:
		return 0, false
	}
	return 0, access&ir.Write != 0
}

// showMemory records in an event the memory that the callee reads.
func (m *machine) showMemory(c *callSite, effects *callEffects, e *event) {
	e.memory = m.snapshot()
	if len(effects.reads) != len(c.args) {
		return
	}
	e.contents = make([][]cell, len(c.args))
	for i, size := range effects.reads {
		if o, access := m.passed(c, i); access&ir.Read != 0 && c.callee.param(i).byval == nil {
			e.passed = append(e.passed, o.id)
		}
		if size == 0 || c.args[i][0].kind != Defined {
			continue
		}
		// The target may pass a smaller object, or one that a local was copied from.
		if o, offset, fault := m.reach(c.args[i][0], m.scalar(c.argType(i)), int64(size)); fault == "" && !o.dead {
			m.spend(size / 2)
			e.contents[i] = slices.Clone(m.readBytes(o, offset, size))
		}
	}
}

// calleeWrites overwrites the exposed objects, and a byte behind each of the arguments.
func (m *machine) calleeWrites(c *callSite, effects *callEffects) {
	if effects.clobbers {
		m.generation = len(m.out.events)
		m.forget(func(o *object) bool { return o.exposed })
	}
	for i, writes := range effects.writes {
		if !writes {
			continue
		}
		if len(effects.writes) != len(c.args) || !c.argType(i).IsPointer() {
			m.giveUp("the functions make different calls")
		}
		o, offset, fault := m.reach(c.args[i][0], m.scalar(c.argType(i)), 1)
		if fault != "" && m.source {
			m.mayBeUndefined()
		}
		if fault != "" || o.constant || o.dead {
			m.giveUp("a callee's writes to an object that the output replaces are not modelled")
		}
		o.writable = o.writable || m.source
		m.write([]cell{{bits: uint8(effects.seed)}}, o, offset)
	}
}
