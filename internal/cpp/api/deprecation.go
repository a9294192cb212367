package api

import (
	"cmp"
	"math"
	"slices"

	"reviewbot/internal/cpp/syntax"
)

// Deprecation says that what a call uses is deprecated or gone.
type Deprecation struct {
	Member *Member
	IsGone bool
	// Release is the first in which that is so, or 0 if a header that was read says it.
	Release int
	// Argument is set if it is only the conversion of that argument.
	Argument *syntax.Node
}

// Deprecation returns what has become of the function, the class or the conversion that the call uses.
func (c *Call) Deprecation() (Deprecation, bool) {
	if _, isInherited := templateResults.lookUp(c); isInherited || c.Node == nil {
		return Deprecation{}, false
	}
	if class := c.namedClass(); class != nil && class.Deprecated {
		return deprecationOf(class), true
	}
	position := c.Insertion().Arg
	if t := position.Type(); t.Pointer && t.IsA("Instruction") && (c.isDeclaredByMacro() || c.Param(position.Position()).Type.Is("InsertPosition")) {
		takesPointer := func(m *Member) bool {
			return m.Kind == Function && len(m.Params) == 1 && m.Params[0].Type.Is("Instruction")
		}
		d, found := c.fateOf([]string{"InsertPosition"}, "InsertPosition", takesPointer)
		d.Argument = position
		return d, found
	}
	scopes := c.Class.Lineage
	switch {
	case c.Constructs:
		scopes = scopes[:min(1, len(scopes))]
	case c.Node.Receiver() == nil && len(scopes) == 0 && (c.Node.Scopes() != "" || len(c.Overloads) > 0 && c.Overloads[0].Scope == ""):
		scopes = []string{c.Node.Qualifier()}
	}
	return c.fateOf(scopes, c.Name, func(m *Member) bool { return m.Kind == Function && c.Accepts(m) })
}

// namedClass returns the class that the call casts to, constructs or names as its scope.
func (c *Call) namedClass() *Member {
	t := c.Class
	if c.Node.IsCast() || c.Node.IsIsa() {
		t = c.info.Spelled(c.Node.TypeArgs()[0])
	} else if !c.Constructs && c.Node.Scopes() == "" {
		return nil
	}
	if classes := filter(c.info.Declared(split(t.Class())), isKind(Class)); len(classes) > 0 {
		return classes[0]
	}
	return nil
}

// fateOf tells whether all the functions that could be meant are deprecated, or there used to be one and is none.
func (c *Call) fateOf(scopes []string, name string, couldBeMeant func(*Member) bool) (Deprecation, bool) {
	var now, earlier []*Member
	isDeclared := false
	for _, scope := range scopes {
		declared := c.info.Declared(scope, name)
		now, isDeclared = append(now, filter(declared, couldBeMeant)...), isDeclared || len(declared) > 0
	}
	if len(now) > 0 {
		if slices.ContainsFunc(now, func(m *Member) bool { return !m.Deprecated }) {
			return Deprecation{}, false
		}
		return deprecationOf(now[0]), true
	}
	for _, scope := range scopes {
		earlier = append(earlier, filter(tabled(scope, name), func(m *Member) bool { return m.Since <= c.info.release && couldBeMeant(m) })...)
	}
	if len(earlier) == 0 {
		return Deprecation{}, false
	}
	last := slices.MaxFunc(earlier, func(a, b *Member) int { return cmp.Compare(cmp.Or(a.Until, math.MaxInt), cmp.Or(b.Until, math.MaxInt)) })
	// A call that fits no overload of a name that is still there is more often misread than wrong.
	if isDeclared && !last.Deprecated || c.info.own.Declares(split(last.Scope)) {
		return Deprecation{}, false
	}
	if last.isIn(c.info.release) {
		return Deprecation{Member: last, IsGone: true}, true
	}
	// One that went without a marker may have moved to a base class that the table cannot follow.
	return Deprecation{Member: last, IsGone: true, Release: last.Until + 1}, last.Deprecated || !c.info.isTabledAnywhere(name)
}

func deprecationOf(m *Member) Deprecation {
	d := Deprecation{Member: m}
	if m.tabled {
		d.Release = m.Since
	}
	return d
}

// Header returns the one that declares the function, or else the class that it is called on.
func (c *Call) Header() string {
	if len(c.Overloads) > 0 {
		return c.Overloads[0].Header
	}
	if class := c.namedClass(); class != nil {
		return class.Header
	}
	if classes := filter(c.info.Declared(split(c.Class.Class())), isKind(Class)); len(classes) > 0 {
		return classes[0].Header
	}
	return ""
}
