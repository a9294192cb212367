package witness

import "reviewbot/internal/refine/num"

// Input is all that the environment gives both functions, in the form that can be replayed.
type Input struct {
	// VScale is zero unless the functions depend on it.
	VScale int
	// Answers may be in any order, but those to one question are used in turn.
	// What they leave out is zero, or a pointer to an object of its own.
	Answers []Answer
}

// Answer is what the environment says to one question.
type Answer struct {
	Question
	Choice
}

// Question is a run's request for one lane.
type Question struct {
	Slot
	// Index counts from 0: the parameter, or the calls in order. For memory,
	// it is the number of calls that had been made when a callee last overwrote it.
	Index int
	// Address is set for memory, which may also be answered byte by byte.
	Address Address
}

// Slot is as much of a question as it takes to make up an answer.
type Slot struct {
	Role Role
	Type Type
	// Lane is the position in a vector or aggregate.
	Lane int
}

// Role says what a value is for.
type Role uint8

// The roles.
const (
	// Argument may be poison or undef.
	Argument Role = iota
	// CallResult may be poison.
	CallResult
	// Loaded is memory that may be poison, as both functions access it in units of one width.
	Loaded
	// Contents of other memory are always Defined, as optimisers copy and widen it through integers.
	Contents
	// CallWrites is zero if a call leaves memory alone, and else seeds what it writes.
	CallWrites
	// Toggle is one bit of the environment, such as whether a call returns a pointer that it is given.
	Toggle
	// CallExits is true if a call never returns, or an invoke unwinds.
	CallExits
	// Distrust is true if what is not modelled is taken as unknowable, and false if its meaning is guessed.
	Distrust
	// Picks seeds the values that the target picks for undef.
	Picks
)

// IsMemory reports whether the role is Loaded or Contents.
func (r Role) IsMemory() bool { return r == Loaded || r == Contents }

// Choice is the value of one lane. Its zero pointer is to an object of its own.
type Choice struct {
	State State
	// Bits has the slot's width. For a pointer it is the offset.
	Bits num.Int
	// Null makes that an offset from null, and so a pointer to no object.
	Null bool
	// Alias, if positive, picks an earlier object to point into.
	Alias int
	// Stray makes an argument take only its address from that object, and not its provenance.
	Stray bool
}

// Fact is one part of an input, as the functions saw it.
type Fact struct {
	Kind FactKind
	// Name is a parameter's or a callee's, with its sigil. It is empty for an indirect call.
	Name string
	// Value is that of an argument, of memory or of a result, or the byte that fills a local.
	Value   Value
	Address Address
	// Index is as in [Question]. For ReturnsArgument, it is the argument.
	Index int
}

// FactKind says what a fact is about.
type FactKind string

// The kinds of fact.
const (
	ArgumentIs        FactKind = "argument"
	MemoryHolds       FactKind = "memory"
	CallReturns       FactKind = "returns"
	ReturnsArgument   FactKind = "returns-argument"
	CallUnwinds       FactKind = "unwinds"
	CallNeverReturns  FactKind = "never-returns"
	CallUsesMemory    FactKind = "uses-memory"
	CallWritesMemory  FactKind = "writes-memory"
	CallFillsLocal    FactKind = "fills-local"
	SubnormalsFlushed FactKind = "subnormals-flushed"
)
