package explain

import (
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// faults holds what follows the name of the instruction at fault.
var faults = map[witness.Fault]string{
	witness.Overflow:              "overflows",
	witness.SharedBit:             "has operands that share a bit",
	witness.OversizedShift:        "shifts by the bit width or more",
	witness.InexactShift:          "shifts out a set bit",
	witness.InexactDivision:       "leaves a remainder",
	witness.DifferentSigns:        "has operands of different signs",
	witness.NegativeOperand:       "has a negative operand",
	witness.LossyTruncation:       "changes the value",
	witness.OperandOutOfRange:     "has an operand out of range",
	witness.IndexOutOfRange:       "has an index out of range",
	witness.NaNOperand:            "has a NaN operand",
	witness.InfiniteOperand:       "has an infinite operand",
	witness.NaNResult:             "gives a NaN",
	witness.InfiniteResult:        "gives an infinity",
	witness.PointerWraps:          "wraps",
	witness.LeavesObject:          "leaves its object",
	witness.PoisonLane:            "leaves a lane poison",
	witness.DisabledLane:          "turns a lane off",
	witness.NoLaneSet:             "finds no lane that is set",
	witness.ExcludedOperand:       "is poison for %s",
	witness.BrokenAttribute:       "breaks %s",
	witness.Unreachable:           "is reached",
	witness.BranchOnPoison:        "branches on poison",
	witness.BranchOnUndef:         "branches on undef",
	witness.DivisionByPoison:      "divides by poison",
	witness.DivisionByZero:        "divides by zero",
	witness.PoisonInNoundef:       "has poison that its `noundef` forbids",
	witness.UndefInNoundef:        "has undef that its `noundef` forbids",
	witness.PoisonPointer:         "uses a poison pointer",
	witness.UndefPointer:          "uses an undef pointer",
	witness.NullPointer:           "uses a null pointer",
	witness.MisalignedPointer:     "uses a misaligned pointer",
	witness.OutOfBounds:           "reaches out of bounds",
	witness.OutsideLifetime:       "uses an object outside its lifetime",
	witness.WriteToConstant:       "writes to a constant",
	witness.WriteToReadOnly:       "writes to memory that may be read-only",
	witness.BrokenMemoryEffects:   "breaks the function's promise about memory",
	witness.OverlappingCopy:       "copies between ranges that overlap",
	witness.InvalidFree:           "frees what is not a live allocation",
	witness.PoisonSize:            "has a poison size",
	witness.OversizedVectorLength: "has a vector length above the number of lanes",
	witness.FalseAssumption:       "assumes what is false",
	witness.PoisonAssumption:      "assumes poison",
	witness.AssumptionOfPoison:    "assumes something of poison",
	witness.FalseAlignment:        "assumes an alignment that does not hold",
	witness.NoCallee:              "has no function to call",
	witness.SpeculatedCall:        "speculates a function that is not `speculatable`",
	witness.TailCallUsesStack:     "is a tail call whose callee reads the caller's stack",
	witness.ReturnFromNoreturn:    "returns from a `noreturn` function",
}

// Cause says why the behaviours part, such as "`add nsw` overflows here". It is empty if they say it all.
// line is that of the blamed instruction if the text does not stand on it, and else 0.
func Cause(c *witness.Counterexample, line int) finding.Text {
	here := finding.Text("here")
	if line != 0 {
		here = finding.Textf("on line %d", line)
	}
	switch poison, undefined := c.Poison, c.Undefined; {
	case c.Does == witness.ComputesValue:
		return ""
	case c.Does == witness.ChangesProvenance:
		return "the address is the same, but the pointer is based on another object"
	case c.Does == witness.PassesPoison && poison == nil:
		return finding.Textf("%s passes on a poison operand %s", mnemonic(c.At), here)
	case c.Does == witness.PassesPoison && line != 0:
		return finding.Textf("%s, and %s %s passes the poison on", clause(poison), mnemonic(c.At), here)
	case c.Does == witness.PassesPoison:
		return finding.Textf("%s, and %s passes the poison on %s", clause(poison), mnemonic(c.At), here)
	case undefined == nil:
		return clause(poison) + " " + here
	case poison == nil:
		return clause(undefined) + " " + here
	case c.Does == witness.IsUndefined:
		return clause(poison) + ", and " + clause(undefined) + " " + here
	case poison.At != undefined.At:
		return clause(poison) + " here, and " + clause(undefined)
	case undefined.Fault == witness.PoisonInNoundef:
		return clause(poison) + " here, which its `noundef` forbids"
	}
	return clause(c.Poison) + " here, and then " + predicate(c.Undefined)
}

func clause(c *witness.Cause) finding.Text {
	if c.At == nil {
		return "a parameter " + predicate(c)
	}
	return finding.Code(mnemonic(c.At)) + " " + predicate(c)
}

func predicate(c *witness.Cause) finding.Text {
	if c.Subject == "" {
		return finding.Text(faults[c.Fault])
	}
	return finding.Textf(faults[c.Fault], c.Subject)
}

// mnemonic names an instruction by its opcode and flags, and a call by its callee too.
func mnemonic(in *ir.Instruction) string {
	words := in.Op.String() + " " + in.Flags.String()
	if in.Call != nil && in.Callee() != nil {
		words += " @" + in.Callee().Name
	}
	return strings.Join(strings.Fields(words), " ")
}
