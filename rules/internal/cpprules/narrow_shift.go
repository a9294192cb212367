package cpprules

import (
	"cmp"
	"regexp"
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
			source, isWidth := amountSource(flow.Use{Value: amount, At: p.at(shift)})
			switch {
			case !source.Exists() || isLimited(source, p.at(shift), bits) && !isOnlyBelowWidth(source, p.at(shift)):
			case source.Source == flow.Parameter && (bits > 32 || !p.goesInto64Bits(shift)):
			case bits == 32:
				p.reportFlaw(shift, "%s is computed in 32 bits, and is undefined once %s reaches 32. Shift a `uint64_t` or use `APInt`, and try a test with `i64`.",
					shift.Code(), shift.Field("right").Code()).inlineIf(isWidth && p.goesInto64Bits(shift))
			case isWidth && amount == source, !p.isUnder("lib/Target/"):
				p.reportFlaw(shift, "%s is undefined once %s reaches 64. Use `APInt` or `maskTrailingOnes`, and try tests with `i64` and `i128`.",
					shift.Code(), shift.Field("right").Code()).InSummary()
			}
		}
	},
}

// literalBits returns the width of an integer literal, which may be negated, complemented or cast, or 0 for anything else.
func literalBits(n *syntax.Node) int {
	switch cast := cmp.Or(n.Field("value"), n.Arg(0)); {
	case n.Is(syntax.Unary):
		return literalBits(n.Operand())
	case cast.Is(syntax.Number) && (n.IsCall("UINT64_C", "INT64_C") || n.Type().Is("uint64_t", "int64_t")), n.Is(syntax.Number) && strings.ContainsAny(n.Text(), "lL"):
		return 64
	case n.Is(syntax.Number):
		return 32
	}
	return 0
}

// widthName matches the parameters that hold a number of bits.
var widthName = regexp.MustCompile(`(Bits|[wW]idth|^BW)$`)

// amountSource returns the width or the constant of the IR that a shift's amount is, give or take something.
func amountSource(amount flow.Use) (source *flow.Value, isWidth bool) {
	v := amount.Value
	for v.Is(syntax.Binary) && (v.Node.Op == "+" && v.Arg(1).Is(syntax.Number) || v.Node.Op == "-" && (v.Arg(1).Is(syntax.Number) || v.Arg(1).IsCall(widthGetters...))) {
		v = v.Arg(0)
	}
	if v.IsCall("getFixedValue") {
		v = v.Operand
	}
	switch {
	case v.IsCall(widthGetters...):
		return v, true
	case v.IsCall("getConstantOperandVal", "logBase2", "exactLogBase2", "countr_zero", "getActiveBits") && v.Operand.Exists(),
		readsProgramConstant(flow.Use{Value: v, At: amount.At}), v.Source == flow.Parameter && widthName.MatchString(v.Node.Text()):
		return v, false
	}
	return flow.Nothing, false
}

// isOnlyBelowWidth tells whether all that limits a constant is a comparison with the width of its type, which may be 64 or more.
func isOnlyBelowWidth(constant *flow.Value, at flow.Point) bool {
	isBelowWidth := func(f flow.Fact) bool { return f.Cond.IsCall("ult", "uge") && f.Cond.Arg(0).IsCall(widthGetters...) }
	return !constant.IsCall(widthGetters...) && at.Passes(isBelowWidth) &&
		!at.Passes(func(f flow.Fact) bool {
			return !isBelowWidth(f) && (f.Mentions(testsWidth) || f.Mentions(constant.Equal))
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
