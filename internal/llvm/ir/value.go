package ir

import "fmt"

// Pos is a place in the source text, counted from 1. It is zero for what a transform made.
type Pos struct{ Line, Col int }

// Error is a fault in the IR, found by the parser or the verifier.
type Error struct {
	Pos
	Msg string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Msg
	}
	return fmt.Sprintf("%d:%d: %s", e.Line, e.Col, e.Msg)
}

// Value is anything that can be an operand: a *Param, *Instruction, *Block,
// *InlineAsm, *MetadataValue or [Constant].
type Value interface {
	Type() *Type
}

// Param is a function's formal parameter.
type Param struct {
	// Name is empty for a numbered value, here and everywhere else.
	Name  string
	Typ   *Type
	Attrs Attributes
	Func  *Function
}

// InlineAsm is the callee of a call to inline assembly.
type InlineAsm struct {
	Typ               *Type
	Text, Constraints string
	// Keywords are sideeffect, alignstack, inteldialect and unwind.
	Keywords []string
}

// MetadataValue is metadata passed as an argument.
type MetadataValue struct{ MD Metadata }

// Type implements [Value].
func (p *Param) Type() *Type { return p.Typ }

// Type implements [Value].
func (a *InlineAsm) Type() *Type { return a.Typ }

// Type implements [Value].
func (*MetadataValue) Type() *Type { return MetadataType }

// NameOf returns a value's name without its sigil; empty if it is numbered or has none.
func NameOf(v Value) string {
	switch v := v.(type) {
	case *Param:
		return v.Name
	case *Instruction:
		return v.Name
	case *Block:
		return v.Name
	case GlobalValue:
		return v.Sym().Name
	}
	return ""
}
