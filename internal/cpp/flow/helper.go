package flow

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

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

// Helper is a function that the file defines, or a lambda that a variable holds.
type Helper struct {
	File *File
	Node *syntax.Node
}

// Definition returns the function that a call calls, if the file defines just one of that name.
func (f *File) Definition(call *syntax.Node) *Helper {
	if v := call.Field("function").Var(); v != nil && v.Init.Is(syntax.Lambda) {
		return &Helper{f, v.Init}
	}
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

// Returns gives what the helper returns, at each of its returns.
func (h *Helper) Returns() []Use {
	h.File.Use(h.Node.Field("body"))
	return slices.DeleteFunc(slices.Clone(h.File.functions[ownerOf(h.Node.Field("body"))].returns), func(exit Use) bool {
		return cmp.Or(exit.At.block.lambda, exit.At.block.function.node) != h.Node
	})
}

// Calls returns the file's calls of the helper, and the parse that they are in.
func (h *Helper) Calls() (*File, []*syntax.Node) {
	var mentions []*syntax.Node
	f := h.File
	if lambda := h.Node.Initializes(); lambda != nil {
		for _, use := range lambda.Uses {
			mentions = append(mentions, use.Parent)
		}
	} else if h.Node.Is(syntax.Function) && len(f.definitions(h.Node.Name())) == 1 {
		f = f.Whole()
		mentions = slices.Clone(f.nodesNamed(h.Node.Name()))
	}
	return f, slices.DeleteFunc(mentions, func(n *syntax.Node) bool { return !n.Is(syntax.Call) })
}

// Around returns the innermost function or lambda that holds a node.
func (f *File) Around(n *syntax.Node) *Helper {
	return &Helper{f, n.Enclosing(syntax.Lambda, syntax.Function)}
}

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
	return !slices.ContainsFunc(p.block.function.returns, func(exit Use) bool { return exit.At.RunsWith(p) && exit.At.step < p.step })
}
