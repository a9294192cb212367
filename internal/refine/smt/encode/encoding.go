// Package encode states as a formula that a target does not refine its source.
//
// It works by allow-list: whatever it does not know is an error, and never passed over. Where it is not
// exact, it errs toward a formula that can hold, by allowing the source less and the target and the callers more.
package encode

import (
	"errors"
	"fmt"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// room bounds the work on one pair, in terms made or found and their arguments.
const room = 300_000

// ErrUnsupported says that a function has something that is not encoded.
var ErrUnsupported = errors.New("not encoded")

// refuse abandons a pair.
func refuse(what any) { panic(fmt.Errorf("%w: %v", ErrUnsupported, what)) }

func require(ok bool, what any) {
	if !ok {
		refuse(what)
	}
}

// Attempt runs work that uses a [Encoding] or its terms, and returns why that was abandoned, if it was.
func Attempt(work func()) (err error) {
	defer func() {
		r := recover()
		if err, _ = r.(error); r != nil && !errors.Is(err, ErrUnsupported) && !errors.Is(err, term.ErrTooLarge) {
			panic(r)
		}
	}()
	work()
	return nil
}

// Encoding is a source and its target on one symbolic input. Use it only within [Attempt].
type Encoding struct {
	*environment
	target *run
}

// New takes two verified definitions. With onlyDefined, no input is poison.
func New(source, target *ir.Function, onlyDefined bool) *Encoding {
	env := newEnvironment(source, target, onlyDefined)
	return &Encoding{environment: env, target: env.run(target, nil)}
}

// Violation holds on the inputs where the target, by some choices, does what the source does not by any of the guesses.
// So if it cannot hold, the target refines the source.
func (p *Encoding) Violation(guesses ...Guess) *term.Term {
	var all []*term.Term
	for _, guess := range guesses {
		all = append(all, p.violation(p.run(p.source, p.guesser(guess))))
	}
	return p.All(append(all, p.facts...)...)
}

// ExactViolation is [Encoding.Violation] with a variable for each choice of the source, for all of whose values it must hold.
func (p *Encoding) ExactViolation() term.Query {
	source := p.run(p.source, func(c choice) *term.Term { return p.Unknown(fmt.Sprint("source choice ", c.number), c.width) })
	q := term.Query{Formula: p.violation(source).And(p.All(p.facts...))}
	for _, c := range source.choices {
		q.ForAll = append(q.ForAll, c.value)
	}
	return q
}

// Precondition holds on the inputs where the source is defined.
func (p *Encoding) Precondition() *term.Term {
	return p.run(p.source, p.guesser(Alike)).undefined.Not().And(p.All(p.facts...))
}

// IsApproximate reports whether a violation may only show that the encoding knows too little of a callee.
func (p *Encoding) IsApproximate() bool { return p.hasBuiltins }

// IsExact reports whether the interpreter must agree with every solution of a violation: its input
// is made of numbers alone, and it depends on no choice.
func (p *Encoding) IsExact(violation *term.Term) bool {
	var choices []*term.Term
	for _, c := range p.target.choices {
		choices = append(choices, c.value)
	}
	exact := p.ExactViolation()
	return !p.NeedsPlacing() && !p.hasUndef && !violation.Mentions(choices) && !exact.Formula.Mentions(exact.ForAll)
}

func (p *Encoding) violation(source *run) *term.Term {
	target := p.target
	require(!p.readsMoreOften(source), "a value that may be undef is used more often")
	from, to := source.exit, target.exit
	same := p.All(
		target.undefined.Not(),
		p.callsRefine(source.calls, target.calls),
		p.keepsToAccesses(source, target),
		from.reached.Eq(to.reached),
		from.reached.Implies(p.All(
			from.calls.Eq(to.calls), p.valueRefines(source.result, target.result), p.memoryRefines(from.memory, to.memory),
		)),
	)
	return source.undefined.Not().And(same.Not())
}
