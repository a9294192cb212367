package libc

import (
	"math"
	"strings"

	"reviewbot/internal/refine/exec/intrinsic"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
)

// numberLibrary holds the functions that LLVM turns into arithmetic or intrinsics.
func numberLibrary() map[string]function {
	table := map[string]function{}
	add := func(types string, eval func(num.Int) num.Int, names ...string) {
		for _, name := range names {
			table[name] = function{types: types, compile: func(m *memory.Frame, s ops.Instr) func() {
				op := ops.TotalOperation(m.LaneType(s.Typ).Width, func(a, _, _ num.Int) num.Int { return eval(a) })
				return m.Lanewise(op, s.Dst, s.Args...)
			}}
		}
	}
	below := func(a num.Int, limit uint64) num.Int {
		return num.Bool(a.Less(num.New(32, limit), false)).Resize(32, false)
	}
	add("in", func(a num.Int) num.Int { return num.New(32, uint64((a.TrailingZeros()+1)%(a.Width()+1))) }, "ffs", "ffsl", "ffsll")
	add("in", func(a num.Int) num.Int { return num.New(32, uint64(a.Width()-a.LeadingZeros())) }, "fls", "flsl", "flsll")
	add("ii", func(a num.Int) num.Int { return below(a.Sub(num.New(32, '0')), 10) }, "isdigit")
	add("ii", func(a num.Int) num.Int { return below(a, 128) }, "isascii")
	add("ii", func(a num.Int) num.Int { return a.And(num.New(32, 127)) }, "toascii")
	for _, name := range []string{"abs", "labs", "llabs"} {
		table[name] = function{types: "nn", compile: func(m *memory.Frame, s ops.Instr) func() {
			if !s.Typ.Equal(s.ArgType(0)) {
				m.Unsupported(limit.LibraryForm, name)
			}
			return m.PoisonAt(s, true, num.MinSigned, num.Int.Abs)
		}}
	}
	twins := map[string]string{
		"fabs": "fabs", "copysign": "copysign", "sqrt": "sqrt", "floor": "floor", "ceil": "ceil", "trunc": "trunc", "round": "round",
		"roundeven": "roundeven", "rint": "rint", "nearbyint": "nearbyint", "fminimum_num": "minimumnum", "fmaximum_num": "maximumnum",
		"fma": "fma", "fmin": "minnum", "fmax": "maxnum",
	}
	for name := range strings.FieldsSeq("pow atan2 exp exp2 exp10 log log2 log10 sin cos tan asin acos atan sinh cosh tanh") {
		twins[name] = name
	}
	for name, like := range twins {
		f := function{types: strings.Repeat("f", 1+len(intrinsic.Operands(like))), compile: func(m *memory.Frame, s ops.Instr) func() {
			return intrinsic.CompileAs(m, like, s)
		}}
		table[name], table[name+"f"], table[name+"l"] = f, f, f
	}
	for name, f := range moreMath() {
		table[name], table[name+"f"], table[name+"l"] = f, f, f
	}
	return table
}

// moreMath holds the functions of math.h that have no intrinsic.
func moreMath() map[string]function {
	exact := func(eval func(x, y float64) float64) function {
		return function{types: "fff", compile: func(m *memory.Frame, s ops.Instr) func() {
			return m.Lanewise(m.Rounding(s, s.Typ, func(x, y, _ float64) float64 { return eval(x, y) }), s.Dst, s.Args...)
		}}
	}
	table := map[string]function{
		"fmod": exact(math.Mod), "remainder": exact(math.Remainder), "fdim": exact(positiveDifference),
		"logb": {types: "ff", compile: func(m *memory.Frame, s ops.Instr) func() {
			return m.Lanewise(m.Rounding(s, s.Typ, func(x, _, _ float64) float64 { return math.Logb(x) }), s.Dst, s.Args...)
		}},
		"ilogb": {types: "ig", compile: integerExponent},
		"ldexp": {types: "ffi", compile: func(m *memory.Frame, s ops.Instr) func() { return intrinsic.CompileAs(m, "ldexp", s) }},
	}
	for name, eval := range map[string]func(float64) float64{
		"erf": math.Erf, "log1p": math.Log1p, "expm1": math.Expm1, "cbrt": math.Cbrt, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	} {
		table[name] = function{types: "ff", compile: intrinsic.Approximate(eval)}
	}
	return table
}

func positiveDifference(x, y float64) float64 {
	if x <= y {
		return 0
	}
	return x - y
}

// integerExponent is ilogb, whose results for zero, infinity and NaN differ by platform.
func integerExponent(m *memory.Frame, s ops.Instr) func() {
	f := m.Format(s.ArgType(0))
	return m.Lanewise(&ops.Operation{Width: 32, Eval: func(a, _, _ num.Int) lane.Lane {
		if f.Classify(a)&(num.Zeros|num.Infinities|num.NaNs) != 0 {
			return m.Unknowable(32)
		}
		return lane.Of(num.NewSigned(32, int64(math.Ilogb(f.Decode(a)))))
	}}, s.Dst, s.Args...)
}
