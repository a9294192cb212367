package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/witness"
)

// Outcome describes how the machine's last run ended.
func (m *Machine) Outcome(b *Behaviour) witness.Outcome {
	o := witness.Outcome{Ending: witness.Returns, Volatiles: len(b.Volatiles)}
	switch {
	case b.Ending == ops.Undefined:
		o.Ending = witness.Undefined
	case b.Ending == ops.Diverged:
		o.Ending = witness.Loops
	case b.Ending == ops.Exited && m.instrs[b.At].Op == ir.OpResume:
		o.Ending = witness.Unwinds
	case b.Ending == ops.Exited:
		o.Ending, o.LastCall = witness.EndsInCall, m.DescribeCall(&b.Events[len(b.Events)-1])
	case b.Ending >= ops.GaveUp:
		o.Ending = witness.Unfinished
	case len(b.Result) > 0:
		o.Result = new(m.DescribeValue(m.Func.Sig.Result, b.Result))
	}
	return o
}

// DescribeCall returns an event as a counterexample holds it.
func (m *Machine) DescribeCall(e *Event) *witness.Call {
	c := &witness.Call{Callee: e.Call.Callee.name}
	if c.Callee == "" {
		c.Pointer = m.DescribeLane(e.Target, m.LaneType(e.Call.Call.Callee.Type()))
	}
	lanes := e.Args
	for i, arg := range e.Call.Args {
		c.Arguments, lanes = append(c.Arguments, m.DescribeValue(e.Call.ArgType(i), lanes[:len(arg)])), lanes[len(arg):]
	}
	return c
}

// DescribeCause returns a cause as a counterexample holds it.
func (m *Machine) DescribeCause(c ops.Cause) *witness.Cause {
	return &witness.Cause{At: m.InstructionAt(c.At), Fault: c.Fault, Subject: c.Subject}
}
