package cpprules

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

func isView(t syntax.Type) bool { return api.IsView(t) && !t.Reference }

// viewed returns what a view is taken of, or n if that is no view of something else.
func viewed(n *syntax.Node) *syntax.Node {
	switch receiver := n.Receiver(); {
	case n.IsCall("c_str", "data") && receiver != nil, n.IsCall("str") && receiver.Type().Is("SmallString"):
		return viewed(receiver)
	case n.IsCall("str") && receiver.Type().Is("raw_string_ostream", "raw_svector_ostream") && receiver.Var().Is(syntax.Local):
		return cmp.Or(receiver.Var().Init.Child(0), n)
	case n.IsCall("StringRef", "ArrayRef") && len(n.Args()) == 1:
		return viewed(n.Arg(0))
	case n.Is(syntax.Member) && n.Operand().IsCall("split", "rsplit"):
		return viewed(n.Operand().Receiver())
	case isView(receiver.Type()) && isView(n.Type()) && n.IsCall(slicers...):
		return viewed(receiver)
	case n.Is(syntax.Ternary):
		// With a string in one arm and a literal in the other, the result is a new string.
		then, otherwise := n.Field("consequence"), n.Field("alternative")
		if isOwningTemporary(then) && otherwise.IsString() {
			return then
		}
		if isOwningTemporary(otherwise) && then.IsString() {
			return otherwise
		}
	}
	return n
}

// slicers return a part of the view that they are called on.
var slicers = strings.Fields("substr slice drop_front drop_back take_front take_back trim ltrim rtrim")

// ownerOf is viewed, through the local views that are never assigned again.
func ownerOf(n *syntax.Node) *syntax.Node {
	n = viewed(n)
	if v := n.Var(); v.Is(syntax.Local) && isView(n.Type()) && v.Init != nil && !slices.ContainsFunc(v.Uses, mayRebind) {
		if owner := ownerOf(v.Init); isOwningLocal(owner) {
			return owner
		}
	}
	return n
}

func mayRebind(use *syntax.Node) bool { return use.IsWritten() || use.PassedTo() != nil }

// stringMakers return a std::string, whatever they are called on.
var stringMakers = strings.Fields("getNameAsString getQualifiedNameAsString")

// isOwningTemporary tells whether n is a string or a vector that no variable holds.
func isOwningTemporary(n *syntax.Node) bool {
	switch text := n.Receiver(); {
	case n.IsOp(syntax.Binary, "+"):
		// With a StringRef or a Twine among the parts, the sum is a Twine.
		parts := n.Operands("+")
		return slices.ContainsFunc(parts, isStdString) && !slices.ContainsFunc(parts, func(part *syntax.Node) bool { return !isStdString(part) && !part.IsString() })
	case n.IsCall("str") && (text.IsOp(syntax.Binary, "+") || text.IsCall("formatv", "getName")), n.IsCall(stringMakers...):
		return true
	}
	return n.Is(syntax.Call) && api.OwnsData(n.Type()) && !n.IsCall("move", "value", "at", "front", "back")
}

func isStdString(n *syntax.Node) bool {
	return n.Type().Is("string") && !n.Type().Pointer || n.Is(syntax.Call) && isOwningTemporary(n) && !n.Type().Is("SmallString")
}

func isOwningLocal(n *syntax.Node) bool {
	t := n.Type()
	return n.Var().Is(syntax.Local) && (api.OwnsData(t) || t.Array && !t.Pointer && !t.Reference)
}
