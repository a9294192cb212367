package flow

import (
	"cmp"
	"regexp"
	"slices"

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
	case v.IsCall("begin", "front", "instr_begin") && v.Operand.Exists() && mayBeBlock(v.Operand):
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

func mayBeBlock(v *Value) bool {
	t := v.Type()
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

// Position is one place where a call may put instructions, or a builder.
type Position struct {
	Place
	api.Insertion
	Site *syntax.Node

	file *File
	// inner is the position in a function of the file, to which Site hands the place.
	inner *Position
}

// Positions returns the places where the file puts instructions or builders.
func (f *File) Positions() []Position {
	if f.positions != nil {
		return f.positions
	}
	positions := []Position{}
	for site := range f.Root.All(syntax.Call, syntax.New, syntax.InitDeclarator) {
		if f.Call(site).IsOwn() && f.Call(site).Insertion().Arg == nil {
			positions = append(positions, f.handedOn(site)...)
		} else {
			positions = append(positions, f.positionsAt(site)...)
		}
	}
	for exit := range f.Root.All(syntax.Return) {
		if findsPosition.MatchString(exit.Body().Name()) && api.IsPosition(exit.Body().Type()) && exit.Enclosing(syntax.Lambda) == nil {
			positions = append(positions, f.positionsOf(exit, api.Insertion{Arg: exit.Child(0)})...)
		}
	}
	f.positions = positions
	return positions
}

// findsPosition matches the names of the functions that return where their callers are to insert.
var findsPosition = regexp.MustCompile(`Insert(ion)?(Po[is]|Pt)|InsPt`)

func (f *File) positionsAt(site *syntax.Node) []Position {
	return f.positionsOf(site, f.Call(site).Insertion())
}

func (f *File) positionsOf(site *syntax.Node, insertion api.Insertion) []Position {
	if insertion.Arg == nil || !f.At(site).IsReachable() {
		return nil
	}
	arg := f.Use(insertion.Arg)
	places := arg.Places()
	if insertion.IsAfter {
		places = Place{}.after(arg, insertion.Arg, maxDerivations)
	}
	var positions []Position
	for i, place := range places {
		// Several paths may bring the same place.
		if !slices.ContainsFunc(places[:i], func(other Place) bool { return other.Source == place.Source && other.Anchor == place.Anchor }) {
			positions = append(positions, Position{Place: place, Insertion: insertion, Site: site, file: f})
		}
	}
	return positions
}

// handedOn returns the places next to PHIs that a call derives, and at which a function of the file inserts.
func (f *File) handedOn(site *syntax.Node) []Position {
	var positions []Position
	for i, arg := range site.Args() {
		if t := f.Call(site).Param(i).Type; !api.IsPosition(t) {
			continue
		}
		for _, place := range f.Use(arg).Places() {
			if place.Relation != After && place.Relation != BlockStart {
				continue
			}
			if inner := f.Definition(site).positionAt(i); inner != nil {
				positions = append(positions, Position{place, api.Insertion{Arg: arg}, site, f, inner})
			}
		}
	}
	return positions
}

// positionAt returns where the helper inserts before a parameter without asking if that is a PHI.
func (h *Helper) positionAt(parameter int) *Position {
	if h == nil {
		return nil
	}
	for site := range h.Node.All(syntax.Call, syntax.New, syntax.InitDeclarator) {
		for _, at := range h.File.positionsAt(site) {
			if at.Relation == Before && at.Anchor.Value.Object() == h.Parameter(parameter) && !at.IsTestedNot(api.PHI) {
				return &at
			}
		}
	}
	return nil
}

// Inserted returns what is put at the position: the instruction that the site creates or moves, or else
// the calls that use the builder before it is moved again, in the order in which they run. Where
// the position is only handed on or returned, that is the site itself.
func (p Position) Inserted() []Use {
	f := p.file
	switch {
	case p.inner != nil:
		return p.inner.Inserted()
	case p.Instruction != nil:
		return []Use{f.Use(p.Instruction)}
	case p.Builder == nil:
		return []Use{f.Use(p.Site)}
	case p.Builder == p.Site:
		return []Use{f.Use(cmp.Or(p.Site.MethodCall(), p.Site.PassedTo(), p.Site))}
	}
	var inserted []Use
	builder, scope := p.Builder.Object(), p.guardedScope()
	isBuilder := func(n *syntax.Node) bool { return n.Object().Same(builder) }
	f.At(p.Site).Walk(func(n *syntax.Node) bool {
		switch call := f.Call(n); {
		case n == p.Site, scope != nil && !n.Within(scope), isBuilder(n.Receiver()) && call.MovesBuilder():
			return false
		case isBuilder(n.Receiver()) && n.IsCall("Insert", "insert", "insertInstr"):
			inserted = append(inserted, f.Use(n.Arg(0)))
		case isBuilder(n.Receiver()) && call.Emits(), slices.ContainsFunc(n.Args(), isBuilder) && !call.Constructs:
			inserted = append(inserted, f.Use(n))
		}
		return true
	})
	return inserted
}

// guardedScope returns the block at whose end an InsertPointGuard moves the builder back, if there is one.
func (p Position) guardedScope() *syntax.Node {
	for statement := p.Site.Statement(); statement != nil; statement = statement.Parent.Statement() {
		for earlier := statement.Previous(); earlier != nil; earlier = earlier.Previous() {
			p.file.Spend(1)
			if earlier.Is(syntax.Declaration) && earlier.Field("type").Name() == "InsertPointGuard" {
				return statement.Parent
			}
		}
	}
	return nil
}
