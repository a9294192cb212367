package cpprules

import (
	"regexp"
	"strings"

	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var stalePoisonFlags = &rule{
	ID:       "stale-poison-flags",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Instruction changed in place under its old flags or attributes",
		Why: "`nsw`, `exact`, `disjoint`, `inbounds`, `samesign` and the fast-math flags were proved for the old operands, " +
			"and so were a call's `range`, `nonnull` and `noundef`. Changing an instruction in place keeps them, and the " +
			"result can be poison or undefined behaviour. Drop them, or create a new instruction with only those that " +
			"are proved. Syntax cannot tell if they still hold, so this is a question.",
		Silent: "Code outside the combiners, Reassociate and VPlan's transforms; `swapOperands()`; new instructions; " +
			"classes without such flags; and functions that go on to drop or set the flags.",
		Bad:  "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));",
		Good: "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));\nAdd->dropPoisonGeneratingFlags();",
	},
	Run: func(p *pass) {
		if !strings.Contains(p.Path, "Combine") && !p.isUnder("Reassociate", "VPlanTransforms", "SimplifyLibCalls", "CorrelatedValuePropagation") {
			return
		}
		reported := map[*flow.Value]bool{}
		for call := range p.calls("setOperand", "replaceOperand", "setArgOperand", "setPredicate", "setCalledFunction", "setDesc", "setCondition", "setTrueValue", "setFalseValue") {
			changed := call.Receiver()
			if call.IsCall("replaceOperand") {
				changed = call.Arg(0).Object()
			}
			instruction := p.value(changed)
			stale := staleAnnotations(changed.Type())
			if stale == "" || instruction.Object().Call().Creates() || !changesMeaning(p.value(call), instruction) ||
				p.updatesFlags(instruction) || reported[instruction] {
				continue
			}
			p.reportFlaw(call, "%s keeps its %s through this change. Do they still hold? If not, drop them or create a new instruction.", changed.Code(), stale)
			reported[instruction] = !p.AtBase && p.isChanged(call.Span)
		}
	},
}

// staleAnnotations names what an instruction of a class may carry that depends on its operands.
func staleAnnotations(t syntax.Type) finding.Text {
	switch {
	case t.IsA("CallBase"):
		return "attributes, such as `range`, `nonnull` or `noundef`,"
	case t.IsA("FCmpInst", "UnaryOperator", "SelectInst"):
		return "fast-math flags, such as `nnan` or `ninf`,"
	case t.IsA("BinaryOperator", "ICmpInst", "GetElementPtrInst", "TruncInst", "ZExtInst", "UIToFPInst", "MachineInstr", "VPRecipeWithIRFlags"):
		return "poison flags, such as `nsw`, `inbounds` or `samesign`,"
	}
	return ""
}

// changesMeaning tells whether the new operand was just built or belongs to another instruction.
func changesMeaning(call, changed *flow.Value) bool {
	v := call.Arg(-1)
	switch {
	case call.IsCall("setPredicate"):
		return !v.IsCall("getSwappedPredicate", "getInversePredicate")
	case call.IsCall("setCalledFunction", "setDesc"), changed.Type().IsA("CallBase") && isVisiblyConstant(v):
		return true
	case changed.Type().IsA("SelectInst") && (call.IsCall("setCondition") || call.Arg(-2).Node.Text() == "0"):
		return false
	}
	return v.Call().Emits() && !v.IsCall("CreateFreeze") || v.IsCall("getOperand") && !v.Operand.Same(changed) || v.IsBoundBy("m_Value", "m_VPValue")
}

var flagMethod = regexp.MustCompile(`^(dropPoisonGenerating|dropUBImplying|(and|copy)IRFlags|(set|copy)FastMathFlags|clearSubclassOptionalData|` +
	`[cC]learSubclassData|set(Has|Is|NoWrapFlags|SameSign|NonNeg|Attributes|Flags)|clearFlag|remove\w*Attr)`)

func (p *pass) updatesFlags(instruction *flow.Value) bool {
	return instruction.Node.Body().Has(func(n *syntax.Node) bool {
		return n.Is(syntax.Call) && flagMethod.MatchString(n.Name()) && (p.value(n.Receiver()).Same(instruction) || p.value(n.Arg(0)).Same(instruction))
	})
}
