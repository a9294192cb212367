// Package witness describes an input on which one function does what another may not.
// It holds data only: package explain puts it into words.
package witness

import "reviewbot/internal/llvm/ir"

// Counterexample is an input on which the target does what the source does not allow.
type Counterexample struct {
	// Input replays it. Facts lists the same for a reader, in the order in which the runs met them.
	Input Input
	Facts []Fact

	Kind           Kind
	Place          Place
	Source, Target Outcome
	// SourceHasOthers says that the source has more behaviours on this input, none of which matches.
	SourceHasOthers bool
	Weakness        Weakness
	Blame
}

// Kind is how the target goes wrong.
type Kind string

// The kinds.
const (
	WrongValue     Kind = "wrong-value"
	MorePoison     Kind = "poison"
	MoreUndef      Kind = "undef"
	NewUndefined   Kind = "undefined-behaviour"
	WrongEnding    Kind = "wrong-ending"
	WrongCall      Kind = "wrong-call"
	WrongVolatiles Kind = "wrong-volatile-access"
)

// Part is the part of two behaviours in which they differ.
type Part string

// The parts.
const (
	InEnding     Part = "ending"
	InResult     Part = "result"
	InCallee     Part = "callee"
	InArgument   Part = "argument"
	InPointee    Part = "pointee"             // the bytes behind an argument
	InKept       Part = "kept-pointee"        // the bytes behind a pointer that an earlier call kept
	InAllocation Part = "returned-allocation" // the bytes behind a result that points to the heap
	InMemory     Part = "memory"
	InVolatiles  Part = "volatile-accesses"
)

// Place is where two behaviours first differ.
type Place struct {
	Part Part
	// AtCall says that they differ when a call is made, and not at the end.
	AtCall bool
	// Argument counts from 0. Lane is one of that argument or of the result, or numbers a volatile access.
	Argument, Lane int
	// Address is set for InMemory. For a pointee, an allocation or a volatile store, only its offset is.
	Address Address
}

// Ending is how a run ends.
type Ending string

// The endings.
const (
	Returns    Ending = "returns"
	Unwinds    Ending = "unwinds"
	EndsInCall Ending = "ends-in-call"
	Loops      Ending = "loops-forever"
	Undefined  Ending = "undefined-behaviour"
	// Unfinished is for a target that went wrong before it met a limit.
	Unfinished Ending = "unfinished"
)

// Outcome is what one function does.
type Outcome struct {
	Ending Ending
	// Result is nil unless the function returns a value.
	Result *Value
	// LastCall is set for EndsInCall. Call is the one at the place, if this side makes it.
	LastCall, Call *Call
	// AtPlace is the lane or byte at the place, if a value differs there.
	AtPlace *Scalar
	// Volatiles counts the volatile accesses. Volatile is the one at the place, if both sides have one there.
	Volatiles int
	Volatile  *Access
}

// Access is a load or a store.
type Access struct {
	Writes  bool
	Address Address
	Size    int
}

// Call is a call to a function that is only declared.
type Call struct {
	// Callee has its @. It is empty for a call through Pointer.
	Callee    string
	Pointer   Scalar
	Arguments []Value
}

// Weakness says why a difference is one that LLVM's developers often accept. A later one is weaker.
type Weakness uint8

// The weaknesses.
const (
	NotWeak Weakness = iota
	// UndefToPoison: the target has poison only where the source has undef.
	UndefToPoison
	// NaNBits: the target's arithmetic makes a NaN whose sign or payload the source does not have.
	NaNBits
	// ZeroSign: nsz lets a zero in the target have the other sign.
	ZeroSign
	// NeedsPoisonInMemory: the function loads poison that it did not store.
	NeedsPoisonInMemory
	// NeedsExit: the input has a call that never returns.
	NeedsExit
	// NeedsUndef: the input has an undef argument.
	NeedsUndef
)

// Blame says where in the target, and why, the behaviours part.
type Blame struct {
	// At is nil if the function's signature is at fault.
	At   *ir.Instruction
	Does Action
	// Poison is where the poison that matters was made, and Undefined where the run became undefined. Either may be nil.
	Poison, Undefined *Cause
}

// Action is what the blamed instruction does wrong.
type Action uint8

// The actions.
const (
	ComputesValue Action = iota
	MakesPoison
	PassesPoison
	IsUndefined
	ChangesProvenance
)

// Likeness is equal for counterexamples that probably have one cause.
type Likeness struct {
	does              Action
	poison, undefined Fault
	oneInstruction    bool
	op                ir.Opcode
}

// Likeness leaves out the particulars, as one wrong fold often serves several
// operations. A wrong value has no fault, so its operation stands in.
func (b Blame) Likeness() Likeness {
	like := Likeness{does: b.Does}
	if b.Poison != nil {
		like.poison = b.Poison.Fault
	}
	if b.Undefined != nil {
		like.undefined, like.oneInstruction = b.Undefined.Fault, b.Poison != nil && b.Poison.At == b.Undefined.At
	}
	if b.Does == ComputesValue && b.At != nil {
		like.op = b.At.Op
	}
	return like
}
