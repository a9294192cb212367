package flow

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// OperandSetter returns what makes a value built at the position an operand of the anchor, in a way
// that suits any opcode. It may be in a caller, to which the function returns that value.
func (p Position) OperandSetter() *Value {
	if strings.HasPrefix(p.Site.Name(), "move") {
		return Nothing
	}
	built := slices.DeleteFunc(p.InsertedIf(api.PHI), func(u Use) bool { return u.MayBe(api.PHI) == Surely })
	if setter := operandSetter(p.file, p.Site, p.Anchor.Value, built); setter.Exists() {
		return setter
	}
	helper, user := p.file.Around(p.Site), p.Anchor.Value.Object()
	if helper.Node == nil || !slices.ContainsFunc(helper.Returns(), func(returned Use) bool { return isMadeOf(returned.Value, built) }) {
		return Nothing
	}
	callers, calls := helper.Calls()
	for _, call := range calls {
		passed := user // A lambda may capture it.
		if user.Source == Parameter && user.Node.Within(helper.Node) {
			passed = callers.Value(call.Arg(user.Node.Var().Decl.Position()))
		}
		if setter := operandSetter(callers, call, passed, []Use{callers.Use(call)}); setter.Exists() {
			return setter
		}
	}
	return Nothing
}

func operandSetter(f *File, site *syntax.Node, user *Value, built []Use) *Value {
	setter := Nothing
	f.At(site).WalkWhileHeld(user.Object(), func(n *syntax.Node) bool {
		if operand := newOperand(f, n, user); !setter.Exists() && isMadeOf(operand, built) && (Use{Value: user, At: f.At(n)}).MayBe(api.PHI) >= Open {
			setter = f.Value(n)
		}
		return !setter.Exists()
	})
	return setter
}

// isMadeOf reports whether v is computed from one of the values, or is the register that one defines.
func isMadeOf(v *Value, built []Use) bool {
	return v.Exists() && slices.ContainsFunc(built, func(u Use) bool {
		return v.Has(func(part *Value) bool { return part == u.Value }) || u.Value.IsCall("BuildMI") && u.Value.Arg(4) == v
	})
}

// newOperand returns what n makes an operand of a user, if that shows no knowledge of the user's kind.
func newOperand(f *File, n *syntax.Node, user *Value) *Value {
	isOperand := func(use *Value) bool {
		owner := user.Object()
		return owner.IsCall("getUser", "getParent") && owner.Operand.Same(use) || use.Source == Element && use.Operand.Operand.Same(user)
	}
	set := f.Value(n)
	switch target := n.Field("left"); {
	case n.IsOp(syntax.Assignment, "=") && target.Type().Is("Use") && target.Type().Reference && target.Var() != nil:
		if isOperand(f.Value(target.Var().Name)) {
			return set
		}
	case n.IsCall("set", "setReg") && isOperand(set.Operand.Object()), n.IsCall("replaceUsesOfWith") && set.Operand.Same(user):
		return set.Arg(-1)
	case n.IsCall("setOperand") && set.Operand.Same(user):
		// An index that is fixed, or looked up from the user, shows that its kind is known.
		if index := set.Arg(0); !index.Is(syntax.Number, syntax.Qualified) && !slices.ContainsFunc(index.Args, user.Same) && !index.Node.Is(syntax.Ternary) {
			return set.Arg(-1)
		}
	}
	return Nothing
}
