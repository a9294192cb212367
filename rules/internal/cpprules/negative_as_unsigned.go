package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var negativeAsUnsigned = &rule{
	ID:       "negative-as-unsigned",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Negative value given to a constructor of unsigned constants",
		Why: "`APInt`, `ConstantInt::get`, `SelectionDAG::getConstant` and `ScalarEvolution::getConstant` take their " +
			"value as unsigned unless told otherwise. A negative one is zero-extended into a type of over 64 bits, and " +
			"asserts in a narrower one where LLVM no longer truncates it. Use the signed form. A value that is only " +
			"signed, or a type that is not the input's to choose where LLVM truncates, goes to the summary.",
		Silent: "Calls that pass the flag for signedness, types of exactly 64 bits, and values that were tested for their sign.",
		Bad:    "Constant *Step = ConstantInt::get(V->getType(), -2);",
		Good:   "Constant *Step = ConstantInt::getSigned(V->getType(), -2);",
	},
	Run: func(p *pass) {
		for n := range p.nodes(syntax.Call, syntax.InitDeclarator) {
			call := p.call(n)
			constant, isConstant := call.UnsignedConstant()
			if !isConstant || call.Argument("implicitTrunc").Is(syntax.True) || call.Argument("isSigned") != nil && !call.Argument("isSigned").Is(syntax.False) {
				continue
			}
			p.checkUnsigned(call, constant)
		}
	},
}

func (p *pass) checkUnsigned(call *api.Call, constant api.UnsignedConstant) {
	v, t, at := p.value(constant.Value), p.value(constant.Type), p.at(call.Node)
	width, harm := writtenWidth(t), finding.Text("asserts in a type of under 64 bits, and is zero-extended into a wider one")
	if constant.Truncates {
		harm = "is zero-extended into a type of over 64 bits, and after LLVM 22 asserts in a narrower one"
	}
	switch {
	case width == "64":
	case slices.ContainsFunc(v.Leaves(), func(leaf flow.Use) bool { return isNegativeLiteral(leaf.Value) }) && (v.Source != flow.Merge || v.Node.Is(syntax.Ternary)):
		owner := t.Operand.Object()
		isAnyType := width == "" && t.IsCall("getType") && (owner.IsArbitrary() || owner.Source == flow.Parameter)
		p.reportFlaw(constant.Value, "%s takes %s as unsigned, so it %s. Use %s.", call.Name, constant.Value.Code(), harm, finding.Text(constant.Signed)).
			inlineIf(v.Source != flow.Merge && (isAnyType || !constant.Truncates) && (width != "" || !at.Tests(testsWidth)))
	case isOfEitherSign(v) && !at.Tests(v.Equal) && !at.Tests(v.Operand.Equal):
		p.reportFlaw(constant.Value, "%s takes %s as unsigned, so a negative value %s. Use %s.", call.Name, constant.Value.Code(), harm, finding.Text(constant.Signed)).InSummary()
	}
}

var widthInName = regexp.MustCompile(`(?:^|[iI]|Int|Ty)(\d+)(?:Ty|Type)?$`)

// writtenWidth returns the number of bits that the spelling of a type or a width shows, as in MVT::i32 or getInt64Ty().
func writtenWidth(t *flow.Value) string {
	names := []string{t.Node.Name(), t.Node.Text(), t.Arg(-1).Node.Text()}
	if t.Var != nil {
		names = append(names, t.Var.Name.Text())
	}
	for _, name := range names {
		if match := widthInName.FindStringSubmatch(name); match != nil {
			return match[1]
		}
	}
	return ""
}

var leastInteger = regexp.MustCompile(`^INT\d*_MIN$`)

func isNegativeLiteral(v *flow.Value) bool {
	text := v.Node.Text()
	isUnsigned := strings.ContainsAny(text, "uU") && !strings.ContainsAny(text, "lL")
	isNegated := v.Is(syntax.Number) && strings.HasPrefix(text, "-") || v.Is(syntax.Unary) && v.Node.Op != "!" && v.Node.Op != "+" && v.Operand.Is(syntax.Number)
	return isNegated && !isUnsigned && text != "-0" || v.Is(syntax.Identifier) && leastInteger.MatchString(text)
}

// signedQuantity matches the names of numbers that are negative as often as not.
var signedQuantity = regexp.MustCompile(`(?i)offset|step|stride|delta|disp|diff`)

// isOfEitherSign tells whether a value is a constant of the program read as signed, a signed
// distance that the function is handed, or has its high bits set by a negation or a complement.
func isOfEitherSign(v *flow.Value) bool {
	switch {
	case v.Source == flow.Parameter:
		return v.Type().Is("int", "int64_t", "int32_t") && signedQuantity.MatchString(v.Node.Text())
	case v.Is(syntax.Unary) && v.Node.Op == "-":
		return v.Operand.Type().Is("int", "int64_t", "int32_t", "uint64_t")
	case v.Is(syntax.Unary) && v.Node.Op == "~":
		return v.Operand.Has(func(part *flow.Value) bool { return part.IsCall("value") && part.Operand.Type().Is("Align") })
	}
	return v.IsCall("getSExtValue")
}
