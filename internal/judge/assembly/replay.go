package assembly

import (
	"context"
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// replay tries a counterexample's input with other bits, and returns nil if the code is then right.
func replay(l *machine.Lifted, c *witness.Counterexample, bits func(witness.Answer) num.Int) *witness.Counterexample {
	input := witness.Input{Answers: slices.Clone(c.Input.Answers)}
	for i, a := range input.Answers {
		input.Answers[i].Bits = bits(a)
	}
	return refine.Replay(context.Background(), l.Source, l.Target, input, refine.Options{Machine: true}).Counterexample
}

// matters tells whether the code does something else when every bit of a parameter is flipped.
func matters(l *machine.Lifted, c *witness.Counterexample, param int) bool {
	other := replay(l, c, func(a witness.Answer) num.Int {
		if a.Role == witness.Argument && a.Index == param {
			return a.Bits.Not()
		}
		return a.Bits
	})
	return other == nil || explain.TargetOutcome(other) != explain.TargetOutcome(c)
}

// tolerate excuses a difference that goes away when every NaN of the input is quiet.
func tolerate(l *machine.Lifted, c *witness.Counterexample) finding.Text {
	signals := false
	quiet := replay(l, c, func(a witness.Answer) num.Int {
		if f := a.Type.Format; a.Type.IsFloat() && f.Classify(a.Bits) == num.SignallingNaN {
			signals = true
			return a.Bits.Or(f.QuietBit())
		}
		return a.Bits
	})
	if signals && (quiet == nil || quiet.Weakness != witness.NotWeak) {
		return "This needs a signalling NaN, which LLVM's backends often take for a quiet one."
	}
	return ""
}
