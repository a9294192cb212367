package ops

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
)

// Instr is an instruction with its registers.
type Instr struct {
	*ir.Instruction
	Dst  []lane.Lane
	Args [][]lane.Lane
}

// Instr gives an instruction its registers.
func (e *Evaluator) Instr(in *ir.Instruction) Instr {
	s := Instr{Instruction: in, Dst: e.Register(in)}
	for _, operand := range in.Operands {
		s.Args = append(s.Args, e.Register(operand))
	}
	return s
}

// ArgType returns the type of operand i.
func (s Instr) ArgType(i int) *ir.Type { return s.Operands[i].Type() }

// HasOperands matches a letter to each operand: i an integer, f a float, p a pointer, m metadata, = the result's type.
func (s Instr) HasOperands(letters string) bool {
	if len(letters) != len(s.Operands) {
		return false
	}
	for i, letter := range letters {
		t := s.ArgType(i)
		if letter == 'i' && !t.Scalar().IsInt() || letter == 'f' && !t.Scalar().IsFloat() ||
			letter == 'p' && !t.Scalar().IsPointer() || letter == 'm' && t.Kind != ir.MetadataKind || letter == '=' && !t.Equal(s.Typ) {
			return false
		}
	}
	return true
}

// Require refuses a call that is not of the form that an intrinsic is known to have.
func (e *Evaluator) Require(s Instr, ok bool) {
	if !ok {
		e.Unsupported(limit.Form, s.Callee().Name)
	}
}

// Immediate returns an argument that must be a constant.
func (e *Evaluator) Immediate(s Instr, i int) int64 {
	n, ok := s.Operands[i].(*ir.ConstInt)
	e.Require(s, ok)
	return n.Int64()
}

// Compute returns the step for an instruction that has no pointer in its meaning and no effect.
func (e *Evaluator) Compute(s Instr) func() {
	switch s.Op {
	case ir.OpFNeg, ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem:
		return e.floatArithmetic(s)
	case ir.OpUDiv, ir.OpSDiv, ir.OpURem, ir.OpSRem:
		return e.division(s)
	case ir.OpICmp:
		return e.Lanewise(e.IntegerComparison(s.Pred, s.Flags), s.Dst, s.Args...)
	case ir.OpFCmp:
		return e.floatComparison(s)
	case ir.OpSelect:
		return Sequence(e.Selection(s), e.RelaxResult(s.Instruction, s.Dst))
	case ir.OpFreeze:
		return EachLane(s.Dst, s.Args[0], e.freeze)
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue:
		return e.rearrangement(s)
	}
	if s.Op.IsCast() {
		return e.cast(s)
	}
	return e.Lanewise(e.IntegerOperation(s.Op, s.Flags, e.LaneType(s.Typ).Width), s.Dst, s.Args...)
}

func (e *Evaluator) freeze(l lane.Lane) lane.Lane {
	switch l.State {
	case lane.Poison:
		e.RequireKnowable(l)
		return e.Side.Freeze(lane.Anything(lane.Undef, l.Width()))
	case lane.Undef:
		return e.Side.Freeze(l)
	}
	return l
}

// Selection compiles a select, without its flags.
func (e *Evaluator) Selection(s Instr) func() {
	condition, yes, no := s.Args[0], s.Args[1], s.Args[2]
	return func() {
		c := condition[0]
		for i := range s.Dst {
			if len(condition) > 1 {
				c = condition[i*len(condition)/len(s.Dst)]
			}
			if c.State == lane.Undef {
				c = e.Side.Use(c)
			}
			switch {
			case c.State == lane.Poison:
				s.Dst[i] = c.PoisonOf(yes[i].Width())
			case c.State != lane.Defined:
				e.Approximate = true
				s.Dst[i] = lane.Join(yes[i], no[i], c.State)
			case c.Bits.IsZero():
				s.Dst[i] = no[i]
			default:
				s.Dst[i] = yes[i]
			}
		}
	}
}
