package cpprules

import (
	"cmp"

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
		Why: "A `DenseMap`, a `MapVector` or a vector moves its elements when it grows, so a reference, a pointer, an " +
			"iterator or a view from before an insertion points to freed memory. It fails only when the container is about to " +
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
			if element := p.code.BorrowedBy(v); element.Container != nil && !reserves(v.Name, element.Container) {
				p.checkBorrow(borrow{v, element})
			}
		}
		for walk := range p.code.Walks() {
			p.checkGrowthInLoop(walk)
		}
		for address := range p.nodes(syntax.Pointer) {
			p.checkKeptAddress(address)
		}
	},
}

// borrow is a variable that points into a container.
type borrow struct {
	holder *syntax.Var
	flow.Borrow
}

func (p *pass) checkBorrow(b borrow) {
	reported := false
	p.at(b.holder.Name).Walk(func(n *syntax.Node) bool {
		if reported || b.isRenewedBy(n) {
			return false
		}
		growth, removes := p.code.Growth(n, b.Borrow), p.code.Removes(n, b.Borrow)
		if growth == flow.Never && !removes {
			return true
		}
		switch use := p.useAfter(n, b); {
		case use == nil:
			return !removes
		case removes:
			p.reportEither(n, use, "This destroys the element of %s to which %s points, and line %d then uses it. Copy the element, or remove it last.",
				b.Container.Code(), b.holder.Name.Text(), p.code.Line(use.Start)).InSummary()
		default:
			p.reportEither(n, use, "This can grow %s and move its elements, and line %d then uses %s, which points into it. Look the element up again afterwards, or copy it.",
				b.Container.Code(), p.code.Line(use.Start), b.holder.Name.Text()).inlineIf(growth == flow.Surely && p.at(n).LeadsTo(p.at(use)) && !makesRoom(n, b.Container))
		}
		reported = true
		return false
	})
}

func (b borrow) isRenewedBy(n *syntax.Node) bool {
	return n == b.Access.Node || n == b.holder.Decl || n.Is(syntax.Assignment) && n.Field("left").Var() == b.holder && !b.holder.IsReference() ||
		n.Var() == b.holder && n.PassedTo().IsCall("tie")
}

// reserves tells whether the function around n gives a container its size in advance.
func reserves(n, container *syntax.Node) bool { return callsOn(n.Body(), container, "reserve") }

// makesRoom tells whether the function around n also erases from a container, so that an insertion may fit.
func makesRoom(n, container *syntax.Node) bool { return callsOn(n.Body(), container, "erase") }

func callsOn(function, container *syntax.Node, method string) bool {
	return function.Has(func(n *syntax.Node) bool { return n.IsCall(method) && n.Receiver().Text() == container.Text() })
}

// useAfter returns a use of the borrowed element that can follow a change to its container.
func (p *pass) useAfter(change *syntax.Node, b borrow) (use *syntax.Node) {
	// An object on the right of an assignment is read only after the left has been evaluated.
	if right, t := change.Parent.Field("right"), change.Type(); change.Fills("left") && change.Parent.IsOp(syntax.Assignment, "=") && t.Known() && !t.Pointer && !t.Builtin {
		for right.Is(syntax.Member) || right.IsCall("getSecond") {
			right = cmp.Or(right.Receiver(), right.Operand())
		}
		if right.Var() == b.holder {
			return right
		}
	}
	for loop := change.Loop(); loop != nil && !b.holder.Decl.Within(loop); loop = loop.Loop() {
		over := loop.Field("right")
		if name := over.Find(func(n *syntax.Node) bool { return n.Var() == b.holder }); name != nil && !over.Is(syntax.Call) && p.at(change).ContinuesLoop(loop) {
			return name
		}
	}
	p.at(change).Walk(func(n *syntax.Node) bool {
		// Code that only compares a pointer, or measures from it, is finding out if the elements moved.
		isMeasured := b.holder.Spelled.Pointer && n.Parent.IsOp(syntax.Binary, "==", "!=", "-") || n.Parent.IsOp(syntax.Pointer, "&") && n.Parent.Parent.IsOp(syntax.Binary, "==", "!=")
		if use == nil && !b.isRenewedBy(n) && (n.Var() == b.holder && !isMeasured || n.Is(syntax.Assignment) && n.Field("left").Var() == b.holder) {
			use = n
		}
		return use == nil && !b.isRenewedBy(n)
	})
	return use
}

// checkGrowthInLoop reports an insertion into the container that a loop steps through, or in which that lies.
func (p *pass) checkGrowthInLoop(walk syntax.Walk) {
	outer, isWhole := p.code.BorrowOf(walk.Over), api.ContainerOf(walk.Over.Type()).Moves && !walk.Over.Is(syntax.Call)
	if !isWhole && outer.Container == nil || !p.seesEndOf(walk.Loop) {
		return
	}
	for n := range walk.Loop.Field("body").All(syntax.Call, syntax.Subscript) {
		container, growth := walk.Over, flow.Surely
		if !isWhole || !p.call(n).Grows() || !n.Receiver().Same(walk.Over) {
			container, growth = outer.Container, p.code.Growth(n, outer)
		}
		if growth > flow.Never && n.IsEvaluatedWith(walk.Loop) && p.at(n).ContinuesLoop(walk.Loop) && !reserves(n, container) {
			p.reportEither(n, walk.Over, "This can grow %s and move its elements while the loop on line %d steps through them. Loop by index or over a copy, or insert after the loop.",
				container.Code(), p.code.Line(walk.Loop.Start)).inlineIf(growth == flow.Surely && container == walk.Over)
			return
		}
	}
}

// checkKeptAddress reports the address of an element that is put in another container, by a loop that goes on to add elements.
func (p *pass) checkKeptAddress(address *syntax.Node) {
	loop, isKept := address.Loop(), address.StoredIn().Is(syntax.Subscript) || p.call(address.PassedTo()).Grows()
	if address.Op != "&" || loop == nil || !isKept {
		return
	}
	element := p.code.BorrowOf(address.Operand())
	if element.Container == nil || element.Container.Var() != nil && element.Container.Var().Decl.Within(loop) || reserves(address, element.Container) {
		return
	}
	if growth := loop.Find(func(n *syntax.Node) bool { return p.call(n).Grows() && n.Receiver().Same(element.Container) }); growth != nil {
		p.reportEither(address, growth, "%s is kept, and dangles once line %d grows %s again. Keep an index, or use a container whose elements stay in place.",
			address.Code(), p.code.Line(growth.Start), element.Container.Code()).InSummary()
	}
}
