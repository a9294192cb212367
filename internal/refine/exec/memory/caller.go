package memory

import (
	"math"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Draw asks for one lane. attrs are those of the parameter or result that it is part of.
func (m *Frame) Draw(l *lane.Lane, slot *witness.Question, attrs ir.Attributes) {
	switch v := m.Ctx.Ask(slot); {
	case v.State == lane.Defined && !slot.Type.Pointer:
		l.Bits, l.State = slot.Type.Format.Canonical(v.Bits), lane.Defined
		return
	case v.State == lane.Poison:
		*l = lane.NewPoison(slot.Type.Width)
	case v.State == lane.Undef:
		*l = lane.Anything(lane.Undef, slot.Type.Width)
	case v.Null:
		*l = lane.Of(num.Zero(slot.Type.Width))
		if slot.Type.AddrSpace == 0 && !m.NullIsValid && !m.Ctx.Machine && !attrs.Has("noalias") && m.addressWidth(slot.Type) == slot.Type.Width {
			l.Bits = v.Bits
		}
		// Where null is valid, it has no object of its own to bear the promises.
		m.Shared.flat.Forbidden |= ir.ReadWrite &^ AllowedAccess(attrs)
		if attrs.Has("noalias") || attrs.Has("byval") || attrs.Has("dead_on_return") {
			m.Shared.flat.Forbidden = ir.ReadWrite
		}
	default:
		*l = m.drawPointer(slot.Slot, *v, attrs)
		return
	}
	m.Shared.looseUncaptured = m.Shared.looseUncaptured || LimitsCapture(attrs)
}

func (m *Frame) drawPointer(slot witness.Slot, v witness.Choice, attrs ir.Attributes) lane.Lane {
	t, copied := slot.Type, attrs.Has("byval")
	private := copied || attrs.Has("noalias")
	var at *Object
	if !private && v.Alias > 0 {
		at = m.aliasable(t, v.Alias)
	}
	if at != nil {
		at.shared = true
	}
	o := at
	if at == nil || v.Stray && slot.Role == witness.Argument && at.Elastic && !m.Ctx.Legacy {
		o = m.newInput(t)
		o.Exposed, o.Writable, o.Fresh = !private, private, private && slot.Role == witness.CallResult
		if m.isReadOnlySpace(int(t.AddrSpace)) {
			o.Exposed, o.Forbidden = false, ir.Write
		}
	}
	if at == nil {
		at = o
	}
	if copied {
		byval, _ := attrs.Get("byval")
		o.low, o.High, o.Elastic, v.Bits = 0, int64(m.AllocSize(byval.Type)), false, num.Zero(t.Width)
	}
	switch {
	case slot.Role != witness.Argument:
		o.Forbidden |= m.Shared.forbiddenElsewhere(o)
	case !copied:
		o.Forbidden |= ir.ReadWrite &^ m.Shared.Effects.On(ir.ArgMem)
	}
	o.Forbidden |= ir.ReadWrite &^ AllowedAccess(attrs)
	o.Promised = o.Promised || attrs.Has("nofree")
	o.uncaptured = o.uncaptured || LimitsCapture(attrs)
	o.deadOnUnwind = o.deadOnUnwind || attrs.Has("dead_on_unwind") || attrs.Has("dead_on_return") || m.Ctx.Legacy && attrs.Has("sret")
	o.Discarded = o.Discarded || copied || diesWhole(attrs) && o.Elastic
	o.Writable = o.Writable || o.Elastic && (attrs.Has("writable") || attrs.Has("sret"))
	return lane.Lane{Bits: at.pointer(t.Width, v.Bits.Int64()).Bits, Object: o.ID}
}

// readOnlySpaces holds, by architecture, the address spaces that its alias analysis takes never to change.
var readOnlySpaces = map[string][]int{"amdgcn": {4, 6}, "r600": {4}, "nvptx": {4, 101}, "nvptx64": {4, 101}}

func (m *Frame) isReadOnlySpace(addrSpace int) bool {
	if addrSpace == 0 {
		return false
	}
	architecture, _, _ := strings.Cut(m.Func.Module.Triple, "-")
	return slices.Contains(readOnlySpaces[architecture], addrSpace)
}

// diesWhole is true of dead_on_return without a size.
func diesWhole(attrs ir.Attributes) bool {
	a, ok := attrs.Get("dead_on_return")
	return ok && a.Value == ""
}

// aliasable returns the nth object that a new pointer may point into, counting round; nil if there is none.
func (m *Frame) aliasable(t witness.Type, n int) *Object {
	var buffer [16]*Object
	candidates := buffer[:0]
	for i := range m.Shared.provided {
		if o := &m.Shared.provided[i]; o.Exposed && !o.Discarded && o.addrSpace == t.AddrSpace {
			candidates = append(candidates, o)
		}
	}
	for _, o := range m.Shared.Named() {
		if o.Exposed && o.addrSpace == t.AddrSpace {
			candidates = append(candidates, o)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	return candidates[(n-1)%len(candidates)]
}

// InputExtent returns the base of the nth object that the caller provides, from 0, and how far it can stretch either way.
func InputExtent(n, width int) (base, reach uint64) {
	size := regionSize(width)
	// Bases differ in their low bits too, so that a truncated address tells objects apart.
	return uint64(firstInputRegion+n)*size + size/2 + uint64(n+1)*granule(width)%(size/4), size / 4
}

func (m *Frame) newInput(t witness.Type) *Object {
	n := len(m.Shared.provided)
	if n >= inputRegions(m.addressWidth(t)) {
		m.Exhaust()
	}
	base, reach := InputExtent(n, m.addressWidth(t))
	m.Shared.provided = append(m.Shared.provided, Object{
		ID: lane.FirstInput + lane.ObjectID(n), base: base, addrSpace: t.AddrSpace,
		low: math.MaxInt64, High: math.MinInt64, Elastic: true, reach: int64(reach),
	})
	return &m.Shared.provided[n]
}

// untypedWord returns what memory is made of if it is first read by a copy. Pointers can
// later be read as integers but not the reverse, so some inputs are all pointers.
func (m *Frame) untypedWord() witness.Type {
	if m.Shared.word.Width == 0 {
		m.Shared.word = witness.Type{Width: 64}
		if pointer := m.Shared.LoadedPointer; pointer != nil && m.Ctx.AskBit(witness.Contents, 0) {
			m.Shared.word = m.LaneType(pointer)
		}
	}
	return m.Shared.word
}

// initial returns a byte that nobody has written. If it is new, it starts a value of type t where that fits.
func (m *Frame) initial(o *Object, generation int, offset int64, t witness.Type) Cell {
	if !o.Exposed {
		generation = 0
	}
	known := func(offset int64) (Cell, bool) {
		return m.Shared.initial.find(keyOf(o.ID, generation, offset)).get(offset)
	}
	if c, ok := known(offset); ok {
		return c
	}
	u := ops.Unit{Width: t.Width, Count: 1}
	for i := 1; i < u.Size(); i++ {
		if _, ok := known(offset + int64(i)); ok {
			t, u.Width = witness.Type{Width: 8}, 8
		}
	}
	var l lane.Lane
	role := witness.Contents
	if t.Width == m.Shared.AccessWidth {
		role = witness.Loaded
	}
	q := &m.Shared.asked
	q.Role, q.Type, q.Index, q.Address = role, t, generation, o.Address(offset)
	m.Draw(&l, q, nil)
	m.Shared.HoldsPoison = m.Shared.HoldsPoison || l.State == lane.Poison
	if m.Ctx.Record != nil {
		m.Ctx.Note(witness.Fact{Kind: witness.MemoryHolds, Value: witness.Value{Scalar: m.DescribeLane(l, t)}, Address: q.Address, Index: generation})
	}
	var buffer [8]Cell
	cells := append(buffer[:0], make([]Cell, u.Size())...)
	m.split(cells, l)
	for i, c := range cells {
		m.Shared.initial.findOrMake(keyOf(o.ID, generation, offset+int64(i))).set(offset+int64(i), c)
	}
	return cells[0]
}

// AllowedAccess returns what a parameter's attributes let be done through it.
func AllowedAccess(attrs ir.Attributes) ir.Access {
	access := ir.ReadWrite
	if attrs.Has("readonly") || attrs.Has("readnone") {
		access &^= ir.Write
	}
	if attrs.Has("writeonly") || attrs.Has("readnone") {
		access &^= ir.Read
	}
	return access
}

// LimitsCapture reports whether a parameter's attributes keep any of it from outliving the call.
func LimitsCapture(attrs ir.Attributes) bool { return attrs.Has("captures") }

// ForbidsCapture reports whether they keep all of it from doing so.
func ForbidsCapture(attrs ir.Attributes) bool {
	a, ok := attrs.Get("captures")
	return ok && a.String() == "captures(none)"
}
