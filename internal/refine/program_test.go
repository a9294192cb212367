package refine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// program writes a random function that is free of undefined behaviour and of
// choices, and that returns a hash of every value it computes.
type program struct {
	*rand.Rand
	text   strings.Builder
	values map[kind][]string
	names  int
	hash   string
}

// kind is an integer or floating-point type, or a vector of one.
type kind struct {
	scalar      string
	bits, lanes int
}

var (
	integerKinds = []kind{
		{"i8", 8, 0}, {"i13", 13, 0}, {"i16", 16, 0}, {"i32", 32, 0}, {"i64", 64, 0}, {"i77", 77, 0}, {"i128", 128, 0},
		{"i8", 8, 4}, {"i16", 16, 4}, {"i32", 32, 4},
	}
	floatKinds = []kind{{"half", 16, 0}, {"float", 32, 0}, {"double", 64, 0}, {"float", 32, 4}}
)

func (k kind) String() string {
	if k.lanes == 0 {
		return k.scalar
	}
	return fmt.Sprintf("<%d x %s>", k.lanes, k.scalar)
}

func (k kind) isFloat() bool { return k.scalar[0] != 'i' }

func (k kind) integer(bits int) kind { return kind{fmt.Sprint("i", bits), bits, k.lanes} }

func (k kind) splat(n int) string {
	if k.lanes == 0 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("splat (%s %d)", k.scalar, n)
}

func oneOf[T any](p *program, choices ...T) T { return choices[p.IntN(len(choices))] }

func (p *program) like(k kind, kinds []kind) kind {
	for {
		if other := oneOf(p, kinds...); other.lanes == k.lanes {
			return other
		}
	}
}

func (p *program) emit(format string, args ...any) string {
	p.names++
	fmt.Fprintf(&p.text, "  %%v%d = %s\n", p.names, fmt.Sprintf(format, args...))
	return fmt.Sprintf("%%v%d", p.names)
}

func (p *program) constant(k kind) string {
	x := oneOf(p, 0, math.Copysign(0, -1), math.Inf(1), 2.5, p.NormFloat64(), math.Ldexp(p.NormFloat64(), p.IntN(300)-150))
	switch {
	case k.lanes > 0:
		lanes := make([]string, k.lanes)
		for i := range lanes {
			lanes[i] = k.scalar + " " + p.constant(kind{k.scalar, k.bits, 0})
		}
		return "<" + strings.Join(lanes, ", ") + ">"
	case k.scalar == "half":
		return fmt.Sprintf("0xH%04X", p.IntN(0x7c00)|p.IntN(2)<<15)
	case k.scalar == "float":
		return fmt.Sprintf("0x%016X", math.Float64bits(float64(float32(x))))
	case k.scalar == "double":
		return fmt.Sprintf("0x%016X", math.Float64bits(x))
	}
	return fmt.Sprint(oneOf(p, 0, -1, math.MinInt64, math.MaxInt64, int64(p.Uint64()), int64(p.Uint64())) >> max(64-k.bits, 0))
}

func (p *program) operand(k kind) string {
	if len(p.values[k]) == 0 || p.IntN(3) == 0 {
		return p.constant(k)
	}
	return oneOf(p, p.values[k]...)
}

// keep offers a value to later instructions, and mixes it into the hash. A NaN becomes 1.
func (p *program) keep(k kind, v string) {
	if k.isFloat() {
		one := p.emit("uitofp %s %s to %s", k.integer(8), k.integer(8).splat(1), k)
		v = p.emit("select %s %s, %s %s, %[3]s %[5]s", k.integer(1), p.emit("fcmp ord %s %s, %[2]s", k, v), k, v, one)
	}
	p.values[k] = append(p.values[k], v)
	width := k.bits * max(k.lanes, 1)
	wide := p.emit("zext i%d %s to i256", width, p.emit("bitcast %s %s to i%d", k, v, width))
	for shift := 0; shift < width; shift += 64 {
		part := p.emit("trunc i256 %s to i64", p.emit("lshr i256 %s, %d", wide, shift))
		p.hash = p.emit("add i64 %s, %s", p.emit("mul i64 %s, 1099511628211", p.hash), part)
	}
}

func (p *program) intrinsic(name string, k kind, operands int, more string) string {
	args := make([]string, operands)
	for i := range args {
		args[i] = k.String() + " " + p.operand(k)
	}
	return p.emit("call %s @llvm.%s(%s%s)", k, name, strings.Join(args, ", "), more)
}

func (p *program) integerInstruction(k kind) {
	a, b := p.operand(k), p.operand(k)
	switch p.IntN(9) {
	case 0, 1:
		p.keep(k, p.emit("%s %s %s, %s", oneOf(p, "add", "sub", "mul", "and", "or", "xor"), k, a, b))
	case 2:
		amount := p.emit("urem %s %s, %s", k, b, k.splat(k.bits))
		p.keep(k, p.emit("%s %s %s, %s", oneOf(p, "shl", "lshr", "ashr"), k, a, amount))
		p.keep(k, p.emit("call %s @llvm.%sshl.sat(%[1]s %[3]s, %[1]s %[4]s)", k, oneOf(p, "s", "u"), a, amount))
	case 3:
		divisor := p.emit("and %s %s, %s", k, p.emit("or %s %s, %s", k, b, k.splat(2)), k.splat(-2))
		p.keep(k, p.emit("%s %s %s, %s", oneOf(p, "udiv", "sdiv", "urem", "srem"), k, a, divisor))
	case 4:
		test := p.emit("icmp %s %s %s, %s", oneOf(p, "eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"), k, a, b)
		p.keep(k, p.emit("%s %s %s to %s", oneOf(p, "zext", "sext"), k.integer(1), test, k))
	case 5:
		p.keep(k, p.intrinsic(oneOf(p, "smin", "smax", "umin", "umax", "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat", "scmp", "ucmp"), k, 2, ""))
		if k.lanes == 0 { // with AVX-512, lli turns some vector funnel shifts by zero into all ones
			p.keep(k, p.intrinsic(oneOf(p, "fshl", "fshr"), k, 3, ""))
		}
	case 6:
		p.keep(k, p.intrinsic(oneOf(p, "abs", "ctlz", "cttz"), k, 1, ", i1 false"))
		p.keep(k, p.intrinsic(oneOf(p, "ctpop", "bitreverse"), k, 1, ""))
	case 7:
		pair := fmt.Sprintf("{%s, %s}", k, k.integer(1))
		name := oneOf(p, "s", "u") + oneOf(p, "add", "sub", "mul")
		result := p.emit("call %s @llvm.%s.with.overflow(%s %s, %[3]s %[5]s)", pair, name, k, a, b)
		p.keep(k, p.emit("zext %s %s to %s", k.integer(1), p.emit("extractvalue %s %s, 1", pair, result), k))
	default:
		p.convert(k, a, p.like(k, oneOf(p, integerKinds, floatKinds)))
	}
}

func (p *program) floatInstruction(k kind) {
	a, b := p.operand(k), p.operand(k)
	switch p.IntN(7) {
	case 0, 1, 2:
		p.keep(k, p.emit("%s %s %s, %s", oneOf(p, "fadd", "fsub", "fmul", "fdiv", "frem"), k, a, b))
	case 3:
		p.keep(k, p.intrinsic(oneOf(p, "sqrt", "fabs", "floor", "ceil", "trunc", "round", "rint"), k, 1, ""))
		p.keep(k, p.intrinsic(oneOf(p, "copysign", "minimum", "maximum"), k, 2, ""))
	case 4:
		test := p.emit("fcmp %s%s %s %s, %s", oneOf(p, "o", "u"), oneOf(p, "eq", "ne", "lt", "le", "gt", "ge"), k, a, b)
		p.keep(k, p.emit("select %s %s, %s %s, %[3]s %[5]s", k.integer(1), test, k, p.emit("fneg %s %s", k, a), b))
	case 5:
		if k.bits > 16 { // lli rounds a half's fma twice
			p.keep(k, p.intrinsic("fma", k, 3, ""))
		}
	default:
		p.convert(k, a, p.like(k, oneOf(p, integerKinds, floatKinds)))
	}
}

func (p *program) convert(from kind, v string, to kind) {
	op := oneOf(p, "zext", "sext")
	switch {
	case from == to:
		return
	case from.isFloat() && !to.isFloat():
		p.keep(to, p.emit("call %s @llvm.fpto%si.sat(%s %s)", to, oneOf(p, "s", "u"), from, v))
		return
	case from.isFloat() && from.bits < to.bits:
		op = "fpext"
	case from.isFloat():
		op = "fptrunc"
	case to.isFloat():
		op = oneOf(p, "sitofp", "uitofp")
	case from.bits > to.bits:
		op = "trunc"
	}
	p.keep(to, p.emit("%s %s %s to %s", op, from, v, to))
}

func (p *program) vectorInstruction() {
	k := p.like(kind{lanes: 4}, integerKinds)
	a, element := p.operand(k), kind{k.scalar, k.bits, 0}
	mask := fmt.Sprintf("<i32 %d, i32 %d, i32 %d, i32 %d>", p.IntN(8), p.IntN(8), p.IntN(8), p.IntN(8))
	p.keep(k, p.emit("shufflevector %s %s, %[1]s %[3]s, <4 x i32> %s", k, a, p.operand(k), mask))
	p.keep(k, p.emit("insertelement %s %s, %s %s, i32 %d", k, a, element, p.operand(element), p.IntN(4)))
	p.keep(element, p.emit("call %s @llvm.vector.reduce.%s(%s %s)", element, oneOf(p, "add", "mul", "xor", "smax", "umin"), k, a))
}

// memoryInstruction stores a value at one place in a buffer, moves bytes, and loads another type.
func (p *program) memoryInstruction() {
	place := func() string {
		return p.emit("getelementptr inbounds [8 x {i8, i16}], ptr %%buffer, i64 0, i64 %s, i32 %d", p.emit("and i64 %s, 7", p.hash), p.IntN(2))
	}
	stored, loaded := oneOf(p, integerKinds...), oneOf(p, integerKinds...)
	if stored.bits%8 != 0 || loaded.bits%8 != 0 {
		return
	}
	fmt.Fprintf(&p.text, "  store %s %s, ptr %s, align 1\n", stored, p.operand(stored), place())
	fmt.Fprintf(&p.text, "  call void @llvm.memmove(ptr %s, ptr %s, i64 %d, i1 false)\n", place(), place(), p.IntN(16))
	p.keep(loaded, p.emit("load %s, ptr %s, align 1", loaded, place()))
}

func (p *program) instructions(n int) {
	for range n {
		switch p.IntN(8) {
		case 0:
			p.vectorInstruction()
		case 1:
			p.memoryInstruction()
		case 2, 3, 4:
			p.floatInstruction(oneOf(p, floatKinds...))
		default:
			p.integerInstruction(oneOf(p, integerKinds...))
		}
	}
}

// randomFunction returns a definition of i64 @name(): straight code, a loop, and more straight code.
func randomFunction(name string, seed uint64) string {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), values: map[kind][]string{}, hash: "1"}
	fmt.Fprintf(&p.text, "define i64 @%s() {\nentry:\n  %%buffer = alloca [64 x i8]\n", name)
	p.text.WriteString("  call void @llvm.memset(ptr %buffer, i8 90, i64 64, i1 false)\n")
	p.instructions(8)
	fmt.Fprintf(&p.text, "  br label %%loop\nloop:\n  %%i = phi i32 [0, %%entry], [%%next, %%loop]\n")
	fmt.Fprintf(&p.text, "  %%hash = phi i64 [%s, %%entry], [%%mixed, %%loop]\n", p.hash)
	p.hash = "%hash"
	p.keep(kind{"i64", 64, 0}, "%hash")
	p.instructions(8)
	fmt.Fprintf(&p.text, "  %%mixed = xor i64 %s, 1\n  %%next = add nuw i32 %%i, 1\n  %%again = icmp ult i32 %%next, %d\n", p.hash, 1+p.IntN(5))
	p.text.WriteString("  br i1 %again, label %loop, label %exit\nexit:\n")
	p.instructions(8)
	fmt.Fprintf(&p.text, "  ret i64 %s\n}\n", p.hash)
	return p.text.String()
}
