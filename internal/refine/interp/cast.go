package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func (m *machine) cast(s site) func() {
	from, to := m.scalar(s.argType(0)), m.scalar(s.Typ)
	switch s.Op {
	case ir.OpTrunc, ir.OpZExt, ir.OpSExt:
		return m.lanewise(m.resize(to.Width, s.Op == ir.OpSExt, s.Flags), s.dst, s.args...)
	case ir.OpBitCast:
		if from == to {
			return move(s.dst, s.args[0])
		}
		return func() { m.regroup(s.dst, to.Width, s.args[0]) }
	case ir.OpPtrToInt, ir.OpPtrToAddr:
		m.requireIntegral(from)
		resize := m.resize(to.Width, false, 0)
		return eachLane(s.dst, s.args[0], func(l lane) lane {
			m.capture([]lane{l})
			return m.apply(resize, m.address(l))
		})
	case ir.OpIntToPtr:
		m.requireIntegral(to)
		resize := m.resize(to.Width, false, 0)
		return eachLane(s.dst, s.args[0], func(l lane) lane { return m.fromAddress(m.apply(resize, l), to) })
	case ir.OpAddrSpaceCast:
		m.unsupported("%s is not modelled", s.Op)
	}
	return m.lanewise(m.arithmetic(m.conversion(s, to.Width), s, from, to), s.dst, s.args...)
}

func (m *machine) requireIntegral(pointer Scalar) {
	if m.layout.IsNonIntegral(int(pointer.AddrSpace)) {
		m.giveUp("the address of a non-integral pointer is not modelled")
	}
}

// resize is trunc, zext or sext.
func (m *machine) resize(width int, signed bool, flags ir.Flags) *operation {
	op := &operation{width: width, eval: func(a, _, _ num.Int) lane {
		switch {
		case flags.Has(ir.NNeg) && a.Negative():
			return m.poison(width, witness.NegativeOperand)
		case flags.Has(ir.NUW) && !a.Fits(width, false), flags.Has(ir.NSW) && !a.Fits(width, true):
			return m.poison(width, witness.LossyTruncation)
		}
		return defined(a.Resize(width, signed))
	}}
	if flags == 0 {
		op.bound = func(kind Kind, a, _ lane) lane {
			return partly(kind, a.bits.Resize(width, signed), a.free.Resize(width, signed))
		}
	}
	return op
}

// conversion is a cast to or from a floating-point type.
func (m *machine) conversion(s site, width int) *operation {
	op := &operation{width: width}
	switch s.Op {
	case ir.OpFPToUI, ir.OpFPToSI:
		from := m.format(s.argType(0))
		op.eval = func(a, _, _ num.Int) lane {
			if result, fits := num.Truncate(from.Decode(a), width, s.Op == ir.OpFPToSI); fits {
				return defined(result)
			}
			return m.poison(width, witness.OperandOutOfRange)
		}
		return op
	case ir.OpUIToFP, ir.OpSIToFP:
		to := m.format(s.Typ)
		op.eval = func(a, _, _ num.Int) lane {
			if s.Flags.Has(ir.NNeg) && a.Negative() {
				return m.poison(width, witness.NegativeOperand)
			}
			return defined(to.FromInt(a, s.Op == ir.OpSIToFP))
		}
	default:
		from, to := m.format(s.argType(0)), m.format(s.Typ)
		op.eval = func(a, _, _ num.Int) lane { return m.number(to, from.Decode(a)) }
	}
	if !s.Flags.Has(ir.NNeg) {
		op.bound = anyResult(width)
	}
	return op
}

// regroup reads the bits of src as lanes of another width, as bitcast does.
func (m *machine) regroup(dst []lane, width int, src []lane) {
	// Positions count from the least significant bit of the whole.
	position := func(lanes []lane, i int) *lane {
		if m.layout.BigEndian {
			i = len(lanes) - 1 - i
		}
		return &lanes[i]
	}
	srcWidth := src[0].width()
	m.world.spent += 2 * (len(dst) + len(src))
	for i := range dst {
		kind, bits, free := unknown, num.Zero(width), num.Zero(width)
		var poisoned *lane
		for done := 0; done < width; {
			l, skip := position(src, (i*width+done)/srcWidth), (i*width+done)%srcWidth
			if l.kind == Poison {
				poisoned = l
			}
			bits = bits.Or(l.bits.Field(skip, width).Shl(done))
			if l.kind != Defined {
				kind, free = max(kind, l.kind), free.Or(l.freeBits().Field(skip, width).Shl(done))
			}
			done += srcWidth - skip
		}
		if poisoned != nil {
			*position(dst, i) = poisoned.poisonOf(width)
		} else {
			*position(dst, i) = partly(kind, bits, free)
		}
	}
}
