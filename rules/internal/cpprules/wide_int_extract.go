package cpprules

import (
	"slices"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var wideIntExtract = &rule{
	ID:       "wide-int-extract",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Program constant read into a host integer",
		Why: "`getZExtValue()` and `getSExtValue()` assert when the value needs more than 64 bits, and IR has `i128` " +
			"and wider. Kept in an `unsigned` or an `int`, the result also loses its upper half, so that a large constant " +
			"passes for a small one. Compare as `APInt`, or use `tryZExtValue()` or `getLimitedValue()`.",
		Silent: "Constants that this function did not match; intrinsic arguments and metadata; and functions that test the " +
			"width or the range. In a backend, whose types are legal, only a result kept in 32 bits.",
		Bad:  "const APInt *C;\nif (match(V, m_APInt(C)) && C->getZExtValue() == 1)\n  return X;",
		Good: "const APInt *C;\nif (match(V, m_APInt(C)) && C->isOne())\n  return X;",
	},
	Run: func(p *pass) {
		isGeneric := p.isUnder("lib/Transforms/", "lib/Analysis/", "llvm/lib/CodeGen/", "mlir/lib/")
		for call := range p.calls("getZExtValue", "getSExtValue") {
			constant, t := p.value(call.Receiver()), call.StoredIn().Type()
			isHandedOne := isGeneric && isNarrow(t) && constant.Source == flow.Parameter
			if !isProgramConstant(constant) && !isHandedOne || p.at(call).Tests(testsWidth) {
				continue
			}
			if isNarrow(t) {
				p.reportFlaw(call, "%s is cut to the 32 bits or fewer of %s, and asserts past 64. Compare it as an `APInt`, or use `getLimitedValue()`, and try a test with a large constant.", call.Code(), t.Name)
			} else if isGeneric {
				p.reportFlaw(call, "%s asserts if the constant needs more than 64 bits. Compare it as an `APInt`, or use `getLimitedValue()`, and try a test with `i128`.", call.Code())
			}
		}
	},
}

// isNarrow tells whether a type is a host integer of at most 32 bits.
func isNarrow(t syntax.Type) bool {
	return !t.Pointer && t.Is("unsigned", "int", "unsigned int", "uint32_t", "int32_t", "uint16_t", "int16_t", "uint8_t", "int8_t")
}

// isProgramConstant tells whether v is a constant that the function has found in its input, or the APInt of one.
func isProgramConstant(v *flow.Value) bool {
	for v.IsCall("getValue", "getAPInt", "getAPIntValue", "getUniqueInteger") || v.Is(syntax.Pointer, syntax.Member) {
		v = v.Operand
	}
	isFixedByItsUser := v.Arg(0).HasCall("getArgOperand", "getValue", "getMetadata")
	return v.IsBoundBy("m_APInt", "m_ConstantInt", "m_ConstInt", "m_ICst") ||
		v.IsCall("isConstOrConstSplat", "getIConstantVRegVal", "getIConstantVRegValWithLookThrough", "getIConstantSplatVal") ||
		v.Node.IsDynCast() && slices.Contains([]string{"ConstantInt", "ConstantSDNode", "SCEVConstant"}, v.Node.TypeArg()) && !isFixedByItsUser
}

// testsWidth tells whether v asks how wide or how large a value is.
func testsWidth(v *flow.Value) bool {
	return v.IsCall("getBitWidth", "getActiveBits", "getSignificantBits", "getScalarSizeInBits", "getIntegerBitWidth", "getSizeInBits",
		"getPrimitiveSizeInBits", "isIntN", "isSignedIntN", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge", "m_SpecificInt_ICMP") ||
		v.IsCall("isIntegerTy", "isInteger") && len(v.Args) == 1 || v.Is(syntax.Qualified) && v.Node.Qualifier() == "MVT"
}
