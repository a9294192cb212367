package explain

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/refine/witness"
)

// JSON returns a counterexample as a finding carries it.
func JSON(c *witness.Counterexample) *finding.Counterexample {
	out := &finding.Counterexample{
		Kind: string(c.Kind), Place: string(c.Place.Part), Weakness: weaknesses[c.Weakness].id, VScale: c.Input.VScale,
		Arguments: []finding.Argument{}, Memory: []finding.Memory{}, Calls: []finding.CallEffect{},
		Source: outcomeJSON(c.Source), Target: outcomeJSON(c.Target),
	}
	for _, f := range c.Facts {
		switch f.Kind {
		case witness.ArgumentIs:
			out.Arguments = append(out.Arguments, finding.Argument{Name: f.Name, Value: Value(f.Value)})
		case witness.MemoryHolds:
			out.Memory = append(out.Memory, finding.Memory{
				Address: address(f.Address), Type: typeName(f.Value.Type), Value: Value(f.Value), AfterCall: f.Index,
			})
		case witness.SubnormalsFlushed:
			out.FlushesSubnormals = true
		default:
			out.Calls = append(out.Calls, callEffectJSON(f))
		}
	}
	if c.Place.Part == witness.InMemory {
		out.Address = address(c.Place.Address)
	}
	if c.At != nil {
		out.Instruction = mnemonic(c.At)
	}
	for _, cause := range []*witness.Cause{c.Poison, c.Undefined} {
		if cause != nil {
			out.Faults = append(out.Faults, string(cause.Fault))
		}
	}
	return out
}

func callEffectJSON(f witness.Fact) finding.CallEffect {
	effect := finding.CallEffect{Callee: f.Name, Effect: string(f.Kind)}
	switch f.Kind {
	case witness.CallReturns, witness.CallFillsLocal:
		effect.Value = Value(f.Value)
	case witness.ReturnsArgument:
		effect.Argument = f.Index + 1
	}
	return effect
}

func outcomeJSON(o witness.Outcome) finding.Outcome {
	out := finding.Outcome{Ending: string(o.Ending)}
	if o.Result != nil {
		out.Result = Value(*o.Result)
	}
	if o.Call != nil {
		out.Call = call(o.Call)
	}
	if o.AtPlace != nil {
		out.Value = Scalar(*o.AtPlace)
	}
	return out
}
