package process

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"time"

	"reviewbot/internal/refine/smt/term"
)

// Status is a solver's verdict on a query.
type Status string

// The statuses.
const (
	Sat     Status = "sat"
	Unsat   Status = "unsat"
	Unknown Status = "unknown"
)

// Answer is what a solver says to a query.
type Answer struct {
	Status Status
	// Values are those of the script's names, if the status is Sat. A boolean is 0 or 1.
	Values []*big.Int
}

// One unit of effort is about 50 ms of either solver's work, in its own count of resources.
const (
	z3Resources    = 100_000
	otherResources = 10_000
)

// maxFailures lets a solver crash on a few odd queries, and still answer the rest.
const maxFailures = 3

// Pool has a process for each processor that needs one. It is safe for concurrent use.
type Pool struct {
	program   string
	patience  time.Duration
	resources int
	// slots holds a place for each process, which is nil until one is needed.
	slots chan *process

	mu       sync.Mutex
	failures int
	failure  error
}

// Open starts a solver, and checks that it can answer. A query that takes longer than patience has hung it.
// The pool is usable even if that fails: see [Pool.Failure].
func Open(ctx context.Context, program string, patience time.Duration) *Pool {
	p := &Pool{program: program, patience: patience, resources: otherResources, slots: make(chan *process, runtime.GOMAXPROCS(0))}
	for range cap(p.slots) {
		p.slots <- nil
	}
	p.use(ctx, func(solver *process) error { return p.greet(ctx, solver) })
	if p.failure != nil {
		p.failures = maxFailures
	}
	return p
}

// greet asks what has one answer, as a program that says unsat to everything would prove anything.
func (p *Pool) greet(ctx context.Context, solver *process) error {
	name, err := solver.request(ctx, "(set-option :print-success false)(get-info :name)", p.patience)
	if err != nil {
		return err
	}
	if strings.Contains(name, "Z3") {
		p.resources = z3Resources
	}
	answer, err := p.check(ctx, solver, term.Script{
		Text:  "(set-logic QF_BV)(declare-const x (_ BitVec 8))(assert (= (bvadd x #x01) #x08))",
		Names: []string{"x"},
	}, 1)
	if err == nil && (answer.Status != Sat || answer.Values[0].Int64() != 7) {
		return problemf("it cannot solve x + 1 = 8")
	}
	return err
}

// Check asks one query, within some units of effort. The status is Unknown if the solver fails.
func (p *Pool) Check(ctx context.Context, script term.Script, effort int) Answer {
	answer := Answer{Status: Unknown}
	p.use(ctx, func(solver *process) error {
		given, err := p.check(ctx, solver, script, effort)
		if err == nil {
			answer = given
		}
		return err
	})
	return answer
}

// use lends work a process, and replaces that if the work fails.
func (p *Pool) use(ctx context.Context, work func(*process) error) {
	solver := <-p.slots
	defer func() { p.slots <- solver }()
	if p.IsRetired() || ctx.Err() != nil {
		return
	}
	var err error
	if solver == nil {
		solver, err = start(p.program)
	}
	if err == nil {
		err = work(solver)
	}
	if err != nil && solver != nil {
		solver.stop()
		solver = nil
	}
	if err != nil && ctx.Err() == nil {
		p.fail(err)
	}
}

func (p *Pool) fail(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.failures++; p.failure == nil {
		p.failure = err
	}
	if errors.Is(err, errHung) {
		p.failures = maxFailures
	}
}

// outOfResources matches how Z3 reports reaching its limit before the search has begun.
var outOfResources = regexp.MustCompile(`^\(error ".*(resource limit|canceled)`)

// check resets the solver first, so that no answer depends on which queries a process has had.
func (p *Pool) check(ctx context.Context, solver *process, script term.Script, effort int) (Answer, error) {
	const commands = "(reset)(set-option :print-success false)(set-option :produce-models true)" +
		"(set-option :reproducible-resource-limit %d)\n%s(check-sat)"
	reply, err := solver.request(ctx, fmt.Sprintf(commands, effort*p.resources, script.Text), p.patience)
	switch status := Status(reply); {
	case err != nil:
		return Answer{}, err
	case status == Unsat, status == Unknown, status == Sat && len(script.Names) == 0:
		return Answer{Status: status}, nil
	case outOfResources.MatchString(reply):
		return Answer{Status: Unknown}, nil
	case status != Sat:
		return Answer{}, unexpected(reply)
	}
	reply, err = solver.request(ctx, "(get-value ("+strings.Join(script.Names, " ")+"))", p.patience)
	if err != nil || outOfResources.MatchString(reply) {
		return Answer{Status: Unknown}, err
	}
	values, err := parseValues(reply, script.Names)
	return Answer{Status: Sat, Values: values}, err
}

// IsRetired reports whether the solver has failed so that it is asked no more.
func (p *Pool) IsRetired() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failures >= maxFailures
}

// Failure returns the first thing that went wrong with the solver, or nil.
func (p *Pool) Failure() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.failure
}

// Close waits for the queries in progress, and ends the processes. A later query starts new ones.
func (p *Pool) Close() {
	for range cap(p.slots) {
		if solver := <-p.slots; solver != nil {
			solver.stop()
		}
	}
	for range cap(p.slots) {
		p.slots <- nil
	}
}
