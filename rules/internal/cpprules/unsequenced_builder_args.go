package cpprules

import (
	"slices"

	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var unsequencedBuilderArgs = &rule{
	ID:       "unsequenced-builder-args",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Two arguments of one call that both emit instructions",
		Why: "C++ leaves the order of arguments open: Clang goes left to right, and GCC and MSVC mostly right to " +
			"left. The instructions then come out in an order that depends on the host compiler, and tests fail on " +
			"some bots. Give each emitted value a local. A function gets one comment.",
		Silent: "Braced lists, which are ordered, a single nested call, lambdas, and calls whose operands are all " +
			"visibly constant.",
		Bad:  "B.CreateOr(B.CreateShl(Hi, 32), B.CreateZExt(Lo, Ty));",
		Good: "Value *Shifted = B.CreateShl(Hi, 32);\nB.CreateOr(Shifted, B.CreateZExt(Lo, Ty));",
	},
	Run: func(p *pass) {
		var reported *syntax.Node
		for call := range p.nodes(syntax.Call, syntax.New) {
			if len(call.Args()) < 2 || call.Within(reported) {
				continue
			}
			var emitting []*syntax.Node
			for _, arg := range call.Args() {
				emitting = append(emitting, arg.Find(func(n *syntax.Node) bool {
					return n.Is(syntax.Call) && p.call(n).Emits() && emitsInstruction(p.value(n)) && n.IsEvaluatedWith(call)
				}))
			}
			if emitting = slices.DeleteFunc(emitting, func(n *syntax.Node) bool { return n == nil }); len(emitting) < 2 {
				continue
			}
			remark := p.report(call, "%s and %s are in different arguments, so the order of their instructions depends on the host compiler. Give each emitted value a local first.",
				emitting[0].Name(), emitting[1].Name())
			if !p.AtBase && remark.IsOnChangedLine() {
				reported = call.Body()
			}
		}
	},
}
