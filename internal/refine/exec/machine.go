// Package exec runs a function of LLVM IR on an input, and records its behaviour.
// It neither chooses inputs nor compares runs. The packages below it hold what operations mean.
package exec

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

// Machine runs one function. Its instructions are compiled to closures over their registers, so it is not re-entrant.
type Machine struct {
	*memory.Frame
	env *Environment
	program

	out  *Behaviour
	next *edge
	// unwinding is set between an invoke's call and its jump.
	unwinding bool
	loop      loopWatch
	// kept holds pointers to objects that only the function could reach, until it passed them to a callee.
	kept   []handle
	writes callWrites
}

// Behaviour is all that a caller can observe of one run.
type Behaviour struct {
	ops.Stop
	// At is the instruction at which the run ended.
	At int
	// Result lasts until the machine runs again.
	Result []lane.Lane
	Events []Event
	// Memory is set if the run returns, or if it MayUnwind.
	Memory    memory.Snapshot
	MayUnwind bool
	// Allocation holds the first bytes behind a result that points to the heap.
	Allocation []memory.Cell
	memory.Traces
	// Approximate says that a run of the source may allow more than the source does.
	Approximate bool
	// FailedToAllocate says that malloc returned null.
	FailedToAllocate bool
}

// Run executes the function on the current input, into out.
func (m *Machine) Run(out *Behaviour, steps int) {
	out.Ending, out.Events, out.Result, out.Memory = ops.Returned, out.Events[:0], nil, memory.Snapshot{}
	out.MayUnwind, out.Allocation, m.writes = false, nil, callWrites{}
	m.out, m.kept, m.unwinding, m.loop.laps, m.loop.edge = out, m.kept[:0], false, 0, nil
	m.Start(noInstruction, steps)
	m.Clear()
	if stopped := ops.Attempt(m.execute); stopped != nil {
		out.Stop = *stopped
		m.Ctx.Spent += stopCost
	}
	out.At, out.Traces, out.FailedToAllocate = m.At, m.Traces, m.FailedToAllocate()
	out.Approximate = m.Approximate || m.approximateConstants
}

// stopCost is roughly the time that a panic takes, in steps.
const stopCost = 20

func (m *Machine) execute() {
	if m.enter != nil {
		m.enter()
	}
	for b := m.entry; ; b = m.next.to {
		m.Spend(b.cost)
		b.visited = m.loop.snapshots
		for i := range b.steps {
			m.At = b.steps[i].at
			b.steps[i].run()
		}
		if m.next == nil {
			return
		}
		m.next.assignPhis()
		if m.next.backward {
			m.watchLoop()
		}
	}
}

// InstructionAt returns an instruction by its number; nil for the signature.
func (m *Machine) InstructionAt(at int) *ir.Instruction {
	if at == noInstruction {
		return nil
	}
	return m.instrs[at]
}
