package cpp

import (
	"slices"
	"strings"
)

// Storage says where a variable is declared.
type Storage int

// The places where a variable can be declared.
const (
	Local Storage = iota
	Static
	Parameter
	LoopVariable // of a range-for
	InCondition
	Binding // a structured binding or a lambda's init-capture
	DataMember
	Global
)

// Var is a declared name.
type Var struct {
	Name    *Node
	Storage Storage
	// Decl is the declaration, parameter or range-for that declares it.
	Decl *Node
	// Init is what follows the name: an expression, a braced list or constructor arguments.
	Init *Node
	// Uses holds every mention but the declaration, in source order.
	Uses []*Node
	// Spelled is the type as it is written, which may be auto or an alias.
	Spelled Type

	scope      *Node
	reassigned bool
	resolved   *Type
}

// Var returns the variable that a name refers to, if this file declares it.
func (n *Node) Var() *Var {
	if n == nil {
		return nil
	}
	return n.variable
}

// Is reports whether v is declared in one of the places.
func (v *Var) Is(places ...Storage) bool { return v != nil && slices.Contains(places, v.Storage) }

// IsReassigned reports whether v may get another value after its first.
func (v *Var) IsReassigned() bool { return v != nil && v.reassigned }

// Value returns the initialiser of a local that is never assigned again.
func (v *Var) Value() *Node {
	if !v.Is(Local, InCondition) || v.reassigned || v.Init.Is(Arguments) {
		return nil
	}
	v.Name.file.spend(1)
	return v.Init
}

// Value looks through single-assignment locals.
func (n *Node) Value() *Node {
	for n.Var().Value() != nil {
		n = n.Var().Value()
	}
	return n
}

// Range returns what a loop variable iterates over.
func (v *Var) Range() *Node {
	if !v.Is(LoopVariable) {
		return nil
	}
	return v.Decl.Field("right")
}

// Initializes returns the variable of which n is the initialiser.
func (n *Node) Initializes() *Var {
	if !n.Fills("value") {
		return nil
	}
	return n.Parent.Field("declarator").nameNode().Var()
}

// StoredIn returns the name that n initialises or is assigned to.
func (n *Node) StoredIn() *Node {
	if v := n.Initializes(); v != nil {
		return v.Name
	}
	if n.Fills("right") && n.Parent.IsOp(Assignment, "=") {
		return n.Parent.Field("left")
	}
	return nil
}

// Consumers returns the places where the value of n is used: n itself, or the
// uses of the local that it initialises, up to the local's next assignment.
func (n *Node) Consumers() []*Node {
	v := n.Initializes()
	if v == nil {
		return []*Node{n}
	}
	var uses []*Node
	var write *Node
	for _, use := range v.Uses {
		switch {
		case write != nil && !use.Within(write):
			return uses
		case use.IsWritten():
			write = use.Parent
		default:
			uses = append(uses, use)
		}
	}
	return uses
}

// IsWritten reports whether this mention may give the name a new value.
func (n *Node) IsWritten() bool {
	parent := n.Up()
	if call := n.PassedTo(); call != nil {
		name := call.Name()
		return name == "swap" || name == "tie" || name == "advance" && call.Arg(0) == n ||
			call.IsPattern() && name != "m_Specific" && name != "m_Deferred"
	}
	return parent.Is(Assignment) && n.Fills("left") || parent.Is(Increment) ||
		parent.IsOp(Pointer, "&") && n.Type().Pointer
}

// HasHiddenUses reports whether the name is written in the variable's scope
// more often than the tree shows, as in a macro's body or a template argument.
func (v *Var) HasHiddenUses() bool {
	file, name := v.Name.file, v.Name.Text()
	scope := Span{v.Name.End, v.scope.End}
	file.spend((scope.End-scope.Start)/8 + len(file.Directives))
	for _, directive := range file.Directives {
		if directive.Name == "define" && strings.Contains(directive.Argument, name) &&
			slices.Contains(strings.FieldsFunc(directive.Argument, func(r rune) bool { return !isWordByte(byte(r)) }), name) {
			return true
		}
	}
	for at := scope.Start; at < scope.End; {
		end := tokenEnd(file.code, at)
		if file.code[at:end] == name {
			if node := file.at(Span{at, end}); node.variable == nil && !node.Is("field_identifier") {
				return true
			}
		}
		at = end
	}
	return false
}

// Attributes returns the source of the attributes and attribute macros of a declaration.
func (n *Node) Attributes() []string {
	file := n.file
	start := n.Parent.Start
	if previous := n.Previous(); previous != nil {
		start = previous.End
	}
	end := n.End
	if body := n.Field("body"); body != nil {
		end = body.Start
	}
	var found []string
	i, _ := slices.BinarySearchFunc(file.attributes, start, func(s Span, at int) int { return s.Start - at })
	for ; i < len(file.attributes) && file.attributes[i].Start < end; i++ {
		found = append(found, file.code[file.attributes[i].Start:file.attributes[i].End])
	}
	return found
}

// FirstUse returns the first of [Node.Consumers], or the next mention of the name
// that n is assigned to, unless it is in a lambda, which may run at any time.
func (n *Node) FirstUse() *Node {
	if name := n.StoredIn(); name.Is(Identifier) && n.Parent.Is(Assignment) && n.Parent.Parent.Is(Statement) {
		return n.nextUse(name)
	}
	if uses := n.Consumers(); len(uses) > 0 && uses[0].Enclosing(Lambda) == n.Enclosing(Lambda) {
		return uses[0]
	}
	return nil
}

// nextUse returns the first mention of a local or a parameter in the rest of n's block.
func (n *Node) nextUse(name *Node) *Node {
	if !name.Var().Is(Local, Parameter) {
		return nil
	}
	for later := range n.Following(n.Statement().Parent) {
		if use := later.Find(name.Same); use != nil {
			if !use.IsEvaluatedWith(later) {
				return nil
			}
			return use
		}
	}
	return nil
}
