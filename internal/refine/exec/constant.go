package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

// evaluate puts a constant into a new register.
func (m *Machine) evaluate(dst []lane.Lane, c ir.Constant) {
	switch c := c.(type) {
	case *ir.Poison:
	case *ir.Undef:
		ops.EachLane(dst, dst, func(l lane.Lane) lane.Lane { return lane.Anything(lane.Undef, l.Width()) })()
	case *ir.ConstNull, *ir.ConstZero:
		ops.EachLane(dst, dst, func(l lane.Lane) lane.Lane { return lane.Of(l.Bits) })()
	case *ir.ConstInt:
		whole := lane.Of(num.FromBig(c.Typ.Bits, c.Signed))
		if len(dst) == 1 {
			dst[0] = whole
		} else {
			m.Regroup(dst, dst[0].Width(), []lane.Lane{whole})
		}
	case *ir.ConstFloat:
		if c.Typ.Kind == ir.PPCFP128Kind {
			m.Ctx.Ignore(limit.Reason{Kind: limit.Type, Subject: c.Typ.String()}) // one number has many encodings
		}
		dst[0] = lane.Of(num.New(c.Typ.Bits, c.High).Shl(64).Or(num.New(c.Typ.Bits, c.Bits)))
		if check := m.Reinterpreted(c.Typ, dst); check != nil {
			check()
		}
	case *ir.ConstString:
		for i := range dst {
			dst[i] = lane.Of(num.New(8, uint64(c.Bytes[i])))
		}
	case *ir.ConstSplat:
		for elem := m.Register(c.Elem); len(dst) > 0; {
			dst = dst[copy(dst, elem):]
		}
	case *ir.ConstAggregate:
		for _, elem := range c.Elems {
			dst = dst[copy(dst, m.Register(elem)):]
		}
	case *ir.ConstExpr:
		m.evaluateExpression(dst, c)
	case ir.GlobalValue:
		dst[0] = m.AddressOf(c)
	case *ir.ConstSpecial:
		m.Unsupported(limit.Construct, c.Keyword)
	}
}

func (m *Machine) evaluateExpression(dst []lane.Lane, c *ir.ConstExpr) {
	if c.InRange != nil {
		m.Ctx.Ignore(limit.Reason{Kind: limit.Construct, Subject: "inrange"})
	}
	s := m.Instr(c.Instruction())
	m.operator(s)()
	for i, l := range s.Dst {
		l.Cause = min(l.Cause, 0) // causes last for one run, and a constant for all
		dst[i] = l
	}
}
