// Package smt proves refinement, or finds a counterexample, with an SMT solver.
package smt

import (
	"context"
	"sync/atomic"
	"time"

	"reviewbot/internal/finding"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/smt/encode"
	"reviewbot/internal/refine/smt/process"
	"reviewbot/internal/refine/smt/term"
)

// hangTime is far longer than any query's resources last, even on a busy machine.
const hangTime = time.Minute

// Solver implements [refine.Solver] with a program that reads SMT-LIB.
type Solver struct {
	program string
	pool    *process.Pool
	// disagreements counts the solver's counterexamples that the interpreter should have agreed with, and did not.
	disagreements atomic.Int64
	// unreplayed counts those that it did not agree with, but which rest on choices, callees or objects that it cannot be given.
	unreplayed atomic.Int64
}

// Open starts a solver, by name or path. One that does not work proves nothing, and [Solver.Notes] says why.
func Open(ctx context.Context, program string) *Solver {
	return &Solver{program: program, pool: process.Open(ctx, program, hangTime)}
}

// Close ends its processes.
func (s *Solver) Close() { s.pool.Close() }

// Notes tell a user what has gone wrong so far.
func (s *Solver) Notes() (notes []finding.Text) {
	if err := s.pool.Failure(); err != nil {
		notes = append(notes, finding.Textf("The solver %s failed, so what it did not answer keeps its sampled verdict: %s.", s.program, err))
	}
	if n := s.disagreements.Load(); n > 0 {
		notes = append(notes, finding.Textf("The interpreter disagreed with %d of the solver's counterexamples, which are not reported. That is a bug in reviewbot.", n))
	}
	if n := s.unreplayed.Load(); n > 0 {
		notes = append(notes, finding.Textf("The interpreter could not reproduce %d of the solver's possible counterexamples, so those functions keep their sampled verdicts.", n))
	}
	return notes
}

// Solve implements [refine.Solver].
func (s *Solver) Solve(ctx context.Context, problem refine.Problem) (proved bool, effort refine.Effort) {
	if s.pool.IsRetired() {
		return false, effort
	}
	a := &attempt{Solver: s, Problem: problem}
	err := encode.Attempt(func() {
		a.encoding = encode.New(problem.Source, problem.Target, problem.Options.Machine)
		proved = a.prove(ctx) && (!problem.MayBeVacuous || a.ask(ctx, term.Query{Formula: a.encoding.Precondition()}).Status == process.Sat)
	})
	return proved && err == nil, a.effort
}

// attempt is the work on one problem.
type attempt struct {
	*Solver
	refine.Problem
	encoding *encode.Encoding
	effort   refine.Effort
}

// prove asks the cheap questions first. Each formula holds on at least the inputs that refute the pair.
func (a *attempt) prove(ctx context.Context) bool {
	if a.encoding.Violation(encode.Alike) == a.encoding.False {
		return true
	}
	violation := a.encoding.Violation(encode.Guesses...)
	if violation.HasDefinitions() && a.askQuickly(ctx, term.Query{Formula: violation, Abstract: true}).Status == process.Unsat {
		return true
	}
	status, refuted := a.look(ctx, term.Query{Formula: violation})
	if status != process.Sat || refuted {
		return status == process.Unsat
	}
	if a.encoding.IsApproximate() {
		return false
	}
	if a.encoding.IsExact(violation) && !a.Options.Legacy {
		a.disagreements.Add(1)
		return false
	}
	if exact := a.encoding.ExactViolation(); exact.Formula.Mentions(exact.ForAll) {
		if status, refuted = a.look(ctx, exact); status != process.Sat || refuted {
			return status == process.Unsat
		}
	}
	a.unreplayed.Add(1)
	return false
}

// look asks whether there is a violation, and replays any that it is shown.
func (a *attempt) look(ctx context.Context, q term.Query) (status process.Status, refuted bool) {
	var witness *encode.Witness
	if !a.encoding.NeedsPlacing() {
		witness = a.encoding.Arguments()
		q.Watched = witness.Watched
	}
	answer := a.ask(ctx, q)
	if answer.Status != process.Sat {
		return answer.Status, false
	}
	if witness == nil {
		witness = a.encoding.Placed()
		q.Formula, q.Watched = q.Formula.And(witness.Placement), witness.Watched
		answer = a.ask(ctx, q)
	}
	return process.Sat, answer.Status == process.Sat && a.Refutes(witness.Input(answer.Values))
}

// ask tries a query quickly, and then with half of the patience, as a violation may take a second query to place.
func (a *attempt) ask(ctx context.Context, q term.Query) process.Answer {
	answer := a.askQuickly(ctx, q)
	// Z3 counts little of its work on quantifiers, so those get only the quick try.
	half := a.Options.Patience / 2
	if answer.Status == process.Unknown && half > 1 && a.effort.Patient <= half && len(q.ForAll) == 0 {
		return a.check(ctx, q, half, &a.effort.Patient)
	}
	return answer
}

func (a *attempt) askQuickly(ctx context.Context, q term.Query) process.Answer {
	return a.check(ctx, q, 1, &a.effort.Quick)
}

// check charges all the effort that it allows, as SMT-LIB has no way to ask how much was used.
func (a *attempt) check(ctx context.Context, q term.Query, effort int, account *int) process.Answer {
	if q.Formula == a.encoding.False {
		return process.Answer{Status: process.Unsat}
	}
	script, ok := q.Script()
	if !ok {
		return process.Answer{Status: process.Unknown}
	}
	*account += effort
	return a.pool.Check(ctx, script, effort)
}
