package cpprules

import (
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var unmetPrecondition = &rule{
	ID:       "unmet-precondition",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Accessor that asserts on some of the objects that it is asked of",
		Why: "`getInitializer()` asserts on a global that is only declared, `getCondition()` on an unconditional branch, " +
			"`getReg()` on an immediate, and clang's `getName()` on an operator. This reports such a call on each global " +
			"or function of a module, each operand of an instruction, a branch that `dyn_cast` found, or the callee of a call.",
		Silent: "Objects that come from anywhere else, and those that anything has been asked about on the way.",
		Bad:    "if (auto *Br = dyn_cast<BranchInst>(V))\n  return Br->getCondition();",
		Good:   "if (auto *Br = dyn_cast<BranchInst>(V); Br && Br->isConditional())\n  return Br->getCondition();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(syntax.Call) {
			precondition, asserts := p.call(call).Precondition()
			if !asserts || call.IsDebugOnly() {
				continue
			}
			object := p.value(call.Receiver())
			isAsked := func(test *flow.Value) bool {
				return test.Is(syntax.Call, syntax.Binary) && test.Takes(object) && test.Object() == test && test != p.value(call)
			}
			if isAnyOfItsClass(object) && !p.at(call).Tests(isAsked) {
				p.reportFlaw(call, "%s asserts on %s, and nothing here rules one out. Test %s first.", call.Code(), finding.Text(precondition.Unmet), precondition.Test)
			}
		}
	},
}

// isAnyOfItsClass tells whether the function takes an object from the input as it comes.
func isAnyOfItsClass(v *flow.Value) bool {
	if each := v.Object(); each.Source == flow.Element && !v.Node.IsCast() {
		over := each.Operand.Unadapted()
		return over.IsCall("globals", "functions", "operands", "uses", "explicit_operands") && over.Operand.Type().IsA("Module", "MachineInstr") || over.Type().IsA("Module")
	}
	return v.Node.IsDynCast() && v.Type().Is("BranchInst", "GlobalVariable") || v.IsCall("getDirectCallee")
}
