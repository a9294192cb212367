package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var narrowShift = &rule{
	ID:       "narrow-shift",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Host integer shifted by a width or a constant of the IR",
		Why: "`1 << Bits` is computed in 32 bits whatever it is stored in, and is undefined from 32 on; `1ULL << Bits` is " +
			"undefined from 64 on, and IR has `i64` and wider. Use `APInt` or `maskTrailingOnes`. The comment is inline if " +
			"a 32-bit shift by a type's width goes into 64 bits, and otherwise in the summary.",
		Silent: "Amounts that do not come from a type's width or a program's constant, and those that are compared or " +
			"whose type is tested on the way.",
		Bad:  "unsigned Bits = V->getType()->getScalarSizeInBits();\nuint64_t Mask = (1 << Bits) - 1;",
		Good: "unsigned Bits = V->getType()->getScalarSizeInBits();\nAPInt Mask = APInt::getAllOnes(Bits);",
	},
	Run: func(p *pass) {
		for shift := range p.nodes(syntax.Binary) {
			bits := literalBits(shift.Field("left"))
			if shift.Op != "<<" || bits == 0 {
				continue
			}
			amount := p.value(shift.Field("right"))
			source := amountSource(amount)
			isWidth := source.IsCall(widthGetters...)
			if !source.Exists() || isBounded(source, p.at(shift)) {
				continue
			}
			switch {
			case bits == 32:
				p.reportFlaw(shift, "%s is computed in 32 bits, and is undefined once %s reaches 32. Shift a `uint64_t` or use `APInt`, and try a test with `i64`.",
					shift.Code(), shift.Field("right").Code()).inlineIf(isWidth && p.goesInto64Bits(shift))
			case isWidth && amount == source, isWidth && !p.isUnder("lib/Target/"), !isWidth && !p.isUnder("lib/Target/"):
				p.reportFlaw(shift, "%s is undefined once %s reaches 64. Use `APInt` or `maskTrailingOnes`, and try tests with `i64` and `i128`.",
					shift.Code(), shift.Field("right").Code()).InSummary()
			}
		}
	},
}

// literalBits returns the width of an integer literal, which may be negated, complemented or cast, or 0 for anything else.
func literalBits(n *syntax.Node) int {
	switch {
	case n.Is(syntax.Unary):
		return literalBits(n.Operand())
	case n.IsCall("uint64_t", "int64_t", "UINT64_C", "INT64_C") && n.Arg(0).Is(syntax.Number), n.Is(syntax.Number) && strings.ContainsAny(n.Text(), "lL"):
		return 64
	case n.Is(syntax.Number):
		return 32
	}
	return 0
}

var widthGetters = strings.Fields(`getScalarSizeInBits getSizeInBits getBitWidth getIntegerBitWidth getPrimitiveSizeInBits getFixedSizeInBits
	getValueSizeInBits getScalarValueSizeInBits getTypeSizeInBits getPointerSizeInBits getIndexSizeInBits getIndexTypeSizeInBits
	getIntOrFloatBitWidth getElementTypeBitWidth getWidth getTypeSize getIntWidth getBitWidthValue`)

// amountSource returns the width or the constant that a shift's amount is, give or take a literal.
func amountSource(amount *flow.Value) *flow.Value {
	for amount.Is(syntax.Binary) && amount.Node.IsOp(syntax.Binary, "+", "-") && amount.Arg(1).Is(syntax.Number) {
		amount = amount.Arg(0)
	}
	if amount.IsCall("getFixedValue") {
		amount = amount.Operand
	}
	if amount.IsCall(widthGetters...) || amount.IsCall("getConstantOperandVal", "logBase2", "exactLogBase2", "countr_zero", "getActiveBits") && amount.Operand.Exists() ||
		amount.IsCall("getZExtValue", "getSExtValue", "getLimitedValue") && len(amount.Args) == 0 && isProgramConstant(amount.Operand) {
		return amount
	}
	return flow.Nothing
}

// isBounded tells whether a condition on the way may limit a width or a constant.
func isBounded(source *flow.Value, at flow.Point) bool {
	return at.Tests(func(test *flow.Value) bool {
		isComparison := test.Is(syntax.Binary) && test.Node.IsOp(syntax.Binary, "<", "<=", ">", ">=", "==", "!=")
		return test.Equal(source) || isComparison && slices.ContainsFunc(test.Args, source.Operand.Same) || testsWidth(test) && !test.IsCall(widthGetters...)
	})
}

// goesInto64Bits tells whether the arithmetic around n is stored in, or passed as, a 64-bit integer.
func (p *pass) goesInto64Bits(n *syntax.Node) bool {
	for n.Parent.Is(syntax.Unary) || n.Parent.IsOp(syntax.Binary, "+", "-", "|", "&", "^") {
		n = n.Parent
	}
	t := n.StoredIn().Type()
	if call := n.PassedTo(); call != nil {
		t = p.call(call).Param(n.Position()).Type
	} else if n.Parent.Is(syntax.Return) && n.Enclosing(syntax.Lambda) == nil {
		t = n.Body().Type()
	}
	return t.Is("uint64_t", "int64_t")
}
