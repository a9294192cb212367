package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var castIdiom = &rule{
	ID:       "cast-idiom",
	Group:    engine.Style,
	Severity: finding.Nit,
	Doc: engine.Doc{
		Title: "dyn_cast used as isa, isa followed by cast, or cast as a condition",
		Why: "A `dyn_cast` that is used only for its truth is an `isa`. An `isa` followed by a `cast` of the same " +
			"value tests twice, and is one `dyn_cast` declared in the condition. A `cast` that is the condition is a " +
			"warning, as it asserts where a `dyn_cast` would take the other branch. Only that one is posted inline, where the code provides for another type.",
		Silent: "An `isa` of several types or in a compound condition, a value that is no pointer or is assigned in " +
			"between, and asserts.",
		Bad:  "if (isa<LoadInst>(V))\n  return cast<LoadInst>(V)->getAlign();",
		Good: "if (auto *Load = dyn_cast<LoadInst>(V))\n  return Load->getAlign();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(syntax.Call) {
			switch {
			case call.IsCastInCondition():
				remark := p.report(call, "`cast` never returns null: for another type it asserts, so this condition tests nothing. Use `dyn_cast`, or drop the test.")
				remark.As(finding.Warning)
				remark.inlineIf(expectsOtherTypes(call))
			// A PointerUnion, which is cast to a pointer type, may hold a null one.
			case call.IsDynCast() && call.IsTested() && !call.InAssert() && !strings.HasSuffix(call.TypeArgs()[0].Text(), "*"):
				test := "isa_and_nonnull"
				if call.IsCall("dyn_cast") {
					test = "isa"
				}
				p.report(call, "Only the truth of this %s is used. %s says that.", call.Name(), test).asStyle().replace(call.NameSpan(), test)
			case call.IsCall("isa") && call.Parent.Up().Is(syntax.If) && call.Parent.Parent.Test() == call && startsWithCast(call):
				p.report(call, "This tests the type of %s and then casts it, which tests again. Declare a %s in the condition.", call.Arg(0).Code(), "dyn_cast<"+call.TypeArg()+">").asStyle()
			}
		}
	},
}

// expectsOtherTypes tells whether the code around a cast in a condition provides for another type.
func expectsOtherTypes(cast *syntax.Node) bool {
	branch := cast.Enclosing(syntax.If, syntax.While)
	testsSameValue := func(n *syntax.Node) bool { return (n.IsCast() || n.IsIsa()) && n.Arg(0).Same(cast.Arg(0)) }
	return branch.Is(syntax.While) || branch.Field("alternative") != nil || branch.Next().Field("condition").Has(testsSameValue)
}

func startsWithCast(isa *syntax.Node) bool {
	value := isa.Arg(0)
	body := isa.Parent.Parent.Field("consequence").Statements()
	// A reference needs an &, and for a PointerUnion a null dyn_cast is ambiguous.
	isPointer := value.Type().Pointer || value.Var() == nil || value.Var().Spelled.Is("auto") && !value.Type().Known()
	if !value.Is(syntax.Identifier) || !isPointer || isa.TypeArg() == "" || len(body) == 0 || !body[0].Is(syntax.Declaration, syntax.Statement, syntax.Return) {
		return false
	}
	return slices.ContainsFunc(slices.Collect(body[0].Calls("cast")), func(cast *syntax.Node) bool {
		return cast.TypeArg() == isa.TypeArg() && cast.Arg(0).Same(value) && !cast.InAssert()
	}) && !body[0].Has(func(n *syntax.Node) bool { return n.Same(value) && n.IsWritten() })
}
