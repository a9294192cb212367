package machine

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// flow turns registers and branches into SSA form, after Braun et al., "Simple and Efficient
// Construction of Static Single Assignment Form". A register is looked up only when it is read.
type flow struct {
	current  *segment
	segments []*segment
	labelled map[string]*segment
	// labels holds the instruction after each label.
	labels  map[string]*Instruction
	written map[Register]bool
	// phis are filled when all branches are known.
	phis []phi
}

// segment is a block of the IR: a run of instructions without a label, a branch or a call.
type segment struct {
	block     *ir.Block
	registers map[Register]content
	preds     []*segment
	// joins says that it may get more predecessors than the one that it was made with.
	joins bool
	// callee is set if it follows a call.
	callee string
	// end is added to the block last, as a read in a later segment may add to this one.
	end     *ir.Instruction
	reached bool
}

// content is a register's value, and the line that wrote it if just one may have.
type content struct {
	Value
	line int
}

type phi struct {
	*ir.Instruction
	segment  *segment
	register Register
}

func (b *Builder) newSegment(preds ...*segment) *segment {
	s := &segment{block: &ir.Block{Func: b.lifted.Target}, registers: map[Register]content{}, preds: preds}
	b.segments = append(b.segments, s)
	return s
}

func (b *Builder) enter(s *segment) { b.current, b.Block = s, s.block }

// end closes the current segment. What follows is reached only by a label.
func (b *Builder) end(op ir.Opcode, operands ...ir.Value) *ir.Instruction {
	in := ir.NewInstruction(op, ir.Void, operands...)
	in.Pos.Line, in.Block, b.current.end = b.Line, b.current.block, in
	next := b.newSegment()
	next.joins = true
	b.enter(next)
	return in
}

func (b *Builder) jumpTo(s *segment) {
	s.preds = append(s.preds, b.current)
	b.end(ir.OpBr, s.block)
}

func (b *Builder) branchTo(condition Value, taken *segment) {
	next := b.newSegment(b.current)
	taken.preds = append(taken.preds, b.current)
	b.end(ir.OpBr, condition.IR, taken.block, next.block)
	b.enter(next)
}

func (b *Builder) segmentAt(label string) *segment {
	if b.labels[label] == nil {
		Refuse("the label %s is not among the lines", label)
	}
	if b.labelled[label] == nil {
		b.labelled[label] = b.newSegment()
		b.labelled[label].joins = true
	}
	return b.labelled[label]
}

// Labelled returns the instruction at a label of this function, or nil.
func (b *Builder) Labelled(label string) *Instruction { return b.labels[label] }

// Jump goes to a label.
func (b *Builder) Jump(label string) { b.jumpTo(b.segmentAt(label)) }

// Branch goes to a label if an i1 is true.
func (b *Builder) Branch(condition Value, label string) { b.branchTo(condition, b.segmentAt(label)) }

// When does something only if an i1 is true. Values made meanwhile may only leave through registers.
func (b *Builder) When(condition Value, then func()) {
	after := b.newSegment()
	after.joins = true
	b.branchTo(condition.Not(), after)
	then()
	b.jumpTo(after)
	b.enter(after)
}

// Rarely is a select that computes its first value, without writing a register, only if the condition holds.
func (b *Builder) Rarely(condition Value, rare func() Value, usual Value) Value {
	before := b.current
	after := b.newSegment()
	b.branchTo(condition.Not(), after)
	choice := ir.NewInstruction(ir.OpPhi, usual.Type())
	choice.AddIncoming(usual.IR, before.block)
	choice.AddIncoming(rare().As(usual.Type()).IR, b.Block)
	b.jumpTo(after)
	b.enter(after)
	return b.Emit(choice)
}

// Trap ends the program, as llvm.trap does.
func (b *Builder) Trap() {
	module := b.lifted.Target.Module
	if module.Function("llvm.ubsantrap") != nil || module.Function("llvm.debugtrap") != nil {
		Refuse("the traps of debuggers and sanitizers are not modelled in machine code")
	}
	trap := module.Function("llvm.trap")
	if trap == nil {
		b.Require(b.Bool(false), "traps")
	} else {
		b.Emit(ir.NewCall(trap.Sig, trap))
	}
	b.end(ir.OpUnreachable)
}

// clobber leaves garbage in all that a call need not preserve.
func (b *Builder) clobber(callee string) {
	next := b.newSegment()
	next.callee = callee
	b.jumpTo(next)
	b.enter(next)
}

func (b *Builder) readIn(s *segment, r Register) content {
	c, known := s.registers[r]
	switch {
	case known:
		return c
	case s.joins:
		in := ir.NewInstruction(ir.OpPhi, build.Bits(r.Bits))
		in.Block, in.Pos.Line, s.block.Instrs = s.block, b.Line, slices.Insert(s.block.Instrs, 0, in)
		c.Value, b.phis = b.Of(in), append(b.phis, phi{in, s, r})
	case len(s.preds) == 0:
		c.Value = b.Garbage(r.Bits, finding.Code(r.Name))
	case s.callee != "" && r != b.target.StackPointer:
		b.within(s, func() { c.Value = b.afterCall(s, r) })
	default:
		c = b.readIn(s.preds[0], r)
	}
	s.registers[r] = c
	return c
}

func (b *Builder) afterCall(s *segment, r Register) Value {
	var parts []Value
	kept := b.target.Preserved[r]
	if kept > 0 {
		parts = append(parts, b.readIn(s.preds[0], r).Low(kept))
	}
	if kept < r.Bits {
		parts = append(parts, b.Garbage(r.Bits-kept, finding.Textf("what the call to %s may change of %s", s.callee, r.Name)))
	}
	return build.Concat(parts...)
}

// within adds instructions to the end of a segment that was left.
func (b *Builder) within(s *segment, add func()) {
	defer b.enter(b.current)
	b.enter(s)
	add()
}

// liftCode lifts each instruction in turn.
func (b *Builder) liftCode(code []*Instruction) {
	mentioned := map[string]bool{}
	for _, in := range code {
		for _, label := range in.labels {
			b.labels[label] = in
		}
		for _, operand := range in.Operands {
			mentioned[operand] = true
		}
	}
	for _, in := range code {
		b.Line = in.Line
		for _, label := range in.labels {
			if mentioned[label] {
				b.Jump(label)
				b.enter(b.labelled[label])
			}
		}
		if in.Mnemonic != "" {
			b.target.Lift(b, in)
		}
	}
	b.lifted.End = b.end(ir.OpUnreachable)
}

// connect fills the phis, and gives the function the blocks that can be reached.
func (b *Builder) connect() {
	ofBlock := map[*ir.Block]*segment{}
	for _, s := range b.segments {
		ofBlock[s.block] = s
	}
	reached := []*segment{b.segments[0]}
	for i := 0; i < len(reached); i++ {
		for _, next := range reached[i].end.Successors() {
			if s := ofBlock[next]; !s.reached {
				s.reached, reached = true, append(reached, s)
			}
		}
	}
	b.segments[0].reached = true
	// Filling one phi may add others.
	for filled := 0; filled != len(b.phis); filled++ {
		p := b.phis[filled]
		for _, pred := range p.segment.preds {
			if pred.reached {
				b.within(pred, func() { p.AddIncoming(b.Read(p.register).IR, pred.block) })
			}
		}
	}
	for _, s := range reached {
		s.block.Instrs = append(s.block.Instrs, s.end)
		b.lifted.Target.Blocks = append(b.lifted.Target.Blocks, s.block)
	}
	b.bypassTrivialPhis()
}

// bypassTrivialPhis takes the uses from each phi that has only one value.
func (b *Builder) bypassTrivialPhis() {
	same := map[ir.Value]ir.Value{}
	resolve := func(v ir.Value) ir.Value {
		for same[v] != nil {
			v = same[v]
		}
		return v
	}
	for changed := true; changed; {
		changed = false
		for _, p := range b.phis {
			if only := onlyValue(p.Instruction, resolve); only != nil && same[p.Instruction] == nil {
				same[p.Instruction], changed = only, true
			}
		}
	}
	for in := range b.lifted.Target.Instructions {
		for use := range in.Uses {
			*use = resolve(*use)
		}
	}
}

func onlyValue(phi *ir.Instruction, resolve func(ir.Value) ir.Value) (only ir.Value) {
	for _, operand := range phi.Operands {
		switch v := resolve(operand); {
		case v == phi || v == only:
		case only != nil:
			return nil
		default:
			only = v
		}
	}
	return only
}
