package cpprules

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var danglingView = &rule{
	ID:       "dangling-view",
	Group:    engine.Correctness,
	Severity: finding.Error,
	Doc: engine.Doc{
		Title: "View of data that is already gone",
		Why: "`StringRef`, `ArrayRef`, `ValueRange`, `function_ref` and `const char *` own nothing. A view of a temporary " +
			"string, vector or lambda, or of a braced list, dangles from the semicolon on, whether a variable or a " +
			"container keeps it. So does a returned view of a local. Own the data, in a `std::string`, a `SmallVector` or an array.",
		Silent: "Call arguments, `{}`, lists that could be a container or a pointer and a length, static storage, and " +
			"the `str()` of a `SmallString` or a stream.",
		Bad:  "ArrayRef<int> Mask = {0, 2, 4};\nB.CreateShuffleVector(V, Mask);",
		Good: "int Mask[] = {0, 2, 4};\nB.CreateShuffleVector(V, Mask);",
	},
	Run: func(p *pass) {
		for _, v := range p.code.Vars {
			if v.Is(syntax.Local) && v.Init != nil && len(v.Uses) > 0 && !v.Spelled.Is("auto") || v.Is(syntax.Local) && viewed(v.Init) != v.Init {
				p.checkLocalView(v)
			}
		}
		for n := range p.nodes(syntax.Assignment, syntax.Call, "field_initializer") {
			p.checkStoredView(n)
		}
		for exit := range p.nodes(syntax.Return) {
			function, value := exit.Enclosing(syntax.Function, syntax.Lambda), viewed(exit.Child(0))
			if function.Is(syntax.Function) && isView(function.Type()) && (isOwningLocal(value) || isOwningTemporary(value)) {
				p.report(exit, "This returns a view of %s, which dies with the function. Return the owning type.", value.Code())
			}
		}
	},
}

func (p *pass) checkLocalView(v *syntax.Var) {
	t, value := v.Name.Type(), v.Init
	if value.Is(syntax.Arguments) && len(value.Children) == 1 {
		value = value.Child(0)
	}
	switch {
	case !isView(t):
	case t.Is("ArrayRef") && p.isListOfElements(value, t.Arg(0)), t.Is("ValueRange", "TypeRange") && value.Is(syntax.BracedList) && len(value.Children) > 1:
		p.report(v.Decl, "%s points into a braced list that dies at this semicolon. Declare an array or a `SmallVector`.", v.Name.Text())
	case t.Is("function_ref") && value.Is(syntax.Lambda):
		p.report(v.Decl, "%s refers to a lambda that dies at this semicolon. Declare it `auto`.", v.Name.Text())
	case isOwningTemporary(viewed(value)):
		p.reportDeadOwner(v.Decl, v.Name, viewed(value))
	}
}

// checkStoredView reports a view that is assigned to a variable or put in a container, and outlives its data.
func (p *pass) checkStoredView(n *syntax.Node) {
	holder, value, t := n.Field("left"), n.Field("right"), syntax.Type{}
	switch {
	case n.IsOp(syntax.Assignment, "=") && n.Parent.Is(syntax.Statement):
		t = holder.Type()
		t.Reference = false
	case n.Is("field_initializer") && n.Child(1).Child(1) == nil && p.declaresField(n.Child(0).Text()):
		holder, value, t = n.Child(0), n.Child(1).Child(0), p.code.FieldType(n.Child(0))
	case n.IsCall("push_back") && p.call(n).Class.Is("ArgStringList"): // clang's driver keeps pointers in it.
		holder, value, t = n.Receiver(), n.Arg(0), syntax.Type{Name: "char", Pointer: true}
	case n.IsCall("push_back", "emplace_back", "insert", "try_emplace") && len(n.Args()) == 1 && api.ContainerOf(p.call(n).Class) != api.Container{}:
		holder, value, t = n.Receiver(), n.Arg(0), p.call(n).Class.Arg(0)
	}
	if !isView(t) {
		return
	}
	owner := viewed(value)
	if isOwningTemporary(owner) {
		p.reportDeadOwner(n, holder, owner)
	} else if v := holder.Var(); isOwningLocal(owner) && v != nil && slices.ContainsFunc(v.Uses, func(use *syntax.Node) bool {
		return use.Start > n.End && !owner.Var().IsVisibleAt(use) && !use.IsWritten() && n.Is(syntax.Call)
	}) {
		p.report(n, "%s keeps a view of %s, and is read after that has gone out of scope. Store a copy, or let %s live longer.", holder.Code(), owner.Text(), owner.Text())
	}
}

// declaresField tells whether the file has a data member of a name. A class of another file may be a namesake of the table's.
func (p *pass) declaresField(name string) bool {
	return slices.ContainsFunc(p.code.Vars, func(v *syntax.Var) bool { return v.Is(syntax.DataMember) && v.Name.Text() == name })
}

func (p *pass) reportDeadOwner(n, holder, owner *syntax.Node) {
	if api.ContainerOf(owner.Type()).IsSequence {
		p.report(n, "%s points into a vector that dies at this semicolon. Keep it in a `SmallVector`.", holder.Code())
	} else {
		p.report(n, "%s points into a string that dies at this semicolon. Keep the string in a `std::string`.", holder.Code())
	}
}

func isView(t syntax.Type) bool { return api.IsView(t) && !t.Reference }

// viewed returns what a view is taken of.
func viewed(n *syntax.Node) *syntax.Node {
	switch {
	case n.IsCall("c_str", "data"):
		return n.Receiver()
	case n.IsCall("StringRef", "ArrayRef") && len(n.Args()) == 1:
		return n.Arg(0)
	}
	return n
}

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

func isOwningLocal(n *syntax.Node) bool { return n.Var().Is(syntax.Local) && api.OwnsData(n.Type()) }

// isListOfElements tells a list of elements from {Container} and {Pointer, Length}.
func (p *pass) isListOfElements(list *syntax.Node, element syntax.Type) bool {
	if !list.Is(syntax.BracedList) || len(list.Children) == 0 {
		return false
	}
	isElement := func(n *syntax.Node) bool {
		switch t := n.Type(); {
		case n.Is(syntax.Number):
			return !element.Pointer
		case element.Pointer:
			return n.Is(syntax.Identifier) && t.Pointer && !t.Array || p.call(n).Emits() || n.Is(syntax.Call) && isVisiblyConstant(p.value(n)) && len(list.Children) == 2
		default:
			return n.IsString() && element.Is("StringRef") || element.Known() && t.Is(element.Name) && !t.Pointer
		}
	}
	return len(list.Children) > 2 || !slices.ContainsFunc(list.Children, func(n *syntax.Node) bool { return !isElement(n) })
}
