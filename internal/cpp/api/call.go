package api

import (
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/cpp/syntax"
)

// Call is a call, a new expression or a declarator that calls a constructor, with what it resolves to.
type Call struct {
	Node *syntax.Node
	// Name is the function's, or for a constructor the class's.
	Name string
	// Class is the type of the receiver, the scope that is written, or the class that is constructed.
	Class      syntax.Type
	Constructs bool
	// Overloads holds the functions that may be meant, going by the number and the types of the arguments.
	Overloads []*Member

	info *Info
}

// Call resolves a call. For another node, the result calls nothing.
func (i *Info) Call(n *syntax.Node) *Call {
	if !n.Is(syntax.Call, syntax.New, syntax.InitDeclarator, syntax.BracedValue) {
		return &noCall
	}
	c := i.calls[n]
	if c == nil {
		c = &Call{Node: n, Name: n.Name(), info: i}
		i.calls[n] = c
		c.Overloads = c.viable(c.candidates())
	}
	return c
}

var noCall Call

func (c *Call) candidates() []*Member {
	i, n := c.info, c.Node
	callee := n.Field("function")
	switch {
	case n.Is(syntax.InitDeclarator):
		return c.constructors(i.TypeOf(n.NameNode()))
	case callee == nil:
		return c.constructors(i.Spelled(n))
	case callee.Is(syntax.Member):
		c.Class = i.objectOf(callee)
		if c.Class.Class() == "" {
			c.guessClass()
		}
		if c.Class.Class() == "" {
			return nil
		}
		return i.inherited(c.Class.Class(), c.Name, isKind(Function))
	case callee.Var() != nil, c.Name == "", n.IsCast(), n.IsIsa():
		return nil
	}
	here, name := i.contextAt(n), join(n.Scopes(), c.Name)
	if class := i.findType(here, name); class != nil && class.Kind != Namespace || name == "std::string" || callee.Is("primitive_type") {
		return c.constructors(i.resolve(here, callee.Spelled()))
	}
	functions := i.find(here, name, isKind(Function))
	if n.Scopes() != "" {
		c.Class = i.resolve(here, typeNamed(n.Scopes()))
	} else if len(functions) > 0 && functions[0].Scope != "" {
		c.Class = i.Named(functions[0].Scope)
	}
	return functions
}

func (c *Call) constructors(class syntax.Type) []*Member {
	c.Name, c.Class, c.Constructs = class.Name, class, true
	if class.Class() == "" || class.Pointer {
		return nil
	}
	return filter(c.info.Declared(class.Class(), class.Name), isKind(Function))
}

// guessClass goes by the method, since projects derive builders of their own and keep them under any name.
func (c *Call) guessClass() {
	class := distinctiveMethods[c.Name]
	switch receiver := c.Node.Receiver().Name() + c.Class.Name; {
	case strings.Contains(receiver, "Folder"):
	case strings.HasPrefix(c.Name, "Create") && len(c.info.Declared("IRBuilderBase", c.Name)) > 0:
		class = "IRBuilderBase"
	case strings.HasPrefix(c.Name, "build") && len(c.info.Declared("MachineIRBuilder", c.Name)) > 0:
		class = "MachineIRBuilder"
	case c.Node.IsCall("insertBefore", "moveBefore") && !c.Class.Known() && c.info.TypeOf(c.Node.Arg(0)).IsA("Instruction"):
		class = "Instruction"
	}
	if class != "" && (c.info.seesLLVM || class == "IRBuilderBase") {
		c.Class = c.info.Named(class)
	}
}

// distinctiveMethods gives the one class that has a method of each name.
var distinctiveMethods = byName(map[string]string{
	"SetInsertPoint GetInsertBlock": "IRBuilderBase",
	"getNextNonDebugInstruction getPrevNonDebugInstruction getInsertionPointAfterDef": "Instruction",
	"getFirstInsertionPt getFirstNonPHIIt":                                            "BasicBlock",
	"getPointerTo":                                                                    "Type",
})

// viable keeps the overloads that can take the arguments, and of those the ones that match most of them exactly.
func (c *Call) viable(candidates []*Member) []*Member {
	args := c.Node.Args()
	candidates = filter(candidates, func(m *Member) bool { return m.takes(len(args)) })
	if len(candidates) < 2 {
		return candidates
	}
	var best []*Member
	bestScore := 0
	for _, m := range candidates {
		switch score := c.score(m); {
		case score > bestScore:
			best, bestScore = []*Member{m}, score
		case score == bestScore:
			best = append(best, m)
		}
	}
	return best
}

// Accepts reports whether a function could take the call's arguments.
func (c *Call) Accepts(m *Member) bool { return m.takes(len(c.Node.Args())) && c.score(m) >= 0 }

// score counts the arguments that surely match, or is negative if one cannot.
func (c *Call) score(m *Member) int {
	score := 0
	for n, arg := range c.Node.Args()[:min(len(m.Params), len(c.Node.Args()))] {
		fit := fits(arg, c.info.TypeOf(arg), c.info.resolve(c.info.contextOf(m), m.Params[n].Type))
		if fit == mismatch {
			return -1
		}
		score += int(fit)
	}
	return score
}

type fit int

const (
	mismatch fit = iota - 1
	unsure
	match
)

func fitIf(matches bool) fit {
	if matches {
		return match
	}
	return mismatch
}

// valueClasses are made from no number and no pointer without being asked.
var valueClasses = strings.Fields("APInt APFloat Twine StringRef LLVMContext SDLoc Align")

func fits(arg *syntax.Node, given, wanted syntax.Type) fit {
	isNumber := arg.Is(syntax.Number, syntax.True, syntax.False) || arg.IsOp(syntax.Unary, "-") && arg.Operand().Is(syntax.Number) || given.Builtin && !given.Pointer
	wantsNumber := wanted.Builtin && !wanted.Pointer
	switch {
	case !wanted.Known() || wanted.Name == firstTypeArgument || wanted.Array || given.Array:
		return unsure
	case arg.IsString():
		return fitIf(wanted.Is("Twine", "StringRef", "StringLiteral", "char", "string"))
	case isNumber && (wantsNumber || wanted.Pointer || wanted.IsA(valueClasses...) || ContainerOf(wanted).IsMap || wanted.Reference && !wanted.Const):
		return fitIf(wantsNumber)
	case strings.HasSuffix(given.Name, "iterator"):
		return fitsIterator(wanted)
	case given.Class() == "":
		return unsure
	case given.Pointer == wanted.Pointer && given.IsA(wanted.Class()):
		return match
	case given.Pointer && (wanted.Pointer && wanted.Class() != "" || wantsNumber || wanted.IsA(valueClasses...) || given.IsA("Instruction") && strings.HasSuffix(wanted.Name, "iterator")),
		given.IsA(valueClasses...) && (wantsNumber || wanted.Pointer):
		return mismatch
	}
	return unsure
}

func fitsIterator(wanted syntax.Type) fit {
	switch {
	case wanted.Pointer && wanted.IsA("Value"):
		return mismatch
	case IsPosition(wanted):
		return match
	}
	return unsure
}

// result returns the type that all the overloads return.
func (c *Call) result() syntax.Type {
	var result syntax.Type
	for n, m := range c.Overloads {
		t := c.info.typeOfMember(m)
		if t.Name == firstTypeArgument {
			isPointer, args := t.Pointer, c.Node.TypeArgs()
			if len(args) == 0 {
				return syntax.Type{}
			}
			t = c.info.Spelled(args[0])
			t.Pointer = t.Pointer || isPointer
		}
		sameName := t.Name == result.Name || strings.HasSuffix(t.Name, "iterator") && strings.HasSuffix(result.Name, "iterator")
		if t.Is("auto") || n > 0 && (!sameName || t.Pointer != result.Pointer || t.Reference != result.Reference) {
			return syntax.Type{}
		}
		result = t
	}
	return result
}

// Param returns the parameter that takes an argument, with its type resolved, if all the overloads agree on it.
func (c *Call) Param(position int) Param {
	var p Param
	for n, m := range c.Overloads {
		if position >= len(m.Params) || n > 0 && m.Params[position].Name != p.Name {
			return Param{}
		}
		t := c.info.resolve(c.info.contextOf(m), m.Params[position].Type)
		if n > 0 && t.Name != p.Type.Name {
			t = syntax.Type{}
		}
		p = Param{m.Params[position].Name, t, m.Params[position].Optional}
	}
	return p
}

// Argument returns the argument for the parameter that has one of the names, in any case.
func (c *Call) Argument(names ...string) *syntax.Node {
	for position, arg := range c.Node.Args() {
		name := c.Param(position).Name
		if slices.ContainsFunc(names, func(wanted string) bool { return strings.EqualFold(name, wanted) }) {
			return arg
		}
	}
	return nil
}

// MayAssign reports whether an overload takes an argument by a reference through which it can assign.
func (c *Call) MayAssign(position int) bool {
	return slices.ContainsFunc(c.Overloads, func(m *Member) bool { return position < len(m.Params) && m.Params[position].IsOutput() })
}

// IsOwn reports whether the source itself declares the function.
func (c *Call) IsOwn() bool { return len(c.Overloads) > 0 && c.Overloads[0].Header == c.info.own.Path }

// facts is a table of what functions do. A key is a list of names between spaces, each one of:
//
//	Class::name  a method, called on that class or on one derived from it
//	?::name      a method of an object whose class is not known
//	name         a function that is called on no object
type facts[T any] map[string][]fact[T]

type fact[T any] struct {
	class string
	value T
}

func newFacts[T any](rows map[string]T) facts[T] {
	table := facts[T]{}
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		for qualified := range strings.FieldsSeq(key) {
			class, name := split(qualified)
			table[name] = append(table[name], fact[T]{class, rows[key]})
		}
	}
	return table
}

// lookUp returns the row for a call. The nearest class decides.
func (table facts[T]) lookUp(c *Call) (value T, found bool) {
	rows := table[c.Name]
	if len(rows) == 0 {
		return value, false
	}
	classes := c.Class.Lineage
	if c.Node.Receiver() == nil {
		classes = append(slices.Clip(classes), "")
	} else if len(classes) == 0 {
		classes = []string{"?"}
	}
	for _, class := range classes {
		if n := slices.IndexFunc(rows, func(row fact[T]) bool { return row.class == class }); n >= 0 {
			return rows[n].value, true
		}
	}
	return value, false
}

// functions is a set of functions, named as in [facts].
type functions struct{ facts[bool] }

func newFunctions(names string) functions { return functions{newFacts(map[string]bool{names: true})} }

func (set functions) has(c *Call) bool {
	_, found := set.lookUp(c)
	return found
}
