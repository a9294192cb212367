package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var uncheckedResult = &rule{
	ID:       "unchecked-result",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Null, empty or could-not-compute result used without a test",
		Why: "Many of LLVM's, clang's and MLIR's functions return nothing for some input: `getCalledFunction()` for an " +
			"indirect call, `getIConstantVRegVal()` for a register that is no constant, `getBackedgeTakenCount()` for a " +
			"loop that SCEV cannot count. Any function that returns an optional can, and so can one of this file that " +
			"returns `nullptr`. The comment is inline if the result is tested only afterwards or the wrong way round, or " +
			"if everyday input gives none and the function takes that input as it comes, or the change removes its test. The rest " +
			"goes to the summary, as does any other pointer whose null test the change removes.",
		Silent: "A result that is tested or asserted on the way, even by a second call; a receiver or an argument that " +
			"has passed a test which may imply a result, or that does not come from the function's parameters; a result " +
			"that only unusual input lacks, once the function has tested anything else; and a result that is used under a later condition.",
		Bad:  "if (auto *Call = dyn_cast<CallBase>(V))\n  return Call->getCalledFunction()->isIntrinsic();",
		Good: "if (auto *Call = dyn_cast<CallBase>(V))\n  if (Function *Callee = Call->getCalledFunction())\n    return Callee->isIntrinsic();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(syntax.Call) {
			if call.IsDynCast() || isTypeQuery(call) || call.IsCall("getInsertionPointAfterDef") {
				continue // These have rules of their own.
			}
			switch absence, mayBeAbsent := p.call(call).Absence(); {
			case absence.What == api.CouldNotCompute:
				p.checkCount(call, absence)
			case mayBeAbsent:
				p.checkResult(call, absence)
			case call.StoredIn() == nil && !call.IsDereferenced():
			case p.call(call).IsOwn() && call.Type().Pointer && p.untestedUse(p.value(call)) != nil && returnsNull(p.value(call)):
				p.checkResult(call, api.Absence{What: "null", When: "on some of its paths"})
			case call.Type().Pointer || call.StoredIn().Type().Pointer:
				p.checkLostTest(call)
			}
		}
	},
}

// checkLostTest reports a pointer from a function of which nothing is known, but that the merge base tests it.
func (p *pass) checkLostTest(call *syntax.Node) {
	if result := p.value(call); !call.IsCast() && p.lostItsTest(result) && p.untestedUse(result) != nil {
		p.reportFlaw(call, "This change removes the test of %s, which is still dereferenced. If it can no longer be null, assert that.", call.Code()).InSummary()
	}
}

func returnsNull(result *flow.Value) bool {
	return slices.ContainsFunc(result.Origins(), func(returned flow.Use) bool {
		return slices.ContainsFunc(returned.Value.Leaves(), func(leaf flow.Use) bool {
			return leaf.Value.Is(syntax.Null) && !returned.IsTrue() || leaf.Value == returned.Value && leaf.Value.Node.IsDynCast() && !returned.IsTrue()
		})
	})
}

func (p *pass) checkResult(call *syntax.Node, absence api.Absence) {
	result := p.value(call)
	if p.reportWrongTest(result) {
		return
	}
	use := p.untestedUse(result)
	switch {
	case use == nil:
	case p.lostItsTest(result):
		p.reportAbsent(call, absence)
	case p.isGuardedSince(result, use, result.Operand):
	case p.isTestedLater(result, use):
		p.reportFlaw(call, "%s is dereferenced on line %d, and tested only after that. Test it first.", call.Code(), p.code.Line(use.Start))
	case isImplied(result, p.at(use)), use.IsDebugOnly(), !isAskedOfInput(result), !absence.Ordinary && hasChecked(p.at(call)):
	default:
		p.reportAbsent(call, absence)
	}
}

func (p *pass) reportAbsent(call *syntax.Node, absence api.Absence) {
	result := p.value(call)
	p.reportFlaw(call, "%s is %s %s, and is used without a test. Test it, or assert why that cannot happen here.",
		call.Code(), finding.Text(absence.What), finding.Text(absence.When)).
		inlineIf(absence.Ordinary && (takesFreeInput(result) || p.lostItsTest(result)))
}

var computesWithSCEV = regexp.MustCompile(`^(get|isKnown|isLoop|apply)`)

// checkCount reports a count that goes into another expression, which asserts on SCEVCouldNotCompute.
func (p *pass) checkCount(call *syntax.Node, absence api.Absence) {
	count := p.value(call)
	for use := range count.Uses() {
		passedTo := p.call(use.Node.PassedTo())
		isComputedWith := passedTo.Class.IsA("ScalarEvolution") && computesWithSCEV.MatchString(passedTo.Name) && !strings.Contains(passedTo.Name, "TripCount") ||
			passedTo.Node.IsCall("evaluateAtIteration", "expandCodeFor", "cast") || use.Node.MethodCall().IsCall("getType")
		// It is never null, so a test for that says nothing.
		isTested := use.At.Passes(func(f flow.Fact) bool {
			return !f.Cond.Equal(count) && f.Mentions(func(v *flow.Value) bool {
				return v.Equal(count) || v.IsCall("hasLoopInvariantBackedgeTakenCount", "getSmallConstantTripCount", "getSmallConstantMaxTripCount")
			})
		})
		if isComputedWith && !isTested && use.At.RunsWith(count.At) {
			p.reportAbsent(call, absence)
			return
		}
	}
}

// subjectsOf returns the objects that a call asks about.
func subjectsOf(result *flow.Value) []*flow.Value {
	subjects := slices.DeleteFunc(append([]*flow.Value{result.Operand}, result.Args...), func(v *flow.Value) bool {
		return !v.Exists() || v.Type().IsA("MachineRegisterInfo", "DataLayout", "ScalarEvolution", "LoopInfoBase", "clang::ASTContext")
	})
	for _, subject := range subjects {
		if subject.IsCall("getReg", "getType") {
			subjects = append(subjects, subject.Operand)
		}
	}
	return subjects
}

// isImplied tells whether the function has learnt something of a call's subjects that may well imply a result.
func isImplied(result *flow.Value, at flow.Point) bool {
	if result.Operand.Type().IsA("IntrinsicInst") || result.Operand.Object().Call().Creates() {
		return true
	}
	return slices.ContainsFunc(subjectsOf(result), func(subject *flow.Value) bool {
		return at.Tests(func(test *flow.Value) bool {
			tested, classes := test.ClassTest()
			if tested.Exists() {
				return tested.Same(subject) && !slices.ContainsFunc(classes, func(class syntax.Type) bool { return subject.Type().IsA(class.Class()) })
			}
			return test.Is(syntax.Call) && test.Takes(subject) && test.Object() == test && !test.Call().IgnoresClass() && !test.Call().AsksAside()
		})
	})
}

// isAskedOfInput tells whether a call's subjects come from what the function is handed. Of
// what it takes from a data member or a worklist, other code has usually made sure.
func isAskedOfInput(result *flow.Value) bool {
	return slices.ContainsFunc(subjectsOf(result), func(subject *flow.Value) bool {
		return subject.Has(func(v *flow.Value) bool { return v.Source == flow.Parameter })
	})
}

// hasChecked tells whether the function has tested anything but classes and side issues on its way to a point.
// An unusual input is then more often ruled out than overlooked.
func hasChecked(at flow.Point) bool {
	return at.Passes(func(f flow.Fact) bool {
		subject, _ := f.Cond.ClassTest()
		return !subject.Exists() && !f.Cond.Call().AsksAside() && !f.Test.Statement().Is(syntax.For)
	})
}

// takesFreeInput tells whether the function itself picks a call's subject out of whatever input there is.
func takesFreeInput(result *flow.Value) bool {
	return slices.ContainsFunc(subjectsOf(result), func(subject *flow.Value) bool {
		return subject.Object().IsArbitrary() && (subject.Node.IsDynCast() || subject.Object().Source == flow.Element)
	})
}
