package interp

import (
	"cmp"
	"strings"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// subnormalModes returns what a function does to subnormal results and operands of one
// format: "ieee", "dynamic", or a way of flushing them to zero.
func (m *machine) subnormalModes(f num.Format) (results, operands string) {
	usual, _ := m.fn.Attrs.Get("denormal-fp-math")
	single, _ := m.fn.Attrs.Get("denormal-fp-math-f32")
	separator := ","
	if a, ok := m.fn.Attrs.Get("denormal_fpenv"); ok {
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
func (m *machine) refuseSubnormals(t Scalar, then func(lane) lane) func(lane) lane {
	if results, operands := m.subnormalModes(t.Format); !t.IsFloat() || results == "ieee" && operands == "ieee" {
		return then
	}
	return func(l lane) lane {
		// The least normal number may have been subnormal before rounding.
		if l.kind != anyNaN && m.mayFail(l, func(bits num.Int) bool {
			magnitude := bits.And(num.MaxSigned(t.Width))
			return !magnitude.IsZero() && !t.Format.MinNormal().Less(magnitude, false)
		}) {
			m.giveUp("flushing subnormal numbers to zero is not modelled")
		}
		if then != nil {
			return then(l)
		}
		return l
	}
}

// comparand returns how fcmp reads a number.
func (m *machine) comparand(f num.Format) func(num.Int) float64 {
	_, mode := m.subnormalModes(f)
	if mode == "ieee" {
		return f.Decode
	}
	return func(bits num.Int) float64 {
		if f.Classify(bits)&num.Subnormals != 0 && (mode != "dynamic" || m.world.flushesSubnormals()) {
			return 0
		}
		return f.Decode(bits)
	}
}

// flushesSubnormals lets the input settle a dynamic mode.
func (w *world) flushesSubnormals() bool {
	if w.flushes == nil {
		w.flushes = new(w.askBit(witness.Toggle, 0))
		if *w.flushes {
			w.note(witness.Fact{Kind: witness.SubnormalsFlushed})
		}
	}
	return *w.flushes
}
