package interp

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// machine runs one of the two functions. Its instructions are compiled to
// closures over their registers, so it is not re-entrant.
type machine struct {
	pair  *Pair
	world *world
	// source selects what happens where the semantics leave a choice: see the package comment.
	source bool
	fn     *ir.Function
	layout *ir.DataLayout
	program
	state
}

// state is what one run changes, besides the registers.
type state struct {
	out *behaviour
	// at indexes program.instrs.
	at    int
	steps int
	next  *edge
	// unwinding is set between an invoke's call and its jump.
	unwinding bool
	// effects counts whatever changes more than a register.
	effects int
	loop    loopWatch
	causes  []cause
	choices
	memory   pages
	locals   []object
	stackTop uint64
	// generation numbers the last call that overwrote all the memory it could reach.
	generation int
	accesses   []taggedAccess
	heap       heapState
	// kept holds pointers to objects that only the function could reach, until it passed them to a callee.
	kept   []handle
	buffer []cell
}

// ending is how a run ends.
type ending uint8

const (
	returned  ending = iota
	exited           // in a call that never returns, or by unwinding
	diverged         // in a loop that provably never ends
	undefined        // with undefined behaviour
	gaveUp           // at something that is not modelled
	exhausted        // out of steps
)

// behaviour is all that a caller can observe of one run.
type behaviour struct {
	ending ending
	// at and why say where the run ended, and what was undefined or not modelled.
	at    int
	why   finding.Text
	fault cause
	// culprit is the cause of the poison that made the run undefined, if any did.
	culprit int16
	result  []lane
	events  []event
	memory  snapshot
	// volatiles counts volatile accesses, and orderings sums up atomic ones. In the source, those of locals are left out.
	volatiles int
	orderings orderings
	// freed lists the caller's objects that the run has freed.
	freed []objectID
	// approximate says that a run of the source may allow more than the source does.
	approximate bool
}

// cause says where poison was made.
type cause struct {
	at      int
	fault   witness.Fault
	subject string
}

// stop is the panic that ends a run early, or the compilation of one instruction.
type stop struct {
	ending ending
	why    finding.Text
	fault  cause
}

// attempt runs f, and returns what stopped it if anything did.
func attempt(f func()) (stopped *stop) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if stopped, ok = r.(*stop); !ok {
				panic(r)
			}
		}
	}()
	f()
	return nil
}

func (m *machine) undefined(fault witness.Fault) {
	panic(&stop{ending: undefined, fault: cause{at: m.at, fault: fault}})
}

func (m *machine) giveUp(why finding.Text) { panic(&stop{ending: gaveUp, why: why}) }

func (m *machine) unsupported(format string, args ...any) { m.giveUp(finding.Textf(format, args...)) }

// mayBeUndefined ends a run of the source that one of its free choices might make undefined.
func (m *machine) mayBeUndefined() {
	m.out.approximate = true
	m.undefined("")
}

// mayBePoison is the source's result where nothing better is known.
func (m *machine) mayBePoison(width int) lane {
	m.out.approximate = true
	return poison(width)
}

// maxCauses bounds what a long loop records. Later poison is blamed on its use.
const maxCauses = 1024

// poison returns poison that the current instruction makes.
func (m *machine) poison(width int, fault witness.Fault) lane { return m.poisonAbout(width, fault, "") }

func (m *machine) poisonAbout(width int, fault witness.Fault, subject string) lane {
	l := poison(width)
	if !m.source && len(m.causes) < maxCauses {
		m.causes = append(m.causes, cause{m.at, fault, subject})
		l.cause = int16(len(m.causes))
	}
	return l
}

func (m *machine) spend(steps int) {
	m.world.spent += steps
	if m.steps -= steps; m.steps < 0 {
		panic(&stop{ending: exhausted})
	}
}

// run executes the function on the world's input, into out.
func (m *machine) run(out *behaviour, steps int) {
	out.ending, out.why, out.culprit, out.approximate = returned, "", 0, m.approximateConstants
	out.volatiles, out.orderings = 0, 0
	out.events, out.freed, out.result, out.memory = out.events[:0], out.freed[:0], nil, snapshot{}
	m.out, m.steps, m.at = out, steps, noInstruction
	m.effects, m.loop.laps, m.loop.edge = 0, 0, nil
	m.causes, m.locals, m.accesses = m.causes[:0], m.locals[:0], m.accesses[:0]
	m.stackTop, m.generation, m.heap, m.kept, m.unwinding = 0, 0, heapState{}, m.kept[:0], false
	m.memory.reset()
	if stopped := attempt(m.execute); stopped != nil {
		out.ending, out.why, out.fault = stopped.ending, stopped.why, stopped.fault
		m.world.spent += stopCost
	}
	out.at = m.at
}

// stopCost is roughly the time that a panic takes, in steps.
const stopCost = 20

func (m *machine) execute() {
	if m.enter != nil {
		m.enter()
	}
	for b := m.entry; ; b = m.next.to {
		m.spend(b.cost)
		for i := range b.steps {
			m.at = b.steps[i].at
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

// loopWatch finds a loop that returns to an earlier state, by Brent's method.
type loopWatch struct {
	laps, effects int
	edge          *edge
	registers     []lane
}

func (m *machine) watchLoop() {
	w := &m.loop
	if w.edge == m.next && w.effects == m.effects && m.registersEqual(w.registers) {
		if m.source && m.mustProgress {
			m.undefined(witness.NoProgress)
		}
		panic(&stop{ending: diverged})
	}
	if w.laps++; w.laps >= 16 && w.laps&(w.laps-1) == 0 {
		w.edge, w.effects, w.registers = m.next, m.effects, w.registers[:0]
		for _, register := range m.results {
			w.registers = append(w.registers, register...)
		}
	}
}

func (m *machine) registersEqual(saved []lane) bool {
	for _, register := range m.results {
		if !slices.Equal(register, saved[:len(register)]) {
			return false
		}
		saved = saved[len(register):]
	}
	return true
}
