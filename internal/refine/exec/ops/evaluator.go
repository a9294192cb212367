// Package ops gives the pure operations their meaning, and says through [Side] how a function makes
// the choices that the semantics leave open. It knows nothing of memory, calls or control flow.
package ops

import (
	"unsafe"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Evaluator compiles one function's pure operations to steps: closures over its registers.
type Evaluator struct {
	Ctx    *Context
	Side   Side
	Func   *ir.Function
	Layout *ir.DataLayout
	// Registers holds the lanes of each value that has been compiled.
	Registers map[ir.Value][]lane.Lane
	// Constant evaluates a constant, which may be an address, into a new register.
	Constant func(dst []lane.Lane, c ir.Constant)
	shapes   map[*ir.Type]*Shape
	// integers holds the constants in use, which are the likeliest values of undef to matter.
	integers []num.Int
	// lanesLeft is what remains of the budget for registers.
	lanesLeft int
	// maxCauses is zero for a function that is never blamed.
	maxCauses int
	progress
}

// progress is what one run changes, besides registers and memory.
type progress struct {
	// At numbers the current instruction.
	At    int
	Steps int
	// Effects counts whatever changes more than a register.
	Effects int
	// Approximate says that the run may allow more than the function does.
	Approximate bool
	Causes      []Cause
}

// Cause says where poison was made, or a run became undefined.
type Cause struct {
	At      int
	Fault   witness.Fault
	Subject string
}

func newEvaluator(ctx *Context, f *ir.Function) *Evaluator {
	return &Evaluator{
		Ctx: ctx, Func: f, Layout: f.Module.Layout, Registers: map[ir.Value][]lane.Lane{}, shapes: map[*ir.Type]*Shape{},
		lanesLeft: ctx.Memory / int(unsafe.Sizeof(lane.Lane{})),
	}
}

// Start begins a run with a budget of steps.
func (e *Evaluator) Start(at, steps int) {
	e.progress = progress{At: at, Steps: steps, Causes: e.Causes[:0]}
}

// Spend charges the run, and ends it if its budget is gone.
func (e *Evaluator) Spend(steps int) {
	e.Ctx.Spent += steps
	e.Steps -= steps
	if e.Steps < 0 {
		e.Exhaust()
	}
}

// MakePoison returns poison that the current instruction makes.
func (e *Evaluator) MakePoison(width int, fault witness.Fault) lane.Lane {
	return e.MakePoisonAbout(width, fault, "")
}

// MakePoisonAbout is for a fault that has a subject.
func (e *Evaluator) MakePoisonAbout(width int, fault witness.Fault, subject string) lane.Lane {
	l := lane.NewPoison(width)
	if len(e.Causes) < e.maxCauses {
		e.Causes = append(e.Causes, Cause{e.At, fault, subject})
		l.Cause = int16(len(e.Causes))
	}
	return l
}

// Reserve takes room for lanes from the memory budget.
func (e *Evaluator) Reserve(lanes int) {
	if lanes > e.lanesLeft {
		e.GiveUp(limit.ManyValues)
	}
	e.lanesLeft -= lanes
}

// NewRegister returns lanes of poison, to hold a value of this type.
func (e *Evaluator) NewRegister(t *ir.Type) []lane.Lane {
	s := e.ShapeOf(t)
	e.Reserve(len(s.Lanes))
	lanes := make([]lane.Lane, len(s.Lanes))
	for i, scalar := range s.Lanes {
		lanes[i] = lane.NewPoison(scalar.Width)
	}
	return lanes
}

// Register returns the lanes that hold a value whenever a step runs.
func (e *Evaluator) Register(v ir.Value) []lane.Lane {
	lanes, ok := e.Registers[v]
	if !ok {
		lanes = e.NewRegister(v.Type())
		if c, ok := v.(ir.Constant); ok && len(lanes) > 0 {
			e.Constant(lanes, c)
		}
		if _, ok := v.(*ir.ConstInt); ok {
			e.integers = append(e.integers, lanes[0].Bits)
		}
		e.Registers[v] = lanes
	}
	return lanes
}
