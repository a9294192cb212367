package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// inertAttributes do not constrain a value. Those that speak of memory are read by world and callee.
var inertAttributes = []string{
	"zeroext", "signext", "noext", "inreg", "immarg", "nest", "swiftself", "swiftasync", "alignstack",
	"elementtype", "noalias", "captures", "nofree", "readonly", "readnone", "writeonly", "writable",
	"returned", "byval", "byref", "sret", "dead_on_unwind", "dead_on_return", "initializes", "allocptr",
}

// valueCheck returns the step that enforces attributes on lanes, in place; nil if there is nothing to enforce.
func (m *machine) valueCheck(lanes []lane, t *ir.Type, attrs ir.Attributes) func() {
	var poisons, requirements []func()
	for _, a := range attrs {
		switch a.Name {
		case "range", "nonnull", "align", "nofpclass":
			poisons = append(poisons, m.poisonUnless(lanes, t, a))
		case "noundef":
			requirements = append(requirements, func() { m.requireDefined(lanes) })
		case "dereferenceable", "dereferenceable_or_null":
			align, _ := attrs.Get("align")
			requirements = append(requirements, m.requireBytes(lanes, t, a.Name, int64(a.Int), align.Int))
		case "byval", "byref", "sret":
			if a.Type != nil && (m.source || a.Name == "byval") {
				requirements = append(requirements, m.requireBytes(lanes, t, a.Name, int64(m.allocSize(a.Type)), 1))
			}
		default:
			if !a.Quoted && !slices.Contains(inertAttributes, a.Name) {
				m.unsupported("the attribute %s is not modelled", a.Name)
			}
		}
	}
	return sequence(append(poisons, requirements...)...)
}

// checkedCopy returns a register that holds v as its attributes leave it, and any step that this needs.
func (m *machine) checkedCopy(v ir.Value, attrs ir.Attributes) ([]lane, func()) {
	if len(attrs) == 0 {
		return m.register(v), nil
	}
	lanes := m.newRegister(v.Type())
	return lanes, sequence(move(lanes, m.register(v)), m.valueCheck(lanes, v.Type(), attrs))
}

func (m *machine) poisonUnless(lanes []lane, t *ir.Type, a ir.Attribute) func() {
	breaks := m.violation(t, a)
	return eachLane(lanes, lanes, func(l lane) lane {
		if l.kind != Poison && breaks(l) {
			return m.poisonAbout(l.width(), witness.BrokenAttribute, a.Name)
		}
		return l
	})
}

// violation returns the test of whether a lane breaks an attribute that makes poison.
func (m *machine) violation(t *ir.Type, a ir.Attribute) func(lane) bool {
	switch a.Name {
	case "nofpclass":
		f := m.format(t)
		return func(l lane) bool { return m.mayBeIn(l, f, num.Class(a.Int)) }
	case "nonnull":
		return func(l lane) bool {
			if l.object.isLocal() && !m.isInside(l) {
				l = m.address(l)
			}
			return m.mayFail(l, num.Int.IsZero)
		}
	case "align":
		return func(l lane) bool {
			return m.mayFail(l, func(bits num.Int) bool { return !m.isAligned(lane{bits: bits, object: l.object}, a.Int) })
		}
	}
	width := m.scalar(t).Width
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
	return func(l lane) bool { return m.mayFail(l, outside) }
}

func (m *machine) requireDefined(lanes []lane) {
	for _, l := range lanes {
		switch l.kind {
		case Poison:
			m.undefinedBy(l, witness.PoisonInNoundef)
		case Undef:
			m.undefined(witness.UndefInNoundef)
		}
	}
}

func (m *machine) requireBytes(lanes []lane, t *ir.Type, name string, size int64, align uint64) func() {
	pointer := m.scalar(t)
	return func() {
		for _, p := range lanes {
			if size == 0 || name == "dereferenceable_or_null" && p.kind == Defined && p.bits.IsZero() {
				continue
			}
			o, end := m.requireReachable(p, pointer, size, name)
			m.roundUp(o, end, align, pointer.Width)
		}
	}
}

// requireReachable returns the object of size bytes at p, and the offset of their end. It is nil for no bytes.
func (m *machine) requireReachable(p lane, t Scalar, size int64, attribute string) (o *object, end int64) {
	if size == 0 {
		return nil, 0
	}
	o, offset, fault := m.reach(p, t, size)
	if fault != "" || o.dead && o.heap {
		m.out.culprit = p.cause
		panic(&stop{ending: undefined, fault: cause{m.at, witness.BrokenAttribute, attribute}})
	}
	o.promised = o.promised || m.source
	return o, offset + size
}

// metadataAttributes returns the attributes that say what the metadata of a load or call says.
func (m *machine) metadataAttributes(in *ir.Instruction) ir.Attributes {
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
			if a.Ranges = rangesOf(md.Node); a.Ranges == nil {
				continue
			}
		default:
			continue
		}
		attrs = append(attrs, a)
	}
	// Breaking such metadata used to be undefined behaviour.
	if len(attrs) > 0 && m.source && m.pair.Legacy {
		attrs = append(attrs, ir.Attribute{Name: "noundef"})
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

// allowedAccess returns what a parameter's attributes let be done through it.
func allowedAccess(attrs ir.Attributes) ir.Access {
	access := ir.ReadWrite
	if attrs.Has("readonly") || attrs.Has("readnone") {
		access &^= ir.Write
	}
	if attrs.Has("writeonly") || attrs.Has("readnone") {
		access &^= ir.Read
	}
	return access
}

func limitsCapture(attrs ir.Attributes) bool { return attrs.Has("captures") }
