package exec

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// program is a function, compiled.
type program struct {
	enter func()
	entry *block
	// instrs lists the instructions, and results their registers.
	instrs  []*ir.Instruction
	results [][]lane.Lane
	blocks  map[*ir.Block]*block

	mustProgress         bool
	approximateConstants bool
}

// noInstruction stands for a function's signature where an index of an instruction is expected.
const noInstruction = -1

type block struct {
	steps []step
	cost  int
	index int
	// visited is the number of the loop watch's snapshot when the block last ran.
	visited int
}

type step struct {
	run func()
	at  int
}

func (m *Machine) compile() {
	m.blocks = make(map[*ir.Block]*block, len(m.Func.Blocks))
	m.mustProgress = m.Func.Attrs.Has("mustprogress") || m.Func.Attrs.Has("willreturn")
	for i, b := range m.Func.Blocks {
		m.blocks[b] = &block{index: i}
	}
	m.entry = m.blocks[m.Func.Blocks[0]]
	m.enter = m.orStop(m.compileEntry)
	for in := range m.Func.Instructions {
		b := m.blocks[in.Block]
		m.At, m.Steps = len(m.instrs), m.Ctx.Memory
		m.instrs = append(m.instrs, in)
		if run := m.orStop(func() func() { return ops.Sequence(m.Overlook(m.opaqueIn(in)), m.instruction(in)) }); run != nil {
			b.steps = append(b.steps, step{run, m.At})
		}
		m.results = append(m.results, m.Registers[in])
		b.cost += m.cost(in)
		m.mustProgress = m.mustProgress || in.Metadata.Get("llvm.loop") != nil
	}
	m.approximateConstants = m.Approximate
}

// orStop compiles something, or else a step that says why it could not. So what
// is not modelled matters only to the inputs that reach it.
func (m *Machine) orStop(compile func() func()) (run func()) {
	if stopped := ops.Attempt(func() { run = compile() }); stopped != nil {
		if stopped.Ending != ops.GaveUp {
			stopped = &ops.Stop{Ending: ops.GaveUp, Limit: limit.Reason{Kind: limit.ConstantExpression}}
		}
		return func() { panic(stopped) }
	}
	return run
}

// cost is roughly an instruction's time, in that of a scalar addition.
func (m *Machine) cost(in *ir.Instruction) int {
	lanes := m.Registers[in]
	if len(in.Operands) > 0 && len(m.Registers[in.Operands[0]]) > len(lanes) {
		lanes = m.Registers[in.Operands[0]]
	}
	switch {
	case len(lanes) == 0:
		return 1
	case lanes[0].Width() <= 64:
		return len(lanes)
	case in.Op.IsBinary() || in.Op.IsCast() || in.Op == ir.OpICmp || in.Op == ir.OpPhi || in.Op == ir.OpSelect:
		return len(lanes) * (8 + lanes[0].Width()/32)
	}
	return len(lanes) * lanes[0].Width() // it may work byte by byte, or bit by bit
}

// opaqueIn returns what an instruction says that is not modelled, if anything.
func (m *Machine) opaqueIn(in *ir.Instruction) limit.Reason {
	reason := attribute.OpaqueInInstruction(in)
	if reason.Kind == "" && len(in.Metadata) > 0 && m == m.env.Source {
		return attribute.OpaqueInMetadata(in)
	}
	return reason
}

// instruction returns the step that executes in, or nil if there is nothing to do.
func (m *Machine) instruction(in *ir.Instruction) func() {
	switch {
	case in.Op == ir.OpCall:
		return m.call(in)
	case in.Op.IsTerminator():
		return m.terminator(in)
	case in.Op == ir.OpPhi:
		return m.RelaxResult(in, m.Register(in))
	case in.Op == ir.OpLandingPad:
		return ops.Move(m.Register(in), m.Register(ir.Zero(in.Typ)))
	case slices.Contains([]ir.Opcode{ir.OpCatchPad, ir.OpCleanupPad, ir.OpVAArg}, in.Op):
		m.Unsupported(limit.Construct, in.Op)
	}
	return m.operator(m.Instr(in))
}

// operator compiles an instruction that neither calls nor jumps.
func (m *Machine) operator(s ops.Instr) func() {
	switch s.Op {
	case ir.OpGetElementPtr:
		return m.ElementPointer(s)
	case ir.OpAlloca, ir.OpLoad, ir.OpStore, ir.OpFence, ir.OpCmpXchg, ir.OpAtomicRMW:
		return m.memoryInstruction(s)
	case ir.OpPtrToInt, ir.OpPtrToAddr, ir.OpIntToPtr, ir.OpAddrSpaceCast:
		return m.PointerCast(s)
	case ir.OpBitCast:
		if s.Typ.Scalar().IsByte() || s.ArgType(0).Scalar().IsByte() {
			return m.ByteCast(s)
		}
	case ir.OpICmp:
		if s.ArgType(0).Scalar().IsPointer() {
			return m.PointerComparison(s)
		}
	}
	return m.Compute(s)
}
