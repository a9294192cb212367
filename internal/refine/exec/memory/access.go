package memory

import (
	"slices"
	"strings"
	"unsafe"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// Access is one way in which an instruction touches memory.
type Access struct {
	Pointer witness.Type
	Kind    ir.Access
	align   uint64
	tags    AliasTags
	// whole is set for a load or store, and not for a block or an update.
	volatile, whole bool
	ordered         Orderings
}

// NewAccess describes how an instruction uses pointers of one type.
func (m *Frame) NewAccess(in *ir.Instruction, pointer *ir.Type, kind ir.Access, align uint64) *Access {
	return &Access{
		Pointer: m.LaneType(pointer), Kind: kind, align: align,
		tags: TagsOf(in), volatile: isVolatile(in), ordered: OrderingsOf(in, kind),
		whole: in.Op == ir.OpLoad || in.Op == ir.OpStore,
	}
}

// isVolatile also reads the last argument of llvm.memcpy and its kin.
func isVolatile(in *ir.Instruction) bool {
	if f := in.Callee(); f != nil && len(in.Operands) == 4 && strings.HasPrefix(f.Name, "llvm.mem") {
		flag, ok := in.Operands[3].(*ir.ConstInt)
		return ok && flag.Typ.Bits == 1 && flag.Signed.Sign() != 0
	}
	return in.Flags.Has(ir.Volatile)
}

// Locate returns the object and offset of size bytes at p, unless touching them is undefined.
func (m *Frame) Locate(a *Access, p lane.Lane, size int) (*Object, int64) {
	m.Spend(2 + size/2)
	o, offset, fault := m.Reach(p, a.Pointer, int64(size))
	writes := a.Kind&ir.Write != 0
	if fault != "" && !writes && p.Object.IsLocal() && uint64(size) <= a.align {
		m.Side.BreakPromise() // passes widen a load to its alignment
		o, offset, fault = m.Reach(p, a.Pointer, 1)
	}
	switch {
	case fault != "":
		m.UndefinedBy(p, fault)
	case !m.IsAligned(p, a.align):
		m.Undefined(witness.MisalignedPointer)
	case o.Dead && (writes || o.Heap), slices.Contains(m.Freed, o.ID):
		m.Undefined(witness.OutsideLifetime)
	case o.Dead:
		m.Side.BreakPromise()
	case writes && o.Constant:
		m.Undefined(witness.WriteToConstant)
	}
	if m.Ctx.Sealed {
		m.requireGranted(a, o)
	} else {
		m.grant(a, o, offset, size)
	}
	m.trace(a, o, offset, size)
	return o, offset
}

// grant has the caller allow an access of the source, unless the source has promised not to make it.
func (m *Frame) grant(a *Access, o *Object, offset int64, size int) {
	if o.Forbidden&a.Kind != 0 {
		m.Side.MayBeUndefined() // the promise was made of one pointer, and this may be another
	}
	o.Writable = o.Writable || a.Kind&ir.Write != 0
	m.CheckAliasing(a, o, offset, size)
	m.RoundUp(o, offset+int64(size), a.align)
}

// requireGranted holds the target to what the source was granted, and to the attributes that it adds.
func (m *Frame) requireGranted(a *Access, o *Object) {
	isOwn := o.ID.IsLocal() || o.Constant || o.Discarded || m.isReadOnlySpace(int(a.Pointer.AddrSpace)) || m.isReadOnlySpace(int(o.addrSpace))
	switch {
	case a.Kind&ir.Write != 0 && !o.Writable:
		m.Undefined(witness.WriteToReadOnly)
	case !isOwn && (m.Shared.DeniedToTarget&a.Kind != 0 || !o.shared && o.DeniedToTarget&a.Kind != 0):
		m.Undefined(witness.BrokenMemoryEffects)
	}
}

// read copies bytes out of an object. Those of the input that nobody has seen yet are made up as type t.
func (m *Frame) read(cells []Cell, o *Object, offset int64, t witness.Type) {
	for i := range cells {
		position := offset + int64(i)
		c, ok := m.written.find(keyOf(o.ID, 0, position)).get(position)
		switch {
		case o.Dead:
			c = Cell{State: lane.Poison}
		case ok:
		case o.zeroed:
			c = Cell{}
		case o.ID.IsLocal() && m.Side.Lenient():
			// Undef by the LangRef, but passes are moving to poison.
			c, m.Ctx.Inconclusive = Cell{State: lane.Poison}, true
		case o.ID.IsLocal():
			c = undefCell
		case o.init != nil && position >= 0 && position < int64(len(m.contents(o))):
			c = m.contents(o)[position]
		default:
			if i == 1 {
				t = witness.Type{Width: 8} // the value is partly known
			}
			c = m.initial(o, m.Generation, position, t)
		}
		cells[i] = c
	}
}

// ReadBytes reads memory of no known type, into a buffer that the next call reuses.
func (m *Frame) ReadBytes(o *Object, offset int64, size int) []Cell {
	m.buffer = slices.Grow(m.buffer[:0], size)[:size]
	word := m.untypedWord()
	for done := 0; done < size; done += word.Width / 8 {
		t := word
		if left := size - done; left < word.Width/8 {
			t = witness.Type{Width: 8 * left}
		}
		m.read(m.buffer[done:done+t.Width/8], o, offset+int64(done), t)
	}
	return m.buffer
}

// Write puts bytes into an object, with no check.
func (m *Frame) Write(cells []Cell, o *Object, offset int64) {
	m.Effects++
	for i, c := range cells {
		position := offset + int64(i)
		c.Writer = int32(m.At + 1)
		m.storedLocal = m.storedLocal || c.object.IsLocal()
		m.written.findOrMake(keyOf(o.ID, 0, position)).set(position, c)
	}
	if (len(m.written.list)+len(m.Shared.initial.list))*int(unsafe.Sizeof(page{})) > m.Ctx.Memory {
		m.Exhaust()
	}
}

func (m *Frame) storedShape(t *ir.Type) *ops.Shape {
	s := m.ShapeOf(t)
	if m.Layout.BigEndian && slices.ContainsFunc(s.Units, func(u ops.Unit) bool { return u.Width > 8 && u.Width%8 != 0 }) {
		m.Ctx.Ignore(limit.Reason{Kind: limit.BigEndianPadding, Subject: t.String()})
	}
	return s
}

// Loader returns the function that loads a value of type t.
func (m *Frame) Loader(a *Access, t *ir.Type) func(dst []lane.Lane, p lane.Lane) {
	s := m.storedShape(t)
	cells := make([]Cell, s.Size)
	return func(dst []lane.Lane, p lane.Lane) {
		if s.Size == 0 {
			return
		}
		o, offset := m.Locate(a, p, s.Size)
		for _, u := range s.Units {
			t, bytes := s.Lanes[u.First], cells[:u.Size()]
			m.read(bytes, o, offset+int64(u.Offset), u.Whole(t))
			m.decode(dst, u, t, bytes)
		}
	}
}

// Storer returns the function that stores a value of type t.
func (m *Frame) Storer(a *Access, t *ir.Type) func(value []lane.Lane, p lane.Lane) {
	s := m.storedShape(t)
	cells := make([]Cell, s.Size)
	fillCells(cells, Cell{State: lane.Poison})
	destroysPadding := m.Side.Lenient()
	return func(value []lane.Lane, p lane.Lane) {
		if s.Size == 0 {
			return
		}
		o, offset := m.Locate(a, p, s.Size)
		if !o.ID.IsLocal() {
			m.Publish(value)
		}
		for _, u := range s.Units {
			bytes := cells[u.Offset:][:u.Size()]
			m.encode(bytes, u, value)
			if !destroysPadding {
				m.Write(bytes, o, offset+int64(u.Offset))
			}
		}
		if destroysPadding {
			m.Write(cells, o, offset)
		}
		if a.volatile && !m.Ctx.Machine {
			m.Volatiles[len(m.Volatiles)-1].Stored = slices.Clone(cells)
		}
	}
}
