package cpprules

import (
	"regexp"
	"slices"
	"strconv"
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
		Silent: "Outside the combiners, Reassociate and VPlan's transforms, all but a new predicate and arithmetic that takes another instruction's operand; `swapOperands()`; new instructions; " +
			"classes without such flags; and functions that go on to drop or set the flags.",
		Bad:  "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));",
		Good: "BinaryOperator *Add = cast<BinaryOperator>(V);\nAdd->setOperand(0, Builder.CreateNeg(X));\nAdd->dropPoisonGeneratingFlags();",
	},
	Run: func(p *pass) {
		if !strings.Contains(p.Path, "Combine") && !p.isUnder("lib/Transforms/", "Reassociate") {
			return
		}
		reported := map[*flow.Value]bool{}
		for call := range p.calls("setOperand", "replaceOperand", "replaceUse", "setArgOperand", "setPredicate", "setCalledFunction", "setDesc", "setTrueValue", "setFalseValue") {
			changed := changedBy(call)
			instruction := p.value(changed)
			stale := staleAnnotations(changed.Type())
			if stale == "" || instruction.Object().Call().Creates() || !p.changesMeaning(p.value(call), instruction) ||
				p.updatesFlags(instruction) || reported[instruction] {
				continue
			}
			p.reportFlaw(call, "%s keeps its %s through this change. Do they still hold? If not, drop them or create a new instruction.", changed.Code(), stale)
			reported[instruction] = !p.AtBase && p.isChanged(call.Span)
		}
		for call := range p.calls("setAttributes") {
			p.checkCopiedAttributes(p.value(call))
		}
	},
}

// changedBy returns the instruction that a call changes in place.
func changedBy(call *syntax.Node) *syntax.Node {
	switch {
	case call.IsCall("replaceOperand"):
		return call.Arg(0).Object()
	case call.IsCall("replaceUse") && call.Arg(0).IsCall("getOperandUse", "getArgOperandUse"):
		return call.Arg(0).Receiver()
	}
	return call.Receiver()
}

// checkCopiedAttributes reports a new call that takes all the attributes of an old one, whose arguments it has in other positions.
func (p *pass) checkCopiedAttributes(set *flow.Value) {
	made, old := set.Operand.Object(), set.Arg(0).Operand
	if !made.Call().Creates() || !set.Arg(0).IsCall("getAttributes") {
		return
	}
	for position, arg := range made.Arg(1).Args {
		if made.Arg(1).Is(syntax.BracedList) && arg.IsCall("getArgOperand") && arg.Operand.Same(old) && arg.Arg(0).Is(syntax.Number) && arg.Arg(0).Node.Text() != strconv.Itoa(position) {
			p.reportFlaw(set.Node, "%s has moved to position %d, but the attributes are copied by position, so it gets another argument's. Build a new `AttributeList`.", arg.Node.Code(), position)
			return
		}
	}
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

// opcodesWithFlags are the generic opcodes that can carry a poison flag.
var opcodesWithFlags = strings.Fields("G_ADD G_SUB G_MUL G_SHL G_LSHR G_ASHR G_OR G_UDIV G_SDIV G_ZEXT G_TRUNC G_PTR_ADD")

// changesMeaning tells whether the new operand was just built or belongs to another instruction.
func (p *pass) changesMeaning(call, changed *flow.Value) bool {
	v := call.Arg(-1)
	// Other passes mostly put an equal value in an operand's place, or instrument the code.
	isCombiner := strings.Contains(p.Path, "Combine") || p.isUnder("Reassociate", "VPlanTransforms", "SimplifyLibCalls", "CorrelatedValuePropagation")
	isBorrowed := v.IsCall("getOperand") && !v.Operand.Same(changed) || v.IsBoundBy("m_Value", "m_VPValue")
	switch t := changed.Type(); {
	case call.IsCall("setPredicate"):
		return !v.IsCall("getSwappedPredicate", "getInversePredicate")
	case !isCombiner:
		return isBorrowed && t.IsA("BinaryOperator")
	case call.IsCall("setDesc"):
		return v.Has(func(part *flow.Value) bool {
			return part.Is(syntax.Qualified) && slices.Contains(opcodesWithFlags, part.Node.Name())
		})
	case call.IsCall("setCalledFunction"), t.IsA("CallBase", "BinaryOperator") && isVisiblyConstant(v):
		return !call.At.Tests(func(test *flow.Value) bool { return test.Node.Name() == "is_fpclass" }) // Its result is one bit.
	case t.IsA("SelectInst") && (call.Arg(-2).Node.Text() == "0" || call.At.Tests(func(test *flow.Value) bool { return test.IsCall("m_LogicalAnd", "m_LogicalOr") })):
		return false
	}
	return v.Call().Emits() && !v.IsCall("CreateFreeze") || isBorrowed
}

var flagMethod = regexp.MustCompile(`^(dropPoisonGenerating|dropUBImplying|(and|copy)IRFlags|(set|copy)FastMathFlags|clearSubclassOptionalData|` +
	`[cC]learSubclassData|set(Has|Is|NoWrapFlags|SameSign|NonNeg|Attributes|Flags)|clearFlag|remove\w*Attr)`)

func (p *pass) updatesFlags(instruction *flow.Value) bool {
	return instruction.Node.Body().Has(func(n *syntax.Node) bool {
		return n.Is(syntax.Call) && flagMethod.MatchString(n.Name()) && (p.value(n.Receiver()).Same(instruction) || p.value(n.Arg(0)).Same(instruction))
	})
}
