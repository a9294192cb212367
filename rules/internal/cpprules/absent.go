package cpprules

import (
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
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

// useAfterFailedTest returns a use that needs a value to hold something, and that a branch
// which has found it absent runs on into, with nothing but other null tests and messages between.
func (p *pass) useAfterFailedTest(v *flow.Value) (use *syntax.Node) {
	for test := range v.Uses() {
		isNeedless := test.At.Knows(func(f flow.Fact) bool { return f.Holds && f.Cond == v })
		if use != nil || !isNullTest(test.Node) || isNeedless {
			continue
		}
		for _, from := range test.WhereFalse() {
			from.WalkPast(isPointerTest, func(n *syntax.Node) bool {
				here := p.code.Use(n)
				if use == nil && here.Value == v && n.Is(syntax.Identifier) && p.readsThrough(n) && from.LeadsTo(here.At) {
					use = n
				}
				mayEnd := n.Is(syntax.Call) && !n.IsDebugOnly() && n.Parent.Is(syntax.Statement)
				return use == nil && !mayEnd && n != v.Node
			})
		}
	}
	return use
}

func isPointerTest(f flow.Fact) bool { return f.Test.Is(syntax.Identifier) && !f.Test.Type().Builtin }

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
	if user := n.PassedTo(); user != nil && !api.IsOptional(t) && p.call(user).ReadsArgument(n.Position()) || p.call(method).ReadsContent() {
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

// reportWrongTest reports a value that is used although a test has found it absent, and tells whether it did.
func (p *pass) reportWrongTest(v *flow.Value) bool {
	if use := p.useWhenAbsent(v); use != nil {
		p.reportFlaw(use, "%s is dereferenced where the conditions say that it is null. Check them for a stray `!`, or `&&` and `||` mixed up.", use.Text())
		return true
	}
	if use := p.useAfterFailedTest(v); use != nil {
		p.reportFlaw(use, "The test above lets a null %s through to here. Check it for a missing `return`, or `&&` and `||` mixed up.", use.Text())
		return true
	}
	return false
}
