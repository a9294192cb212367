package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

// constrain returns a value as its attributes leave it: poison where it breaks one. Some are undefined to break.
func (r *run) constrain(v value, t *ir.Type, attrs ir.Attributes) value {
	if len(attrs) == 0 {
		return v
	}
	v = slices.Clone(v)
	for i, scalar := range laneTypes(t) {
		for _, a := range attrs {
			v[i] = r.poisonedIf(v[i], r.breaks(v[i], scalar, a))
		}
		for _, a := range attrs {
			r.demand(r.meets(v[i], scalar, a))
		}
	}
	return v
}

// breaks holds if an attribute makes a lane poison.
func (r *run) breaks(l lane, t *ir.Type, a ir.Attribute) *term.Term {
	switch a.Name {
	case "nonnull":
		return l.bits.IsZero()
	case "align":
		return r.isAligned(l.bits, a.Int).Not()
	case "nofpclass":
		return r.floats(t).isIn(l, ir.FPClass(a.Int))
	case "range":
		outside := r.True
		for _, interval := range a.Ranges {
			low, high := num.FromBig(l.bits.Width(), interval.Lo), num.FromBig(l.bits.Width(), interval.Hi)
			outside = outside.And(r.Const(high.Sub(low)).AtMost(l.bits.Sub(r.Const(low)), false))
		}
		return outside
	}
	return r.False
}

// meets holds unless an attribute makes a lane's use undefined.
func (r *run) meets(l lane, t *ir.Type, a ir.Attribute) *term.Term {
	switch a.Name {
	case "noundef":
		return l.isDefined()
	case "dereferenceable":
		return r.isAccessible(l, t, a.Int)
	case "dereferenceable_or_null":
		return l.isDefined().And(l.bits.IsZero()).Or(r.isAccessible(l, t, a.Int))
	}
	return r.True
}

// metadataAttributes returns the attributes that say what the metadata of a load or call says.
func metadataAttributes(in *ir.Instruction) (attrs ir.Attributes) {
	for _, md := range in.Metadata {
		if attribute.OfMetadata(md.Kind) != attribute.Enforced {
			continue
		}
		operand := func(i int) *ir.ConstInt {
			require(i < len(md.Node.Operands), "!"+md.Kind)
			n, ok := md.Node.Int(i)
			require(ok, "!"+md.Kind)
			return n
		}
		a := ir.Attribute{Name: md.Kind}
		switch md.Kind {
		case "noundef", "nonnull":
		case "range":
			for i := 0; i == 0 || i < len(md.Node.Operands); i += 2 {
				a.Ranges = append(a.Ranges, ir.Range{Lo: operand(i).Signed, Hi: operand(i + 1).Signed})
			}
		default:
			a.Int = operand(0).Uint64()
		}
		attrs = append(attrs, a)
	}
	return attrs
}

// assumption is llvm.assume.
func (r *run) assumption(in *ir.Instruction, args []value) value {
	require(len(args) == 1 && in.Operands[0].Type().Equal(ir.I1), in.Callee().Name)
	r.demand(args[0][0].isDefined().And(args[0][0].bits.IsSet()))
	for _, bundle := range in.Call.Bundles {
		if bundle.Tag != "ignore" {
			attrs := ir.Attributes{bundleAttribute(bundle), {Name: "noundef"}}
			r.constrain(r.value(bundle.Inputs[0]), bundle.Inputs[0].Type(), attrs)
		}
	}
	return nil
}

func bundleAttribute(bundle ir.Bundle) ir.Attribute {
	inputs, what := bundle.Inputs, "the assumption "+bundle.Tag
	if len(inputs) == 1 && (bundle.Tag == "noundef" || bundle.Tag == "nonnull" && inputs[0].Type().IsPointer()) {
		return ir.Attribute{Name: bundle.Tag}
	}
	require(len(inputs) == 2 && inputs[0].Type().IsPointer() && (bundle.Tag == "align" || bundle.Tag == "dereferenceable"), what)
	n, isConstant := inputs[1].(*ir.ConstInt)
	require(isConstant && n.Signed.Sign() > 0 && n.Signed.IsInt64(), what)
	return ir.Attribute{Name: bundle.Tag, Int: n.Uint64()}
}
