package api

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Info resolves the names of one source. It is for one goroutine at a time.
type Info struct {
	*Library
	// Project is the one whose names the source sees first.
	Project Project

	path   string
	others *Library // without the source's own declarations
	own    *Header
	usings []string
	// seesLLVM is unset where only LLVM's containers and utilities can be named without llvm::.
	seesLLVM bool

	scopes   map[*syntax.Node]string
	lineages map[string][]string
	found    map[lookup]*Member
	types    map[*syntax.Node]*syntax.Type
	calls    map[*syntax.Node]*Call
}

// Project is a part of llvm-project that has classes named like LLVM IR's. Its value is its namespace.
type Project string

// The projects.
const (
	LLVM      Project = ""
	Clang     Project = "clang"
	MLIR      Project = "mlir"
	SandboxIR Project = "sandboxir"
)

// Bind resolves a source against a library, and lets its nodes tell their types.
func Bind(path string, file *syntax.File, library *Library) *Info {
	own := readHeader(path, file)
	i := newInfo(path, own, library)
	i.Project = projectOf(path, file)
	i.seesLLVM = i.Project == LLVM
	if i.Project != LLVM {
		i.usings = []string{string(i.Project)}
	}
	for using := range file.Root.All(syntax.Using) {
		name, ok := strings.CutPrefix(strings.TrimSuffix(using.Code(), ";"), "using namespace ")
		if name == "llvm" {
			i.seesLLVM = i.Project != SandboxIR
		} else if space := i.findType(context{inSource: true}, name); ok && space != nil {
			i.usings = append(i.usings, space.Qualified())
		}
	}
	clear(i.found)
	file.TypeOf = i.TypeOf
	return i
}

func newInfo(path string, own *Header, library *Library) *Info {
	return &Info{
		Library: library.Under(own), path: path, others: library, own: own,
		scopes: map[*syntax.Node]string{}, lineages: map[string][]string{}, found: map[lookup]*Member{},
		types: map[*syntax.Node]*syntax.Type{}, calls: map[*syntax.Node]*Call{},
	}
}

// Under returns how the source resolves with one more header laid over the library.
func (i *Info) Under(h *Header) *Info {
	under := newInfo(i.path, i.own, i.others.Under(h))
	under.Project, under.usings, under.seesLLVM = i.Project, i.usings, i.seesLLVM
	return under
}

// Rebind is [Bind] for another parse of the same source.
func (i *Info) Rebind(file *syntax.File) *Info { return Bind(i.path, file, i.others) }

func projectOf(path string, file *syntax.File) Project {
	switch top, _, _ := strings.Cut(path, "/"); {
	case strings.Contains(path, "SandboxIR/") || strings.Contains(path, "SandboxVectorizer/"):
		return SandboxIR
	case file.Includes("clang/") && !file.Includes("mlir/"), strings.HasPrefix(top, "clang"):
		return Clang
	case file.Includes("mlir/"), top == "mlir":
		return MLIR
	}
	return LLVM
}

// context is where a name is written.
type context struct {
	scope string
	// inSource lets the source's using directives apply.
	inSource bool
}

type lookup struct {
	context
	name string
}

func (i *Info) contextOf(m *Member) context { return context{m.Scope, m.Header == i.own.Path} }

// contextAt returns the class of the method around n, or else the classes and namespaces around it.
func (i *Info) contextAt(n *syntax.Node) context {
	function := n
	if !n.Is(syntax.Function) {
		function = n.Enclosing(syntax.Function)
	}
	if function == nil {
		return context{scopeOf(n), true}
	}
	scope, cached := i.scopes[function]
	if !cached {
		scope = join(scopeOf(function), function.Qualifier())
		if class := i.findType(context{scopeOf(function), true}, function.Scopes()); class != nil {
			scope = class.Qualified()
		}
		i.scopes[function] = scope
	}
	return context{scope, true}
}

// find returns what a name, which may be qualified, means in a context.
func (i *Info) find(c context, name string, wanted func(*Member) bool) []*Member {
	switch qualifier, last := split(name); {
	case qualifier == "llvm":
		return i.inherited("", last, wanted)
	case qualifier != "":
		if class := i.resolve(c, typeNamed(qualifier)).Class(); class != "" {
			return i.inherited(class, last, wanted)
		}
		if space := i.findType(c, qualifier); space != nil {
			return i.inherited(space.Qualified(), last, wanted)
		}
		return i.inherited(withoutLLVM(qualifier), last, wanted)
	}
	for scope := c.scope; scope != ""; scope, _ = split(scope) {
		if members := i.inherited(scope, name, wanted); len(members) > 0 {
			return members
		}
	}
	if !c.inSource {
		return i.inherited("", name, wanted)
	}
	if members := filter(i.own.byName[memberKey{"", name}], wanted); len(members) > 0 {
		return members
	}
	for _, scope := range i.usings {
		if members := i.inherited(scope, name, wanted); len(members) > 0 {
			return members
		}
	}
	return i.inherited("", name, func(m *Member) bool { return wanted(m) && (i.seesLLVM || isUtility(m)) })
}

func isUtility(m *Member) bool {
	return m.Kind == Namespace || strings.HasPrefix(m.Header, "llvm/ADT/") || strings.HasPrefix(m.Header, "llvm/Support/")
}

func (i *Info) findType(c context, name string) *Member {
	key := lookup{c, name}
	m, cached := i.found[key]
	if cached || name == "" {
		return m
	}
	i.found[key] = nil // A name that depends on itself means nothing.
	if members := i.find(c, name, isKind(Namespace, Class, Enum, Alias)); len(members) > 0 {
		m = members[0]
		// Functions may each have an alias of one name.
		if m.Kind == Alias && slices.ContainsFunc(members, func(other *Member) bool { return formatType(other.Type) != formatType(m.Type) }) {
			m = nil
		}
	}
	i.found[key] = m
	return m
}

// inherited returns the members of a name in the first of a scope and its bases that has any.
func (i *Info) inherited(scope, name string, wanted func(*Member) bool) []*Member {
	for _, class := range i.lineage(scope) {
		if members := filter(i.Declared(class, name), wanted); len(members) > 0 {
			return members
		}
	}
	return nil
}

func filter(members []*Member, wanted func(*Member) bool) []*Member {
	var kept []*Member
	for _, m := range members {
		if wanted(m) {
			kept = append(kept, m)
		}
	}
	return kept
}

// lineage returns a scope, and then the bases of the class that it is.
func (i *Info) lineage(scope string) []string {
	if lineage, cached := i.lineages[scope]; cached {
		return lineage
	}
	lineage := []string{scope}
	i.lineages[scope] = lineage // A class may name itself as a base.
	for _, class := range filter(i.Declared(split(scope)), isKind(Class)) {
		for _, base := range class.Params {
			for _, ancestor := range i.resolve(i.contextOf(class), base.Type).Lineage {
				if !slices.Contains(lineage, ancestor) {
					lineage = append(lineage, ancestor)
				}
			}
		}
	}
	i.lineages[scope] = slices.Clip(lineage)
	return lineage
}

// Named returns the type of a class, given by its qualified name.
func (i *Info) Named(class string) syntax.Type { return i.resolve(context{}, typeNamed(class)) }

func typeNamed(qualified string) syntax.Type {
	qualifier, name := split(qualified)
	return syntax.Type{Qualifier: qualifier, Name: name}
}

// resolve follows aliases, and finds the lineage of a type and of its arguments.
func (i *Info) resolve(c context, t syntax.Type) syntax.Type {
	const longestChain = 8
	return i.resolveWithin(longestChain, c, t)
}

func (i *Info) resolveWithin(depth int, c context, t syntax.Type) syntax.Type {
	if t.Builtin || !t.Known() || depth == 0 {
		return t
	}
	t.Args = slices.Clone(t.Args)
	for n, argument := range t.Args {
		t.Args[n] = i.resolveWithin(depth/2, c, argument)
	}
	switch m := i.findType(c, join(t.Qualifier, t.Name)); {
	case m == nil:
	case strings.HasSuffix(t.Name, "iterator"):
		t.Qualifier = m.Scope // What it iterates over says more than the template behind it.
	case m.Kind == Class:
		t.Lineage = i.lineage(m.Qualified())
	case m.Kind == Alias:
		target := i.resolveWithin(depth-1, i.contextOf(m), m.Type)
		target.Pointer = target.Pointer || t.Pointer
		target.Reference = target.Reference || t.Reference
		target.Const = target.Const || t.Const
		target.Array = target.Array || t.Array
		return target
	}
	return t
}
