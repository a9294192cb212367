package ops

import (
	"fmt"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/witness"
)

// ending is how a run ends.
type ending uint8

// The endings. From GaveUp on, the behaviour is not known.
const (
	Returned  ending = iota
	Exited           // in a call that never returns, or by unwinding
	Diverged         // in a loop that provably never ends
	Undefined        // with undefined behaviour
	GaveUp           // at something that is not modelled
	Exhausted        // out of steps
	Unchecked        // where the rest of the target is not known
)

// Stop is the panic that ends a run early, or the compilation of one instruction.
type Stop struct {
	Ending ending
	// Limit is set for GaveUp and Unchecked.
	Limit limit.Reason
	// Fault is set for Undefined, and Culprit if the poison of that cause led to it.
	Fault   Cause
	Culprit int16
}

// Attempt runs f, and returns what stopped it if anything did.
func Attempt(f func()) (stopped *Stop) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if stopped, ok = r.(*Stop); !ok {
				panic(r)
			}
		}
	}()
	f()
	return nil
}

// Undefined ends the run with undefined behaviour.
func (e *Evaluator) Undefined(fault witness.Fault) { e.UndefinedAbout(lane.Lane{}, fault, "") }

// UndefinedBy is undefined behaviour that the use of a value causes.
func (e *Evaluator) UndefinedBy(l lane.Lane, fault witness.Fault) { e.UndefinedAbout(l, fault, "") }

// UndefinedAbout is for a fault that has a subject.
func (e *Evaluator) UndefinedAbout(l lane.Lane, fault witness.Fault, subject string) {
	e.RequireKnowable(l)
	panic(&Stop{Ending: Undefined, Fault: Cause{e.At, fault, subject}, Culprit: l.Cause})
}

// GiveUp ends the run at something that is not modelled.
func (e *Evaluator) GiveUp(kind limit.Kind) { e.Unsupported(kind, "") }

// Unsupported is for a limit that names what met it.
func (e *Evaluator) Unsupported(kind limit.Kind, subject any) {
	panic(&Stop{Ending: GaveUp, Limit: limit.Reason{Kind: kind, Subject: fmt.Sprint(subject)}})
}

// Exhaust ends a run that would take too much time or memory.
func (e *Evaluator) Exhaust() { panic(&Stop{Ending: Exhausted}) }
