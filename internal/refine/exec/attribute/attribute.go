// Package attribute says how each attribute, kind of metadata, bundle and flag is treated, and enforces those that constrain a value.
package attribute

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Enforce returns the step that enforces attributes on lanes, in place; nil if there is nothing to enforce.
func Enforce(m *memory.Frame, lanes []lane.Lane, t *ir.Type, attrs ir.Attributes) func() {
	var poisons, requirements []func()
	for _, a := range attrs {
		switch a.Name {
		case "range", "nonnull", "align", "nofpclass":
			poisons = append(poisons, poisonUnless(m, lanes, t, a))
		case "noundef":
			requirements = append(requirements, func() { requireDefined(m, lanes) })
		case "dereferenceable", "dereferenceable_or_null":
			align, _ := attrs.Get("align")
			requirements = append(requirements, requireBytes(m, lanes, t, a.Name, int64(a.Int), align.Int))
		case "byval", "byref", "sret":
			if a.Type != nil && (a.Name == "byval" || m.Side.Lenient()) {
				requirements = append(requirements, requireBytes(m, lanes, t, a.Name, int64(m.AllocSize(a.Type)), 1))
			}
			if a.Type != nil && a.Name == "sret" {
				requirements = append(requirements, assumeAligned(m, lanes, m.Layout.ABIAlign(a.Type)))
			}
		}
	}
	return ops.Sequence(append(poisons, requirements...)...)
}

// EnforcedCopy returns a register that holds v as its attributes leave it, and any step that this needs.
func EnforcedCopy(m *memory.Frame, v ir.Value, attrs ir.Attributes) ([]lane.Lane, func()) {
	if len(attrs) == 0 {
		return m.Register(v), nil
	}
	lanes := m.NewRegister(v.Type())
	return lanes, ops.Sequence(ops.Move(lanes, m.Register(v)), Enforce(m, lanes, v.Type(), attrs))
}

func poisonUnless(m *memory.Frame, lanes []lane.Lane, t *ir.Type, a ir.Attribute) func() {
	breaks := violation(m, t, a)
	return ops.EachLane(lanes, lanes, func(l lane.Lane) lane.Lane {
		if l.State != lane.Poison && breaks(l) {
			return m.MakePoisonAbout(l.Width(), witness.BrokenAttribute, a.Name)
		}
		return l
	})
}

// violation returns the test of whether a lane breaks an attribute that makes poison.
func violation(m *memory.Frame, t *ir.Type, a ir.Attribute) func(lane.Lane) bool {
	switch a.Name {
	case "nofpclass":
		f := m.ExactFormat(t)
		return func(l lane.Lane) bool { return m.MayBeIn(l, f, num.Class(a.Int)) }
	case "nonnull":
		return func(l lane.Lane) bool {
			if l.Object.IsLocal() && !m.IsInside(l) {
				l = m.Address(l)
			}
			return m.MayFail(l, num.Int.IsZero)
		}
	case "align":
		return func(l lane.Lane) bool {
			return m.MayFail(l, func(bits num.Int) bool { return !m.IsAligned(lane.Lane{Bits: bits, Object: l.Object}, a.Int) })
		}
	}
	width := m.LaneType(t).Width
	var starts, lengths []num.Int
	for _, r := range a.Ranges {
		low := num.FromBig(width, r.Lo)
		starts, lengths = append(starts, low), append(lengths, num.FromBig(width, r.Hi).Sub(low))
	}
	outside := func(v num.Int) bool {
		for i, start := range starts {
			if v.Sub(start).Less(lengths[i], false) {
				return false
			}
		}
		return true
	}
	return func(l lane.Lane) bool { return m.MayFail(l, outside) }
}

func assumeAligned(m *memory.Frame, lanes []lane.Lane, align uint64) func() {
	return func() {
		if p := lanes[0]; p.State != lane.Defined || !m.IsAligned(p, align) {
			m.Side.BreakPromise()
		}
	}
}

func requireDefined(m *memory.Frame, lanes []lane.Lane) {
	for _, l := range lanes {
		switch l.State {
		case lane.Poison:
			m.UndefinedBy(l, witness.PoisonInNoundef)
		case lane.Undef:
			m.Undefined(witness.UndefInNoundef)
		}
	}
}

func requireBytes(m *memory.Frame, lanes []lane.Lane, t *ir.Type, name string, size int64, align uint64) func() {
	pointer := m.LaneType(t)
	return func() {
		for _, p := range lanes {
			if size == 0 || name == "dereferenceable_or_null" && p.State == lane.Defined && p.Bits.IsZero() {
				continue
			}
			o, end := RequireReachable(m, p, pointer, size, name)
			m.RoundUp(o, end, align)
		}
	}
}

// RequireReachable returns the object of size bytes at p, and the offset of their end. It is nil for no bytes.
func RequireReachable(m *memory.Frame, p lane.Lane, t witness.Type, size int64, name string) (o *memory.Object, end int64) {
	if size == 0 {
		return nil, 0
	}
	o, offset, fault := m.Reach(p, t, size)
	if fault != "" || o.Dead && o.Heap {
		m.UndefinedAbout(p, witness.BrokenAttribute, name)
	}
	o.Promised = o.Promised || !m.Ctx.Sealed
	return o, offset + size
}

// FromMetadata returns the attributes that say what the metadata of a load or call says.
func FromMetadata(m *memory.Frame, in *ir.Instruction) ir.Attributes {
	var attrs ir.Attributes
	for _, md := range in.Metadata {
		a := ir.Attribute{Name: md.Kind}
		switch md.Kind {
		case "noundef", "nonnull":
		case "align", "dereferenceable", "dereferenceable_or_null", "nofpclass":
			if n, ok := md.Node.Int(0); ok {
				a.Int = n.Uint64()
			}
		case "range":
			a.Ranges = rangesOf(md.Node)
			if a.Ranges == nil {
				continue
			}
		default:
			continue
		}
		attrs = append(attrs, a)
	}
	// Breaking such metadata used to be undefined behaviour.
	if len(attrs) > 0 && m.Ctx.Legacy && m.Side.Lenient() {
		attrs, m.Ctx.NeverConclusive = append(attrs, ir.Attribute{Name: "noundef"}), true
	}
	return attrs
}

func rangesOf(node *ir.MDNode) []ir.Range {
	var ranges []ir.Range
	for i := 0; i < len(node.Operands); i += 2 {
		low, ok := node.Int(i)
		high, ok2 := node.Int(i + 1)
		if !ok || !ok2 {
			return nil
		}
		ranges = append(ranges, ir.Range{Lo: low.Signed, Hi: high.Signed})
	}
	return ranges
}
