package cpprules

import (
	"slices"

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
			if v.Is(syntax.Local) && v.Init != nil && (len(v.Uses) > 0 && !v.Spelled.Is("auto") || viewed(v.Init) != v.Init) {
				p.checkLocalView(v)
			}
		}
		for n := range p.nodes(syntax.Assignment, syntax.Call, "field_initializer") {
			holder, stores := p.storesOf(n)
			for _, store := range stores {
				p.checkStoredView(n, holder, store)
			}
		}
		for exit := range p.nodes(syntax.Return) {
			function := exit.Enclosing(syntax.Function, syntax.Lambda)
			if !function.Is(syntax.Function) || !isView(function.Type()) {
				continue
			}
			if owner := ownerOf(exit.Child(0)); isOwningLocal(owner) || isOwningTemporary(owner) {
				p.report(exit, "This returns a view of %s, which dies with the function. Return the owning type.", owner.Code())
			}
		}
	},
}

func (p *pass) checkLocalView(v *syntax.Var) {
	t, value := v.Name.Type(), v.Init
	if value.Is(syntax.Arguments) && len(value.Children) == 1 {
		value = value.Child(0)
	}
	if value.Is(syntax.BracedValue) && value.Name() == t.Name {
		value = value.Field("value")
	}
	switch {
	case !isView(t):
		for _, store := range p.viewsIn(t, value) {
			p.checkStoredView(v.Decl, v.Name, store)
		}
	case t.Is("ArrayRef") && p.isListOfElements(value, t.Arg(0)), t.Is("ValueRange", "TypeRange") && value.Is(syntax.BracedList) && len(value.Children) > 1:
		p.report(v.Decl, "%s points into a braced list that dies at this semicolon. Declare an array or a `SmallVector`.", v.Name.Text())
	case t.Is("function_ref") && value.Is(syntax.Lambda):
		p.report(v.Decl, "%s refers to a lambda that dies at this semicolon. Declare it `auto`.", v.Name.Text())
	case isOwningTemporary(viewed(value)):
		p.reportDeadOwner(v.Decl, v.Name, viewed(value))
	}
}

// storesOf returns what an assignment, an initialiser or an insertion stores into, and the expressions that it keeps as views.
func (p *pass) storesOf(n *syntax.Node) (holder *syntax.Node, views []*syntax.Node) {
	switch left, class := n.Field("left"), p.call(n).Class; {
	case n.IsOp(syntax.Assignment, "=") && n.Parent.Is(syntax.Statement):
		t := left.Type()
		t.Reference = false
		views = p.viewsIn(t, n.Field("right"))
		if table := left.Operand(); left.Is(syntax.Subscript) && api.ContainerOf(table.Type()).IsMap {
			if keys := p.viewsIn(table.Type().Arg(0), left.Field("indices").Child(0)); len(keys) > 0 {
				return table, append(keys, views...)
			}
		}
		return left, views
	case n.Is("field_initializer") && n.Child(1).Child(1) == nil && p.declaresField(n.Child(0).Text()):
		return n.Child(0), p.viewsIn(p.code.FieldType(n.Child(0)), n.Child(1).Child(0))
	case n.IsCall("push_back") && class.Is("ArgStringList"): // clang's driver keeps pointers in it.
		return n.Receiver(), n.Args()
	case !n.IsCall("push_back", "emplace_back", "insert", "emplace", "try_emplace", "insert_or_assign") || api.ContainerOf(class) == api.Container{}:
		return nil, nil
	case len(n.Args()) == 1 && !n.IsCall("try_emplace"):
		return n.Receiver(), p.viewsIn(elementType(class), n.Arg(0))
	case n.IsCall("insert"):
		return nil, nil
	default:
		return n.Receiver(), p.viewsInParts(elementType(class), n.Args())
	}
}

func elementType(container syntax.Type) syntax.Type {
	if api.ContainerOf(container).IsMap {
		return syntax.Type{Name: "pair", Args: container.Args}
	}
	return container.Arg(0)
}

// viewsIn returns the parts of a value that become views when it is converted to a type.
func (p *pass) viewsIn(t syntax.Type, value *syntax.Node) []*syntax.Node {
	switch {
	case value == nil:
		return nil
	case isView(t):
		return []*syntax.Node{value}
	case value.Is(syntax.BracedList):
		return p.viewsInParts(t, value.Children)
	case value.IsCall("make_pair"):
		return p.viewsInParts(t, value.Args())
	}
	return nil
}

// viewsInParts is viewsIn for the items of a container, a pair, or a struct of this file that has no constructor.
func (p *pass) viewsInParts(t syntax.Type, items []*syntax.Node) []*syntax.Node {
	var views []*syntax.Node
	parts := t.Args
	switch {
	case t.Pointer:
		return nil
	case api.ContainerOf(t) != api.Container{}:
		parts = slices.Repeat([]syntax.Type{elementType(t)}, len(items))
	case !t.Is("pair", "tuple"):
		parts = p.fieldsOf(t)
	}
	for i, item := range items[:min(len(items), len(parts))] {
		views = append(views, p.viewsIn(parts[i], item)...)
	}
	return views
}

// fieldsOf returns the types of the data members of an aggregate that the file defines.
func (p *pass) fieldsOf(t syntax.Type) []syntax.Type {
	if len(t.Lineage) != 1 || len(p.code.Declared(t.Class(), t.Name)) > 0 {
		return nil
	}
	var fields []syntax.Type
	for _, v := range p.code.Vars {
		if v.Is(syntax.DataMember) && v.Decl.Parent.Parent.Name() == t.Name {
			fields = append(fields, v.Name.Type())
		}
	}
	return fields
}

// checkStoredView reports a view that n puts in a variable or a container, and that outlives its data.
func (p *pass) checkStoredView(n, holder, view *syntax.Node) {
	switch owner := viewed(view); {
	case isOwningTemporary(owner):
		p.reportDeadOwner(n, holder, owner)
	case !isOwningLocal(owner) || holder.Var() == nil:
	case p.isReadOutside(holder.Var(), n, owner.Var()):
		p.report(n, "%s keeps a view of %s, and is read after that has gone out of scope. Store a copy, or let %s live longer.", holder.Code(), owner.Text(), owner.Text())
	case isResult(holder.Var(), n):
		p.report(n, "%s keeps a view of %s, which dies before the caller reads it. Store a copy.", holder.Code(), owner.Text())
	}
}

// isReadOutside tells whether what n stores in a holder is still there when that is read outside the owner's scope.
func (p *pass) isReadOutside(holder *syntax.Var, n *syntax.Node, owner *syntax.Var) (isRead bool) {
	p.at(n).Walk(func(later *syntax.Node) bool {
		isReset := later.Is(syntax.Assignment) && later.Field("left").Var() == holder || later == holder.Decl || later.MethodCall().IsCall("clear") && later.Var() == holder
		isRead = isRead || !isReset && later.Var() == holder && later.Start > n.End && !owner.IsVisibleAt(later)
		return !isRead && !isReset
	})
	return isRead
}

// isResult tells whether a holder is the caller's, and this function only adds to it from n on.
func isResult(holder *syntax.Var, n *syntax.Node) bool {
	return holder.Is(syntax.Parameter) && holder.Spelled.Reference && !slices.ContainsFunc(holder.Uses, func(use *syntax.Node) bool {
		return use.Start > n.End && !use.MethodCall().IsCall("push_back", "emplace_back")
	})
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
