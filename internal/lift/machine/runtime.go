package machine

import (
	"strings"
	"sync"

	"reviewbot/internal/llvm/ir"
)

// routine is a function that the compiler calls where the IR has an operation.
type routine struct {
	result *ir.Type
	// params has nil for size_t.
	params []*ir.Type
	run    func(b *Builder, args []Value) Value
}

func (b *Builder) runtimeSite(name string) *callSite {
	r, known := runtime()[name]
	switch {
	case name == "":
		Refuse("a jump or a call through a register is not modelled where the input has no indirect call")
	case !known:
		Refuse("the call to %s is not modelled", name)
	}
	sig := signature{Call: Call{Runtime: true}, result: item{typ: r.result}, named: len(r.params)}
	// The routines return C's int, bool and unsigned short, which callers take to be extended.
	if bits := r.result.Bits; bits == 32 {
		sig.result.attrs = ir.Attributes{{Name: "signext"}}
	} else if bits < 32 {
		sig.result.attrs = ir.Attributes{{Name: "zeroext"}}
	}
	for _, t := range r.params {
		if t == nil {
			t = ir.IntType(b.WordBits())
		}
		sig.params = append(sig.params, item{typ: t})
	}
	return &callSite{assignment: b.target.assign(sig), name: name, invoke: func(b *Builder, _ Value, args []Value) Value { return r.run(b, args) }}
}

type routines map[string]routine

var runtime = sync.OnceValue(func() routines {
	table := routines{}
	for mode, t := range integerModes {
		table.addIntegers(mode, t)
	}
	for mode, t := range floatModes {
		table.addFloats(mode, t)
		table.addConversions(mode, t)
	}
	// Older releases keep a half in an integer.
	table.unary("__gnu_h2f_ieee", ir.Float, ir.I16, func(x Value) Value { return x.Floats().Convert(ir.Float) })
	table.unary("__gnu_f2h_ieee", ir.I16, ir.Float, func(x Value) Value { return x.Convert(ir.Half).Int() })
	table.addMath("f", ir.Float)
	table.addMath("", ir.Double)
	table.addMemory()
	for _, bytes := range []int{1, 2, 4, 8, 16} {
		table.addAtomics(ir.IntType(8 * bytes))
		table.addOutlinedAtomics(ir.IntType(8 * bytes))
	}
	return table
})

// The routines are named by GCC's machine modes.
var (
	integerModes = map[string]*ir.Type{"si": ir.I32, "di": ir.I64, "ti": ir.IntType(128)}
	floatModes   = map[string]*ir.Type{"hf": ir.Half, "bf": ir.BFloat, "sf": ir.Float, "df": ir.Double}
)

func (table routines) unary(name string, result, t *ir.Type, run func(x Value) Value) {
	table[name] = routine{result, []*ir.Type{t}, func(_ *Builder, args []Value) Value { return run(args[0]) }}
}

func (table routines) binary(name string, result, t, u *ir.Type, run func(x, y Value) Value) {
	table[name] = routine{result, []*ir.Type{t, u}, func(_ *Builder, args []Value) Value { return run(args[0], args[1]) }}
}

func (table routines) addIntegers(mode string, t *ir.Type) {
	table.binary("__mul"+mode+"3", t, t, t, Value.Mul)
	for prefix, signed := range map[string]bool{"__": true, "__u": false} {
		// Whether a zero divisor faults depends on the target, so it is taken not to.
		quotient := func(x, y Value) Value { return x.DivOr(y, signed, y) }
		table.binary(prefix+"div"+mode+"3", t, t, t, quotient)
		table.binary(prefix+"mod"+mode+"3", t, t, t, func(x, y Value) Value { return x.Sub(quotient(x, y).Mul(y)) })
	}
	for name, shift := range map[string]func(x, n Value) Value{"__ashl": Value.Shl, "__lshr": Value.LShr, "__ashr": Value.AShr} {
		table.binary(name+mode+"3", t, t, ir.I32, func(x, n Value) Value { return shift(x, n.ZExt(t.Bits)) })
	}
	table["__mulo"+mode+"4"] = routine{t, []*ir.Type{t, t, ir.Ptr}, func(b *Builder, args []Value) Value {
		b.Store(args[2], args[0].Overflows("smul", args[1]).ZExt(32))
		return args[0].Mul(args[1])
	}}
	table.unary("__clz"+mode+"2", ir.I32, t, func(x Value) Value { return x.LeadingZeros().Trunc(32) })
	table.unary("__popcount"+mode+"2", ir.I32, t, func(x Value) Value { return x.Call("ctpop").Trunc(32) })
}

func (table routines) addFloats(mode string, t *ir.Type) {
	for name, op := range map[string]func(x, y Value) Value{"add": Value.FAdd, "sub": Value.FSub, "mul": Value.FMul, "div": Value.FDiv} {
		table.binary("__"+name+mode+"3", t, t, t, op)
	}
	// Each gives -1, 0 or 1, and this for a NaN.
	for name, unordered := range map[string]int64{"eq": 1, "ne": 1, "lt": 1, "le": 1, "gt": -1, "ge": -1} {
		table.binary("__"+name+mode+"2", ir.I32, t, t, func(x, y Value) Value {
			order := x.Compare(ir.FloatOGT, y).ZExt(32).Sub(x.Compare(ir.FloatOLT, y).ZExt(32))
			return x.Compare(ir.FloatUNO, y).Select(order.Const(unordered), order)
		})
	}
	table.binary("__unord"+mode+"2", ir.I32, t, t, func(x, y Value) Value { return x.Compare(ir.FloatUNO, y).ZExt(32) })
	table.binary("__powi"+mode+"2", t, t, ir.I32, func(x, n Value) Value { return x.Call("powi", n) })
}

func (table routines) addConversions(mode string, t *ir.Type) {
	for other, u := range integerModes {
		table.unary("__fix"+mode+other, u, t, func(x Value) Value { return x.ToInt(u.Bits, true) })
		table.unary("__fixuns"+mode+other, u, t, func(x Value) Value { return x.ToInt(u.Bits, false) })
		table.unary("__float"+other+mode, t, u, func(x Value) Value { return x.ToFloat(t, true) })
		table.unary("__floatun"+other+mode, t, u, func(x Value) Value { return x.ToFloat(t, false) })
	}
	for other, u := range floatModes {
		if u.Bits > t.Bits {
			table.unary("__extend"+mode+other+"2", u, t, func(x Value) Value { return x.Convert(u) })
			table.unary("__trunc"+other+mode+"2", t, u, func(x Value) Value { return x.Convert(t) })
		}
	}
}

func (table routines) addMath(suffix string, t *ir.Type) {
	for name := range strings.FieldsSeq(`sqrt floor ceil trunc round roundeven rint nearbyint
		sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10`) {
		table.unary(name+suffix, t, t, func(x Value) Value { return x.Call(name) })
	}
	for name, intrinsic := range map[string]string{
		"pow": "pow", "atan2": "atan2", "copysign": "copysign", "fmin": "minnum", "fmax": "maxnum",
		"fminimum": "minimum", "fmaximum": "maximum", "fminimum_num": "minimumnum", "fmaximum_num": "maximumnum",
	} {
		table.binary(name+suffix, t, t, t, func(x, y Value) Value { return x.Call(intrinsic, y) })
	}
	// A long that is narrower is the low half, in the same register.
	for name, round := range map[string]string{"lrint": "rint", "llrint": "rint", "lround": "round", "llround": "round"} {
		table.unary(name+suffix, ir.I64, t, func(x Value) Value { return x.Call(round).ToInt(64, true) })
	}
	table.binary("fmod"+suffix, t, t, t, Value.FRem)
	table.binary("ldexp"+suffix, t, t, ir.I32, func(x, n Value) Value { return x.Call("ldexp", n) })
	table["fma"+suffix] = routine{t, []*ir.Type{t, t, t}, func(_ *Builder, args []Value) Value { return args[0].Call("fma", args[1:]...) }}
	table["sincos"+suffix] = routine{ir.Void, []*ir.Type{t, ir.Ptr, ir.Ptr}, func(b *Builder, args []Value) Value {
		b.Store(args[1], args[0].Call("sin"))
		return b.access(ir.NewStore(args[0].Call("cos").IR, args[2].IR, 1))
	}}
	table["frexp"+suffix] = routine{t, []*ir.Type{t, ir.Ptr}, func(b *Builder, args []Value) Value {
		both := b.Intrinsic("frexp", ir.StructType(t, ir.I32), args[0])
		b.Store(args[1], both.Member(1))
		return both.Member(0)
	}}
}

func (table routines) addMemory() {
	for name, second := range map[string]*ir.Type{"memcpy": ir.Ptr, "memmove": ir.Ptr, "memset": ir.I8} {
		table[name] = routine{ir.Ptr, []*ir.Type{ir.Ptr, second, nil}, func(b *Builder, args []Value) Value {
			b.Intrinsic(name, ir.Void, args[0], args[1], args[2], b.Bool(b.volatile))
			return args[0]
		}}
	}
	table["bzero"] = routine{ir.Void, []*ir.Type{ir.Ptr, nil}, func(b *Builder, args []Value) Value {
		return b.Intrinsic("memset", ir.Void, args[0], b.Zero(8), args[1], b.Bool(b.volatile))
	}}
	table["__bzero"] = table["bzero"]
	// These serve any size. The shared object is their second argument, and the private copy their third.
	for name, to := range map[string]int{"__atomic_store": 1, "__atomic_load": 2} {
		table[name] = routine{ir.Void, []*ir.Type{nil, ir.Ptr, ir.Ptr}, func(b *Builder, args []Value) Value {
			return b.Intrinsic("memmove", ir.Void, args[to], args[3-to], args[0], b.Bool(b.volatile))
		}}
	}
}
