package flow

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Origins returns the values that v stands for, one step back, each where it is handed on: the
// alternatives of a merge, what is put in the local container that v is taken from, what the
// file's calls pass for a parameter, what was assigned to a data member, or what a function of the file returns. It is empty where they are not known.
func (v *Value) Origins() []Use {
	switch {
	case v.Source == Merge:
		return v.inputs
	case v.Source == Parameter:
		return v.passed()
	case v.Source == Element, v.Is(syntax.Subscript), v.IsCall("front", "back", "pop_back_val"):
		return v.Operand.stored()
	case v.Is(syntax.Identifier, syntax.Member):
		return v.assigned()
	case v.Is(syntax.Call):
		if helper := v.file().Definition(v.Node); helper != nil {
			return helper.Returns()
		}
	}
	return nil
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

// stored returns what is put in a local container, unless other code can add to it.
func (v *Value) stored() []Use {
	for v.IsCall("reverse", "make_early_inc_range", "drop_begin") {
		v = v.Arg(0)
	}
	container := v.Var
	if !container.Is(syntax.Local) || container.Init != nil || api.ContainerOf(container.Name.Type()) == (api.Container{}) {
		return nil
	}
	var stored []Use
	for _, use := range container.Uses {
		call, passedTo := use.MethodCall(), use.PassedTo()
		switch {
		case call.IsCall("push_back", "emplace_back", "insert") && len(call.Args()) == 1:
			stored = append(stored, v.file().Use(call.Arg(0)))
		case v.file().Call(call).Grows() && !call.IsCall("reserve"), use.IsWritten(), use.Parent.Is(syntax.Subscript) && use.Parent.IsWritten(),
			passedTo != nil && !passedTo.IsCall("reverse", "make_early_inc_range", "drop_begin"):
			return nil
		}
	}
	return stored
}

func (v *Value) passed() []Use {
	f, parameter := v.file(), v.Var.Decl
	owner := parameter.Enclosing(syntax.Lambda, syntax.Function)
	var calls []*syntax.Node
	if lambda := owner.Initializes(); lambda != nil {
		for _, use := range lambda.Uses {
			calls = append(calls, use.Parent)
		}
	} else if owner.Is(syntax.Function) && len(f.definitions(owner.Name())) == 1 {
		f = f.Whole()
		calls = slices.DeleteFunc(slices.Clone(f.nodesNamed(owner.Name())), func(n *syntax.Node) bool { return !n.Is(syntax.Call) })
	}
	var passed []Use
	for _, call := range calls {
		if arg := call.Arg(parameter.Position()); arg != nil && call.Name() != "" {
			passed = append(passed, f.Use(arg))
		}
	}
	return passed
}

// Whole returns the file with the bodies of the functions that were left out.
func (f *File) Whole() *File {
	if f.whole == nil {
		f.whole = f
		if code := f.File.Whole(); code != f.File {
			f.whole = newFile(code, f.Rebind(code))
		}
	}
	return f.whole
}

// nodesNamed returns the file's definitions and calls of a name.
func (f *File) nodesNamed(name string) []*syntax.Node {
	if f.named == nil {
		named := map[string][]*syntax.Node{}
		for n := range f.Root.All(syntax.Function, syntax.Call) {
			named[n.Name()] = append(named[n.Name()], n)
		}
		f.named = named
	}
	return f.named[name]
}

func (f *File) definitions(name string) []*syntax.Node {
	var found []*syntax.Node
	for _, n := range f.nodesNamed(name) {
		f.Spend(1)
		if n.Is(syntax.Function) {
			found = append(found, n)
		}
	}
	return found
}

// Helper is a function that the file defines.
type Helper struct {
	File *File
	Node *syntax.Node
}

// Definition returns the function that a call calls, if the file defines just one of that name.
func (f *File) Definition(call *syntax.Node) *Helper {
	isOwn := call.Is(syntax.Call) && (call.Receiver() == nil && call.Scopes() == "" && call.Field("function").Var() == nil || f.Call(call).IsOwn())
	if !isOwn || len(f.definitions(call.Name())) != 1 {
		return nil
	}
	if found := f.Whole().definitions(call.Name()); len(found) == 1 && found[0].Field("body") != nil {
		return &Helper{f.Whole(), found[0]}
	}
	return nil
}

// Callees returns the file's functions that a call may run: its [File.Definition], or for an InstVisitor's visit all that it dispatches to.
func (f *File) Callees(call *syntax.Node) []*Helper {
	if helper := f.Definition(call); helper != nil {
		return []*Helper{helper}
	}
	var helpers []*Helper
	if call.IsCall("visit") && call.Receiver() == nil {
		for function := range f.Whole().Root.All(syntax.Function) {
			if strings.HasPrefix(function.Name(), "visit") && function.Field("body") != nil {
				helpers = append(helpers, &Helper{f.Whole(), function})
			}
		}
	}
	return helpers
}

func (h *Helper) function() *function {
	h.File.Use(h.Node.Field("body"))
	return h.File.functions[h.Node]
}

// Returns gives what the helper returns, at each of its returns.
func (h *Helper) Returns() []Use { return h.function().returns }

// Parameter returns the value that the helper is passed in a position.
func (h *Helper) Parameter(position int) *Value {
	list := h.Node.Field("declarator").Find(func(n *syntax.Node) bool { return n.Fills("parameters") })
	return h.File.Value(list.Child(position).Field("declarator").NameNode())
}

// IsUnconditional reports whether a point runs whenever its function does, short of a failed assertion.
func (p Point) IsUnconditional() bool {
	if p.block == nil {
		return false
	}
	for b := p.block; b != nil; b = b.dominator {
		if b.lambda != nil || b.loop != nil || b.fact.Cond != nil && !b.fact.Test.InAssert() {
			return false
		}
	}
	// A join that follows an early return is guarded by no one fact.
	return !slices.ContainsFunc(p.block.function.returns, func(exit Use) bool { return exit.At.step < p.step })
}
