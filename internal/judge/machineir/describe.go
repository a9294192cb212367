package machineir

import (
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/mir"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/witness"
)

// describe speaks of registers where the lifted functions have parameters and a result.
func describe(lifted *mir.Lifted, c *witness.Counterexample, sides explain.Sides, line int) finding.Text {
	c = new(*c)
	c.Facts = slices.Clone(c.Facts)
	for i, fact := range c.Facts {
		if fact.Kind == witness.ArgumentIs {
			c.Facts[i].Name = strings.Trim(strings.TrimPrefix(fact.Name, "%"), `"`)
		}
	}
	if c.Place.Part != witness.InResult || c.Source.AtPlace == nil || c.Target.AtPlace == nil {
		return explain.Sentence(c, sides, line)
	}
	var text finding.Text
	if input := explain.Input(c); len(input) > 0 {
		text = "for " + explain.List(input, "values") + " "
	}
	text += finding.Textf("%s leaves %s in %s, but %s leaves %s",
		sides.Source, explain.Scalar(*c.Source.AtPlace), place(lifted.Results, c), sides.Target, explain.Scalar(*c.Target.AtPlace))
	if cause := explain.Cause(c, line); cause != "" {
		text += ": " + cause
	}
	return text
}

// place names the register, and the lane of it, in which the results differ.
func place(results []mir.Port, c *witness.Counterexample) finding.Text {
	n, lane, members := 0, c.Place.Lane, c.Source.Result.Members
	for ; lane >= len(members[n].Lanes()); n++ {
		lane -= len(members[n].Lanes())
	}
	name := finding.Code(results[n].Name)
	if results[n].Name == "" {
		name = "an implicit operand"
	}
	if len(members[n].Lanes()) > 1 {
		return finding.Textf("lane %d of %s", lane, name)
	}
	return name
}
