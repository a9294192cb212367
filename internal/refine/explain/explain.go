// Package explain puts verdicts and counterexamples into words, and into the report's JSON.
package explain

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// Result says what was tried or is not modelled, or gives the counterexample in one sentence.
func Result(r refine.Result) finding.Text {
	switch {
	case r.Verdict == report.Refuted:
		return pairSentence(r.Counterexample)
	case r.Unchanged:
		return "the two differ only in names, which needs no solver"
	case r.By == report.BySolver:
		return "a solver proved it, taking no argument, call result or memory to be undef"
	case r.Verdict == report.Confirmed:
		return "every input was tried, and undef in some arguments"
	case r.Verdict == report.NoCounterexample:
		return finding.Textf("%d inputs were compared", r.Compared)
	}
	return Limit(r.Limit)
}

// Sides names the two functions for a reader, such as "the input" and "the checked output".
type Sides struct{ Source, Target finding.Text }

// Sentence puts a counterexample in one clause of a review comment. line is as for [Cause].
func Sentence(c *witness.Counterexample, sides Sides, line int) finding.Text {
	var lead finding.Text
	if input := shortInput(c); len(input) > 0 {
		lead = "for " + List(input, "values") + " "
	}
	target := TargetOutcome(c)
	if result := c.Target.Result; c.Place.Part == witness.InResult && len(result.Lanes()) <= maxLanesShown && isAllPoison(*result) {
		target = "is poison"
	}
	return lead + contrast(c, sides, target, line)
}

func contrast(c *witness.Counterexample, sides Sides, target finding.Text, line int) finding.Text {
	text := sides.Source + " " + SourceOutcome(c) + ", but " + sides.Target + " " + target
	if cause := Cause(c, line); cause != "" {
		text += ": " + cause
	}
	return text
}

// pairSentence is for someone who wrote the two functions, and so has more of the input.
func pairSentence(c *witness.Counterexample) finding.Text {
	const maxParts = 8
	var lead finding.Text
	if input := Input(c); len(input) > 0 {
		lead = "for " + join(input[:min(len(input), maxParts)])
		if len(input) > maxParts {
			lead += finding.Textf(" and %d more values", len(input)-maxParts)
		}
		lead += ", "
	}
	text := lead + contrast(c, Sides{"the source", "the target"}, TargetOutcome(c), 0)
	if c.Weakness != witness.NotWeak {
		text += " (this " + weaknesses[c.Weakness].caveat + ")"
	}
	return text
}

var weaknesses = map[witness.Weakness]struct {
	id     string
	caveat finding.Text
}{
	witness.UndefToPoison:       {"undef-to-poison", "only turns undef into poison"},
	witness.NaNBits:             {"nan-bits", "only changes the sign or payload of a NaN"},
	witness.ZeroSign:            {"zero-sign", "needs a zero whose sign `nsz` leaves free"},
	witness.NeedsPoisonInMemory: {"needs-poison-in-memory", "needs poison in memory"},
	witness.NeedsExit:           {"needs-exit", "needs a call that never returns"},
	witness.NeedsUndef:          {"needs-undef", "needs an undef argument"},
}

// maxListed keeps a sentence readable.
const maxListed = 6

// List joins one or more items with commas and "and". Of a long list, it counts the rest in the plural noun.
func List(items []finding.Text, plural finding.Text) finding.Text {
	if len(items) > maxListed+1 {
		items = append(slices.Clone(items[:maxListed]), finding.Textf("%d more %s", len(items)-maxListed, plural))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return join(items[:last]) + " and " + items[last]
}

func join(items []finding.Text) finding.Text {
	text := items[0]
	for _, item := range items[1:] {
		text += ", " + item
	}
	return text
}
