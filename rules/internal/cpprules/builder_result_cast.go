package cpprules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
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
			"branch's `IRBuilder.h`, where it is at hand. SCEV and SelectionDAG simplify what they build too, and a cast " +
			"of that goes to the summary.",
		Silent: "`NoFolder`, methods that return an instruction, `CreateFreeze` and a tested `dyn_cast`. Operands that " +
			"are instructions or arguments, whose class is tested, or that other code computes and so may know not to be constants.",
		Bad:  "cast<Instruction>(Builder.CreateAdd(X, Y))->setHasNoSignedWrap();",
		Good: "Builder.CreateNSWAdd(X, Y);",
	},
	Run: func(p *pass) {
		reported := map[*flow.Value]bool{}
		for cast := range p.calls("cast", "dyn_cast", "isa") {
			built := p.value(cast.Arg(0))
			call := built.Call()
			if !call.Emits() && !call.Simplifies() || reported[built] || cast.TypeArg() == "" || !p.matters(cast.Span) || !p.assumesClass(cast) ||
				p.at(cast).Tests(func(test *flow.Value) bool { return testsClassOf(test, built) }) {
				continue
			}
			reported[built] = !p.AtBase
			switch class := cast.TypeArg(); {
			case call.Simplifies() && !cast.InAssert():
				p.reportFlaw(cast, "%s simplifies what it can, and its result is then no %s. Test a `dyn_cast`.", call.Name, class).InSummary()
			case !p.code.Spelled(cast.TypeArgs()[0]).IsA("Instruction") || call.Class.Arg(0).Is("NoFolder"):
			case mayFold(built) && p.onTarget("llvm/IR/IRBuilder.h").Call(built.Node).Folds():
				p.report(cast, "%s folds constant operands, and its result is then no %s. Pass any flags to the builder, or test a `dyn_cast`, and try a test with constants.", call.Name, class)
			case optionalCast.MatchString(call.Name) && class != "Instruction" && !built.At.Tests(asksForType):
				p.report(cast, "%s returns its operand if that already has the type, and its result is then no %s. Test a `dyn_cast`, or create the instruction and insert it.", call.Name, class)
			}
		}
	},
}

// optionalCast matches the methods that are meant for an operand that may need no cast.
var optionalCast = regexp.MustCompile(`^Create((Trunc|[ZS]Ext)Or\w+|(Int|FP|Pointer|BitOrPointer|PointerBitCastOrAddrSpace)Cast)$`)

func asksForType(v *flow.Value) bool { return v.IsCall("getType") }

func mayFold(built *flow.Value) bool {
	return built.Call().Class.Arg(0).Is("InstSimplifyFolder") || !slices.ContainsFunc(built.Args, func(operand *flow.Value) bool {
		return !mayBeConstant(flow.Use{Value: operand, At: built.At})
	})
}

var constants = api.Family{Classes: []string{"Constant"}, Bases: []string{"Value", "User", "Operator"}}

// mayBeConstant tells whether an operand is a constant, or comes untested from
// the input IR. Code that computes an operand may know it to be no constant.
func mayBeConstant(operand flow.Use) bool {
	v := operand.Value
	v.Spend()
	switch {
	case isVisiblyConstant(v), v.Type().Builtin, v.Is(syntax.Call) && v.Type().Known() && !v.Type().Pointer && !v.Type().Is("Use"):
		return true
	case v.Is(syntax.BracedList):
		return !slices.ContainsFunc(v.Args, func(item *flow.Value) bool { return !mayBeConstant(flow.Use{Value: item, At: operand.At}) })
	case v.Call().Emits():
		return v.Call().Folds() && mayFold(v)
	}
	chance := operand.MayBe(constants)
	return chance > flow.Open || chance == flow.Restricted && v.IsArbitrary() || chance == flow.Open && (v.Source == flow.Parameter && len(v.Origins()) == 0 || v.Is(syntax.Identifier))
}

func (p *pass) assumesClass(cast *syntax.Node) bool {
	switch cast.Name() {
	case "isa":
		return cast.PassedTo().IsAssert() || cast.Parent.IsOp(syntax.Binary, "&&") && cast.Parent.PassedTo().IsAssert()
	case "dyn_cast":
		return p.untestedUse(p.value(cast)) != nil
	}
	return true
}
