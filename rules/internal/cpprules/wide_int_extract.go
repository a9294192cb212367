package cpprules

import (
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
			"width or the range. In a backend, whose types are legal, only a result kept in 32 bits before anything else is checked.",
		Bad:  "const APInt *C;\nif (match(V, m_APInt(C)) && C->getZExtValue() == 1)\n  return X;",
		Good: "const APInt *C;\nif (match(V, m_APInt(C)) && C->isOne())\n  return X;",
	},
	Run: func(p *pass) {
		isGeneric := p.isUnder("lib/Transforms/", "lib/Analysis/", "llvm/lib/CodeGen/", "mlir/lib/")
		for call := range p.calls("getZExtValue", "getSExtValue", "getLimitedValue", "getConstantOperandVal") {
			read, t := p.code.Use(call), call.StoredIn().Type()
			isHandedOne := isGeneric && isNarrow(t) && read.Value.Operand.Source == flow.Parameter && len(call.Args()) == 0
			switch {
			case !readsProgramConstant(read) && !isHandedOne:
			case isNarrow(t):
				if !isLimited(read.Value, read.At, 32) && (isGeneric || !hasChecked(read.At)) {
					p.reportFlaw(call, "%s is cut to the 32 bits or fewer of %s. Compare it as an `APInt`, or give `getLimitedValue()` a limit, and try a test with a large constant.", call.Code(), t.Name)
				}
			case isGeneric && !call.IsCall("getLimitedValue") && !read.At.Tests(testsWidth):
				p.reportFlaw(call, "%s asserts if the constant needs more than 64 bits. Compare it as an `APInt`, or use `getLimitedValue()`, and try a test with `i128`.", call.Code())
			}
		}
	},
}

// isNarrow tells whether a type is a host integer of at most 32 bits.
func isNarrow(t syntax.Type) bool {
	return !t.Pointer && t.Is("unsigned", "int", "unsigned int", "uint32_t", "int32_t", "uint16_t", "int16_t", "uint8_t", "int8_t")
}
