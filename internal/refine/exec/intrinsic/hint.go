package intrinsic

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
)

func hintIntrinsics() map[string]definition {
	token := func(operands string) definition { return define(operands, doNothing) }
	return map[string]definition{
		"expect":                  define("==", firstOperand),
		"expect.with.probability": define("==f", firstOperand),
		"arithmetic.fence":        define("=", firstOperand),
		"ssa.copy":                define("=", firstOperand),
		"threadlocal.address":     define("=", firstOperand),
		"launder.invariant.group": define("=", firstOperand),
		"strip.invariant.group":   define("=", firstOperand),
		"annotation":              define("=ppi", firstOperand).with(guessed),
		"ptr.annotation":          define("=ppip", firstOperand).with(guessed),
		"assume":                  define("i", assume).with(void),
		"is.constant":             define(".", eitherWay(false)),
		"allow.runtime.check":     define("m", eitherWay(true)),
		"allow.ubsan.check":       define("i", eitherWay(true)),
		"invariant.start":         define("ip", startInvariant),
		"invariant.end":           define("pip", doNothing).with(void),

		"experimental.guard":               define("i", guard).with(void | guessed),
		"experimental.widenable.condition": define("", eitherWay(true)).with(guessed),
		"experimental.convergence.entry":   token(""),
		"experimental.convergence.anchor":  token(""),
		"experimental.convergence.loop":    token(""),
	}
}

func firstOperand(_ *memory.Frame, s ops.Instr) func() { return ops.Move(s.Dst, s.Args[0]) }

// doNothing is for one that binds only other threads, or later passes.
func doNothing(m *memory.Frame, s ops.Instr) func() {
	m.Require(s, len(s.Dst) == 0)
	return func() { m.Ctx.Inconclusive = true }
}

// eitherWay gives true or false as the compiler likes. A target gives the usual one.
func eitherWay(usual bool) func(m *memory.Frame, s ops.Instr) func() {
	return func(m *memory.Frame, s ops.Instr) func() {
		m.Require(s, s.Typ.IsInt() && s.Typ.Bits == 1)
		return func() { s.Dst[0] = lane.OfBool(usual == (m.Side.Fork(2) == 0)) }
	}
}

// startInvariant is taken to hold for the whole object, and never to end.
func startInvariant(m *memory.Frame, s ops.Instr) func() {
	m.Require(s, s.Typ.IsPointer())
	return func() {
		m.MarkInvariant(s.Args[1][0])
		s.Dst[0] = m.Unknowable(s.Dst[0].Width())
	}
}

// guard leaves compiled code if it fails, and a target's may fail where its source's does not.
func guard(m *memory.Frame, s ops.Instr) func() {
	return func() {
		if condition := s.Args[0][0]; condition.State != lane.Defined || condition.Bits.IsZero() {
			m.SkipInput()
		}
	}
}
