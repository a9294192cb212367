package cpprules

import (
	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var wideIntExtract = &rule{
	ID:       "wide-int-extract",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Program constant read as 64 bits",
		Why: "`getZExtValue()` and `getSExtValue()` assert when the value needs more than 64 bits, and IR has `i128` " +
			"and wider. Compare as `APInt`, or use `tryZExtValue()` or `getLimitedValue()`.",
		Silent: "Code outside `lib/Transforms`, `lib/Analysis` and `DAGCombiner.cpp`; constants that this function did " +
			"not match; intrinsic arguments and metadata; and functions that test the width or the range.",
		Bad:  "if (match(V, m_APInt(C)) && C->getZExtValue() == 1)\n  return X;",
		Good: "if (match(V, m_APInt(C)) && C->isOne())\n  return X;",
	},
	Run: func(p *pass) {
		if !p.isUnder("lib/Transforms/", "lib/Analysis/", "DAGCombiner.cpp") {
			return
		}
		for call := range p.calls("getZExtValue", "getSExtValue") {
			constant := call.Receiver()
			if constant.IsCall("getValue") {
				constant = constant.Receiver()
			}
			if isProgramConstant(constant) && !call.Guarded(testsWidth) {
				p.report(call, "%s asserts if the constant needs more than 64 bits. Compare it as an `APInt`, or use `getLimitedValue()`, and try a test with `i128`.", call.Code())
			}
		}
	},
}

func isProgramConstant(n *cpp.Node) bool {
	value := n.Value()
	return n.IsBoundBy("m_APInt", "m_ConstantInt") ||
		value.IsDynCast() && value.TypeArg() == "ConstantInt" && !value.Arg(0).Value().HasCall("getArgOperand", "getValue", "getMetadata")
}

func testsWidth(n *cpp.Node) bool {
	return n.IsCall("getBitWidth", "getActiveBits", "getSignificantBits", "getScalarSizeInBits", "getIntegerBitWidth",
		"isIntN", "isSignedIntN", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge", "m_SpecificInt_ICMP") ||
		n.IsCall("isIntegerTy") && len(n.Args()) == 1
}
