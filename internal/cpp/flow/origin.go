package flow

import (
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Origins returns the values that v stands for, one step back, each where it is handed on: the
// alternatives of a merge, what is put in the local container that v is taken from, what the
// file's calls pass for a parameter, what was assigned to a data member, or what a function of the file returns. It is empty where they are not known.
func (v *Value) Origins() []Use {
	switch part := v.partIndex(); {
	case v.Source == Merge:
		return v.inputs
	case v.Source == Parameter:
		return v.passed()
	case v.isTakenOut():
		return v.Operand.stored(wholeElement)
	case part >= 0 && v.Operand.isTakenOut():
		return v.Operand.Operand.stored(part)
	case v.Is(syntax.Identifier, syntax.Member):
		return v.assigned()
	case v.Is(syntax.Call):
		if helper := v.file().Definition(v.Node); helper != nil {
			return helper.Returns()
		}
	}
	return nil
}

// isTakenOut reports whether v is an element of its Operand.
func (v *Value) isTakenOut() bool {
	return v.Source == Element || v.Is(syntax.Subscript) || v.IsCall("front", "back", "pop_back_val")
}

// partIndex returns which part of the pair or tuple in its Operand v is, or -1.
func (v *Value) partIndex() int {
	switch {
	case v.IsBinding():
		return v.Node.Position()
	case v.Is(syntax.Member):
		return slices.Index([]string{"first", "second"}, v.Node.Name())
	}
	return -1
}

// IsBinding reports whether v is what a structured binding gives one of its names.
func (v *Value) IsBinding() bool {
	return v.Source == Output && v.Node.Parent.Is("structured_binding_declarator")
}

// assigned returns what the function has last stored in a data member, if it always has.
func (v *Value) assigned() []Use {
	var last []Use
	for assignment := range v.Node.Body().All(syntax.Assignment) {
		if stored := v.file().Use(assignment.Field("right")); assignment.Field("left").Same(v.Node) && stored.At.Precedes(v.At) {
			last = []Use{stored}
		}
	}
	return last
}

// rangeAdaptors give the elements of their first argument.
var rangeAdaptors = []string{"reverse", "make_early_inc_range", "drop_begin", "make_pointer_range", "to_vector"}

// Unadapted returns the range whose elements v has, in whatever order or as a copy.
func (v *Value) Unadapted() *Value {
	for v.IsCall(rangeAdaptors...) || v.Is(syntax.InitDeclarator) && api.ContainerOf(v.Type()) != (api.Container{}) && v.Arg(0).Call().ReturnsAnyValue() {
		v = v.Arg(0)
	}
	return v
}

const wholeElement = -1

// stored returns what is put in a local container, or in one part of its pairs, unless other code can add to it.
func (v *Value) stored(part int) []Use {
	container := v.Unadapted().Var
	if !container.Is(syntax.Local) || container.Init != nil || api.ContainerOf(container.Name.Type()) == (api.Container{}) {
		return nil
	}
	var stored []Use
	for _, use := range container.Uses {
		call, passedTo := use.MethodCall(), use.PassedTo()
		switch put := putBy(call, part); {
		case put != nil:
			stored = append(stored, v.file().Use(put))
		case v.file().Call(call).Grows() && !call.IsCall("reserve"), use.IsWritten(), use.Parent.Is(syntax.Subscript) && use.Parent.IsWritten(),
			passedTo != nil && !passedTo.IsCall(rangeAdaptors...):
			return nil
		}
	}
	return stored
}

// putBy returns the expression that a call adds to its container as an element, or as a part of one.
func putBy(call *syntax.Node, part int) *syntax.Node {
	switch element := call.Arg(0); {
	case !call.IsCall("push_back", "emplace_back", "insert"):
		return nil
	case len(call.Args()) > 1 && call.IsCall("emplace_back") && part != wholeElement:
		return call.Arg(part)
	case len(call.Args()) != 1:
		return nil
	case part == wholeElement:
		return element
	case element.Is(syntax.BracedList):
		return element.Child(part)
	case element.IsCall("make_pair", "make_tuple", "pair"):
		return element.Arg(part)
	}
	return nil
}

func (v *Value) passed() []Use {
	parameter := v.Var.Decl
	f, calls := v.file().Around(parameter).Calls()
	var passed []Use
	for _, call := range calls {
		if arg := call.Arg(parameter.Position()); arg != nil && call.Name() != "" {
			passed = append(passed, f.Use(arg))
		}
	}
	return passed
}

// ComesFrom reports whether v, or one of its [Value.Origins] a few steps back, matches.
func (v *Value) ComesFrom(matches func(*Value) bool) bool {
	const depth = 4
	return v.comesFrom(matches, depth)
}

func (v *Value) comesFrom(matches func(*Value) bool, depth int) bool {
	v.Spend()
	return matches(v.Object()) || depth > 0 && slices.ContainsFunc(v.Object().Origins(), func(origin Use) bool { return origin.Value.comesFrom(matches, depth-1) })
}
