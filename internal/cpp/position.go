package cpp

import "slices"

// Relation says how a place relates to its anchor.
type Relation int

// The relations between a place and its anchor.
const (
	// Before is at an instruction, or at whatever else the position may be.
	Before Relation = iota
	// After is at the successor of an instruction.
	After
	// BlockStart is begin() or front() of a block.
	BlockStart
	// FirstNonPHI is one of a block's start-of-block queries.
	FirstNonPHI
)

// Position is one place where code may put an instruction. A ?: gives two.
type Position struct {
	// Site is the call or declaration that takes the position.
	Site *Node
	// Arg is the position as the site spells it.
	Arg *Node
	// Source is the expression that Arg comes from, seen through locals and ?:.
	Source   *Node
	Relation Relation
	// Anchor is the instruction or block to which Relation refers.
	Anchor *Node
	// Unwrapped is the &* that turned an iterator into a pointer, if any.
	Unwrapped *Node
	// Builder is the builder that the site moves or declares, if any.
	Builder *Node
}

// Positions returns the places where the file puts instructions or builders.
func (f *File) Positions() []Position {
	if f.positions != nil {
		return f.positions
	}
	positions := []Position{}
	for n := range f.Root.All(Call, New, initDeclarator) {
		switch p := site(n); {
		case p.Arg == nil:
		case p.Relation == After:
			p.Source, p.Anchor = p.Arg, p.Arg.withoutIterator()
			positions = append(positions, p)
		default:
			positions = p.trace(p.Arg, positions)
		}
	}
	f.positions = positions
	return positions
}

// site returns the position that n takes, with no Arg if it takes none.
func site(n *Node) Position {
	p := Position{Site: n}
	switch {
	case n.Is(initDeclarator):
		if v := n.nameNode().Var(); v != nil && v.Type().isBuilder() && v.Init.Is(Arguments, BracedList) {
			p.Builder, p.Arg = v.Name, v.Init.Child(min(1, len(v.Init.Children)-1))
		}
	case n.IsCall("IRBuilder"):
		p.Builder, p.Arg = n, n.Arg(min(1, len(n.Args())-1))
	case n.IsCall("SetInsertPoint", "setInsertPt", "setInstr", "setInstrAndDebugLoc"):
		p.Builder, p.Arg = n.Receiver(), n.Arg(-1)
	case n.IsCall("insertAfter", "moveAfter") && len(n.Args()) == 1 && n.Receiver() != nil:
		p.Arg, p.Relation = n.Arg(0), After
	case n.IsCall("insertBefore", "moveBefore", "insertInto", "getAsInstruction") && n.Receiver() != nil:
		p.Arg = n.Arg(-1)
	case n.Receiver() == nil && n.CreatedClass() != "" && n.endsWithPosition():
		p.Arg = n.Arg(-1)
	}
	return p
}

func (n *Node) movesBuilder() bool {
	return n.IsCall("SetInsertPoint", "SetInsertPointPastAllocas", "restoreIP", "setInsertPt", "setInstr", "setInstrAndDebugLoc")
}

// endsWithPosition tells a position from an operand as the last argument of an instruction.
func (n *Node) endsWithPosition() bool {
	last, name := n.Arg(-1).Origin(), n.Arg(-2)
	return last.IsCall("getIterator", "getNextNode", "begin", "front", "next") || last.isFirstNonPHI() ||
		last.Is(Increment) || n.Name() == "StoreInst" && len(n.Args()) > 2 ||
		name.Has((*Node).IsString) || name.IsCall("getName")
}

func (n *Node) isFirstNonPHI() bool {
	return n.IsCall("getFirstNonPHI", "getFirstNonPHIIt", "getFirstInsertionPt")
}

// trace follows the expression back to the places that it may denote.
func (p Position) trace(n *Node, positions []Position) []Position {
	if n == nil {
		return positions
	}
	const stepsPerPlace = 25
	n.file.spend(stepsPerPlace)
	p.Source, p.Anchor = n, n
	switch v := n.Var(); {
	case n.Is(Ternary):
		return p.trace(n.Field("alternative"), p.trace(n.Field("consequence"), positions))
	case n.Is(Pointer):
		if n.Op == "&" && n.Operand().IsOp(Pointer, "*") {
			p.Unwrapped = n
		}
		return p.trace(n.Operand(), positions)
	case n.IsCall("getIterator"):
		return p.trace(n.Receiver(), positions)
	case v.Value().isDerivedPosition():
		return p.trace(v.Value(), positions)
	case n.advancedOnce():
		p.Relation, p.Anchor = After, v.Init.withoutIterator()
	case n.IsCall("getNextNode", "getNextNonDebugInstruction"):
		p.Relation, p.Anchor = After, n.Receiver()
	case n.IsCall("next") && len(n.Args()) == 1:
		p.Relation, p.Anchor = After, n.Arg(0).withoutIterator()
	case n.Is(Increment) && n.Op == "++" && n.Start < n.Operand().Start:
		p.Relation, p.Anchor = After, n.Operand().withoutIterator()
	case n.IsCall("begin", "front") && n.Receiver() != nil:
		p.Relation, p.Anchor = BlockStart, n.Receiver()
	case n.isFirstNonPHI():
		p.Relation, p.Anchor = FirstNonPHI, n.Receiver()
	}
	return append(positions, p)
}

// isDerivedPosition reports whether a local's value says more than the local's type does.
func (n *Node) isDerivedPosition() bool {
	if n.IsCall("front", "begin") {
		container := n.Receiver().Type()
		return container.Is("BasicBlock", "MachineBasicBlock") || !container.Known() && n.Field("function").Op == "->"
	}
	return n.Is(Ternary, Pointer, Increment, Identifier) || n.isFirstNonPHI() ||
		n.IsCall("getIterator", "getNextNode", "getNextNonDebugInstruction", "next")
}

// advancedOnce reports whether n is an iterator whose only change is one unconditional ++ before n.
func (n *Node) advancedOnce() bool {
	v := n.Var()
	if !v.Is(Local) || v.Init == nil {
		return false
	}
	writes := slices.DeleteFunc(slices.Clone(v.Uses), func(use *Node) bool { return !use.IsWritten() })
	return len(writes) == 1 && writes[0].Parent.IsOp(Increment, "++") && writes[0].Start < n.Start &&
		writes[0].Statement().Is(Statement) && writes[0].Statement().Parent == v.Decl.Parent
}

// withoutIterator returns the instruction that an iterator was made from, or else n.
func (n *Node) withoutIterator() *Node {
	iterator := n
	if v := n.Var(); v.Is(Local) && v.Init != nil && (v.Value() != nil || n.Parent.Is(Increment) && v.Uses[0] == n) {
		iterator = v.Init
	}
	switch {
	case iterator.IsCall("getIterator"):
		return iterator.Receiver()
	case iterator.IsCall("iterator"):
		return iterator.Arg(0)
	case iterator.Is(Arguments):
		return iterator.Child(0)
	}
	return n
}
