package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// evaluate puts a constant into a new register.
func (m *machine) evaluate(dst []lane, c ir.Constant) {
	switch c := c.(type) {
	case *ir.Poison:
	case *ir.Undef:
		eachLane(dst, dst, func(l lane) lane { return anything(Undef, l.width()) })()
	case *ir.ConstNull, *ir.ConstZero:
		eachLane(dst, dst, func(l lane) lane { return defined(l.bits) })()
	case *ir.ConstInt:
		dst[0] = defined(num.FromBig(c.Typ.Bits, c.Signed))
	case *ir.ConstFloat:
		if c.Typ.Kind == ir.PPCFP128Kind {
			m.unsupported("values of type %s are not modelled", c.Typ)
		}
		dst[0] = defined(num.New(c.Typ.Bits, c.High).Shl(64).Or(num.New(c.Typ.Bits, c.Bits)))
	case *ir.ConstString:
		for i := range dst {
			dst[i] = defined(num.New(8, uint64(c.Bytes[i])))
		}
	case *ir.ConstSplat:
		fill(dst, m.register(c.Elem)[0])
	case *ir.ConstAggregate:
		for _, elem := range c.Elems {
			dst = dst[copy(dst, m.register(elem)):]
		}
	case *ir.ConstExpr:
		m.evaluateExpression(dst, c)
	case ir.GlobalValue:
		dst[0] = m.addressOf(c)
	case *ir.ConstSpecial:
		m.unsupported("%s is not modelled", c.Keyword)
	}
}

func (m *machine) evaluateExpression(dst []lane, c *ir.ConstExpr) {
	if c.InRange != nil {
		m.unsupported("%s is not modelled", "inrange")
	}
	s := m.site(c.Instruction())
	m.compute(s)()
	for i, l := range s.dst {
		l.cause = 0 // causes last for one run, and a constant for all
		dst[i] = l
	}
}

// initializer returns the bytes of a constant global.
func (m *machine) initializer(c ir.Constant) []cell {
	size := m.layout.AllocSize(c.Type())
	if size > maxBytes {
		m.unsupported("a constant of type %s is too large", c.Type())
	}
	m.reserve(int(size) / 4) // a cell is about a quarter of a lane
	// Padding is undef, and zero in every object file.
	cells := make([]cell, size)
	if m.source && !ir.IsZero(c) {
		fillCells(cells, undefCell)
	}
	m.lay(cells, c)
	return cells
}

func (m *machine) lay(cells []cell, c ir.Constant) {
	t := c.Type()
	if text, ok := c.(*ir.ConstString); ok {
		for i := range len(text.Bytes) {
			cells[i] = cell{bits: text.Bytes[i]}
		}
		return
	}
	aggregate, ok := c.(*ir.ConstAggregate)
	switch {
	case ir.IsZero(c):
		clear(cells[:m.layout.StoreSize(t)])
	case ok && t.Kind == ir.ArrayKind:
		for i, elem := range aggregate.Elems {
			m.lay(cells[uint64(i)*m.allocSize(t.Elem):], elem)
		}
	case ok && t.Kind == ir.StructKind:
		for i, elem := range aggregate.Elems {
			m.lay(cells[m.fieldOffset(t, i):], elem)
		}
	default:
		s, lanes := m.shapeOf(t), m.register(c)
		for _, u := range s.units {
			m.encode(cells[u.offset:][:u.size()], u, lanes)
		}
	}
}
