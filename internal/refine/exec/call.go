package exec

import (
	"cmp"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
)

// Unchecked names the function that a target calls where the rest of it is not known.
const Unchecked = "reviewbot.unchecked"

// call compiles a call or invoke: the attributes of its arguments, the callee, and those of its result.
func (m *Machine) call(in *ir.Instruction) func() {
	f := in.Callee()
	switch _, isAssembly := in.Call.Callee.(*ir.InlineAsm); {
	case isAssembly:
		m.GiveUp(limit.InlineAssembly)
	case f == nil:
	case f.Name == Unchecked:
		m.Ctx.NeverConclusive = true
		return func() { panic(&ops.Stop{Ending: ops.Unchecked, Limit: limit.Reason{Kind: limit.Unchecked}}) }
	case intrinsic.IsAnnotation(f):
		m.Ctx.NeverConclusive = m.Ctx.NeverConclusive || intrinsic.Name(f) == "sideeffect"
		return nil
	}
	s := ops.Instr{Instruction: in, Dst: m.Register(in)}
	result := slices.Concat(in.Call.RetAttrs, attribute.FromMetadata(m.Frame, in))
	// LLVM takes no attributes from a declaration of another type.
	var declared []*ir.Param
	if f != nil && matchesDeclaration(in) {
		declared, result = f.Params, append(result, f.RetAttrs...)
	}
	steps := m.arguments(&s, declared)
	steps = append(steps, m.callee(s, len(result) > 0 || in.Flags != 0))
	if in.Typ.Scalar().IsFloat() {
		steps = append(steps, m.CallFlags(s, f == nil || !intrinsic.IsLanewise(f)))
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
func (m *Machine) arguments(s *ops.Instr, declared []*ir.Param) (steps []func()) {
	for i, operand := range s.Operands {
		attrs := s.Call.ArgAttr(i)
		if i < len(declared) {
			attrs = slices.Concat(attrs, declared[i].Attrs)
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

// callee compiles what the function called does. Where LLVM knows more of it than is modelled, an unknown function is the guess.
func (m *Machine) callee(s ops.Instr, constrainsResult bool) (step func()) {
	stopped := ops.Attempt(func() { step = m.knownCallee(s) })
	switch {
	case stopped != nil:
		return m.guessedCall(s, cmp.Or(stopped.Limit, limit.Reason{Kind: limit.ConstantExpression}))
	case step != nil:
		return step
	}
	return m.unknownCall(s, constrainsResult)
}

// knownCallee is nil for a function of which only the attributes are known.
func (m *Machine) knownCallee(s ops.Instr) func() {
	f, c := s.Callee(), m.env.callees[calleeName(s.Instruction)]
	switch {
	case c.special != "" && (f == nil || !libc.IsKnown(f.Name)):
		m.Unsupported(limit.CallAttribute, c.special)
	case f == nil || slices.Contains(terminators, f.Name):
	case !f.IsDeclaration():
		// Even a function-local pass infers attributes from a body, and uses them in its callers.
		m.Unsupported(limit.DefinedCallee, c.name)
	case c.mismatched || !matchesDeclaration(s.Instruction):
		// That may be undefined, and a pass may cast the arguments to fit.
		m.Unsupported(limit.MismatchedCall, c.name)
	case strings.HasPrefix(f.Name, "llvm."):
		return intrinsic.Compile(m.Frame, s)
	case libc.IsKnown(f.Name):
		return libc.Compile(m.Frame, s, c.memory.On(ir.ArgMem))
	}
	return nil
}
