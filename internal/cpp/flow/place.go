package flow

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Relation says how a place relates to its anchor.
type Relation int

// The relations between a place and its anchor.
const (
	// Before is at an instruction, or at whatever else the place may be.
	Before Relation = iota
	// After is at the successor of an instruction.
	After
	// BlockStart is begin() or front() of a block.
	BlockStart
	// FirstNonPHI is one of a block's queries for the first place past its PHIs.
	FirstNonPHI
)

// Place is a place in a block that a value may denote.
type Place struct {
	Relation Relation
	// Anchor is the instruction or the block to which Relation refers, where the place is derived from it.
	Anchor Use
	// Source is the expression that derives the place.
	Source *syntax.Node
	// Unwrapped is the &* that turned an iterator into a pointer, if any.
	Unwrapped *syntax.Node

	// via holds the values on the way from the use to the anchor, whose tests also speak of the place.
	via []Use
}

// Places returns the places that an instruction pointer or an iterator may denote.
func (u Use) Places() []Place { return Place{}.trace(u, maxDerivations) }

// maxDerivations bounds the steps by which a place is traced back. A merge counts for several.
const maxDerivations = 12

func (p Place) trace(u Use, depth int) []Place {
	v := u.Value
	if depth == 0 || !v.Exists() || v.Source == Unknown || v.Is(syntax.Null) {
		return nil
	}
	v.file().Spend(len(p.via) + 1)
	operand := func(inner *Value) Use { return v.operandUse(inner, u.At) }
	p.via = append(slices.Clip(p.via), u)
	switch {
	case v.Source == Merge && !v.isStepped(), v.Is(syntax.Call) && v.file().Call(v.Node).IsOwn() && api.IsPosition(v.Type()) && len(v.Origins()) > 0:
		var places []Place
		for _, origin := range v.Origins() {
			if !slices.ContainsFunc(p.via, func(passed Use) bool { return passed.Value == origin.Value }) {
				places = append(places, p.trace(origin, depth-2)...)
			}
		}
		return places
	case v.skipsNoPHIs(u.Node):
		return p.trace(v.inputs[0], depth-2)
	case v.inner() != nil && !v.Node.IsCast():
		if v.Node.IsOp(syntax.Pointer, "&") && v.Operand.Is(syntax.Pointer) {
			p.Unwrapped = v.Node
		}
		return p.trace(operand(v.inner()), depth-1)
	case v.Is(syntax.Increment) && v.Node.Op == "++", v.IsCall("getNextNode", "getNextNonDebugInstruction"):
		return p.after(operand(v.Operand), v.Node, depth)
	case v.IsCall("next") && len(v.Args) == 1:
		return p.after(operand(v.Arg(0)), v.Node, depth)
	case v.Is(syntax.Increment), v.IsCall("prev", "getPrevNode", "end", "instr_end", "getInsertionPointAfterDef"):
		return nil
	case v.IsCall("begin", "front", "instr_begin") && v.Operand.Exists() && mayBeBlock(v.Node.Receiver(), v.Operand):
		p.Relation, p.Anchor, p.Source = BlockStart, operand(v.Operand), v.Node
	case v.Call().SkipsPHIs():
		p.Relation, p.Anchor, p.Source = FirstNonPHI, operand(v.Operand), v.Node
	default:
		p.Anchor, p.Source = u, u.Node
	}
	return []Place{p}
}

// isStepped reports whether v is an iterator that a loop moves along.
func (v *Value) isStepped() bool {
	return v.IsLoopCarried() && slices.ContainsFunc(v.Leaves(), func(leaf Use) bool {
		return leaf.Value.Is(syntax.Increment) || leaf.Value.IsCall("next", "prev", "getNextNode", "getPrevNode", "erase")
	})
}

// skipsNoPHIs reports whether v is an iterator that is used after a loop has moved it past
// instructions of some other sort, so that it is still where it started if a PHI is there.
func (v *Value) skipsNoPHIs(use *syntax.Node) bool {
	if !v.isStepped() || use.Within(v.At.block.loop) && use != v.Node {
		return false
	}
	isOtherSort := func(f Fact) bool {
		subject, _ := f.Cond.ClassTest()
		isAsked := subject.Same(v) || f.Cond.Is(syntax.Call) && strings.HasPrefix(f.Cond.Node.Name(), "is") && (f.Cond.Operand.Same(v) || f.Cond.Arg(0).Same(v))
		return f.Holds && isAsked && !f.Cond.TestsFor(api.PHI)
	}
	return !slices.ContainsFunc(v.inputs[1:], func(step Use) bool { return !step.At.Knows(isOtherSort) })
}

// operandUse returns one of v's operands, with the expression that gives it.
func (v *Value) operandUse(operand *Value, at Point) Use {
	for _, n := range []*syntax.Node{v.Node.Receiver(), v.Node.Operand(), v.Node.Arg(0), v.Node.Field("value")} {
		if n != nil && v.At.block.function.use(n).Value == operand {
			return Use{operand, at, n}
		}
	}
	return Use{operand, at, operand.Node}
}

// after returns the places that follow an instruction. Past another place, nothing is known.
func (p Place) after(instruction Use, source *syntax.Node, depth int) []Place {
	var places []Place
	for _, inner := range (Place{}).trace(instruction, depth-1) {
		if inner.Relation == Before && !inner.isMergeTestedNotPHI() {
			p.Relation, p.Anchor, p.Source = After, inner.Anchor, source
			places = append(places, p)
		}
	}
	return places
}

func mayBeBlock(n *syntax.Node, v *Value) bool {
	t := v.Type()
	if n.Type().Class() != "" {
		t = n.Type()
	}
	return t.IsA("BasicBlock", "MachineBasicBlock", "VPBasicBlock") || t.Class() == "" && api.ContainerOf(t) == api.Container{}
}

// IsTestedNot reports whether the instruction at the place itself has been found not to be of a kind, as by a loop that skips PHIs.
func (p Place) IsTestedNot(kind api.Family) bool {
	return slices.ContainsFunc(p.via, func(u Use) bool {
		return u.At.Knows(func(f Fact) bool { return f.chance(u.Value, kind) == Never })
	})
}

// isMergeTestedNotPHI reports whether a variable that holds the anchor or another instruction has been found to be no PHI.
func (p Place) isMergeTestedNotPHI() bool {
	p.via = slices.DeleteFunc(slices.Clone(p.via), func(u Use) bool { return u.Value.Source != Merge || u.Value == p.Anchor.Value })
	return p.IsTestedNot(api.PHI)
}
