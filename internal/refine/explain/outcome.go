package explain

import (
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine/witness"
)

// SourceOutcome says what the source does, as a predicate: "returns `1`".
func SourceOutcome(c *witness.Counterexample) finding.Text {
	text := outcome(c.Place, c.Source)
	if s := c.Source.AtPlace; s != nil && s.State != witness.Defined && strings.Contains(string(text), "0b") {
		text += " (a `?` is any bit)"
	}
	if s := c.Source.AtPlace; s != nil && s.Gapped && c.Kind == witness.MoreUndef {
		text += " (narrowed to only some values)"
	}
	if c.SourceHasOthers {
		text += " (among other choices, none of which matches)"
	}
	return text
}

// TargetOutcome says what the target does, as a predicate: "has undefined behaviour".
func TargetOutcome(c *witness.Counterexample) finding.Text { return outcome(c.Place, c.Target) }

func outcome(at witness.Place, o witness.Outcome) finding.Text {
	switch {
	case at.Part == witness.InMemory:
		text := finding.Textf("leaves %s at %s", byteValue(*o.AtPlace), address(at.Address))
		if at.AtCall {
			text += " when it calls " + callee(o.Call.Callee)
		} else if o.Ending != witness.Returns {
			text += " when it unwinds"
		}
		return text
	case at.Part == witness.InAllocation:
		return finding.Textf("returns memory with %s at offset %d", byteValue(*o.AtPlace), at.Address.Offset)
	case o.Volatile != nil:
		return volatileOutcome(at, o)
	case at.Part == witness.InVolatiles && o.Volatiles == 1:
		return "makes 1 volatile access"
	case at.Part == witness.InVolatiles:
		return finding.Textf("makes %d volatile accesses", o.Volatiles)
	case at.Part == witness.InResult && len(o.Result.Lanes()) > maxLanesShown:
		return finding.Textf("returns %s in lane %d", Scalar(*o.AtPlace), at.Lane)
	case !at.AtCall:
		return ending(o)
	case o.Call == nil:
		return ending(o) + " without that call"
	}
	return callOutcome(at, o)
}

func volatileOutcome(at witness.Place, o witness.Outcome) finding.Text {
	verb, what, where := finding.Text("reads"), finding.Count(o.Volatile.Size, "byte"), o.Volatile.Address
	if o.Volatile.Writes {
		verb = "writes"
	}
	if o.AtPlace != nil {
		what = byteValue(*o.AtPlace)
		where.Offset += at.Address.Offset
	}
	return finding.Textf("%s %s at %s in volatile access %d", verb, what, address(where), at.Lane+1)
}

func callOutcome(at witness.Place, o witness.Outcome) finding.Text {
	name, arguments := callee(o.Call.Callee), o.Call.Arguments
	lanes := witness.Value{Shape: witness.Struct, Members: arguments}.Lanes()
	switch {
	case at.Part == witness.InKept:
		return finding.Textf("calls %s with %s at offset %d behind a pointer that an earlier call kept", name, byteValue(*o.AtPlace), at.Address.Offset)
	case at.Part == witness.InPointee:
		return finding.Textf("calls %s with %s at offset %d behind argument %d", name, byteValue(*o.AtPlace), at.Address.Offset, at.Argument+1)
	case at.Part == witness.InArgument && len(lanes) > max(len(arguments), 2*maxLanesShown):
		return finding.Textf("calls %s with %s in lane %d of argument %d", name, Scalar(*o.AtPlace), at.Lane, at.Argument+1)
	}
	return finding.Textf("calls %s", call(o.Call))
}

func call(c *witness.Call) string {
	name := c.Callee
	if name == "" {
		name = "(" + pointer(c.Pointer) + ")"
	}
	return name + "(" + strings.Join(values(c.Arguments), ", ") + ")"
}

func byteValue(s witness.Scalar) finding.Text {
	if s.State == witness.Poison {
		return "poison"
	}
	return finding.Textf("the byte %s", Scalar(s))
}

func ending(o witness.Outcome) finding.Text {
	switch {
	case o.Ending == witness.Undefined:
		return "has undefined behaviour"
	case o.Ending == witness.Loops:
		return "loops forever"
	case o.Ending == witness.Unwinds:
		return "unwinds"
	case o.Ending == witness.EndsInCall:
		return "ends in the call to " + callee(o.LastCall.Callee)
	case o.Result == nil:
		return "returns normally"
	}
	return finding.Textf("returns %s", Value(*o.Result))
}
