package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// term is one index of a getelementptr, with the bytes that each unit of it adds.
type term struct {
	index  []lane
	stride num.Int
}

func (m *machine) elementPointer(s site) func() {
	t, pointer := s.ElemType, m.scalar(s.Typ)
	var terms []term
	for n, index := range s.args[1:] {
		var stride uint64
		switch {
		case n == 0:
			stride = m.allocSize(t)
		case t.Kind == ir.StructKind:
			field := int(index[0].bits.Uint64())
			index, stride, t = []lane{defined(num.New(64, m.fieldOffset(t, field)))}, 1, t.Fields[field]
		case t.IsVector():
			stride, t = m.layout.StoreSize(t.Elem), t.Elem
		default:
			stride, t = m.allocSize(t.Elem), t.Elem
		}
		terms = append(terms, term{index, num.New(pointer.Width, stride)})
	}
	return func() {
		m.world.spent += len(terms)
		for i := range s.dst {
			s.dst[i] = m.offsetPointer(at(s.args[0], i), pointer, terms, i, s.Flags)
		}
	}
}

func (m *machine) offsetPointer(p lane, t Scalar, terms []term, i int, flags ir.Flags) lane {
	worst := p
	for _, term := range terms {
		if index := at(term.index, i); index.kind > worst.kind {
			worst = index
		}
	}
	switch {
	case worst.kind == Poison:
		return worst.poisonOf(t.Width)
	case worst.kind != Defined && m.source && flags != 0:
		return m.mayBePoison(t.Width)
	case worst.kind != Defined && m.source:
		m.out.approximate = true
		return anything(max(worst.kind, unknown), t.Width)
	}
	p = m.pick(p)
	total := num.Zero(t.Width)
	for _, term := range terms {
		index := m.pick(at(term.index, i)).bits
		narrow := index.Resize(t.Width, true)
		offset := narrow.Mul(term.stride)
		if flags != 0 && !index.IsZero() {
			if wraps(flags, p.bits, total, index, term.stride) {
				return m.poison(t.Width, witness.PointerWraps)
			}
			if !m.staysInside(p, t, offset, flags) {
				return m.poison(t.Width, witness.LeavesObject)
			}
		}
		p.bits, total = p.bits.Add(offset), total.Add(offset)
	}
	return p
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
func (m *machine) staysInside(p lane, t Scalar, offset num.Int, flags ir.Flags) bool {
	switch {
	case !flags.Has(ir.InBounds) && (!m.source || !p.object.isLocal()):
		return true
	case p.object == anywhere || p.object == noObject:
		nullIsValid := m.nullIsValid || t.AddrSpace != 0
		touchesNull := p.object == noObject || p.bits.IsZero() || p.bits.Add(offset).IsZero()
		return nullIsValid || !touchesNull || !m.source && (offset.IsZero() || !p.bits.IsZero())
	case offset.IsZero() && !m.source:
		return true
	}
	o := m.object(p.object)
	from, to := o.offset(p.bits), o.offset(p.bits.Add(offset))
	return m.spans(o, min(from, to), max(from, to), t.Width)
}
