package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var dynCastDeref = &rule{
	ID:       "dyn-cast-deref",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Doc: engine.Doc{
		Title: "Result of dyn_cast dereferenced without a test",
		Why: "`dyn_cast` and clang's `getAs` return null for another type. If that can happen the code crashes, and " +
			"if it cannot, `cast` or `castAs` says so and asserts it. After an `isa` of the same value this is a nit. " +
			"A test the wrong way round, as in `!I && I->hasOneUse()`, is reported too.",
		Silent: "A result that is declared in a condition, or is first asserted, tested or passed to a call, or is used " +
			"under a later condition.",
		Bad:  "unsigned Width = dyn_cast<IntegerType>(Ty)->getBitWidth();",
		Good: "unsigned Width = cast<IntegerType>(Ty)->getBitWidth();",
	},
	Run: func(p *pass) {
		for call := range p.nodes(cpp.Call) {
			operand, certain := call.Arg(0), "cast"
			if call.IsCall("getAs") && strings.HasSuffix(call.TypeArg(), "Type") && len(call.Args()) == 0 {
				operand, certain = call.Receiver(), "castAs"
			} else if !call.IsDynCast() {
				continue
			}
			if use := dereferenceOfNull(call); use != nil {
				p.report(use, "%s is dereferenced where the conditions say that it is null. Check them for a stray `!`, or `&&` and `||` mixed up.", use.Text())
				continue
			}
			use := call.FirstUse()
			if !use.IsDereferenced() && !callsOnHandle(use) || use.Var().Is(cpp.InCondition) || use.Guarded(call.Same) || isGuardedSince(call, use) {
				continue
			}
			switch {
			case hasPassedIsa(call):
				p.report(call, "%s has passed `isa` here, so %s cannot return null. Use `cast`.", operand.Code(), call.Name()).
					asStyle().replace(call.NameSpan(), certain)
			case use.Guarded(func(test *cpp.Node) bool { return test.Is(cpp.Call) && test.Mentions(operand) }):
				p.report(call, "The result of %s is dereferenced without a test. If the conditions above make the type certain, use %s.", call.Code(), certain).asStyle()
			default:
				p.report(call, "%s is null for any other type, and is dereferenced without a test. Test it, or use %s if the type is certain.", call.Code(), certain)
			}
		}
	},
}

// dereferenceOfNull returns a use of a cast's result that is reached only if the cast failed.
func dereferenceOfNull(cast *cpp.Node) *cpp.Node {
	for _, use := range cast.Consumers() {
		if use.PassedTo() != nil || use.Var().Value() == nil {
			break // it may be set again
		}
		isNull := func(fact cpp.Fact) bool { return !fact.Holds && fact.Cond.Var() == use.Var() }
		if use.IsDereferenced() && slices.ContainsFunc(use.Facts(), isNull) {
			return use
		}
	}
	return nil
}

// callsOnHandle tells whether a getter is called on one of MLIR's types, attributes or operations, which are pointers in disguise.
func callsOnHandle(use *cpp.Node) bool {
	method := use.MethodCall().Name()
	return use.MayBeNamesake() && strings.HasPrefix(method, "get") && !slices.Contains([]string{"getOperation", "getImpl", "getAsOpaquePointer"}, method)
}

func hasPassedIsa(cast *cpp.Node) bool {
	return slices.ContainsFunc(cast.Facts(), func(fact cpp.Fact) bool {
		return fact.Holds && fact.Cond.IsIsa() && fact.Cond.TypeArg() == cast.TypeArg() && fact.Cond.Arg(0).Same(cast.Arg(0))
	})
}

// isGuardedSince tells whether a condition between a cast and its use may imply that the cast succeeded.
func isGuardedSince(cast, use *cpp.Node) bool {
	return slices.ContainsFunc(use.Facts(), func(fact cpp.Fact) bool {
		return fact.Cond.Start > cast.End && !fact.Cond.InAssert() && (use.Within(fact.Cond.Statement()) || fact.Cond.Mentions(cast.Arg(0)))
	})
}
