package assembly

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
)

// describe puts a counterexample in the terms of someone who reads assembly.
// line is where the values part, if the text does not stand there.
func describe(l *machine.Lifted, c *witness.Counterexample, line int) finding.Text {
	var text finding.Text
	if input := inputOf(l, c); len(input) > 0 {
		text = "for " + explain.List(input, "values") + " "
	}
	source, target := explain.SourceOutcome(c), explain.TargetOutcome(c)
	switch {
	case c.Undefined != nil:
		target = faultOf(l, c.Undefined)
	case c.Place.Part == witness.InVolatiles:
		target = "leaves one out"
	case c.Place.Part == witness.InResult:
		source, target = resultOf(l, c, source, target)
	}
	text += "the input " + source + ", but this code " + target
	if line != 0 {
		text += finding.Textf(" (line %d)", line)
	}
	return text
}

// blame puts a missing volatile access on the branch that goes round it, if there is one.
func blame(c *witness.Counterexample) *ir.Instruction {
	if c.Place.Part != witness.InVolatiles || c.At == nil {
		return c.At
	}
	f, exit := c.At.Block.Func, c.At.Block
	tree := ir.NewDomTree(f)
	for access := range f.Instructions {
		if !access.Flags.Has(ir.Volatile) || tree.Dominates(access.Block, exit) {
			continue
		}
		for _, b := range slices.Backward(f.ReversePostOrder()) {
			if b != exit && tree.Dominates(b, exit) && tree.Dominates(b, access.Block) {
				return b.Terminator()
			}
		}
	}
	return c.At
}

// inputOf leaves out the garbage that does not matter.
func inputOf(l *machine.Lifted, c *witness.Counterexample) []finding.Text {
	var arguments, garbage []finding.Text
	rest := *c
	rest.Facts = nil
	for _, f := range c.Facts {
		switch {
		case f.Kind != witness.ArgumentIs:
			rest.Facts = append(rest.Facts, f)
		case l.Garbage[l.Target.Params[f.Index]] == "":
			arguments = append(arguments, finding.Code(f.Name+" = "+hex(f.Value)))
		case len(garbage) < maxGarbageShown && matters(l, c, f.Index):
			garbage = append(garbage, finding.Textf("%s in %s", hex(f.Value), l.Garbage[l.Target.Params[f.Index]]))
		}
	}
	return slices.Concat(arguments, garbage, explain.Input(&rest))
}

const maxGarbageShown = 3

// hex writes integers, and short vectors of them, as a register holds them.
func hex(v witness.Value) string {
	switch {
	case v.Shape == witness.Vector && len(v.Members) <= maxLanesShown:
		lanes := make([]string, len(v.Members))
		for i, lane := range v.Members {
			lanes[i] = hex(lane)
		}
		return "<" + strings.Join(lanes, ", ") + ">"
	case v.Shape != witness.Single || v.State != witness.Defined || v.Pointer || v.IsFloat() || v.Width == 1:
		return explain.Value(v)
	case v.Bits.Clamp(10) < 10:
		return v.Bits.Big(false).String()
	}
	return "0x" + v.Bits.Big(false).Text(16)
}

// maxLanesShown is the length past which only the lane that differs is told.
const maxLanesShown = 4

func resultOf(l *machine.Lifted, c *witness.Counterexample, source, target finding.Text) (finding.Text, finding.Text) {
	if len(c.Source.Result.Lanes()) > maxLanesShown {
		return finding.Textf("returns %s in lane %d", hex(witness.Value{Scalar: *c.Source.AtPlace}), c.Place.Lane),
			finding.Textf("leaves %s there", hex(witness.Value{Scalar: *c.Target.AtPlace}))
	}
	if c.Source.AtPlace.State == witness.Defined && !c.SourceHasOthers {
		source = finding.Textf("returns %s", hex(*c.Source.Result))
	}
	if len(l.ResultIn) > 0 {
		target = finding.Textf("leaves %s in %s", hex(*c.Target.Result), finding.List(l.ResultIn, maxLanesShown))
	}
	return source, target
}

// faults holds what the machine does where the lifted IR has undefined behaviour.
var faults = map[witness.Fault]finding.Text{
	witness.DivisionByZero:  "divides by zero",
	witness.Overflow:        "overflows in a division",
	witness.NullPointer:     "uses a null pointer",
	witness.OutOfBounds:     "reaches out of bounds",
	witness.WriteToConstant: "writes to a constant",
	witness.WriteToReadOnly: "writes to memory that the input does not write",
	witness.OverlappingCopy: "calls `memcpy` on overlapping memory",
	witness.SpeculatedCall:  "makes a call that the input does not make",
}

func faultOf(l *machine.Lifted, cause *witness.Cause) finding.Text {
	if fault := l.Faults[cause.At]; fault != "" {
		return fault
	}
	if fault := faults[cause.Fault]; fault != "" {
		return fault
	}
	return "has undefined behaviour"
}
