package witness

import "reviewbot/internal/llvm/ir"

// Cause is a rule of the LangRef that an instruction broke.
type Cause struct {
	// At is nil for a parameter.
	At    *ir.Instruction
	Fault Fault
	// Subject is the attribute of BrokenAttribute, and the operand of ExcludedOperand.
	Subject string
}

// Fault names a way to make poison or undefined behaviour.
type Fault string

// The faults that make poison. Overflow and BrokenAttribute can also be undefined behaviour.
const (
	Overflow          Fault = "overflow"
	SharedBit         Fault = "shared-bit"
	OversizedShift    Fault = "oversized-shift"
	InexactShift      Fault = "inexact-shift"
	InexactDivision   Fault = "inexact-division"
	DifferentSigns    Fault = "different-signs"
	NegativeOperand   Fault = "negative-operand"
	LossyTruncation   Fault = "lossy-truncation"
	OperandOutOfRange Fault = "operand-out-of-range"
	IndexOutOfRange   Fault = "index-out-of-range"
	NaNOperand        Fault = "nan-operand"
	InfiniteOperand   Fault = "infinite-operand"
	NaNResult         Fault = "nan-result"
	InfiniteResult    Fault = "infinite-result"
	PointerWraps      Fault = "pointer-wraps"
	LeavesObject      Fault = "leaves-object"
	PoisonLane        Fault = "poison-lane"
	DisabledLane      Fault = "disabled-lane"
	NoLaneSet         Fault = "no-lane-set"
	ExcludedOperand   Fault = "excluded-operand"
	BrokenAttribute   Fault = "broken-attribute"
)

// The faults that are undefined behaviour.
const (
	Unreachable           Fault = "unreachable"
	BranchOnPoison        Fault = "branch-on-poison"
	BranchOnUndef         Fault = "branch-on-undef"
	DivisionByPoison      Fault = "division-by-poison"
	DivisionByZero        Fault = "division-by-zero"
	PoisonInNoundef       Fault = "poison-in-noundef"
	UndefInNoundef        Fault = "undef-in-noundef"
	PoisonPointer         Fault = "poison-pointer"
	UndefPointer          Fault = "undef-pointer"
	NullPointer           Fault = "null-pointer"
	MisalignedPointer     Fault = "misaligned-pointer"
	OutOfBounds           Fault = "out-of-bounds"
	OutsideLifetime       Fault = "outside-lifetime"
	WriteToConstant       Fault = "write-to-constant"
	WriteToReadOnly       Fault = "write-to-read-only"
	BrokenMemoryEffects   Fault = "broken-memory-effects"
	OverlappingCopy       Fault = "overlapping-copy"
	InvalidFree           Fault = "invalid-free"
	PoisonSize            Fault = "poison-size"
	OversizedVectorLength Fault = "oversized-vector-length"
	FalseAssumption       Fault = "false-assumption"
	PoisonAssumption      Fault = "poison-assumption"
	AssumptionOfPoison    Fault = "assumption-of-poison"
	FalseAlignment        Fault = "false-alignment"
	NoCallee              Fault = "no-callee"
	SpeculatedCall        Fault = "speculated-call"
	TailCallUsesStack     Fault = "tail-call-uses-stack"
	ReturnFromNoreturn    Fault = "return-from-noreturn"
)
