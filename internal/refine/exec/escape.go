package exec

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/witness"
)

// escape is a place where a callee finds a pointer to a local that it was never passed.
type escape struct {
	// handle is the one behind which the place lies, at the offset. If it is -1, the place is in an exposed object.
	handle int
	object lane.ObjectID
	offset int64
	typ    witness.Type
}

// findEscapes looks through the memory that a callee can read.
func (m *Machine) findEscapes(c *callSite) (escapes []escape) {
	if !c.Callee.keepsPointers() || m.env.HidesFromCalls {
		return nil
	}
	var seen []lane.ObjectID
	for _, stored := range m.StoredLocals() {
		id := stored.Local.ID
		if stored.Local.Dead || slices.Contains(seen, id) || !m.mayKeep(id) || len(m.kept)+len(seen) == maxKept {
			continue
		}
		if e, ok := m.escapeAt(c, stored); ok && m.PointerAt(stored.Holder, stored.Offset, stored.Type).Object == id {
			seen, escapes = append(seen, id), append(escapes, e)
		}
	}
	return escapes
}

func (m *Machine) escapeAt(c *callSite, stored memory.StoredPointer) (escape, bool) {
	if stored.Holder.Exposed {
		return escape{-1, stored.Holder.ID, stored.Offset, stored.Type}, true
	}
	for i, h := range m.handles(c) {
		if o, access := m.reached(h); o == stored.Holder && access&ir.Read != 0 && h.param.byval == nil {
			return escape{handle: i, offset: stored.Offset - o.Offset(h.pointer.Bits), typ: stored.Type}, true
		}
	}
	return escape{}, false
}

// keepEscaped has the callee keep whatever pointer this run has at each place.
func (m *Machine) keepEscaped(c *callSite, escapes []escape) {
	for _, e := range escapes {
		pointer := lane.NewPoison(e.typ.Width)
		if handles := m.handles(c); e.handle < 0 {
			pointer = m.PointerAt(m.Object(e.object), e.offset, e.typ)
		} else if e.handle < len(handles) {
			if o, _ := m.reached(handles[e.handle]); o != nil {
				pointer = m.PointerAt(o, o.Offset(handles[e.handle].pointer.Bits)+e.offset, e.typ)
			}
		}
		m.kept = append(m.kept, handle{pointer: pointer, typ: e.typ, access: ir.ReadWrite})
	}
}

// mayKeep reports whether callees have room for a pointer to an object, and none yet.
func (m *Machine) mayKeep(id lane.ObjectID) bool {
	return len(m.kept) < maxKept && !slices.ContainsFunc(m.kept, func(k handle) bool { return k.pointer.Object == id })
}
