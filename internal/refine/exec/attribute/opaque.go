package attribute

import (
	"cmp"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/limit"
)

// OpaqueIn returns the first of some attributes that prevents a refutation, if any does.
func OpaqueIn(attrs ir.Attributes) limit.Reason {
	for _, a := range attrs {
		if Of(a) <= Opaque {
			return limit.Reason{Kind: limit.Attribute, Subject: a.Name}
		}
	}
	return limit.Reason{}
}

// OpaqueInSignature looks at the attributes of a function, its result and its parameters.
func OpaqueInSignature(f *ir.Function) limit.Reason {
	reason := cmp.Or(OpaqueIn(f.Attrs), OpaqueIn(f.RetAttrs))
	for _, p := range f.Params {
		reason = cmp.Or(reason, OpaqueIn(p.Attrs))
	}
	return reason
}

// OpaqueInInstruction looks at an instruction's flags, and at a call's attributes, bundles and callee.
func OpaqueInInstruction(in *ir.Instruction) limit.Reason {
	switch {
	case len(in.UnknownFlags) > 0:
		return limit.Reason{Kind: limit.Flag, Subject: in.UnknownFlags[0]}
	case in.Flags&^modelledFlags != 0:
		return limit.Reason{Kind: limit.Flag, Subject: (in.Flags &^ modelledFlags).String()}
	case in.Call == nil:
		return limit.Reason{}
	}
	reason := cmp.Or(OpaqueIn(in.Call.Attrs), OpaqueIn(in.Call.RetAttrs))
	for _, attrs := range in.Call.ArgAttrs {
		reason = cmp.Or(reason, OpaqueIn(attrs))
	}
	f := in.Callee()
	if f != nil {
		reason = cmp.Or(reason, OpaqueInSignature(f))
	}
	for _, bundle := range in.Call.Bundles {
		if OfBundle(bundle.Tag) <= Opaque && !isAssume(in) {
			reason = cmp.Or(reason, limit.Reason{Kind: limit.Bundle, Subject: bundle.Tag})
		}
	}
	return reason
}

func isAssume(in *ir.Instruction) bool {
	return in.Callee() != nil && in.Callee().Name == "llvm.assume"
}

// OpaqueInMetadata looks at the metadata of an instruction of the source. In a target, metadata can only add to what is undefined.
func OpaqueInMetadata(in *ir.Instruction) limit.Reason {
	for _, md := range in.Metadata {
		if treatmentOn(in, md.Kind) <= Opaque {
			return limit.Reason{Kind: limit.Metadata, Subject: "!" + md.Kind}
		}
		if md.Kind == "llvm.loop" && forcesVectorising(md.Node) && carriesFloat(in) {
			return limit.Reason{Kind: limit.LoopHint}
		}
	}
	return limit.Reason{}
}

func treatmentOn(in *ir.Instruction, kind string) Treatment {
	if treatment := OfMetadata(kind); treatment != Enforced || in.Op == ir.OpLoad || in.Call != nil {
		return treatment
	}
	return Opaque
}

// forcesVectorising is true of hints that waive the order of floating-point operations.
func forcesVectorising(loop *ir.MDNode) bool {
	return slices.ContainsFunc(loop.Operands, func(operand ir.Metadata) bool {
		hint, ok := operand.(*ir.MDNode)
		return ok && len(hint.Operands) > 0 &&
			(hint.Operands[0] == ir.MDString("llvm.loop.vectorize.enable") || hint.Operands[0] == ir.MDString("llvm.loop.vectorize.width"))
	})
}

func carriesFloat(latch *ir.Instruction) bool {
	return slices.ContainsFunc(latch.Successors(), func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Phis(), func(phi *ir.Instruction) bool { return phi.Typ.IsFloat() })
	})
}
