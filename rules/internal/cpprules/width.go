package cpprules

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
)

var widthGetters = strings.Fields(`getScalarSizeInBits getSizeInBits getBitWidth getIntegerBitWidth getPrimitiveSizeInBits getFixedSizeInBits
	getValueSizeInBits getScalarValueSizeInBits getTypeSizeInBits getPointerSizeInBits getIndexSizeInBits getIndexTypeSizeInBits
	getIntOrFloatBitWidth getElementTypeBitWidth getWidth getTypeSize getIntWidth getBitWidthValue`)

// testsWidth tells whether v asks how wide or how large a value is.
func testsWidth(v *flow.Value) bool {
	return v.IsCall(widthGetters...) || testsSize(v)
}

// testsSize tells whether v asks how large a constant is, or for a type of one width.
func testsSize(v *flow.Value) bool {
	return v.IsCall("getActiveBits", "getSignificantBits", "isIntN", "isSignedIntN", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge", "m_SpecificInt_ICMP") ||
		v.IsCall("isIntegerTy", "isInteger") && len(v.Args) == 1 || v.Is(syntax.Qualified) && v.Node.Qualifier() == "MVT"
}

// isLimited tells whether a condition on the way to a point may keep a width, or a constant, within that many bits.
func isLimited(source *flow.Value, at flow.Point, bits int) bool {
	return at.Passes(func(f flow.Fact) bool {
		return !allowsMoreBits(f.Cond, bits) && f.Mentions(func(test *flow.Value) bool {
			isCompared := isComparison(test) && slices.ContainsFunc(test.Args, source.Operand.Same)
			return test.Equal(source) || isCompared || testsSize(test) || !source.IsCall(widthGetters...) && testsWidth(test)
		})
	})
}

func isComparison(v *flow.Value) bool {
	return v.Is(syntax.Binary) && v.Node.IsOp(syntax.Binary, "<", "<=", ">", ">=", "==", "!=")
}

// allowsMoreBits tells whether a test only keeps a number of bits within a limit that is too high.
func allowsMoreBits(test *flow.Value, bits int) bool {
	counted := test.Arg(0)
	limit, _ := strconv.Atoi(test.Arg(1).Node.Text()) // What is no literal counts as a low limit.
	return isComparison(test) && !test.Node.IsOp(syntax.Binary, "==", "!=") && limit > bits+1 &&
		(counted.IsCall(widthGetters...) || counted.IsCall("getActiveBits", "getSignificantBits"))
}

// readsProgramConstant tells whether a call reads, with no limit, a constant that the function has found in its input.
func readsProgramConstant(read flow.Use) bool {
	call := read.Value
	if call.IsCall("getConstantOperandVal") {
		return isTestedConstant(read.At, func(v *flow.Value) bool {
			return v.IsCall("getOperand") && v.Operand.Same(call.Operand) && v.Arg(0).Equal(call.Arg(0))
		})
	}
	v := call.Operand
	for v.IsCall("getValue", "getAPInt", "getAPIntValue", "getUniqueInteger") || v.Is(syntax.Pointer, syntax.Member) {
		v = v.Operand
	}
	switch {
	case !call.IsCall("getZExtValue", "getSExtValue", "getLimitedValue") || len(call.Args) > 0:
		return false
	case v.IsBoundBy("m_APInt", "m_ConstantInt", "m_ConstInt", "m_ICst"):
		return !slices.ContainsFunc(v.Leaves(), func(leaf flow.Use) bool { return leaf.Value.Operand.Node.PassedTo().IsCall("m_Intrinsic") })
	case v.Node.IsCast() && slices.Contains(constantClasses, v.Node.TypeArg()):
		return !v.ComesFrom(isFixedByItsUser) && (v.Node.IsDynCast() || isTestedConstant(read.At, v.Same))
	}
	return v.IsCall("isConstOrConstSplat", "getIConstantVRegVal", "getIConstantVRegValWithLookThrough", "getIConstantSplatVal")
}

var constantClasses = strings.Fields("ConstantInt ConstantSDNode SCEVConstant")

func isTestedConstant(at flow.Point, matches func(*flow.Value) bool) bool {
	return at.Knows(func(f flow.Fact) bool {
		subject, classes := f.Cond.ClassTest()
		return f.Holds && subject.Exists() && matches(subject) && slices.Contains(constantClasses, classes[0].Name)
	})
}

// isFixedByItsUser tells whether a value's type is that of a call's parameter, of metadata or of an address.
func isFixedByItsUser(v *flow.Value) bool {
	return v.HasCall("getArgOperand", "getValue", "getMetadata", "getOffset", "getBasePtr")
}
