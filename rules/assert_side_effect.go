package rules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp"
)

// checkingMacro matches the macros that choose code for builds with assertions.
var checkingMacro = regexp.MustCompile(`DEBUG|EXPENSIVE_CHECKS|ABI_BREAKING_CHECKS|ASSERT`)

var assertSideEffect = &Rule{
	ID:       "assert-side-effect",
	Group:    Correctness,
	Severity: Error,
	Doc: Doc{
		Title: "Side effect inside an assert",
		Why: "A build without assertions drops the whole argument, and so behaves differently from the one that was " +
			"tested. Move the effect into a `[[maybe_unused]]` local, and assert on that.",
		Silent: "Code under `#ifndef NDEBUG` or `EXPENSIVE_CHECKS`, a local that only asserts use, lambdas, `sizeof` " +
			"and `decltype`.",
		Bad:  "assert(Visited.insert(BB).second && \"visited twice\");",
		Good: "[[maybe_unused]] bool IsNew = Visited.insert(BB).second;\nassert(IsNew && \"visited twice\");",
	},
	cpp: func(p *cppPass) {
		for assert := range p.calls("assert") {
			effect := assert.Find(func(n *cpp.Node) bool {
				object := changedBy(n)
				return object != nil && n.IsEvaluatedWith(assert) && !existsForAsserts(object)
			})
			if effect != nil && assert.Enclosing(cpp.DebugBlock) == nil && !assert.ConditionalOn(checkingMacro) {
				p.report(effect, "%s does not happen in a build without assertions. Move it out, keep its result in a `[[maybe_unused]]` local, and assert on that.", effect.Code())
			}
		}
	},
}

// changedBy returns the object that an expression changes, unless that is a temporary.
func changedBy(n *cpp.Node) *cpp.Node {
	switch {
	case n.Is(cpp.Assignment):
		return n.Field("left")
	case n.Is(cpp.Increment) && !n.Operand().Is(cpp.Call):
		return n.Operand()
	case n.IsBuilderCall(), n.IsCall("insert", "emplace", "try_emplace", "erase", "push_back", "pop_back_val",
		"consume_front", "consume_back", "eraseFromParent") && !n.Receiver().Is(cpp.Call):
		return n.Receiver()
	}
	return nil
}

func existsForAsserts(object *cpp.Node) bool {
	for object.Is(cpp.Subscript) || object.IsOp(cpp.Member, ".") {
		object = object.Operand()
	}
	v := object.Var()
	if v != nil && v.Decl.ConditionalOn(checkingMacro) {
		return true
	}
	isOwnCopy := v.Is(cpp.Local, cpp.Static) && !v.Spelled.Reference && !object.IsDereferenced() && !object.IsBuilder()
	return isOwnCopy && !slices.ContainsFunc(v.Uses, func(use *cpp.Node) bool {
		return !use.IsDebugOnly() && (use.Start > object.Start || use.Loop() != nil && object.Within(use.Loop()))
	})
}
