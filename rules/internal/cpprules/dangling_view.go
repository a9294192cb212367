package cpprules

import (
	"slices"

	"reviewbot/internal/cpp"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

const deadString = "%s points into a string that dies at this semicolon. Keep the string in a `std::string`."

var danglingView = &rule{
	ID:       "dangling-view",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "View of data that is already gone",
		Why: "`StringRef`, `ArrayRef` and `const char *` own nothing. A local view of a temporary string or of a " +
			"braced list dangles from the semicolon on, as does a returned view of a local. Own the data, in a " +
			"`std::string`, a `SmallVector` or an array.",
		Silent: "Call arguments, `{}`, lists that could be a container or a pointer and a length, static storage, and " +
			"the `str()` of a `SmallString` or a stream.",
		Bad:  "ArrayRef<int> Mask = {0, 2, 4};\nB.CreateShuffleVector(V, Mask);",
		Good: "int Mask[] = {0, 2, 4};\nB.CreateShuffleVector(V, Mask);",
	},
	Run: func(p *pass) {
		for _, v := range p.code.Vars {
			if !v.Is(cpp.Local) || !isView(v.Type()) || len(v.Init.Consumers()) == 0 {
				continue
			}
			value := v.Init
			if value.Is(cpp.Arguments) && len(value.Children) == 1 {
				value = value.Child(0)
			}
			if v.Type().Is("ArrayRef") && isListOfElements(value, v.Type().Arg(0)) {
				p.report(v.Decl, "%s points into a braced list that dies at this semicolon. Declare an array or a `SmallVector`.", v.Name.Text())
			} else if isOwningTemporary(viewed(value)) {
				p.report(v.Decl, deadString, v.Name.Text())
			}
		}
		for assignment := range p.nodes(cpp.Assignment) {
			if value := assignment.Field("right"); value.IsCall("c_str", "data") && isOwningTemporary(value.Receiver()) && isView(assignment.Field("left").Type()) {
				p.report(assignment, deadString, assignment.Field("left").Code())
			}
		}
		for exit := range p.nodes(cpp.Return) {
			function, value := exit.Enclosing(cpp.Function, cpp.Lambda), viewed(exit.Child(0))
			if function.Is(cpp.Function) && isView(function.ReturnType()) && (isOwningLocal(value) || isOwningTemporary(value)) {
				p.report(exit, "This returns a view of %s, which dies with the function. Return the owning type.", value.Code())
			}
		}
	},
}

func isView(t cpp.Type) bool {
	return t.Is("StringRef", "ArrayRef", "string_view") && !t.Pointer && !t.Reference || t.Is("char") && t.Pointer
}

// viewed returns the string that c_str() or data() points into.
func viewed(n *cpp.Node) *cpp.Node {
	if n.IsCall("c_str", "data") {
		return n.Receiver()
	}
	return n
}

// isOwningTemporary tells whether n is a std::string that no variable holds.
func isOwningTemporary(n *cpp.Node) bool {
	switch text := n.Receiver(); {
	case n.IsOp(cpp.Binary, "+"):
		// With a StringRef or a Twine among the parts, the sum is a Twine.
		parts := n.Operands("+")
		return slices.ContainsFunc(parts, isStdString) && !slices.ContainsFunc(parts, func(part *cpp.Node) bool { return !isStdString(part) && !part.IsString() })
	case n.IsCall("str"):
		return text.IsOp(cpp.Binary, "+") || text.IsCall("Twine", "formatv", "StringRef", "getName") ||
			text.Type().Is("StringRef", "Twine", "stringstream", "ostringstream")
	case n.IsCall("lower", "upper"):
		return text.Type().Is("StringRef") || text.IsCall("getName")
	case n.IsCall("substr"):
		return isStdString(text)
	case n.IsCall("string", "to_string"):
		return n.Qualifier() == "std"
	}
	result := n.DeclaredResult()
	return n.IsCall("getNameAsString", "getQualifiedNameAsString", "utostr", "itostr", "utohexstr") || result.Is("string") && !result.Pointer && !result.Reference
}

func isStdString(n *cpp.Node) bool {
	return n.Type().Is("string") && !n.Type().Pointer || n.Is(cpp.Call) && isOwningTemporary(n)
}

func isOwningLocal(n *cpp.Node) bool {
	t := n.Type()
	return n.Var().Is(cpp.Local) && (t.IsSequence() || t.Is("string", "SmallString")) && !t.Pointer && !t.Reference
}

// isListOfElements tells a list of elements from {Container} and {Pointer, Length}.
func isListOfElements(list *cpp.Node, element cpp.Type) bool {
	if !list.Is(cpp.BracedList) || len(list.Children) == 0 {
		return false
	}
	isElement := func(n *cpp.Node) bool {
		switch t := n.Type(); {
		case n.Is(cpp.Number):
			return !element.Pointer
		case element.Pointer:
			return n.Is(cpp.Identifier) && t.Pointer && !t.Array || n.IsBuilderCall() || n.Is(cpp.Call) && n.IsVisiblyConstant() && len(list.Children) == 2
		default:
			return n.IsString() && element.Is("StringRef") || element.Known() && t.Is(element.Name) && !t.Pointer
		}
	}
	return len(list.Children) > 2 || !slices.ContainsFunc(list.Children, func(n *cpp.Node) bool { return !isElement(n) })
}
