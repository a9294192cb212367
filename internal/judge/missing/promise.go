package missing

import (
	"fmt"
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/mutate"
)

// promise is a flag, an attribute or a piece of metadata: something that a value says of itself, and may lack.
type promise struct {
	// name is its keyword, whatever its arguments and wherever it stands.
	name string
	text string
	// isOn reports whether a value has it, with any arguments.
	isOn func(ir.Value) bool
	set  func(v ir.Value, on bool)
}

func (p promise) String() string { return p.text }

var singleFlags = []ir.Flags{
	ir.NSW, ir.NUW, ir.Exact, ir.Disjoint, ir.NNeg, ir.SameSign, ir.InBounds | ir.NUSW, ir.NInf, ir.NNaN, ir.NSZ, ir.Reassoc, ir.ARcp, ir.Contract, ir.AFn,
}

// allFastMath names the fast-math flags of a whole fold.
const allFastMath = "fast"

func flagPromise(flag ir.Flags) promise {
	return promise{
		name: flag.String(), text: flag.String(),
		isOn: func(v ir.Value) bool {
			inst, ok := v.(*ir.Instruction)
			return ok && inst.Flags.Has(flag)
		},
		set: func(v ir.Value, on bool) {
			inst := v.(*ir.Instruction)
			inst.Flags &^= flag
			if on && inst.AllowedFlags().Has(flag) {
				inst.Flags |= flag
			}
		},
	}
}

// ownValue is the place of the attributes of a parameter or a call's result. Any other is an argument's number.
const ownValue = -1

// attributesAt returns nil if v has no such place.
func attributesAt(v ir.Value, place int) *ir.Attributes {
	switch v := v.(type) {
	case *ir.Param:
		return &v.Attrs
	case *ir.Instruction:
		if v.Call != nil && place == ownValue {
			return &v.Call.RetAttrs
		}
		if v.Call != nil && place < len(v.Call.ArgAttrs) {
			return &v.Call.ArgAttrs[place]
		}
	}
	return nil
}

func attributePromise(a ir.Attribute, place int) promise {
	return promise{
		name: a.Name, text: a.String(),
		isOn: func(v ir.Value) bool {
			attrs := attributesAt(v, place)
			return attrs != nil && attrs.Has(a.Name)
		},
		set: func(v ir.Value, on bool) {
			if inst, ok := v.(*ir.Instruction); ok && inst.Call != nil {
				inst.Call.ArgAttrs = append(inst.Call.ArgAttrs, make([]ir.Attributes, len(inst.Operands)-len(inst.Call.ArgAttrs))...)
			}
			if attrs := attributesAt(v, place); attrs != nil && on {
				*attrs = attrs.With(a)
			} else if attrs != nil {
				*attrs = attrs.Without(a.Name)
			}
		},
	}
}

func metadataPromise(a ir.Attachment) promise {
	return promise{
		name: a.Kind, text: "!" + a.Kind,
		isOn: func(v ir.Value) bool {
			inst, ok := v.(*ir.Instruction)
			return ok && inst.Metadata.Get(a.Kind) != nil
		},
		set: func(v ir.Value, on bool) {
			inst := v.(*ir.Instruction)
			inst.Metadata = slices.DeleteFunc(inst.Metadata, func(old ir.Attachment) bool { return old.Kind == a.Kind })
			if on {
				inst.Metadata = append(inst.Metadata, a)
			}
		},
	}
}

// alignment is more than an access has now.
func alignment(access *ir.Instruction) promise {
	align := access.Align * 4
	return promise{
		name: "align", text: fmt.Sprint("align ", align),
		isOn: func(v ir.Value) bool {
			inst, ok := v.(*ir.Instruction)
			return ok && inst.Align > inst.Block.Func.Module.Layout.ABIAlign(accessedType(inst))
		},
		set: func(v ir.Value, _ bool) { v.(*ir.Instruction).Align, v.(*ir.Instruction).AlignDefaulted = align, false },
	}
}

func accessedType(access *ir.Instruction) *ir.Type {
	if access.Op == ir.OpStore {
		return access.Operands[0].Type()
	}
	return access.Typ
}

// valueFacts are the attributes and metadata that say what a value can be.
var valueFacts = []string{"noundef", "range", "nofpclass", "nonnull", "align", "dereferenceable", "noalias"}

// held lists the promises that a parameter or instruction makes.
func held(v ir.Value) []promise {
	var all []promise
	if attrs := attributesAt(v, ownValue); attrs != nil {
		for _, a := range *attrs {
			if slices.Contains(valueFacts, a.Name) {
				all = append(all, attributePromise(a, ownValue))
			}
		}
	}
	inst, ok := v.(*ir.Instruction)
	if !ok {
		return all
	}
	for _, flag := range singleFlags {
		if inst.Flags.Has(flag) {
			all = append(all, flagPromise(flag))
		}
	}
	for _, a := range inst.Metadata {
		if slices.Contains(valueFacts, a.Kind) {
			all = append(all, metadataPromise(a))
		}
	}
	return all
}

// getRanges are the intrinsics on which LLVM itself puts a range, so that real code has one.
var getRanges = []string{"llvm.ctpop", "llvm.ctlz", "llvm.cttz"}

// possible lists the promises that an instruction could make, in groups that one call of LLVM's drops together.
func (r *review) possible(inst *ir.Instruction, version int) (flags, poisonous, undefining []promise) {
	for _, flag := range singleFlags {
		if r.mutator.FlagsFor(inst).Has(flag) && (mutate.PoisonFlags | ir.NSZ).Has(flag) {
			flags = append(flags, flagPromise(flag))
		}
	}
	scalar := inst.Typ.Scalar()
	var intervals []ir.Range
	if scalar.IsInt() && scalar.Bits > 2 {
		// These leave out what a count of bits gives for zero, and zero itself.
		intervals = []ir.Range{{Lo: new(big.Int), Hi: ir.NewInt(scalar, int64(scalar.Bits)).Signed}, {Lo: big.NewInt(1), Hi: new(big.Int)}}
	}
	switch {
	case inst.Op == ir.OpStore:
		undefining = []promise{alignment(inst)}
	case inst.Op == ir.OpLoad:
		poisonous = possibleOnLoad(inst.Typ, intervals)
		undefining = []promise{metadataPromise(ir.Attachment{Kind: "noundef", Node: &ir.MDNode{}}), alignment(inst)}
	case inst.Op == ir.OpCall && inst.Callee() != nil && inst.Callee().Intrinsic() != "" && !inst.Typ.IsVoid():
		for _, interval := range intervals {
			if slices.Contains(getRanges, operationOf(inst)) && release.Attributes["range"].In(version) {
				poisonous = append(poisonous, attributePromise(ir.Attribute{Name: "range", Type: scalar, Ranges: []ir.Range{interval}}, ownValue))
			}
		}
		undefining = []promise{attributePromise(ir.Attribute{Name: "noundef"}, ownValue)}
		if len(inst.Operands) > 0 {
			undefining = append(undefining, attributePromise(ir.Attribute{Name: "noundef"}, 0))
		}
	}
	return flags, poisonous, undefining
}

func possibleOnLoad(t *ir.Type, intervals []ir.Range) []promise {
	if t.IsPointer() {
		return []promise{metadataPromise(ir.Attachment{Kind: "nonnull", Node: &ir.MDNode{}})}
	}
	var all []promise
	for _, interval := range intervals {
		if t.IsInt() {
			bounds := []ir.Metadata{&ir.MDValue{Value: ir.NewBigInt(t, interval.Lo)}, &ir.MDValue{Value: ir.NewBigInt(t, interval.Hi)}}
			all = append(all, metadataPromise(ir.Attachment{Kind: "range", Node: &ir.MDNode{Operands: bounds}}))
		}
	}
	return all
}
