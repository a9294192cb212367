package cpprules

import (
	"cmp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/flow"
	"reviewbot/internal/cpp/syntax"
	"reviewbot/internal/finding"
	"reviewbot/rules/internal/engine"
)

var invalidatedReference = &rule{
	ID:       "invalidated-reference",
	Group:    engine.Correctness,
	Severity: finding.Warning,
	Summary:  true,
	Doc: engine.Doc{
		Title: "Reference into a map or a vector held across an insertion",
		Why: "A `DenseMap`, a `MapVector` or a vector moves its elements when it grows, so a reference, a pointer or an " +
			"iterator from before an insertion points to freed memory. It fails only when the container is about to " +
			"grow, which small tests never reach. Look the element up again, or copy it. Other code may have " +
			"made room or put the key there, so this is not posted inline by default.",
		Silent: "`std::map`, `std::deque` and `StringMap`, which keep their elements in place; a container that the " +
			"function reserves room in; and a key that is the same, or that was tested for.",
		Bad:  "DenseMap<Value *, Info> Seen;\nInfo &Mine = Seen[V];\nSeen[Phi].Depth = 1;\nMine.Depth = 2;",
		Good: "DenseMap<Value *, Info> Seen;\nSeen[Phi].Depth = 1;\nInfo &Mine = Seen[V];\nMine.Depth = 2;",
	},
	Run: func(p *pass) {
		for _, v := range p.code.Vars {
			if !v.Is(syntax.Local, syntax.InCondition, syntax.Binding) || len(v.Uses) == 0 {
				continue
			}
			if access := p.borrowedBy(v); access.Exists() {
				p.checkBorrow(borrow{v, access})
			}
		}
		for walk := range p.code.Walks() {
			p.checkGrowthInLoop(walk)
		}
	},
}

// borrow is a variable that points into a container.
type borrow struct {
	holder *syntax.Var
	// access is the call or the subscript that gave the element. Its Operand is the container.
	access *flow.Value
}

func (p *pass) borrowedBy(v *syntax.Var) *flow.Value {
	if !v.Spelled.Reference && !v.Spelled.Pointer && !v.Spelled.Is("auto", "") && !api.IsPosition(v.Spelled) {
		return flow.Nothing
	}
	if v.Spelled.Reference {
		return elementAt(p.value(v.Name), v)
	}
	return elementBehind(p.value(v.Name))
}

// elementAt returns the access that gives the element in which an lvalue lies.
func elementAt(v *flow.Value, holder *syntax.Var) *flow.Value {
	switch {
	case v.Var != nil && v.Var != holder && !v.Var.Spelled.Reference: // It is a copy.
		return flow.Nothing
	case v.Is(syntax.Subscript), v.IsCall("front", "back", "at", "emplace_back"):
		if api.ContainerOf(v.Operand.Type()).Moves {
			return v
		}
	case v.Is(syntax.Member) && v.Node.Op == ".":
		return elementAt(v.Operand, nil)
	case v.Is(syntax.Member), v.Is(syntax.Pointer) && v.Node.Op == "*":
		return elementBehind(v.Operand)
	}
	return flow.Nothing
}

// elementBehind returns the access that gives the element to which a pointer or an iterator points.
func elementBehind(v *flow.Value) *flow.Value {
	isFirstOfPair := v.Is(syntax.Member) && v.Node.Name() == "first" || v.Source == flow.Output && v.Node.Parent.Is("structured_binding_declarator") && v.Node.Position() == 0
	switch access := v.Operand; {
	case v.Is(syntax.Pointer) && v.Node.Op == "&":
		return elementAt(v.Operand, nil)
	case v.IsCall("find", "begin", "data") && api.ContainerOf(v.Operand.Type()).Moves:
		return v
	case isFirstOfPair && access.IsCall("insert", "try_emplace") && api.ContainerOf(access.Operand.Type()).Moves:
		return access
	}
	return flow.Nothing
}

func (p *pass) checkBorrow(b borrow) {
	container := cmp.Or(b.access.Node.Receiver(), b.access.Node.Operand())
	if p.reserves(container) {
		return
	}
	reported := false
	p.at(b.holder.Name).Walk(func(n *syntax.Node) bool {
		if reported || b.isRenewedBy(n) {
			return false
		}
		if grows, isSure := p.grows(n, container, b.access); grows {
			if use := p.useAfter(n, b); use != nil {
				p.reportEither(n, use, "This can grow %s and move its elements, and line %d then uses %s, which points into it. Look the element up again afterwards, or copy it.",
					container.Code(), p.code.Line(use.Start), b.holder.Name.Text()).inlineIf(isSure && p.at(n).LeadsTo(p.at(use)))
				reported = true
			}
		}
		return true
	})
}

func (b borrow) isRenewedBy(n *syntax.Node) bool {
	return n == b.access.Node || n == b.holder.Decl || n.Is(syntax.Assignment) && n.Field("left").Var() == b.holder && !b.holder.Spelled.Reference ||
		n.Var() == b.holder && n.PassedTo().IsCall("tie")
}

func (p *pass) reserves(container *syntax.Node) bool {
	return container.Body().Has(func(n *syntax.Node) bool { return n.IsCall("reserve") && n.Receiver().Same(container) })
}

// grows tells whether n may insert into a container, and whether it is written to.
func (p *pass) grows(n, container *syntax.Node, access *flow.Value) (may, isSure bool) {
	switch {
	case n.IsDebugOnly():
		return false, false
	case p.call(n).Grows():
		return n.Receiver().Same(container), true
	case n.Is(syntax.Subscript) && n.Operand().Same(container) && api.ContainerOf(container.Type()).IsMap:
		key := p.value(n).Arg(0)
		isPresent := key.Equal(access.Arg(0)) || p.at(n).Tests(func(test *flow.Value) bool {
			return test.Node.Receiver().Same(container) && test.Arg(0).Equal(key)
		}) || n.Body().Has(func(earlier *syntax.Node) bool { return earlier.Same(n) && p.at(earlier).Precedes(access.At) })
		return !isPresent, n.IsWritten() || p.call(n.MethodCall()).Grows() || n.Parent.Is(syntax.Member) && n.Parent.IsWritten()
	case n.Is(syntax.Call) && n.Receiver() == nil && container.Is(syntax.Identifier) && !container.Var().Is(syntax.Local):
		return p.helperGrows(n, container), false
	}
	return false, false
}

// helperGrows tells whether a function of this file inserts into a data member, or into a container that it is handed.
func (p *pass) helperGrows(call, container *syntax.Node) bool {
	isHanded := slices.ContainsFunc(call.Args(), container.Same)
	helper := p.code.Definition(call)
	return helper != nil && (isHanded || !container.Var().Is(syntax.Parameter)) && helper.Node.Has(func(n *syntax.Node) bool {
		isInsertion := helper.File.Call(n).Grows() || n.Is(syntax.Subscript) && api.ContainerOf(container.Type()).IsMap && (n.IsWritten() || n.Initializes() != nil && n.Initializes().Spelled.Reference)
		return isInsertion && cmp.Or(n.Receiver(), n.Operand()).Text() == container.Text()
	})
}

// useAfter returns a use of the borrowed element that can follow a growth.
func (p *pass) useAfter(growth *syntax.Node, b borrow) (use *syntax.Node) {
	// An object on the right of an assignment is read only after the left has been evaluated.
	if right := growth.Parent.Field("right"); growth.Fills("left") && right.Var() == b.holder && right.Type().Reference && !right.Type().Pointer && !right.Type().Builtin {
		return right
	}
	for loop := growth.Loop(); loop != nil && !b.holder.Decl.Within(loop); loop = loop.Loop() {
		if over := loop.Field("right").Find(func(n *syntax.Node) bool { return n.Var() == b.holder }); over != nil && p.at(growth).ContinuesLoop(loop) {
			return over
		}
	}
	p.at(growth).Walk(func(n *syntax.Node) bool {
		// Code that only compares a pointer, or measures from it, is finding out if the elements moved.
		isMeasured := b.holder.Spelled.Pointer && n.Parent.IsOp(syntax.Binary, "==", "!=", "-")
		if use == nil && !b.isRenewedBy(n) && (n.Var() == b.holder && !isMeasured || n.Is(syntax.Assignment) && n.Field("left").Var() == b.holder) {
			use = n
		}
		return use == nil && !b.isRenewedBy(n)
	})
	return use
}

// checkGrowthInLoop reports an insertion into the container that a loop steps through.
func (p *pass) checkGrowthInLoop(walk syntax.Walk) {
	if !api.ContainerOf(walk.Over.Type()).Moves || walk.Over.Is(syntax.Call) || p.reserves(walk.Over) {
		return
	}
	growth := walk.Loop.Field("body").Find(func(n *syntax.Node) bool {
		return p.call(n).Grows() && n.Receiver().Same(walk.Over) && n.IsEvaluatedWith(walk.Loop) && p.at(n).ContinuesLoop(walk.Loop)
	})
	if growth != nil && p.seesEndOf(walk.Loop) {
		p.reportEither(growth, walk.Over, "This can grow %s and move its elements while the loop on line %d steps through them. Loop by index, or insert after the loop.",
			walk.Over.Code(), p.code.Line(walk.Loop.Start))
	}
}
