package interp

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func (m *machine) assume(s site) func() {
	steps := []func(){func() {
		switch condition := s.args[0][0]; {
		case condition.kind == Poison:
			m.undefinedBy(condition, witness.PoisonAssumption)
		case condition.kind == unknown:
			m.mayBeUndefined()
		case condition.kind == Undef || condition.bits.IsZero():
			m.undefined(witness.FalseAssumption)
		}
	}}
	for _, bundle := range s.Call.Bundles {
		steps = append(steps, m.assumeBundle(bundle))
	}
	return sequence(steps...)
}

func (m *machine) assumeBundle(bundle ir.Bundle) func() {
	var inputs [][]lane
	for _, input := range bundle.Inputs {
		inputs = append(inputs, m.register(input))
	}
	has := site{Instruction: &ir.Instruction{Operands: bundle.Inputs}}.hasOperands
	isScalar := len(inputs) > 0 && bundle.Inputs[0].Type().IsPointer()
	switch tag := bundle.Tag; {
	case tag == "ignore", tag == "cold":
		return nil
	case tag == "noundef" && has("."), tag == "nonnull" && has("p"):
		_, check := m.checkedCopy(bundle.Inputs[0], ir.Attributes{{Name: tag}, {Name: "noundef"}})
		return check
	case tag == "align" && isScalar && (has("pi") || has("pii")):
		return func() { m.assumeAligned(inputs) }
	case (tag == "dereferenceable" || tag == "dereferenceable_or_null") && isScalar && has("pi"):
		t := m.scalar(bundle.Inputs[0].Type())
		return func() {
			if p := inputs[0][0]; tag == "dereferenceable" || p.kind != Defined || !p.bits.IsZero() {
				m.requireReachable(p, t, int64(m.assumed(inputs[1][0]).Clamp(1<<62)), tag)
			}
		}
	case tag == "separate_storage" && isScalar && has("pp"):
		return func() {
			if a, b := inputs[0][0].object, inputs[1][0].object; m.source && (a == b || a == anywhere || b == anywhere) {
				m.mayBeUndefined()
			}
		}
	}
	m.unsupported("this form of the assumption %s is not modelled", bundle.Tag)
	return nil
}

// assumed returns a number that an assumption speaks of.
func (m *machine) assumed(l lane) num.Int {
	switch {
	case l.kind != Defined && m.source:
		m.mayBeUndefined()
	case l.kind == Poison:
		m.undefinedBy(l, witness.AssumptionOfPoison)
	}
	return m.pick(l).bits
}

// assumeAligned takes a pointer, an alignment and perhaps an offset from the aligned address.
func (m *machine) assumeAligned(inputs [][]lane) {
	p := inputs[0][0]
	p.bits = m.assumed(p)
	align := m.assumed(inputs[1][0]).Uint64()
	if len(inputs) == 3 {
		p.bits = p.bits.Sub(m.assumed(inputs[2][0]).Resize(p.width(), true))
	}
	// Only null has an alignment that is no power of two.
	isPower := align != 0 && align&(align-1) == 0
	if isPower && !m.isAligned(p, align) || !isPower && m.source && !p.bits.IsZero() {
		m.undefined(witness.FalseAlignment)
	}
}
