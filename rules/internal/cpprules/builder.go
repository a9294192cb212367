package cpprules

import (
	"regexp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
)

// builderInScope returns the text that starts a call on the IR builder visible
// at n, such as "Builder." or "B->", or "" if there is none.
func (p *pass) builderInScope(n *syntax.Node) string {
	access := ""
	for name := range n.Body().All(syntax.Identifier) {
		switch v := name.Var(); {
		case v == nil:
			if call := p.call(name.MethodCall()); access == "" && call.IsOnIRBuilder() {
				access = name.Text() + name.Parent.Op
			}
		case !api.IsIRBuilder(name.Type()), !v.IsVisibleAt(n):
		case name.Type().Pointer:
			access = name.Text() + "->"
		default:
			access = name.Text() + "."
		}
	}
	return access
}

var (
	constantClass  = regexp.MustCompile(`^(Constant\w*|UndefValue|PoisonValue|Global\w+|\w*Type|LLT)$`)
	constantGetter = regexp.MustCompile(`^get(Int\d*N?|True|False|\w*Ty|\w*Type|Name|Size)$`)
)

// isVisiblyConstant tells whether an argument is a literal, a constant of the IR, a type or a name.
func isVisiblyConstant(v *flow.Value) bool {
	switch {
	case v.Is(syntax.Number, syntax.String, syntax.Strings, syntax.True, syntax.False, syntax.Null, syntax.Qualified):
		return true
	case v.Is(syntax.BracedList):
		return !slices.ContainsFunc(v.Args, isVariable)
	case v.Call().Emits():
		return !emitsInstruction(v)
	}
	return constantClass.MatchString(v.Type().Name) || v.Is(syntax.Call) && constantGetter.MatchString(v.Node.Name()) ||
		constantClass.MatchString(v.Node.Qualifier()) || v.Node.Is(syntax.Identifier) && strings.HasSuffix(v.Node.Text(), "Ty")
}

func isVariable(v *flow.Value) bool { return !isVisiblyConstant(v) }

// emitsInstruction tells whether v comes from a builder call that does not visibly fold.
func emitsInstruction(v *flow.Value) bool {
	v.Spend()
	return v.Call().Emits() && (v.Node.Type().IsA("Instruction") || slices.ContainsFunc(v.Args, isVariable))
}
