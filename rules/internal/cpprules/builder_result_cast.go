package cpprules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var builderResultCast = &rule{
	ID:       "builder-result-cast",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Builder's result cast to an instruction",
		Why: "A builder method that returns `Value *` folds constant operands to a constant, and a cast to the same " +
			"type returns its operand, so `cast` to an instruction class asserts on such input. Pass the flag to the " +
			"builder, test a `dyn_cast`, or create the instruction and insert it. Return types come from the target " +
			"branch's `IRBuilder.h`, where it is at hand.",
		Silent: "`NoFolder`, methods that return an instruction, `CreateFreeze` and a tested `dyn_cast`. Operands that " +
			"are instructions or arguments, whose class is tested, or that other code computes and so may know not to be constants.",
		Bad:  "cast<Instruction>(Builder.CreateAdd(X, Y))->setHasNoSignedWrap();",
		Good: "Builder.CreateNSWAdd(X, Y);",
	},
	Run: func(p *pass) {
		for cast := range p.calls("cast", "dyn_cast", "isa") {
			class, built := cast.TypeArg(), cast.Arg(0).Value()
			if !cpp.IsInstructionClass(class) || !built.IsBuilderCall() || !assumesClass(cast) {
				continue
			}
			isTested := cast.Guarded(func(test *cpp.Node) bool {
				tested, _ := test.ClassTest()
				return tested.Same(cast.Arg(0))
			})
			if isTested || !p.matters(cast.Span) || built.Receiver().Type().Arg(0).Is("NoFolder") {
				continue
			}
			switch {
			case mayFold(built) && p.returnsValue(built.Name()):
				p.report(cast, "%s folds constant operands, and its result is then no %s. Pass any flags to the builder, or test a `dyn_cast`, and try a test with constants.", built.Name(), class)
			case optionalCast.MatchString(built.Name()) && class != "Instruction" && !built.Guarded(asksForType):
				p.report(cast, "%s returns its operand if that already has the type, and its result is then no %s. Test a `dyn_cast`, or create the instruction and insert it.", built.Name(), class)
			}
		}
	},
}

// optionalCast matches the methods that are meant for an operand that may need no cast.
var optionalCast = regexp.MustCompile(`^Create((Trunc|[ZS]Ext)Or\w+|(Int|FP|Pointer|BitOrPointer|PointerBitCastOrAddrSpace)Cast)$`)

func asksForType(n *cpp.Node) bool { return n.IsCall("getType") }

func mayFold(built *cpp.Node) bool {
	return built.Receiver().Type().Arg(0).Is("InstSimplifyFolder") ||
		!slices.ContainsFunc(built.Args(), func(operand *cpp.Node) bool { return !mayBeConstant(operand, built) })
}

// operandGetter matches the methods that return an operand of an instruction.
var operandGetter = regexp.MustCompile(`^get(\w*Operand|Condition|[LR]HS|(True|False|Incoming|Return)Value)$`)

// mayBeConstant tells whether an operand is a constant, or comes untested from
// the input IR. Code that computes an operand may know it to be no constant.
func mayBeConstant(operand, site *cpp.Node) bool {
	value := operand.Value()
	isTested := site.Guarded(func(test *cpp.Node) bool {
		tested, _ := test.ClassTest()
		return tested.Aliases(operand) && test.IsIsa()
	})
	switch {
	case operand.IsVisiblyConstant():
		return true
	case operand.IsNeverConstant(), isTested:
		return false
	case value.Is(cpp.BracedList):
		return !slices.ContainsFunc(value.Children, func(element *cpp.Node) bool { return !mayBeConstant(element, site) })
	case value.IsBuilderCall():
		return cpp.FoldsConstants(value.Name()) && mayFold(value)
	case value.Is(cpp.Call):
		return operandGetter.MatchString(value.Name()) || value.IsCall("isInBounds", "getNoWrapFlags", "getPredicate", "getOpcode", "hasNoSignedWrap", "hasNoUnsignedWrap", "isExact")
	case value.Var().Is(cpp.Local):
		return value.Type().Builtin || value.IsBoundBy("m_Value", "m_Constant")
	}
	return !value.Var().EveryCallerPasses((*cpp.Node).IsNeverConstant)
}

func assumesClass(cast *cpp.Node) bool {
	switch cast.Name() {
	case "isa":
		return cast.PassedTo().IsAssert() || cast.Parent.IsOp(cpp.Binary, "&&") && cast.Parent.PassedTo().IsAssert()
	case "dyn_cast":
		return cast.FirstUse().IsDereferenced() && !cast.Initializes().Is(cpp.InCondition)
	}
	return true
}

// returnsValue tells whether an IRBuilder method is declared to return Value *.
func (p *pass) returnsValue(name string) bool {
	if overloads := p.header("IR/IRBuilder.h").Overloads("IRBuilderBase", name); len(overloads) > 0 {
		return name != "CreateFreeze" && !slices.ContainsFunc(overloads, func(m cpp.Method) bool { return m.Result != "Value" })
	}
	return cpp.FoldsConstants(name)
}
