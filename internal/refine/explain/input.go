package explain

import (
	"slices"
	"strconv"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine/witness"
)

// Input lists the parts of an input, such as "`%x = -128`" or "`@f` returning `0`". There may be none.
func Input(c *witness.Counterexample) []finding.Text {
	var parts, zeros []finding.Text
	for _, f := range c.Facts {
		if f.Kind == witness.MemoryHolds && isZero(f.Value) {
			zeros = append(zeros, fact(f))
		} else {
			parts = append(parts, fact(f))
		}
	}
	if c.Input.VScale != 0 {
		parts = append(parts, finding.Code("vscale = "+strconv.Itoa(c.Input.VScale)))
	}
	if len(zeros) > 2 {
		zeros = []finding.Text{"zeros in all other memory"}
	}
	return slices.Concat(slices.Compact(parts), zeros)
}

// shortInput keeps the values that matter from being cut off a long list.
func shortInput(c *witness.Counterexample) []finding.Text {
	rest := *c
	rest.Facts = slices.DeleteFunc(slices.Clone(c.Facts), func(f witness.Fact) bool {
		return f.Kind == witness.ArgumentIs && !f.Value.Pointer && isZero(f.Value)
	})
	all, zeros := Input(c), len(c.Facts)-len(rest.Facts)
	if len(all) <= maxListed || zeros < 2 {
		return all
	}
	return append(Input(&rest), finding.Textf("%d arguments that are zero", zeros))
}

func isZero(v witness.Value) bool {
	return v.Shape == witness.Single && v.State == witness.Defined && v.Bits.IsZero()
}

func fact(f witness.Fact) finding.Text {
	switch f.Kind {
	case witness.ArgumentIs:
		return finding.Code(f.Name + " = " + Value(f.Value))
	case witness.MemoryHolds:
		text := finding.Textf("%s at %s", typeName(f.Value.Type)+" "+Value(f.Value), address(f.Address))
		if f.Index > 0 {
			text += finding.Textf(" after call %d", f.Index)
		}
		return text
	case witness.SubnormalsFlushed:
		return "subnormal operands flushed to zero"
	}
	return callee(f.Name) + " " + calleeDoing(f)
}

func calleeDoing(f witness.Fact) finding.Text {
	switch f.Kind {
	case witness.CallReturns:
		return finding.Textf("returning %s", Value(f.Value))
	case witness.ReturnsArgument:
		return finding.Textf("returning its argument %d", f.Index+1)
	case witness.CallUnwinds:
		return "unwinding"
	case witness.CallNeverReturns:
		return "never returning"
	case witness.CallUsesMemory:
		return "using the memory that it may"
	case witness.CallFillsLocal:
		return finding.Textf("filling a local with the byte %s", Value(f.Value))
	}
	return "writing to memory"
}

func callee(name string) finding.Text {
	if name == "" {
		return "an indirect call"
	}
	return finding.Code(name)
}
