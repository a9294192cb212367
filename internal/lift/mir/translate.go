package mir

import (
	"slices"

	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// LiftTranslation pairs a function in IR with the Machine IR that GlobalISel made of it for a target.
// It does not change the function. If it cannot, it says what is not modelled.
func LiftTranslation(input *ir.Function, output Function, target *machine.Target) (*machine.Lifted, finding.Text) {
	target = new(*target)
	target.Convention = globalISel{target.Convention}
	return machine.LiftWithin(target, input, func(boundary *machine.Boundary, source, f *ir.Function) {
		body := parseBody(output.Body)
		policy := policyFor(source.Module, body, body)
		policy.isOutput, policy.stackBytes = true, max(policy.stackBytes, survey(source, body))
		hasTailCall := slices.ContainsFunc(instructions(body), func(in *instruction) bool { return slices.Contains(tailCalls, in.opcode) })
		newLifter(f, convention{boundary, !hasTailCall && !input.Sig.Variadic}, policy).lift(body)
	})
}

// survey refuses what Machine IR cannot be compared with, and returns the size of the largest local.
func survey(source *ir.Function, body []*block) (stackBytes int) {
	const largestLocal = 1 << 16
	volatiles := 0
	for in := range source.Instructions {
		for use := range in.Uses {
			if (*use).Type().Scalar().Kind == ir.BFloatKind || in.Typ.Scalar().Kind == ir.BFloatKind {
				machine.Refuse("the Machine IR may not tell `bfloat` from `half`")
			}
		}
		if in.Flags.Has(ir.Volatile) {
			volatiles++
		}
		if in.Op == ir.OpAlloca {
			size := source.Module.Layout.AllocSize(in.ElemType)
			if len(in.Operands) > 0 || size > largestLocal || in.Align > stackAlign {
				machine.Refuse("a local that is large or an array is not modelled")
			}
			stackBytes = max(stackBytes, int(size))
		}
	}
	if volatiles > 0 && countVolatiles(body) > volatiles {
		machine.Refuse("volatile accesses that are split are not modelled")
	}
	return stackBytes
}
