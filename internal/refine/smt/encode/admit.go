package encode

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
)

// These list the attributes that may stand in each place, beside those that cannot matter. Any that is not encoded
// is a promise or a convention that the source must have too, and that a target keeps by acting as the source does.
var (
	// valueAttributes are encoded by [run.constrain].
	valueAttributes = strings.Fields("align dereferenceable dereferenceable_or_null nofpclass nonnull noundef range")
	extensions      = strings.Fields("inreg noext signext zeroext")
	// accessAttributes bind what a function touches. See [environment.keepsToAccesses].
	accessAttributes = strings.Fields("memory noalias readnone readonly writeonly")

	resultAttributes    = slices.Concat(valueAttributes, extensions)
	parameterAttributes = slices.Concat(resultAttributes, accessAttributes,
		strings.Fields("captures dead_on_return dead_on_unwind nofree sret writable"))
	functionAttributes = strings.Fields(`alignstack memory mustprogress nobuiltin nocallback nofree norecurse noreturn nosync
		nounwind null_pointer_is_valid vscale_range willreturn`)

	callResultAttributes = slices.Concat(resultAttributes, []string{"noalias"})
	argumentAttributes   = slices.Concat(parameterAttributes, strings.Fields("byval initializes returned"))
	calleeAttributes     = slices.Concat(functionAttributes, strings.Fields("builtin nocreateundeforpoison speculatable"))
)

const (
	floatFlags = ir.NNaN | ir.NInf | ir.NSZ
	wrapFlags  = ir.NUW | ir.NSW
)

// encodedFlags has every instruction that is encoded, with the flags that it may have.
var encodedFlags = map[ir.Opcode]ir.Flags{
	ir.OpRet: 0, ir.OpBr: 0, ir.OpSwitch: 0, ir.OpUnreachable: 0, ir.OpPhi: floatFlags, ir.OpCall: floatFlags,
	ir.OpAdd: wrapFlags, ir.OpSub: wrapFlags, ir.OpMul: wrapFlags, ir.OpShl: wrapFlags, ir.OpTrunc: wrapFlags,
	ir.OpUDiv: ir.Exact, ir.OpSDiv: ir.Exact, ir.OpLShr: ir.Exact, ir.OpAShr: ir.Exact, ir.OpURem: 0, ir.OpSRem: 0,
	ir.OpAnd: 0, ir.OpOr: ir.Disjoint, ir.OpXor: 0, ir.OpZExt: ir.NNeg, ir.OpSExt: 0, ir.OpICmp: ir.SameSign,
	ir.OpFNeg: floatFlags, ir.OpFAdd: floatFlags, ir.OpFSub: floatFlags, ir.OpFMul: floatFlags, ir.OpFDiv: floatFlags,
	ir.OpFCmp: floatFlags, ir.OpFPTrunc: floatFlags, ir.OpFPExt: floatFlags,
	ir.OpFPToUI: 0, ir.OpFPToSI: 0, ir.OpUIToFP: ir.NNeg, ir.OpSIToFP: 0,
	ir.OpSelect: floatFlags, ir.OpFreeze: 0, ir.OpBitCast: 0,
	ir.OpExtractElement: 0, ir.OpInsertElement: 0, ir.OpShuffleVector: 0, ir.OpExtractValue: 0, ir.OpInsertValue: 0,
	ir.OpGetElementPtr: ir.InBounds | ir.NUSW | ir.NUW, ir.OpPtrToInt: 0, ir.OpPtrToAddr: 0, ir.OpIntToPtr: 0,
	ir.OpLoad: 0, ir.OpStore: 0,
}

func admitAttributes(attrs ir.Attributes, allowed []string) {
	for _, a := range attrs {
		isAllowed := !a.Quoted && a.Known() && slices.Contains(allowed, a.Name)
		require(isAllowed || attribute.Of(a) == attribute.Inert, a.Name)
	}
}

func admitFunction(f *ir.Function) {
	require(f.GC == "" && f.Prefix == nil && f.Prologue == nil, "a collector, prefix or prologue")
	admitAttributes(f.Attrs, functionAttributes)
	admitAttributes(f.RetAttrs, resultAttributes)
	for _, p := range f.Params {
		admitAttributes(p.Attrs, parameterAttributes)
	}
	for _, md := range f.Metadata {
		require(attribute.OfMetadata(md.Kind) == attribute.Inert, "!"+md.Kind)
	}
}

func (r *run) admit(in *ir.Instruction) {
	flags, known := encodedFlags[in.Op]
	require(known, in.Op)
	require(in.Flags&^flags == 0, in.Flags&^flags)
	require(len(in.UnknownFlags) == 0 && in.Atomic == nil, "an unknown flag, or an atomic access")
	for _, md := range in.Metadata {
		switch treatment := attribute.OfMetadata(md.Kind); {
		case treatment == attribute.Inert:
		case treatment == attribute.Assumed && r.isSource():
			// Without its promise, the source is only defined on more inputs.
		default:
			require(slices.Contains(valueAttributes, md.Kind) && (in.Op == ir.OpLoad || in.Op == ir.OpCall), "!"+md.Kind)
		}
	}
}

func admitCall(in *ir.Instruction) {
	c := in.Call
	_, isAssembly := c.Callee.(*ir.InlineAsm)
	require(!isAssembly && c.Tail != "musttail" && !c.UndefinedGroup, "assembly, musttail or unknown attributes")
	admitAttributes(c.Attrs, calleeAttributes)
	admitAttributes(c.RetAttrs, callResultAttributes)
	for _, attrs := range c.ArgAttrs {
		admitAttributes(attrs, argumentAttributes)
	}
	f := in.Callee()
	require(len(c.Bundles) == 0 || f != nil && f.Name == "llvm.assume", "an operand bundle")
	if f == nil {
		return
	}
	require(f.IsDeclaration() && f.Sig.Equal(c.Sig) && f.CallConv == c.CallConv, "a defined or mismatched callee")
	admitAttributes(f.Attrs, calleeAttributes)
	admitAttributes(f.RetAttrs, callResultAttributes)
	for _, p := range f.Params {
		admitAttributes(p.Attrs, argumentAttributes)
	}
}

// hasAttribute reports whether a function or any of its parameters has one of some attributes.
func hasAttribute(f *ir.Function, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		return f.Attrs.Has(name) || slices.ContainsFunc(f.Params, func(p *ir.Param) bool { return p.Attrs.Has(name) })
	})
}
