// Package term builds formulas over booleans and bit-vectors, and spells them in SMT-LIB.
//
// Terms are simplified as they are made, and shared: two that are built alike are one pointer.
package term

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"reviewbot/internal/refine/num"
)

// ErrTooLarge is what a [Builder] panics with once its room is used up.
var ErrTooLarge = errors.New("the formula is too large")

type kind uint8

const (
	constant kind = iota
	// operation is one of SMT-LIB's.
	operation
	// application is a variable, or the result of a function that SMT-LIB's bit-vectors lack.
	application
)

// Term is a boolean or a bit-vector. It never changes.
type Term struct {
	b    *Builder
	kind kind
	// id orders terms by age, so every argument has a lower one. depth is the longest way down to a leaf.
	id, depth int
	// width is zero for a boolean.
	width int
	// head is the text of a constant or of an operator, or the name of a function.
	head string
	args []*Term
	// value is a constant's, and low the first bit of an extraction.
	value num.Int
	low   int
	// definition is as for [Builder.Define].
	definition string
}

// Builder makes the terms of one problem. It is not safe for concurrent use.
type Builder struct {
	True, False *Term

	terms map[string]*Term
	key   []byte
	room  int
}

// NewBuilder returns a builder that makes or finds at most room terms and arguments.
func NewBuilder(room int) *Builder {
	b := &Builder{terms: map[string]*Term{}, room: room}
	b.True = b.intern(Term{kind: constant, head: "true", value: num.Bool(true)})
	b.False = b.intern(Term{kind: constant, head: "false", value: num.Bool(false)})
	return b
}

func (b *Builder) intern(t Term) *Term {
	if b.room -= 1 + len(t.args); b.room < 0 {
		panic(ErrTooLarge)
	}
	b.key = binary.AppendUvarint(append(b.key[:0], byte(t.kind)), uint64(t.width))
	b.key = append(append(b.key, t.head...), 0)
	for _, arg := range t.args {
		b.key = binary.AppendUvarint(b.key, uint64(arg.id))
		t.depth = max(t.depth, arg.depth+1)
	}
	if known := b.terms[string(b.key)]; known != nil {
		return known
	}
	made := t
	made.b, made.id, made.args = b, len(b.terms), slices.Clone(t.args)
	b.terms[string(b.key)] = &made
	return &made
}

func (b *Builder) operate(head string, width int, args ...*Term) *Term {
	return b.intern(Term{kind: operation, head: head, width: width, args: args})
}

// Bool returns true or false.
func (b *Builder) Bool(v bool) *Term {
	if v {
		return b.True
	}
	return b.False
}

// Const returns a bit-vector constant.
func (b *Builder) Const(v num.Int) *Term {
	return b.intern(Term{kind: constant, head: fmt.Sprintf("(_ bv%s %d)", v.Big(false), v.Width()), width: v.Width(), value: v})
}

// Int returns n, wrapped to a width.
func (b *Builder) Int(width int, n int64) *Term { return b.Const(num.NewSigned(width, n)) }

// Unknown returns the result of a function of which nothing is known but that equal
// arguments give equal results. With none it is a variable. A width of zero makes a boolean.
func (b *Builder) Unknown(name string, width int, args ...*Term) *Term {
	return b.intern(Term{kind: application, head: name, width: width, args: args})
}

// Define returns a bit-vector of which an SMT-LIB formula over floats holds. That is
// a format for [fmt.Sprintf], given the result and the arguments. It must hold of some result.
func (b *Builder) Define(definition string, width int, args ...*Term) *Term {
	return b.intern(Term{kind: application, head: definition, definition: definition, width: width, args: args})
}

// Width is zero for a boolean.
func (t *Term) Width() int { return t.width }

// Value returns a constant's value. That of a boolean has one bit.
func (t *Term) Value() (num.Int, bool) { return t.value, t.kind == constant }

// Int returns n at the width of t.
func (t *Term) Int(n int64) *Term { return t.b.Int(t.width, n) }

func (t *Term) is(head string) bool { return t.kind == operation && t.head == head }

func (t *Term) isConst() bool { return t.kind == constant }

func (t *Term) isZero() bool { return t.isConst() && t.value.IsZero() }

func (t *Term) isOnes() bool { return t.isConst() && t.value.Not().IsZero() }

// Ordered returns the operands of a commutative operation in their one order, with any constant last.
func Ordered(x, y *Term) (first, second *Term) {
	if x.isConst() && !y.isConst() || x.isConst() == y.isConst() && x.id > y.id {
		return y, x
	}
	return x, y
}

func byAge(x, y *Term) int { return x.id - y.id }

// reachable lists the terms that roots are made of, each after its arguments.
func reachable(roots ...*Term) []*Term {
	var terms []*Term
	seen := map[*Term]bool{}
	for pending := slices.Clone(roots); len(pending) > 0; {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !seen[t] {
			seen[t] = true
			terms, pending = append(terms, t), append(pending, t.args...)
		}
	}
	slices.SortFunc(terms, byAge)
	return terms
}

// Mentions reports whether t is made of any of the terms.
func (t *Term) Mentions(terms []*Term) bool {
	return len(terms) > 0 && slices.ContainsFunc(reachable(t), func(part *Term) bool { return slices.Contains(terms, part) })
}

// HasDefinitions reports whether any part of t comes from [Builder.Define].
func (t *Term) HasDefinitions() bool {
	return slices.ContainsFunc(reachable(t), func(part *Term) bool { return part.definition != "" })
}
