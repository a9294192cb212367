package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/rules/internal/engine"
)

// untestedUse returns the first use that needs a value to hold something, on a path that never tests it.
func (p *pass) untestedUse(v *flow.Value) *syntax.Node {
	for use := range v.Uses() {
		switch {
		case !use.At.IsReachable() || !use.At.RunsWith(v.At):
		case p.needsPresence(use):
			if !isTested(use) {
				return use.Node
			}
		case p.mayCheck(use.Node):
			return nil
		}
	}
	return nil
}

// isTested tells whether a value is tested on some path to its use, or a repeat of its call on every path.
func isTested(use flow.Use) bool {
	v := use.Value
	// To look a pointer up in a set is no test of it.
	asksAbout := func(f flow.Fact) bool { return f.Cond.Equal(v) || !f.Cond.Call().IgnoresClass() }
	return use.At.Knows(func(f flow.Fact) bool { return f.Mentions(v.Equal) && asksAbout(f) }) ||
		use.At.Passes(func(f flow.Fact) bool {
			return f.Mentions(func(part *flow.Value) bool { return part == v }) && asksAbout(f)
		})
}

// lostItsTest tells whether the change leaves a call as it is, and removes a null test of the variable that holds its result.
func (p *pass) lostItsTest(result *flow.Value) bool {
	if p.AtBase || result.Var == nil || !result.Type().Pointer || p.isChanged(result.Node.Span) {
		return false
	}
	return p.removedTests()[[2]string{scopeOf(result.Node), result.Var.Name.Text() + " = " + result.Node.Code()}]
}

// removedTests returns, by function and by the text of their declaration, the results that the merge base tests for null.
func (p *pass) removedTests() map[[2]string]bool {
	return engine.Once(p.Review, "tested results of "+p.Path, func() map[[2]string]bool {
		tested := map[[2]string]bool{}
		diff, _ := p.File.Diff() // The engine has read both.
		if !nullTest.MatchString(diff.RemovedText) {
			return tested
		}
		text, _ := p.File.Base()
		base, err := syntax.Parse(text, diff.BaseTouched.Overlaps)
		if err != nil {
			return tested
		}
		for _, v := range base.Vars {
			isRemovedTest := func(use *syntax.Node) bool { return isNullTest(use) && diff.Removed.Has(base.Line(use.Start)) }
			if v.Init.Is(syntax.Call) && slices.ContainsFunc(v.Uses, isRemovedTest) {
				tested[[2]string{scopeOf(v.Name), v.Name.Text() + " = " + v.Init.Code()}] = true
			}
		}
		return tested
	})
}

var nullTest = regexp.MustCompile(`\bif\b|&&|\|\|`)

func isNullTest(n *syntax.Node) bool {
	isCompared := n.Parent.IsOp(syntax.Binary, "==", "!=") && n.Parent.Field("right").Is(syntax.Null)
	return (n.IsTested() || isCompared) && !n.InAssert()
}

// useWhenAbsent returns a use that needs a value to hold something, and is reached only if it does not.
func (p *pass) useWhenAbsent(v *flow.Value) *syntax.Node {
	// An earlier call that gave nothing says little of this one.
	isAbsent := func(f flow.Fact) bool { return f.Cond == v && f.Says(v, false) }
	for use := range v.Uses() {
		if use.At.IsReachable() && use.At.RunsWith(v.At) && p.needsPresence(use) && use.At.Knows(isAbsent) {
			return use.Node
		}
		if call := use.Node.PassedTo(); call != nil && len(p.call(call).Overloads) == 0 {
			break // It may be set again.
		}
	}
	return nil
}

// needsPresence tells whether a use crashes or asserts on null or on an empty optional, here or in a function of the file.
func (p *pass) needsPresence(use flow.Use) bool {
	n := use.Node
	if p.readsThrough(n) {
		return true
	}
	helper := p.code.Definition(n.PassedTo())
	if helper == nil {
		return false
	}
	for inner := range helper.Parameter(n.Position()).Uses() {
		return inner.At.IsUnconditional() && p.readsThrough(inner.Node)
	}
	return false
}

// handleQuestions can be asked of a null handle of MLIR's.
var handleQuestions = strings.Fields("getOperation getImpl getAsOpaquePointer")

func (p *pass) readsThrough(n *syntax.Node) bool {
	method, t := n.MethodCall(), n.Type()
	if user := n.PassedTo(); user.IsCall("isa", "cast", "dyn_cast") && !api.IsOptional(t) || user.IsCall("replaceAllUsesWith") && t.Pointer {
		return true
	}
	// MLIR's types, attributes and operations are pointers in disguise.
	isHandle := p.code.Project == api.MLIR && !t.Pointer && !api.IsOptional(t)
	return n.IsDereferenced() || method.IsCall("value") && !t.Pointer || isHandle && method != nil && !method.IsCall(handleQuestions...)
}

// mayCheck tells whether a value is handed to a function or a macro that may exist to stop on null.
func (p *pass) mayCheck(n *syntax.Node) bool {
	statement := n.Statement()
	call := statement.Child(0)
	isMacro := call.Name() == strings.ToUpper(call.Name())
	return statement.Is(syntax.Statement) && call.Is(syntax.Call) && call.Receiver() == nil && !call.IsAssert() &&
		(isMacro || n.PassedTo() == call && (len(p.call(call).Overloads) == 0 || p.call(call).IsOwn()))
}

// isTestedLater tells whether the function goes on to test a value that it has used, and so expects it to be absent at times.
func (p *pass) isTestedLater(v *flow.Value, used *syntax.Node) bool {
	tested := false
	p.at(used).WalkWhileHeld(v, func(n *syntax.Node) bool {
		tested = tested || p.value(n) == v && isNullTest(n)
		return !tested
	})
	return tested
}

const invertedTest = "%s is dereferenced where the conditions say that it is null. Check them for a stray `!`, or `&&` and `||` mixed up."
