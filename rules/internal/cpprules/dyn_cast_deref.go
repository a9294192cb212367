package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var dynCastDeref = &rule{
	ID:       "dyn-cast-deref",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Result of dyn_cast dereferenced without a test",
		Why: "`dyn_cast` and clang's `getAs` return null for another type. If that can happen the code crashes, and " +
			"if it cannot, `cast` or `castAs` says so and asserts it. The comment is inline where the type can really " +
			"differ: the value is each instruction of a block or any operand of arithmetic, the result is tested only afterwards, the change removes its test, or it is tested " +
			"the wrong way, as in `!I && I->hasOneUse()`. The rest goes to the summary, as a nit after another test.",
		Silent: "A result that is first asserted, tested or handed to a function that may check it, or is used under a later condition.",
		Bad:    "unsigned Width = dyn_cast<IntegerType>(Ty)->getBitWidth();",
		Good:   "unsigned Width = cast<IntegerType>(Ty)->getBitWidth();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(syntax.Call) {
			if call.IsDynCast() {
				p.checkCast(call, call.Arg(0), "cast")
			} else if isTypeQuery(call) {
				p.checkCast(call, call.Receiver(), certainForms[call.Name()])
			}
		}
	},
}

// certainForms gives, for each method that asks a type for its class, the one that asserts it.
var certainForms = map[string]string{"getAs": "castAs", "dyn_cast": "cast"}

func isTypeQuery(call *syntax.Node) bool {
	return certainForms[call.Name()] != "" && strings.HasSuffix(call.TypeArg(), "Type") && len(call.Args()) == 0
}

func (p *pass) checkCast(call, operand *syntax.Node, certain string) {
	result, subject := p.value(call), p.code.Use(operand)
	if p.reportWrongTest(result) {
		return
	}
	use := p.untestedUse(result)
	if use == nil || p.isGuardedSince(result, use, subject.Value) && !p.lostItsTest(result) {
		return
	}
	switch {
	case hasPassedIsa(subject, call):
		p.report(call, "%s has passed `isa` here, so %s cannot return null. Use `cast`.", operand.Code(), call.Name()).
			asStyle().replace(call.NameSpan(), certain)
	case p.isTestedLater(result, use):
		p.reportFlaw(call, "%s is dereferenced on line %d, and tested for null only after that. Test it first, or use %s and drop the test.", call.Code(), p.code.Line(use.Start), certain)
	case !p.lostItsTest(result) && subject.At.Knows(func(f flow.Fact) bool {
		return f.Inspects(subject.Value) || f.Holds && testsClassOf(f.Cond, subject.Value)
	}):
		p.reportFlaw(call, "The result of %s is dereferenced without a test. If the conditions above make the type certain, use %s.", call.Code(), certain).asStyle()
	default:
		p.reportFlaw(call, "%s is null for any other type, and is dereferenced without a test. Test it, or use %s if the type is certain.", call.Code(), certain).
			inlineIf(canBeAnything(subject) || p.lostItsTest(result))
	}
}

// canBeAnything tells whether a value is each instruction of a block, or an operand that the IR does not constrain.
func canBeAnything(subject flow.Use) bool {
	v := subject.Value.Object()
	if v.Source == flow.Element {
		return v.IsArbitrary() && v.Type().Is("Instruction", "MachineInstr", "VPRecipeBase")
	}
	isMatched := subject.At.Tests(func(test *flow.Value) bool {
		return slices.ContainsFunc(test.Args, v.Operand.Same) && test.Object() == test
	})
	return v.IsCall("getOperand") && v.Operand.Type().IsA("BinaryOperator", "CmpInst", "SelectInst") && !isMatched
}

func testsClassOf(test, v *flow.Value) bool {
	subject, _ := test.ClassTest()
	return subject.Same(v)
}

func hasPassedIsa(subject flow.Use, cast *syntax.Node) bool {
	return subject.At.Knows(func(f flow.Fact) bool {
		return f.Holds && f.Cond.Node.IsIsa() && f.Cond.Node.TypeArg() == cast.TypeArg() && f.Cond.Arg(0).Same(subject.Value)
	})
}

// isGuardedSince tells whether a condition between a call and the use of its result may imply that there is one.
func (p *pass) isGuardedSince(result *flow.Value, use *syntax.Node, subject *flow.Value) bool {
	for guard := range p.at(use).Guards() {
		if !result.At.Precedes(guard.At) {
			break
		}
		if test := guard.Test; !test.InAssert() && (use.Within(test.Statement()) && !test.Statement().Is(syntax.For) || guard.Mentions(subject.Same) && !guard.Cond.Call().IgnoresClass()) {
			return true
		}
	}
	return false
}
