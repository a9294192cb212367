package ops

import (
	"cmp"
	"strings"

	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// subnormalModes returns what a function does to subnormal results and operands of one
// format: "ieee", "dynamic", or a way of flushing them to zero.
func (e *Evaluator) subnormalModes(f num.Format) (results, operands string) {
	if len(e.Func.Attrs) == 0 {
		return "ieee", "ieee"
	}
	usual, _ := e.Func.Attrs.Get("denormal-fp-math")
	single, _ := e.Func.Attrs.Get("denormal-fp-math-f32")
	separator := ","
	if a, ok := e.Func.Attrs.Get("denormal_fpenv"); ok {
		usual.Value, single.Value, _ = strings.Cut(strings.Trim(a.Value, "()"), "float:")
		usual.Value, separator = strings.Trim(usual.Value, ", "), "|"
	}
	if f == num.Single {
		usual.Value = cmp.Or(single.Value, usual.Value)
	}
	results, operands, _ = strings.Cut(strings.ReplaceAll(usual.Value, " ", ""), separator)
	return cmp.Or(results, "ieee"), cmp.Or(operands, results, "ieee")
}

// flushing is for an operand or a result of arithmetic. Flushing is only a guess, as LLVM folds without regard to it.
func (e *Evaluator) flushing(t witness.Type, isResult bool, then func(lane.Lane) lane.Lane) func(lane.Lane) lane.Lane {
	results, mode := e.subnormalModes(t.Format)
	if !t.IsFloat() || results == "ieee" && mode == "ieee" {
		return then
	}
	if isResult {
		mode = results
	}
	// The least normal number may have been subnormal before rounding.
	isTiny := func(bits num.Int) bool {
		magnitude := bits.And(num.MaxSigned(t.Width))
		return !magnitude.IsZero() && !t.Format.MinNormal().Less(magnitude, false)
	}
	return func(l lane.Lane) lane.Lane {
		if l.State == lane.Undef {
			l = e.Side.Use(l)
		}
		switch {
		case l.State == lane.AnyNaN || !e.MayFail(l, isTiny):
		case l.State != lane.Defined || !e.Ctx.Guess(limit.Reason{Kind: limit.Subnormals}):
			return e.Unknowable(t.Width)
		case t.Format.Classify(l.Bits)&num.Subnormals == 0, mode == "ieee", mode == "dynamic" && !e.Ctx.flushesSubnormals():
		case strings.HasPrefix(mode, "positive"):
			l = lane.Of(num.Zero(t.Width))
		default:
			l = lane.Of(l.Bits.And(num.MinSigned(t.Width)))
		}
		if then != nil {
			return then(l)
		}
		return l
	}
}

// comparand returns how fcmp reads a number.
func (e *Evaluator) comparand(f num.Format) func(num.Int) float64 {
	_, mode := e.subnormalModes(f)
	if mode == "ieee" {
		return f.Decode
	}
	if f.IsWide() {
		e.Ctx.Ignore(limit.Reason{Kind: limit.Subnormals})
	}
	e.Ctx.NeverConclusive = true
	return func(bits num.Int) float64 {
		if f.Classify(bits)&num.Subnormals != 0 && (mode != "dynamic" || e.Ctx.flushesSubnormals()) {
			return 0
		}
		return f.Decode(bits)
	}
}

// flushesSubnormals lets the input settle a dynamic mode.
func (c *Context) flushesSubnormals() bool {
	if c.flushes == nil {
		c.flushes = new(c.AskBit(witness.Toggle, 0))
		if *c.flushes {
			c.Note(witness.Fact{Kind: witness.SubnormalsFlushed})
		}
	}
	return *c.flushes
}
