package intrinsic

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func assume(m *memory.Frame, s ops.Instr) func() {
	steps := []func(){func() {
		switch condition := s.Args[0][0]; {
		case condition.State == lane.Poison:
			m.UndefinedBy(condition, witness.PoisonAssumption)
		case condition.State == lane.Unknown:
			m.Side.MayBeUndefined()
		case condition.State == lane.Undef || condition.Bits.IsZero():
			m.Undefined(witness.FalseAssumption)
		}
	}}
	for _, bundle := range s.Call.Bundles {
		steps = append(steps, assumeBundle(m, bundle))
	}
	return ops.Sequence(steps...)
}

func assumeBundle(m *memory.Frame, bundle ir.Bundle) func() {
	var inputs [][]lane.Lane
	for _, input := range bundle.Inputs {
		inputs = append(inputs, m.Register(input))
	}
	has := ops.Instr{Instruction: &ir.Instruction{Operands: bundle.Inputs}}.HasOperands
	isScalar := len(inputs) > 0 && bundle.Inputs[0].Type().IsPointer()
	switch tag := bundle.Tag; {
	case tag == "ignore", tag == "cold":
		return nil
	case tag == "noundef" && has("."), tag == "nonnull" && has("p"):
		_, check := attribute.EnforcedCopy(m, bundle.Inputs[0], ir.Attributes{{Name: tag}, {Name: "noundef"}})
		return check
	case tag == "align" && isScalar && (has("pi") || has("pii")):
		return func() { assumeAligned(m, inputs) }
	case (tag == "dereferenceable" || tag == "dereferenceable_or_null") && isScalar && has("pi"):
		t := m.LaneType(bundle.Inputs[0].Type())
		return func() {
			if p := inputs[0][0]; tag == "dereferenceable" || p.State != lane.Defined || !p.Bits.IsZero() {
				attribute.RequireReachable(m, p, t, int64(assumed(m, inputs[1][0]).Clamp(1<<62)), tag)
			}
		}
	case tag == "separate_storage" && isScalar && has("pp"):
		return func() {
			if a, b := inputs[0][0].Object, inputs[1][0].Object; a == b || a == lane.Anywhere || b == lane.Anywhere {
				m.Side.MayBeUndefined()
			}
		}
	}
	return m.Overlook(limit.Reason{Kind: limit.Assumption, Subject: bundle.Tag})
}

// assumed returns a number that an assumption speaks of.
func assumed(m *memory.Frame, l lane.Lane) num.Int {
	if l.State != lane.Defined {
		m.Side.MayBeUndefined()
	}
	return m.ReliedOn(l, witness.AssumptionOfPoison)
}

// assumeAligned takes a pointer, an alignment and perhaps an offset from the aligned address.
func assumeAligned(m *memory.Frame, inputs [][]lane.Lane) {
	p := inputs[0][0]
	p.Bits = assumed(m, p)
	align := assumed(m, inputs[1][0]).Uint64()
	if len(inputs) == 3 {
		p.Bits = p.Bits.Sub(assumed(m, inputs[2][0]).Resize(p.Width(), true))
	}
	// Only null has an alignment that is no power of two.
	switch isPower := align != 0 && align&(align-1) == 0; {
	case isPower && !m.IsAligned(p, align):
		m.Undefined(witness.FalseAlignment)
	case !isPower && !p.Bits.IsZero():
		m.Side.BreakPromise()
	}
}
