package flow

import (
	"cmp"
	"regexp"
	"slices"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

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
	switch {
	case insertion.IsAfter:
		places = Place{}.after(arg, insertion.Arg, maxDerivations)
	case insertion.IsFirst:
		places = []Place{{Relation: BlockStart, Anchor: arg, Source: insertion.Arg}}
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
func (p Position) Inserted() []Use { return p.inserted(func(*block) bool { return true }) }

// InsertedIf is [Position.Inserted] on the paths that are taken if the anchor is of a kind.
func (p Position) InsertedIf(kind api.Family) []Use {
	return p.inserted(func(b *block) bool { return !b.fact.rulesOut(p.Anchor.Value, kind) })
}

func (p Position) inserted(enters func(*block) bool) []Use {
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
	f.At(p.Site).walk(func(n *syntax.Node) bool {
		switch call := f.Call(n); {
		case n == p.Site, scope != nil && !n.Within(scope), isBuilder(n.Receiver()) && call.MovesBuilder():
			return false
		case isBuilder(n.Receiver()) && n.IsCall("Insert", "insert", "insertInstr"):
			inserted = append(inserted, f.Use(n.Arg(0)))
		case isBuilder(n.Receiver()) && call.Emits(), slices.ContainsFunc(n.Args(), isBuilder) && !call.Constructs:
			inserted = append(inserted, f.Use(n))
		}
		return true
	}, enters)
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
