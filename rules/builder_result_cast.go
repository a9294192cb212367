package rules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp"
)

var builderResultCast = &Rule{
	ID:       "builder-result-cast",
	Group:    Correctness,
	Severity: Warning,
	Doc: Doc{
		Title: "Builder's result cast to an instruction",
		Why: "A builder method that returns `Value *` folds constant operands to a constant, and a cast to the same " +
			"type returns its operand, so `cast` to an instruction class asserts on such input. Pass the flag to the " +
			"builder, test a `dyn_cast`, or create the instruction and insert it. Return types come from the target " +
			"branch's `IRBuilder.h`, where it is at hand. If an operand is itself computed, and so may be known " +
			"not to fold, the finding goes to the summary.",
		Silent: "`NoFolder`, methods that return an instruction, `CreateFreeze`, a tested `dyn_cast`, and operands " +
			"that cannot be constants because they are instructions or arguments.",
		Bad:  "cast<Instruction>(Builder.CreateAdd(X, Y))->setHasNoSignedWrap();",
		Good: "Builder.CreateNSWAdd(X, Y);",
	},
	cpp: func(p *cppPass) {
		for cast := range p.calls("cast", "dyn_cast", "isa") {
			class, built := cast.TypeArg(), cast.Arg(0).Value()
			if !cpp.IsInstructionClass(class) || !built.IsBuilderCall() || !assumesClass(cast) {
				continue
			}
			isTested := cast.Guarded(func(test *cpp.Node) bool {
				tested, _ := test.ClassTest()
				return tested.Same(cast.Arg(0))
			})
			if !isTested && mayFold(built, class) && (p.atBase || p.isChanged(cast.Span)) && p.returnsValue(built.Name()) {
				remark := p.report(cast, "%s folds constant operands, and its result is then no %s. Pass any flags to the builder, or test a `dyn_cast`, and try a test with constants.", built.Name(), class)
				if slices.ContainsFunc(built.Args(), isComputed) {
					remark.inSummary()
				}
			}
		}
	},
}

// isComputed tells whether an operand comes from code that may know it to be
// no constant, and not straight from the input IR.
func isComputed(operand *cpp.Node) bool {
	value := operand.Value()
	switch {
	case value.Is(cpp.BracedList):
		return slices.ContainsFunc(value.Children, isComputed)
	case operand.IsVisiblyConstant(), value.IsCall("getOperand", "getArgOperand", "getPointerOperand", "getCondition"):
		return false
	}
	return value.Is(cpp.Call) || value.Var().Is(cpp.Local) && !value.IsBoundBy("m_Value", "m_Constant")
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

var (
	castMethod = regexp.MustCompile(`^Create(Trunc|[ZS]Ext|FP(To|Trunc|Ext|Cast)|[US]IToFP|PtrTo|IntToPtr|\w*Cast$)`)
	// foldingMethod matches the other methods that fold in LLVM 22.
	foldingMethod = regexp.MustCompile(`^Create((NSW|NUW|Exact)?(F?(Add|Sub|Mul|Neg)|[USF](Div|Rem))(FMF)?|Shl|[LA]Shr|And|Or|Xor|Not|` +
		`BinOp|UnOp|[IF]?Cmp\w*|Is(Not)?(Null|Neg)|Select|Logical\w+|\w*GEP\w*|\w*PtrAdd|(Extract|Insert)(Element|Value)|` +
		`ShuffleVector|VectorSplat|BinaryIntrinsic)$`)
)

// returnsValue tells whether an IRBuilder method is declared to return Value *.
func (p *cppPass) returnsValue(name string) bool {
	if overloads := p.header("IR/IRBuilder.h").Overloads("IRBuilderBase", name); len(overloads) > 0 {
		return name != "CreateFreeze" && !slices.ContainsFunc(overloads, func(m cpp.Method) bool { return m.Result != "Value" })
	}
	return castMethod.MatchString(name) || foldingMethod.MatchString(name)
}

// mayFold tells whether a builder call may yield something that is not of the class.
func mayFold(built *cpp.Node, class string) bool {
	switch folder := built.Receiver().Type().Arg(0); {
	case folder.Is("NoFolder"):
		return false
	case folder.Is("InstSimplifyFolder"), castMethod.MatchString(built.Name()) && class != "Instruction":
		return true
	}
	return !slices.ContainsFunc(built.Args(), (*cpp.Node).IsNeverConstant)
}
