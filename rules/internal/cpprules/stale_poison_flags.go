package cpprules

import (
	"regexp"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var stalePoisonFlags = &rule{
	ID:       "stale-poison-flags",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Operand or predicate changed under the old poison flags",
		Why: "`nsw`, `exact`, `disjoint`, `inbounds` and `samesign` were proved for the old operands. Changing an " +
			"instruction in place keeps them, and the result can be poison. Drop them, or create a new instruction " +
			"with only the flags that are proved. Syntax cannot tell if they still hold, so this is a question.",
		Silent: "Code outside InstCombine, VectorCombine and Reassociate; `swapOperands()`; new instructions; " +
			"classes without such flags; and functions that go on to drop or set the flags.",
		Bad:  "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));",
		Good: "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));\nAdd->dropPoisonGeneratingFlags();",
	},
	Run: func(p *pass) {
		if !p.isUnder("InstCombine", "AggressiveInstCombine", "VectorCombine", "Reassociate") {
			return
		}
		reported := map[*cpp.Var]bool{}
		for call := range p.calls("setOperand", "replaceOperand", "setPredicate") {
			changed := call.Receiver()
			if call.IsCall("replaceOperand") {
				changed = call.Arg(0).Object()
			}
			if !changed.Type().Is("BinaryOperator", "ICmpInst", "GetElementPtrInst") || changed.Origin().CreatedClass() != "" ||
				!changesMeaning(call, changed) || updatesFlags(changed) || reported[changed.Var()] {
				continue
			}
			remark := p.report(call, "%s keeps its poison flags, such as `nsw`, `inbounds` or `samesign`, through this change. Do they still hold? If not, drop them or create a new instruction.", changed.Code())
			reported[changed.Var()] = !p.AtBase && remark.IsOnChangedLine()
		}
	},
}

// changesMeaning tells whether the new operand was just built or belongs to another instruction.
func changesMeaning(call, changed *cpp.Node) bool {
	value := call.Arg(-1).Value()
	if call.IsCall("setPredicate") {
		return !value.IsCall("getSwappedPredicate", "getInversePredicate")
	}
	return value.IsBuilderCall() && !value.IsCall("CreateFreeze") ||
		value.IsCall("getOperand") && !value.Receiver().Aliases(changed) || value.IsBoundBy("m_Value")
}

var flagMethod = regexp.MustCompile(`^(dropPoisonGenerating|(and|copy)IRFlags|clearSubclassOptionalData|[cC]learSubclassData|set(Has|Is|NoWrapFlags|SameSign))`)

func updatesFlags(instruction *cpp.Node) bool {
	return instruction.Body().Has(func(n *cpp.Node) bool {
		return n.Is(cpp.Call) && flagMethod.MatchString(n.Name()) && (n.Receiver().Aliases(instruction) || n.Arg(0).Aliases(instruction))
	})
}
