package memory

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// significance returns which byte of a value, from the least significant, lies at position i of n.
func (m *Frame) significance(i, n int) int {
	if m.Layout.BigEndian {
		return n - 1 - i
	}
	return i
}

func byteOf(v num.Int, n int) uint8 { return uint8(v.Field(8*n, 8).Uint64()) }

// paddingBits masks the bits of a value's top byte that it does not fill.
func paddingBits(width int) uint8 { return uint8(0xff << ((width-1)%8 + 1)) }

// encode turns one unit of a value's lanes into bytes. The bits of the top one that it does not fill are undef.
func (m *Frame) encode(cells []Cell, u ops.Unit, lanes []lane.Lane) {
	l := lanes[u.First]
	if u.Count > 1 {
		l = m.pack(lanes[u.First:][:u.Count], u.Width)
	}
	m.split(cells, l)
	if padding := paddingBits(u.Width); padding != 0 {
		top := &cells[m.significance(len(cells)-1, len(cells))]
		top.padding = padding
		if m.Side.Lenient() {
			top.free, top.State = top.free|padding, max(top.State, lane.Undef)
		}
	}
}

func (m *Frame) split(cells []Cell, l lane.Lane) {
	for i := range cells {
		n := m.significance(i, len(cells))
		c := Cell{Bits: byteOf(l.Bits, n), State: l.State, object: l.Object, cause: l.Cause}
		if l.State != lane.Defined && l.State != lane.Poison {
			c.free = byteOf(l.Free, n)
			if c.free == 0 {
				c.State = lane.Defined
			}
		}
		cells[i] = c
	}
}

// pack joins lanes that share bytes. Poison may spread to a lane's neighbours.
func (m *Frame) pack(lanes []lane.Lane, width int) lane.Lane {
	parts := slices.Clone(lanes)
	for i, l := range lanes {
		if l.State == lane.Poison {
			m.RequireKnowable(l)
			parts[i] = m.Side.Either(l, lane.Of(l.Bits))
		}
	}
	var packed [1]lane.Lane
	m.Regroup(packed[:], width, parts)
	return packed[0]
}

// decode reads one unit of a value's lanes from bytes.
func (m *Frame) decode(lanes []lane.Lane, u ops.Unit, t witness.Type, cells []Cell) {
	if t.Raw && t.Width == 8 {
		lanes[u.First] = cells[0].Lane()
		return
	}
	if u.Count == 1 {
		lanes[u.First] = m.decodeLane(t, cells)
		return
	}
	m.Regroup(lanes[u.First:][:u.Count], t.Width, []lane.Lane{m.decodeLane(u.Whole(t), cells)})
}

func (m *Frame) decodeLane(t witness.Type, cells []Cell) lane.Lane {
	bits, free := num.Zero(t.Width), num.Zero(t.Width)
	kind, object, hidesLocal, suits := lane.Defined, cells[0].object, false, true
	for i, c := range cells {
		n := m.significance(i, len(cells))
		if c.State == lane.Poison {
			return lane.Lane{Bits: num.Zero(t.Width), State: lane.Poison, Cause: c.cause}
		}
		suits = suits && c.suits(t.Width, n == len(cells)-1)
		bits = bits.Or(num.New(t.Width, uint64(c.Bits)).Shl(8 * n))
		if c.State != lane.Defined {
			kind, free = max(kind, c.State), free.Or(num.New(t.Width, uint64(c.free)).Shl(8*n))
		}
		if c.object != object {
			object = lane.NoObject
		}
		hidesLocal = hidesLocal || c.object.IsLocal()
	}
	if kind == lane.AnyNaN && (!t.IsFloat() || !bits.And(t.Format.Inf()).Eq(t.Format.Inf())) {
		kind = lane.Unknown
	}
	l := lane.Partly(kind, bits, free)
	switch {
	case t.Pointer && l.State == lane.Defined && object != lane.NoObject:
		l.Object = object
	case t.Pointer && hidesLocal:
		l = m.Side.Roughly(lane.Anything(max(kind, lane.Unknown), t.Width), m.fromAddress(l, t))
	case hidesLocal:
		l = m.Side.Roughly(lane.Anything(max(kind, lane.Unknown), t.Width), l)
	case t.Pointer && l.State == lane.Defined && !l.Bits.IsZero():
		l = m.MayBePoison(m.fromAddress(l, t)) // the LangRef leaves open what an integer is when read as a pointer
	}
	if !suits {
		return m.MayBePoison(l)
	}
	return l
}

// suits reports whether a byte has the padding that a store of this width leaves in it.
func (c Cell) suits(width int, isTop bool) bool {
	var padding uint8
	if isTop {
		padding = paddingBits(width)
	}
	return c.Bits&padding == 0 && (c.Writer == 0 || c.padding == padding)
}

// Lane returns the byte as an i8.
func (c Cell) Lane() lane.Lane {
	return lane.Lane{Bits: num.New(8, uint64(c.Bits)), Free: num.New(8, uint64(c.free)), State: c.State, Object: c.object, Cause: c.cause}
}

// ByteCast compiles a bitcast to or from a byte type, which is a store and a load.
func (m *Frame) ByteCast(s ops.Instr) func() {
	from, to := m.storedShape(s.ArgType(0)), m.storedShape(s.Typ)
	cells := make([]Cell, from.Size)
	m.Ctx.NeverConclusive = true // no input has part of a pointer in a byte, or poison in only some of its bits
	return func() {
		m.Capture(s.Args[0])
		for _, u := range from.Units {
			m.encode(cells[u.Offset:][:u.Size()], u, s.Args[0])
		}
		for _, u := range to.Units {
			m.decode(s.Dst, u, to.Lanes[u.First], cells[u.Offset:][:u.Size()])
		}
	}
}
