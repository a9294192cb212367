package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// program is a function, compiled.
type program struct {
	enter func()
	entry *block
	// instrs lists the instructions, and results their registers.
	instrs    []*ir.Instruction
	results   [][]lane
	registers map[ir.Value][]lane
	named     map[string]*ir.Instruction
	// users lists those of each call's result, once that is asked for.
	users  map[ir.Value][]*ir.Instruction
	blocks map[*ir.Block]*block
	shapes map[*ir.Type]*shape
	// lanesLeft is what remains of the budget for registers.
	lanesLeft int

	mustProgress, nullIsValid bool
	approximateConstants      bool
}

// noInstruction stands for a function's signature where an index of an instruction is expected.
const noInstruction = -1

type block struct {
	steps []step
	cost  int
	index int
}

type step struct {
	run func()
	at  int
}

func (m *machine) compile() {
	m.out, m.named = new(behaviour), map[string]*ir.Instruction{}
	m.nullIsValid = m.fn.Attrs.Has("null_pointer_is_valid") || m.pair.source.nullIsValid
	m.mustProgress = m.fn.Attrs.Has("mustprogress") || m.fn.Attrs.Has("willreturn")
	for i, b := range m.fn.Blocks {
		m.blocks[b] = &block{index: i}
	}
	m.entry = m.blocks[m.fn.Blocks[0]]
	m.enter = m.orStop(m.compileEntry)
	for in := range m.fn.Instructions {
		b := m.blocks[in.Block]
		m.at, m.steps = len(m.instrs), m.pair.Memory
		m.instrs, m.named[in.Name] = append(m.instrs, in), in
		if run := m.orStop(func() func() { return m.instruction(in) }); run != nil {
			b.steps = append(b.steps, step{run, m.at})
		}
		m.results = append(m.results, m.registers[in])
		b.cost += m.cost(in)
		m.mustProgress = m.mustProgress || in.Metadata.Get("llvm.loop") != nil
	}
	m.approximateConstants = m.out.approximate
}

// orStop compiles something, or else a step that says why it could not. So what
// is not modelled matters only to the inputs that reach it.
func (m *machine) orStop(compile func() func()) (run func()) {
	if stopped := attempt(func() { run = compile() }); stopped != nil {
		if stopped.ending != gaveUp {
			stopped = &stop{ending: gaveUp, why: "a constant expression cannot be evaluated"}
		}
		return func() { panic(stopped) }
	}
	return run
}

// cost is roughly an instruction's time, in that of a scalar addition.
func (m *machine) cost(in *ir.Instruction) int {
	lanes := m.registers[in]
	if len(in.Operands) > 0 && len(m.registers[in.Operands[0]]) > len(lanes) {
		lanes = m.registers[in.Operands[0]]
	}
	switch {
	case len(lanes) == 0:
		return 1
	case lanes[0].width() <= 64:
		return len(lanes)
	case in.Op.IsBinary() || in.Op.IsCast() || in.Op == ir.OpICmp || in.Op == ir.OpPhi || in.Op == ir.OpSelect:
		return len(lanes) * (8 + lanes[0].width()/32)
	}
	return len(lanes) * lanes[0].width() // it may work byte by byte, or bit by bit
}

// reserve takes room for lanes from the memory budget.
func (m *machine) reserve(lanes int) {
	if lanes > m.lanesLeft {
		m.giveUp("the function's values exceed the memory budget")
	}
	m.lanesLeft -= lanes
}

// newRegister returns lanes of poison, to hold a value of this type.
func (m *machine) newRegister(t *ir.Type) []lane {
	s := m.shapeOf(t)
	m.reserve(len(s.lanes))
	lanes := make([]lane, len(s.lanes))
	for i, scalar := range s.lanes {
		lanes[i] = poison(scalar.Width)
	}
	return lanes
}

// register returns the lanes that hold a value whenever a step runs.
func (m *machine) register(v ir.Value) []lane {
	lanes, ok := m.registers[v]
	if !ok {
		lanes = m.newRegister(v.Type())
		if c, ok := v.(ir.Constant); ok {
			m.evaluate(lanes, c)
		}
		m.registers[v] = lanes
	}
	return lanes
}

// site is an instruction with its registers.
type site struct {
	*ir.Instruction
	dst  []lane
	args [][]lane
}

func (m *machine) site(in *ir.Instruction) site {
	s := site{Instruction: in, dst: m.register(in)}
	for _, operand := range in.Operands {
		s.args = append(s.args, m.register(operand))
	}
	return s
}

func (s site) argType(i int) *ir.Type { return s.Operands[i].Type() }

// instruction returns the step that executes in, or nil if there is nothing to do.
func (m *machine) instruction(in *ir.Instruction) func() {
	switch {
	case len(in.UnknownFlags) > 0:
		m.unsupported("the flag %s is not modelled", in.UnknownFlags[0])
	case in.Op == ir.OpCall:
		return m.call(in)
	case in.Op.IsTerminator():
		return m.terminator(in)
	case in.Op == ir.OpPhi:
		return m.relaxResult(in, m.register(in))
	case in.Op == ir.OpLandingPad:
		return move(m.register(in), m.register(ir.Zero(in.Typ)))
	case slices.Contains([]ir.Opcode{ir.OpCatchPad, ir.OpCleanupPad, ir.OpVAArg}, in.Op):
		m.unsupported("%s is not modelled", in.Op)
	}
	return m.compute(m.site(in))
}

func (m *machine) compute(s site) func() {
	switch s.Op {
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem:
		return m.floatArithmetic(s)
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return m.division(s)
	case ir.OpICmp:
		return m.integerComparison(s)
	case ir.OpFCmp:
		return m.floatComparison(s)
	case ir.OpSelect:
		return sequence(m.selection(s), m.relaxResult(s.Instruction, s.dst))
	case ir.OpFreeze:
		return eachLane(s.dst, s.args[0], m.freeze)
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue:
		return m.rearrangement(s)
	case ir.OpGetElementPtr:
		return m.elementPointer(s)
	case ir.OpAlloca, ir.OpLoad, ir.OpStore, ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW:
		return m.memoryInstruction(s)
	}
	if s.Op.IsCast() {
		return m.cast(s)
	}
	return m.lanewise(m.integerOperation(s.Op, s.Flags, m.scalar(s.Typ).Width), s.dst, s.args...)
}

// sequence joins steps, of which any may be nil.
func sequence(steps ...func()) func() {
	steps = slices.DeleteFunc(steps, func(step func()) bool { return step == nil })
	switch len(steps) {
	case 0:
		return nil
	case 1:
		return steps[0]
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

func eachLane(dst, src []lane, f func(lane) lane) func() {
	return func() {
		for i := range dst {
			dst[i] = f(src[i])
		}
	}
}

func move(dst, src []lane) func() { return func() { copy(dst, src) } }
