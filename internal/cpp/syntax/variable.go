package syntax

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

	scope *Node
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

// IsVisibleAt reports whether n is in the variable's scope, after its declaration.
func (v *Var) IsVisibleAt(n *Node) bool {
	return v.Is(DataMember) || n.Within(v.scope) && v.Name.Start <= n.Start
}

// IsReference reports whether v is declared as a reference, or is a name of a structured binding that is one.
func (v *Var) IsReference() bool {
	return v.Spelled.Reference || v.Name.Parent.Is(bindingDeclarator) && v.Name.Parent.Parent.Is("reference_declarator")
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
	return n.Parent.Field("declarator").NameNode().Var()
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
// more often than the tree shows, as in a macro's body, a template argument or another configuration.
func (v *Var) HasHiddenUses() bool {
	file, name := v.Name.file, v.Name.Text()
	scope := Span{v.Name.End, v.scope.End}
	file.Spend((scope.End-scope.Start)/8 + len(file.Directives) + len(file.branches))
	hasName := func(text string) bool {
		return strings.Contains(text, name) && slices.Contains(strings.FieldsFunc(text, func(r rune) bool { return !isWordByte(byte(r)) }), name)
	}
	if slices.ContainsFunc(file.Directives, func(d Directive) bool { return d.Name == "define" && hasName(d.Argument) }) ||
		slices.ContainsFunc(file.branches, func(b branch) bool { return !b.taken && scope.Contains(b.Span) && hasName(file.Text(b.Span)) }) {
		return true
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
