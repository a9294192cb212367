package cpprules

import (
	"slices"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var constexprRemoved = &rule{
	ID:       "constexpr-removed",
	Group:    engine.API,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "ConstantExpr builder that LLVM has removed",
		Why: "LLVM has removed 46 `ConstantExpr::get*` builders since release 14, none of them with a deprecation " +
			"marker. A call stops compiling once the removal is merged, and `ConstantExpr::get` with a removed opcode " +
			"compiles and then asserts. The target branch's `Constants.h` decides what is gone; where it is not at " +
			"hand, or `--llvm-version` is given, the LLVM version does.",
		Silent: "Branches that still have the builder, a change that adds it, SandboxIR's class of the same name, and " +
			"code that is conditional on an LLVM version macro. A nested expression gets one comment.",
		Bad:  "Value *Wide = ConstantExpr::getZExt(C, Ty);",
		Good: "Value *Wide = Builder.CreateZExt(C, Ty);",
	},
	Run: func(p *pass) {
		for outermost, nested := range p.constantExprs() {
			removed := slices.DeleteFunc(nested, func(call *syntax.Node) bool { return !p.isRemoved(call) })
			if len(removed) == 0 {
				continue
			}
			call := removed[max(0, slices.IndexFunc(removed, func(call *syntax.Node) bool { return p.isChanged(call.Span) }))]
			builder := constantBuilders[builderName(call)]
			gone := finding.Textf("is gone from the target branch")
			if builder.removedIn != 0 {
				gone = finding.Textf("was removed in LLVM %d", builder.removedIn)
			}
			if call.IsCall("get", "getCast") {
				p.report(call, "The constant expression for %s %s, so this call compiles but asserts. %s", call.Arg(0).Code(), gone, builder.advice())
				continue
			}
			p.report(call, "%s %s, so this does not compile there. %s", "ConstantExpr::"+call.Name(), gone, builder.advice()).
				edit(p.asBuilderCalls(outermost, removed)...)
		}
	},
}

// asBuilderCalls turns the removed calls, and those around them, into calls on
// the builder in scope. It returns nothing unless each has a drop-in counterpart.
func (p *pass) asBuilderCalls(outermost *syntax.Node, removed []*syntax.Node) []edit {
	builder := p.builderInScope(outermost)
	stored := outermost.StoredIn().Var()
	takesValue := stored != nil && stored.Spelled.Is("Value") || p.call(outermost.PassedTo()).Emits()
	first, last := p.lineRange(outermost.Span)
	if builder == "" || !takesValue || first != last {
		return nil
	}
	// Only one chain is rewritten: two arguments that emit would do so in no fixed order.
	innermost := removed[len(removed)-1]
	if slices.ContainsFunc(removed, func(call *syntax.Node) bool { return !innermost.Within(call) }) {
		return nil
	}
	var edits []edit
	for call := innermost; call.Within(outermost); call = call.PassedTo() {
		counterpart := constantBuilders[call.Name()]
		if !isConstantExprCall(call) || counterpart.operands != len(call.Args()) {
			return nil
		}
		edits = append(edits, edit{call.Field("function").Span, builder + counterpart.method})
		if call == outermost {
			return edits
		}
	}
	return nil
}
