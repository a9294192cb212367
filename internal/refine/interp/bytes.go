package interp

import "reviewbot/internal/refine/num"

// significance returns which byte of a value, from the least significant, lies at position i of n.
func (m *machine) significance(i, n int) int {
	if m.layout.BigEndian {
		return n - 1 - i
	}
	return i
}

func byteOf(v num.Int, n int) uint8 { return uint8(v.Field(8*n, 8).Uint64()) }

// paddingBits masks the bits of a value's top byte that it does not fill.
func paddingBits(width int) uint8 { return uint8(0xff << ((width-1)%8 + 1)) }

// encode turns one unit of a value's lanes into bytes.
func (m *machine) encode(cells []cell, u unit, lanes []lane) {
	l := lanes[u.first]
	if u.count > 1 {
		l = m.pack(lanes[u.first:][:u.count], u.width)
	}
	for i := range cells {
		n := m.significance(i, len(cells))
		c := cell{bits: byteOf(l.bits, n), kind: l.kind, object: l.object, cause: l.cause}
		if l.kind != Defined && l.kind != Poison {
			if c.free = byteOf(l.free, n); c.free == 0 {
				c.kind = Defined
			}
		}
		if padding := paddingBits(u.width); m.source && n == len(cells)-1 && padding != 0 {
			c.free, c.kind, c.padding = c.free|padding, max(c.kind, Undef), padding
		}
		cells[i] = c
	}
}

// pack joins lanes that share bytes. Poison spreads to a lane's neighbours only in the source.
func (m *machine) pack(lanes []lane, width int) lane {
	parts := make([]lane, len(lanes))
	for i, l := range lanes {
		if parts[i] = l; l.kind == Poison && !m.source {
			parts[i] = defined(l.bits)
		}
	}
	var packed [1]lane
	m.regroup(packed[:], width, parts)
	return packed[0]
}

// decode reads one unit of a value's lanes from bytes.
func (m *machine) decode(lanes []lane, u unit, t Scalar, cells []cell) {
	if u.count == 1 {
		lanes[u.first] = m.decodeLane(t, cells)
		return
	}
	m.regroup(lanes[u.first:][:u.count], t.Width, []lane{m.decodeLane(u.whole(t), cells)})
}

func (m *machine) decodeLane(t Scalar, cells []cell) lane {
	bits, free := num.Zero(t.Width), num.Zero(t.Width)
	kind, object, hidesLocal := Defined, cells[0].object, false
	for i, c := range cells {
		n := m.significance(i, len(cells))
		if c.kind == Poison {
			return lane{bits: num.Zero(t.Width), kind: Poison, cause: c.cause}
		}
		if m.source && !c.suits(t.Width, n == len(cells)-1) {
			return m.mayBePoison(t.Width)
		}
		bits = bits.Or(num.New(t.Width, uint64(c.bits)).Shl(8 * n))
		if c.kind != Defined {
			kind, free = max(kind, c.kind), free.Or(num.New(t.Width, uint64(c.free)).Shl(8*n))
		}
		if c.object != object {
			object = noObject
		}
		hidesLocal = hidesLocal || m.source && c.object.isLocal()
	}
	if kind == anyNaN && (!t.IsFloat() || !bits.And(t.Format.Inf()).Eq(t.Format.Inf())) {
		kind = unknown
	}
	l := partly(kind, bits, free)
	switch {
	case t.Pointer && l.kind == Defined && object != noObject:
		l.object = object
	case hidesLocal:
		m.out.approximate = true
		return anything(max(kind, unknown), t.Width)
	case t.Pointer && m.source && l.kind == Defined && !l.bits.IsZero():
		return m.mayBePoison(t.Width) // the LangRef leaves open what an integer is when read as a pointer
	case t.Pointer:
		return m.fromAddress(l, t)
	}
	return l
}

// suits reports whether a byte has the padding that a store of this width leaves in it.
func (c cell) suits(width int, isTop bool) bool {
	var padding uint8
	if isTop {
		padding = paddingBits(width)
	}
	return c.bits&padding == 0 && (c.writer == 0 || c.padding == padding)
}

func (c cell) lane() lane {
	return lane{bits: num.New(8, uint64(c.bits)), free: num.New(8, uint64(c.free)), kind: c.kind, object: c.object, cause: c.cause}
}
