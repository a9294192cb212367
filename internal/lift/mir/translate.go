package mir

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
)

// LiftTranslation pairs a function in IR with the Machine IR that GlobalISel made of it for a target.
// It does not change the function. If it cannot, it says what is not modelled.
func LiftTranslation(input *ir.Function, output Function, target *machine.Target) (_ *Lifted, reason finding.Text) {
	defer catchRefusal(&reason)
	if input.Err != nil {
		refuse("%s could not be read: %s", "@"+input.Name, input.Err)
	}
	verify(input)
	c := &convention{target: target}
	if c.params, c.result, reason = target.Passings(input); reason != "" {
		return nil, reason
	}
	body, source := parseBody(output.Body), input.Extract()
	policy := policyFor(source.Module, body, body)
	policy.isOutput, policy.stackBytes = true, max(policy.stackBytes, survey(source, body))
	c.extendResult(source)

	f := ir.NewFunction(".translated", source.Sig)
	source.Module.Add(f)
	for n, param := range source.Params {
		param.Attrs, f.Params[n].Name = withoutExtension(param.Attrs), param.Name
	}
	newLifter(f, c, policy).lift(body)
	verify(f)
	return &Lifted{Source: source, Target: f, Options: refine.Options{Machine: true}}, ""
}

func withoutExtension(attrs ir.Attributes) ir.Attributes {
	return attrs.Without("signext").Without("zeroext")
}

// survey refuses what Machine IR cannot be compared with, and returns the size of the largest local.
func survey(source *ir.Function, body []*block) (stackBytes int) {
	const largestLocal = 1 << 16
	volatiles := 0
	for in := range source.Instructions {
		for use := range in.Uses {
			if (*use).Type().Scalar().Kind == ir.BFloatKind || in.Typ.Scalar().Kind == ir.BFloatKind {
				refuse("the Machine IR may not tell `bfloat` from `half`")
			}
		}
		if in.Flags.Has(ir.Volatile) {
			volatiles++
		}
		if in.Op == ir.OpAlloca {
			size := source.Module.Layout.AllocSize(in.ElemType)
			if len(in.Operands) > 0 || size > largestLocal || in.Align > stackAlign {
				refuse("a local that is large or an array is not modelled")
			}
			stackBytes = max(stackBytes, int(size))
		}
	}
	if volatiles > 0 && countVolatiles(body) > volatiles {
		refuse("volatile accesses that are split are not modelled")
	}
	return stackBytes
}
