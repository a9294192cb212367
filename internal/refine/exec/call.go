package exec

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// call compiles a call or invoke: the attributes of its arguments, the callee, and those of its result.
func (m *Machine) call(in *ir.Instruction) func() {
	f := in.Callee()
	if f != nil && intrinsic.IsAnnotation(f) {
		m.Ctx.NeverExhaustive = m.Ctx.NeverExhaustive || intrinsic.Name(f) == "sideeffect"
		return nil
	}
	m.requirePlainCall(in, f)
	isIntrinsic := f != nil && strings.HasPrefix(f.Name, "llvm.") && !slices.Contains(trapIntrinsics, f.Name)
	if isIntrinsic && !intrinsic.IsModelled(f) {
		m.Unsupported(limit.Intrinsic, f.Name)
	}
	s := ops.Instr{Instruction: in, Dst: m.Register(in)}
	steps := m.arguments(&s, f)
	result := slices.Concat(in.Call.RetAttrs, attribute.FromMetadata(m.Frame, in))
	if f != nil {
		result = append(result, f.RetAttrs...)
	}
	switch {
	case isIntrinsic:
		steps = append(steps, intrinsic.Compile(m.Frame, s))
	case f != nil && libc.IsKnown(f.Name):
		steps = append(steps, libc.Compile(m.Frame, s, m.env.callees[calleeName(in)].memory.On(ir.ArgMem)))
	default:
		steps = append(steps, m.unknownCall(s, len(result) > 0 || in.Flags != 0))
	}
	if check := attribute.Enforce(m.Frame, s.Dst, in.Typ, result); check != nil {
		steps = append(steps, func() {
			if !m.unwinding {
				check()
			}
		})
	}
	return ops.Sequence(steps...)
}

// arguments gives a call its argument registers, and returns the steps that check their attributes.
func (m *Machine) arguments(s *ops.Instr, f *ir.Function) (steps []func()) {
	for i, operand := range s.Operands {
		attrs := s.Call.ArgAttr(i)
		if f != nil && i < len(f.Params) {
			attrs = slices.Concat(attrs, f.Params[i].Attrs)
		}
		lanes, check := attribute.EnforcedCopy(m.Frame, operand, attrs)
		s.Args, steps = append(s.Args, lanes), append(steps, check)
		if isTailCall(s.Instruction) && operand.Type().IsPointer() && !attrs.Has("byval") {
			steps = append(steps, func() { m.passToTailCall(lanes[0]) })
		}
	}
	return steps
}

// passToTailCall reports whether p is on the caller's stack, which a tail call promises not to use.
func (m *Machine) passToTailCall(p lane.Lane) bool {
	o := m.Object(p.Object)
	onStack := o.ID.IsLocal() && !o.Heap
	if onStack || o.Discarded {
		m.Side.MayBeUndefined()
	}
	return onStack
}

func (m *Machine) requirePlainCall(in *ir.Instruction, f *ir.Function) {
	if _, ok := in.Call.Callee.(*ir.InlineAsm); ok {
		m.GiveUp(limit.InlineAssembly)
	}
	if len(in.Call.Bundles) > 0 && (f == nil || f.Name != "llvm.assume") {
		m.GiveUp(limit.Bundle)
	}
	switch {
	case f == nil:
	case !f.IsDeclaration():
		// Even a function-local pass infers attributes from a body, and uses them in its callers.
		m.Unsupported(limit.DefinedCallee, memory.SymbolName(f))
	case !f.Sig.Equal(in.Call.Sig) || f.CallConv != in.Call.CallConv:
		m.Unsupported(limit.MismatchedCall, memory.SymbolName(f))
	}
}
