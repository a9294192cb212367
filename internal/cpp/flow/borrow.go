package flow

import (
	"cmp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Borrow is a place inside a container that moves its elements when it grows. It is zero for any other place.
type Borrow struct {
	// Container names it. If Access calls a helper, the name is the one in that helper.
	Container *syntax.Node
	// Access is the call or the subscript that gave the place.
	Access *Value
}

// BorrowedBy returns the place to which a reference, a pointer, an iterator or a view points when it is declared.
func (f *File) BorrowedBy(v *syntax.Var) Borrow {
	value := f.Value(v.Name)
	switch whole := value.Operand; {
	case value.IsBinding() && whole.IsCall("insert", "try_emplace"):
		return pointedTo(value)
	case value.IsBinding() && v.IsReference():
		return placeOf(whole, nil)
	case v.Spelled.Reference:
		return placeOf(value, v)
	case api.IsView(v.Spelled) && v.Init.Is(syntax.Identifier):
		return borrowFrom(v.Init, value)
	case v.Spelled.Pointer, v.Spelled.Is("auto"), api.IsPosition(v.Spelled):
		return pointedTo(value)
	}
	return Borrow{}
}

// BorrowOf returns the place in which an lvalue lies.
func (f *File) BorrowOf(n *syntax.Node) Borrow {
	if n.Is(syntax.Identifier) {
		return Borrow{} // A variable is asked about where it is declared.
	}
	return placeOf(f.Value(n), nil)
}

func borrowFrom(container *syntax.Node, access *Value) Borrow {
	if !api.ContainerOf(container.Type()).Moves {
		return Borrow{}
	}
	return Borrow{container, access}
}

// placeOf returns the place in which an lvalue lies. A variable other than holder may have copied it.
func placeOf(v *Value, holder *syntax.Var) Borrow {
	switch {
	case v.Var != nil && v.Var != holder && !v.Var.Spelled.Reference:
	case v.Is(syntax.Subscript), v.IsCall("front", "back", "at", "emplace_back"):
		return borrowFrom(cmp.Or(v.Node.Receiver(), v.Node.Operand()), v)
	case v.Is(syntax.Member) && v.Node.Op == ".":
		return placeOf(v.Operand, nil)
	case v.Is(syntax.Member), v.Is(syntax.Pointer) && v.Node.Op == "*":
		return pointedTo(v.Operand)
	case v.Is(syntax.Call) && v.Node.Receiver() == nil && v.Node.Type().Reference:
		return returnedPlace(v)
	}
	return Borrow{}
}

// returnedPlace returns the place in a data member to which a method of the file returns a reference.
func returnedPlace(call *Value) Borrow {
	helper := call.file().Definition(call.Node)
	if helper == nil {
		return Borrow{}
	}
	for _, returned := range helper.Returns() {
		if returned.Value.Is(syntax.Call) && returned.Value.Node.Receiver() == nil {
			continue // One step is enough, and ends a recursion.
		}
		if inner := placeOf(returned.Value, returned.Value.Var); inner.Container.Is(syntax.Identifier) && !inner.Container.Var().Is(syntax.Local, syntax.Parameter) {
			return Borrow{inner.Container, call}
		}
	}
	return Borrow{}
}

// pointedTo returns the place to which a pointer or an iterator points.
func pointedTo(v *Value) Borrow {
	switch access := v.Operand; {
	case v.Is(syntax.Pointer) && v.Node.Op == "&":
		return placeOf(v.Operand, nil)
	case v.IsCall("find", "begin", "data"):
		return borrowFrom(v.Node.Receiver(), v)
	case v.partIndex() == 0 && access.IsCall("insert", "try_emplace"):
		return borrowFrom(access.Node.Receiver(), access)
	}
	return Borrow{}
}

// isNamedBy reports whether n names the container.
func (b Borrow) isNamedBy(n *syntax.Node) bool {
	return n.Same(b.Container) || n.Is(syntax.Identifier) && n.Var().Is(syntax.DataMember) && n.Text() == b.Container.Text()
}

// Growth returns the chance that n inserts into the container. It is Possibly for a lookup that may find its key, and for a call of a helper.
func (f *File) Growth(n *syntax.Node, b Borrow) Chance {
	switch {
	case b.Container == nil || !n.Is(syntax.Call, syntax.Subscript) || n.IsDebugOnly():
	case f.Call(n).Grows():
		if b.isNamedBy(n.Receiver()) {
			return Surely
		}
	case n.Is(syntax.Subscript):
		return f.growthByLookup(n, b)
	case n.Receiver() == nil && b.Container.Is(syntax.Identifier) && f.helperGrows(n, b):
		return Possibly
	}
	return Never
}

func (f *File) growthByLookup(lookup *syntax.Node, b Borrow) Chance {
	if !b.isNamedBy(lookup.Operand()) || !api.ContainerOf(b.Container.Type()).IsMap {
		return Never
	}
	key := f.Value(lookup).Arg(0)
	isTested := f.At(lookup).Tests(func(test *Value) bool { return b.isNamedBy(test.Node.Receiver()) && test.Arg(0).Equal(key) })
	switch {
	case key.Equal(b.Access.Arg(0)), isTested,
		lookup.Body().Has(func(earlier *syntax.Node) bool { return earlier.Same(lookup) && f.At(earlier).Precedes(b.Access.At) }):
		return Never
	case isFilled(f, lookup):
		return Surely
	}
	return Possibly
}

// isFilled reports whether the entry that a subscript gives is written to.
func isFilled(f *File, entry *syntax.Node) bool {
	return entry.IsWritten() || f.Call(entry.MethodCall()).Grows() || entry.Parent.Is(syntax.Member) && entry.Parent.IsWritten()
}

// helperGrows reports whether a helper inserts into a container that it sees as a data member, captures or is handed.
func (f *File) helperGrows(call *syntax.Node, b Borrow) bool {
	position := slices.IndexFunc(call.Args(), b.Container.Same)
	if position < 0 && b.Container.Var().Is(syntax.Local, syntax.Parameter) && call.Field("function").Var() == nil {
		return false
	}
	helper := f.Definition(call)
	if helper == nil || b.Access.Is(syntax.Call) && b.Access.Equal(f.Value(call)) {
		return false
	}
	isContainer := b.isNamedBy
	if position >= 0 {
		parameter := helper.Parameter(position).Node.Var()
		isContainer = func(n *syntax.Node) bool {
			return parameter != nil && n.Var() == parameter && parameter.Spelled.Reference
		}
	}
	isMap := api.ContainerOf(b.Container.Type()).IsMap
	return helper.Node.Has(func(n *syntax.Node) bool {
		if n.Is(syntax.Subscript) && isMap && isContainer(n.Operand()) {
			isHeld := n.Initializes() != nil && n.Initializes().Spelled.Reference || n.Parent.Is(syntax.Return, syntax.RangeFor)
			return isHeld || isFilled(helper.File, n)
		}
		return n.Is(syntax.Call) && isContainer(n.Receiver()) && helper.File.Call(n).Grows()
	})
}

// Removes reports whether n destroys the very element that is borrowed.
func (f *File) Removes(n *syntax.Node, b Borrow) bool {
	if !n.IsCall("clear", "pop_back", "erase") || !b.isNamedBy(n.Receiver()) {
		return false
	}
	return n.IsCall("clear") || n.IsCall("pop_back") && b.Access.IsCall("back") || len(n.Args()) == 1 && f.Value(n.Arg(0)) == b.Access && b.Access.IsCall("find")
}
