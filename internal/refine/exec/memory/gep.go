package memory

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// term is one index of a getelementptr, with the bytes that each unit of it adds.
type term struct {
	index  []lane.Lane
	stride num.Int
}

// ElementPointer compiles a getelementptr.
func (m *Frame) ElementPointer(s ops.Instr) func() {
	t, pointer := s.ElemType, m.LaneType(s.Typ)
	var terms []term
	for n, index := range s.Args[1:] {
		var stride uint64
		switch {
		case n == 0:
			stride = m.AllocSize(t)
		case t.Kind == ir.StructKind:
			field := int(index[0].Bits.Uint64())
			index, stride, t = []lane.Lane{lane.Of(num.New(64, m.FieldOffset(t, field)))}, 1, t.Fields[field]
		case t.IsVector():
			stride, t = m.Layout.StoreSize(t.Elem), t.Elem
		default:
			stride, t = m.AllocSize(t.Elem), t.Elem
		}
		terms = append(terms, term{index, num.New(m.addressWidth(pointer), stride)})
	}
	operands := make([]lane.Lane, 1+len(terms))
	return func() {
		m.Ctx.Spent += len(terms)
		for i := range s.Dst {
			operands[0] = lane.At(s.Args[0], i)
			for n, term := range terms {
				operands[1+n] = lane.At(term.index, i)
			}
			s.Dst[i] = m.offsetPointer(operands, pointer, terms, s.Flags)
		}
	}
}

// offsetPointer takes one lane of the base and of each index.
func (m *Frame) offsetPointer(operands []lane.Lane, t witness.Type, terms []term, flags ir.Flags) lane.Lane {
	if !lane.AllDefined(operands) {
		switch worst := m.useAll(operands); {
		case worst.State == lane.Poison:
			return worst.PoisonOf(t.Width)
		case worst.State != lane.Defined && flags != 0:
			return m.MayBePoison(lane.NewPoison(t.Width))
		case worst.State != lane.Defined:
			m.Approximate = true
			return lane.Anything(max(worst.State, lane.Unknown), t.Width)
		}
	}
	p := operands[0]
	if len(terms) == 0 {
		return p
	}
	// Only the address changes, and any other bits are zero.
	width := terms[0].stride.Width()
	address, total := p.Bits.Resize(width, false), num.Zero(width)
	for n, term := range terms {
		index := operands[1+n].Bits
		offset := index.Resize(width, true).Mul(term.stride)
		if flags != 0 && !index.IsZero() {
			if wraps(flags, address, total, index, term.stride) {
				return m.MakePoison(t.Width, witness.PointerWraps)
			}
			if !m.staysInside(p, t, offset.Resize(t.Width, true), flags) {
				return m.MakePoison(t.Width, witness.LeavesObject)
			}
		}
		address, total = address.Add(offset), total.Add(offset)
		p.Bits = address.Resize(t.Width, false)
	}
	return p
}

// useAll makes one use of each operand, in place, and returns the one of which least is then known.
func (m *Frame) useAll(operands []lane.Lane) (worst lane.Lane) {
	if i := slices.IndexFunc(operands, func(l lane.Lane) bool { return l.State == lane.Poison }); i >= 0 {
		return operands[i]
	}
	for i, l := range operands {
		operands[i] = m.Side.Use(l)
		if operands[i].State > worst.State {
			worst = operands[i]
		}
	}
	return worst
}

// wraps reports whether adding index times stride breaks nusw or nuw. total is what was added before.
func wraps(flags ir.Flags, address, total, index, stride num.Int) bool {
	narrow := index.Resize(address.Width(), true)
	offset := narrow.Mul(stride)
	overflows := func(signed bool) bool {
		return index.Width() > address.Width() && !index.Fits(address.Width(), signed) ||
			narrow.MulOverflows(stride, signed) || total.AddOverflows(offset, signed)
	}
	carries := address.AddOverflows(offset, false)
	return flags.Has(ir.NUSW) && (overflows(true) || carries != offset.Negative()) ||
		flags.Has(ir.NUW) && (overflows(false) || carries)
}

// staysInside checks inbounds. Any flag holds the source to a local, which may lie at either end of memory.
func (m *Frame) staysInside(p lane.Lane, t witness.Type, offset num.Int, flags ir.Flags) bool {
	switch lenient := m.Side.Lenient(); {
	case !flags.Has(ir.InBounds) && (!lenient || !p.Object.IsLocal()):
		return true
	case p.Object == lane.Anywhere || p.Object == lane.NoObject:
		m.Ctx.Inconclusive = true // any object may lie at such an address
		nullIsValid := m.NullIsValid || t.AddrSpace != 0
		touchesNull := p.Object == lane.NoObject || p.Bits.IsZero() || p.Bits.Add(offset).IsZero()
		return nullIsValid || !touchesNull || !lenient && (offset.IsZero() || !p.Bits.IsZero())
	case offset.IsZero() && !lenient:
		m.Ctx.Inconclusive = true
		return true
	}
	o := m.Object(p.Object)
	from, to := o.Offset(p.Bits), o.Offset(p.Bits.Add(offset))
	return m.spans(o, min(from, to), max(from, to))
}
