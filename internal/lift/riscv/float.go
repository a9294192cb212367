package riscv

import (
	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
)

// formats holds the types of F, D and Zfh by their suffixes.
var formats = map[string]*ir.Type{"h": ir.Half, "s": ir.Float, "d": ir.Double}

// roundings holds the intrinsic that rounds to an integer in each mode. The dynamic one is taken to be the default.
var roundings = map[string]string{"dyn": "roundeven", "rne": "roundeven", "rtz": "trunc", "rdn": "floor", "rup": "ceil", "rmm": "round"}

// rounding reads the mode that may follow n operands.
func (c cpu) rounding(n int) string {
	if len(c.Operands) <= n {
		return roundings["dyn"]
	}
	if roundings[c.Operand(n)] == "" {
		c.Malformed()
	}
	return roundings[c.Operand(n)]
}

// setRounded writes the result of arithmetic on n operands, where every NaN is the canonical one.
func (c cpu) setRounded(n int, v value) {
	if c.rounding(n) != roundings["dyn"] {
		c.Malformed()
	}
	c.setFloat(v.OrNaN(v.DefaultNaN()))
}

func floatRows() map[string]row {
	rows := map[string]row{}
	for suffix, t := range formats {
		for name, r := range arithmeticRows(t) {
			rows[name+"."+suffix] = r
		}
		addConversions(rows, suffix, t)
	}
	for size, bits := range map[string]int{"h": 16, "w": 32, "d": 64} {
		rows["fl"+size] = row{operands: "fm", run: func(c cpu) { c.setFloat(c.Load(c.address(1), bits)) }}
		rows["fs"+size] = row{operands: "fm", run: func(c cpu) { c.Store(c.address(1), c.floatBits(0, bits)) }}
		rows["fmv.x."+size] = row{"xf", func(c cpu) { c.set(c.floatBits(1, bits)) }, bits == 64}
		rows["fmv."+size+".x"] = row{"fx", func(c cpu) { c.setFloat(c.x(1).Low(bits)) }, bits == 64}
	}
	return rows
}

func arithmeticRows(t *ir.Type) map[string]row {
	arithmetic := func(operands string, op operator) row {
		return row{operands: operands, run: func(c cpu) { c.setRounded(3, op(c.float(1, t), c.float(2, t))) }}
	}
	same := func(x value) value { return x }
	fused := func(product, addend func(value) value) row {
		return row{operands: "ffffe", run: func(c cpu) { c.setRounded(4, product(c.float(1, t)).Call("fma", c.float(2, t), addend(c.float(3, t)))) }}
	}
	move := func(op func(value) value) row {
		return row{operands: "ff", run: func(c cpu) { c.setFloat(op(c.float(1, t))) }}
	}
	inject := func(sign operator) row {
		return row{operands: "fff", run: func(c cpu) { c.setFloat(c.float(1, t).Call("copysign", sign(c.float(1, t), c.float(2, t)).As(t))) }}
	}
	compare := func(pred ir.Predicate) row {
		return row{operands: "xff", run: func(c cpu) { c.set(c.float(1, t).Compare(pred, c.float(2, t)).ZExt(32)) }}
	}
	return map[string]row{
		"fadd": arithmetic("fffe", value.FAdd), "fsub": arithmetic("fffe", value.FSub),
		"fmul": arithmetic("fffe", value.FMul), "fdiv": arithmetic("fffe", value.FDiv),
		"fmin": arithmetic("fff", machine.Intrinsic("minimumnum")), "fmax": arithmetic("fff", machine.Intrinsic("maximumnum")),
		"fsqrt": {operands: "ffe", run: func(c cpu) { c.setRounded(2, c.float(1, t).Call("sqrt")) }},
		"fmadd": fused(same, same), "fmsub": fused(same, value.FNeg),
		"fnmsub": fused(value.FNeg, same), "fnmadd": fused(value.FNeg, value.FNeg),
		"fmv": move(same), "fneg": move(value.FNeg), "fabs": move(value.FAbs),
		"fsgnj":  inject(func(_, y value) value { return y }),
		"fsgnjn": inject(func(_, y value) value { return y.FNeg() }),
		"fsgnjx": inject(func(x, y value) value { return x.Int().Xor(y) }),
		"feq":    compare(ir.FloatOEQ), "flt": compare(ir.FloatOLT), "fle": compare(ir.FloatOLE),
		"fclass": {operands: "xf", run: func(c cpu) { c.set(classOf(c.float(1, t)).ZExt(32)) }},
	}
}

// classOf has LLVM's ten classes, with the two of NaNs moved from first to last.
func classOf(x value) value {
	bits := make([]value, 10)
	for i := range bits {
		bits[i] = x.IsClass(num.Class(1) << ((i + 2) % len(bits)))
	}
	return build.Concat(bits...)
}

func addConversions(rows map[string]row, suffix string, t *ir.Type) {
	for other, u := range formats {
		if u != t {
			rows["fcvt."+suffix+"."+other] = row{operands: "ffe", run: func(c cpu) { c.setRounded(2, c.float(1, u).Resized(t)) }}
		}
	}
	for integer, bits := range map[string]int{"w": 32, "wu": 32, "l": 64, "lu": 64} {
		signed := len(integer) == 1
		rows["fcvt."+integer+"."+suffix] = row{"xfr", func(c cpu) {
			x := c.float(1, t)
			c.set(x.IsNaN().Select(x.Infinity(), x.Call(c.rounding(2))).ToInt(bits, signed))
		}, bits == 64}
		rows["fcvt."+suffix+"."+integer] = row{"fxr", func(c cpu) { c.setFloat(c.fromInteger(c.x(1).Low(bits), t, signed)) }, bits == 64}
	}
}

// fromInteger rounds in the instruction's mode. For any but the default it cuts off
// the digits that do not fit, and steps to the next number if they call for it.
func (c cpu) fromInteger(x value, t *ir.Type, signed bool) value {
	nearest, mode := x.ToFloat(t, signed), c.rounding(2)
	if mode == "roundeven" {
		return nearest
	}
	negative, magnitude := c.Bool(false), x
	if signed {
		negative, magnitude = x.IsNegative(), x.Abs()
	}
	cut := x.Const(-1).LShr(magnitude.LeadingZeros().Plus(int64(nearest.FractionBits() + 1)))
	rest, kept := magnitude.And(cut), magnitude.AndNot(cut).ToFloat(t, false).Int()
	overflows := kept.Eq(nearest.Infinity())
	inexact := rest.IsZero().Not().Or(overflows)
	away := map[string]value{
		"trunc": c.Bool(false), "floor": inexact.And(negative), "ceil": inexact.AndNot(negative),
		"round": rest.Compare(ir.IntUGT, cut.LShrBy(1)).Or(overflows),
	}[mode]
	return kept.Sub(overflows.ZExt(t.Bits)).Add(away.ZExt(t.Bits)).Or(negative.ZExt(t.Bits).ShlBy(t.Bits - 1))
}
