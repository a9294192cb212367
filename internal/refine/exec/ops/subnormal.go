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

// refuseSubnormals is for arithmetic, which LLVM folds without regard to flushing.
func (e *Evaluator) refuseSubnormals(t witness.Type, then func(lane.Lane) lane.Lane) func(lane.Lane) lane.Lane {
	if results, operands := e.subnormalModes(t.Format); !t.IsFloat() || results == "ieee" && operands == "ieee" {
		return then
	}
	return func(l lane.Lane) lane.Lane {
		// The least normal number may have been subnormal before rounding.
		if l.State != lane.AnyNaN && e.MayFail(l, func(bits num.Int) bool {
			magnitude := bits.And(num.MaxSigned(t.Width))
			return !magnitude.IsZero() && !t.Format.MinNormal().Less(magnitude, false)
		}) {
			e.GiveUp(limit.Subnormals)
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
