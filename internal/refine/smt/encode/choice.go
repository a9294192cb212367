package encode

import (
	"fmt"
	"slices"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

// choice is a value that the semantics leave open, such as that of a frozen poison or the bits of a NaN.
//
// The target's choices are variables, so a proof covers them all. The source needs only one way
// to match each run of the target, so any term at all may be guessed for its choices.
type choice struct {
	// kind and subject say what is chosen, and for which term, if any.
	kind    string
	subject *term.Term
	// number counts a run's choices, and lane is the position in a vector.
	number, lane, width int
	value               *term.Term
}

// chooser gives a source's choice its value.
type chooser func(choice) *term.Term

func (r *run) choose(kind string, subject *term.Term, width int) *term.Term {
	c := choice{kind: kind, subject: subject, number: len(r.choices), lane: r.position, width: width}
	if r.isSource() {
		c.value = r.chooser(c)
	} else {
		c.value = r.Unknown(fmt.Sprint("target choice ", c.number), width)
	}
	r.choices = append(r.choices, c)
	return c.value
}

// Guess is a way for the source to make its choices.
type Guess uint8

// The guesses.
const (
	// Alike repeats the target's choice at the like instruction.
	Alike Guess = iota
	// Observed takes what the target returns, stores or passes, and Negated the same with the other sign.
	Observed
	Negated
	Zeros
	Ones
)

// Guesses lists them all.
var Guesses = []Guess{Alike, Observed, Negated, Zeros, Ones}

func (p *Encoding) guesser(guess Guess) chooser {
	switch guess {
	case Alike:
		return p.imitator()
	case Observed:
		return p.observed
	case Negated:
		return func(c choice) *term.Term { return p.observed(c).Xor(p.Const(num.MinSigned(c.width))) }
	case Zeros:
		return func(c choice) *term.Term { return p.Int(c.width, 0) }
	}
	return func(c choice) *term.Term { return p.Int(c.width, -1) }
}

// imitator prefers a choice about the same term, and one that it has not yet repeated.
func (p *Encoding) imitator() chooser {
	unused := slices.Clone(p.target.choices)
	return func(c choice) *term.Term {
		isLike := func(other choice) bool { return other.kind == c.kind && other.width == c.width }
		isSame := func(other choice) bool { return isLike(other) && other.subject == c.subject }
		i := slices.IndexFunc(unused, isSame)
		if used := slices.IndexFunc(p.target.choices, isSame); i < 0 && used >= 0 {
			return p.target.choices[used].value
		}
		if i < 0 {
			i = slices.IndexFunc(unused, isLike)
		}
		if i < 0 {
			return p.observed(c)
		}
		value := unused[i].value
		unused = slices.Delete(unused, i, i+1)
		return value
	}
}

func (p *Encoding) observed(c choice) *term.Term {
	shown := append([]value{p.target.result}, p.target.shown...)
	for _, v := range shown {
		if len(v) > 0 && v.at(c.lane).bits.Width() == c.width {
			return v.at(c.lane).bits
		}
	}
	if result := p.target.result; len(result) > 0 {
		return result.at(c.lane).bits.Resize(c.width, false)
	}
	return p.Int(c.width, 0)
}

// freeze is the same at every use, as its choice is made once.
func (r *run) freeze(l lane) lane {
	frozen := l
	if l.poison != r.False {
		chosen := r.lane(r.choose("freeze", l.bits, l.bits.Width()), r.False)
		if l.object != nil {
			chosen.object = r.choose("frozen object", l.object, objectWidth)
		}
		frozen = pickLane(l.poison, chosen, l)
	}
	frozen.poison, frozen.undef = r.False, r.False
	return frozen
}

// undef is made anew for each use.
func (r *run) undef(l lane) lane {
	r.hasUndef = true
	if r.isSource() {
		l.bits = r.choose("undef", nil, l.bits.Width())
		l.number = l.bits
	} else {
		l.poison = r.True
	}
	l.undef = r.True
	return l
}
