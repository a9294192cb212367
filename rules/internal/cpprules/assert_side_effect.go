package cpprules

import (
	"regexp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

// checkingMacro matches the macros that choose code for builds with assertions.
var checkingMacro = regexp.MustCompile(`DEBUG|EXPENSIVE_CHECKS|ABI_BREAKING_CHECKS|ASSERT|VERIFY`)

var assertSideEffect = &rule{
	ID:       "assert-side-effect",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "Side effect inside an assert",
		Why: "A build without assertions drops the whole argument, and so behaves differently from the one that was " +
			"tested. Move the effect into a `[[maybe_unused]]` local, and assert on that.",
		Silent: "Code under `#ifndef NDEBUG` or `EXPENSIVE_CHECKS`, a local that only asserts use, lambdas, `sizeof` " +
			"and `decltype`.",
		Bad:  "assert(Visited.insert(BB).second && \"visited twice\");",
		Good: "[[maybe_unused]] bool IsNew = Visited.insert(BB).second;\nassert(IsNew && \"visited twice\");",
	},
	Run: func(p *pass) {
		for assert := range p.calls("assert") {
			if condition := assert.Arg(0); condition.IsOp(syntax.Assignment, "=") && !condition.Parenthesized() {
				p.report(condition, "This assigns to %s, and only in a build with assertions. Write `==` to compare.", condition.Field("left").Code())
				continue
			}
			effect := assert.Find(func(n *syntax.Node) bool {
				object := p.changedBy(n)
				return object != nil && n.IsEvaluatedWith(assert) && !existsForAsserts(object)
			})
			if effect != nil && assert.Enclosing(syntax.DebugBlock) == nil && !assert.ConditionalOn(checkingMacro) {
				p.report(effect, "%s does not happen in a build without assertions. Move it out, keep its result in a `[[maybe_unused]]` local, and assert on that.", effect.Code())
			}
		}
	},
}

// changedBy returns the object that an expression changes, unless that is a temporary.
func (p *pass) changedBy(n *syntax.Node) *syntax.Node {
	switch {
	case n.Is(syntax.Assignment):
		return n.Field("left")
	case n.Is(syntax.Increment) && !n.Operand().Is(syntax.Call):
		return n.Operand()
	case p.call(n).Emits(), n.IsCall("insert", "emplace", "try_emplace", "erase", "insert_or_assign", "push_back", "emplace_back", "pop_back_val",
		"consume_front", "consume_back", "consumeInteger", "eraseFromParent") && !n.Receiver().Is(syntax.Call):
		return n.Receiver()
	case n.IsCall("getAsInteger") && len(n.Args()) == 2, n.IsPattern() && len(n.Args()) == 1 && n.Arg(0).IsWritten():
		// The effect matters if nothing else gives the result a value.
		if v := n.Arg(-1).Var(); v.Is(syntax.Local) && v.Uses[0] == n.Arg(-1) && (v.Init == nil || v.Init.Is(syntax.Null) || v.Init.Is(syntax.Number) && !n.IsPattern()) {
			return n.Arg(-1)
		}
	}
	return nil
}

func existsForAsserts(object *syntax.Node) bool {
	for object.Is(syntax.Subscript) || object.IsOp(syntax.Member, ".") {
		object = object.Operand()
	}
	v := object.Var()
	if v != nil && v.Decl.ConditionalOn(checkingMacro) {
		return true
	}
	isOwnCopy := v.Is(syntax.Local, syntax.Static, syntax.Parameter) && !v.Spelled.Reference && !object.IsDereferenced() && !api.IsIRBuilder(object.Type()) && !object.Type().IsA("MachineIRBuilder")
	return isOwnCopy && !slices.ContainsFunc(v.Uses, func(use *syntax.Node) bool {
		nextRound := object.Within(use.Loop()) && !v.Decl.Within(use.Loop())
		return !use.IsDebugOnly() && !use.ConditionalOn(checkingMacro) && (use.Start > object.Start || nextRound)
	})
}
