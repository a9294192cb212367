package interp

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/witness"
)

// call compiles a call or invoke: the attributes of its arguments, the callee, and those of its result.
func (m *machine) call(in *ir.Instruction) func() {
	f := in.Callee()
	if f != nil && isAnnotation(f) {
		m.pair.sampled = m.pair.sampled || baseName(f) == "sideeffect"
		return nil
	}
	m.requirePlainCall(in, f)
	isIntrinsic := f != nil && strings.HasPrefix(f.Name, "llvm.") && !slices.Contains(trapIntrinsics, f.Name)
	if isIntrinsic && intrinsics[baseName(f)].compile == nil {
		m.unsupported("the intrinsic %s is not modelled", f.Name)
	}
	s := site{Instruction: in, dst: m.register(in)}
	steps := m.arguments(&s, f)
	result := slices.Concat(in.Call.RetAttrs, m.metadataAttributes(in))
	if f != nil {
		result = append(result, f.RetAttrs...)
	}
	switch {
	case isIntrinsic:
		steps = append(steps, m.intrinsic(s))
	case f != nil && isLibraryFunction(f.Name):
		steps = append(steps, m.libraryCall(s))
	default:
		steps = append(steps, m.unknownCall(s, len(result) > 0 || in.Flags != 0))
	}
	if check := m.valueCheck(s.dst, in.Typ, result); check != nil {
		steps = append(steps, func() {
			if !m.unwinding {
				check()
			}
		})
	}
	return sequence(steps...)
}

// arguments gives a call its argument registers, and returns the steps that check their attributes.
func (m *machine) arguments(s *site, f *ir.Function) (steps []func()) {
	for i, operand := range s.Operands {
		attrs := s.Call.ArgAttr(i)
		if f != nil && i < len(f.Params) {
			attrs = slices.Concat(attrs, f.Params[i].Attrs)
		}
		lanes, check := m.checkedCopy(operand, attrs)
		s.args, steps = append(s.args, lanes), append(steps, check)
		if m.source && isTailCall(s.Instruction) && operand.Type().IsPointer() && !attrs.Has("byval") {
			steps = append(steps, func() { m.requireOutsideFrame(lanes[0]) })
		}
	}
	return steps
}

// requireOutsideFrame holds a tail call to its promise, not to use the caller's stack.
func (m *machine) requireOutsideFrame(p lane) {
	o := m.object(p.object)
	switch onStack := o.id.isLocal() && !o.heap; {
	case m.source && (onStack || o.discarded):
		m.mayBeUndefined()
	case onStack:
		m.undefined(witness.TailCallUsesStack)
	}
}

func (m *machine) requirePlainCall(in *ir.Instruction, f *ir.Function) {
	if _, ok := in.Call.Callee.(*ir.InlineAsm); ok {
		m.giveUp("inline assembly is not modelled")
	}
	if len(in.Call.Bundles) > 0 && (f == nil || f.Name != "llvm.assume") {
		m.giveUp("operand bundles are not modelled")
	}
	switch {
	case f == nil:
	case !f.IsDeclaration():
		// Even a function-local pass infers attributes from a body, and uses them in its callers.
		m.unsupported("%s is defined here, and reasoning across functions is not modelled", symbolName(f))
	case !f.Sig.Equal(in.Call.Sig) || f.CallConv != in.Call.CallConv:
		m.unsupported("a call does not match the declaration of %s", symbolName(f))
	}
}
