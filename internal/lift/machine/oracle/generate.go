package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// RandomFunctions returns a module that defines @f0, @f1 and so on.
func RandomFunctions(seed uint64, count int, types []string) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 2)), types: types}
	for i := range count {
		g.function(i)
	}
	return g.text.String()
}

// generator writes short functions with many kinds of arguments, which compute, branch, call and use memory.
type generator struct {
	random *rand.Rand
	types  []string
	text   strings.Builder
	// declarations follow the function being written.
	declarations []string
	values       []operand
	names        int
}

type operand struct{ typ, name string }

func (o operand) String() string { return o.typ + " " + o.name }

// scalar returns the type of o's lanes, and with returns o's type with other lanes.
func (o operand) scalar() string {
	return strings.TrimSuffix(o.typ[strings.LastIndexByte(o.typ, ' ')+1:], ">")
}

func (o operand) with(scalar string) string {
	if lanes, _, isVector := strings.Cut(o.typ, " x "); isVector {
		return lanes + " x " + scalar + ">"
	}
	return scalar
}

// bits is 0 unless the lanes are integers.
func (o operand) bits() int {
	bits, _ := strconv.Atoi(o.scalar()[1:])
	return bits
}

func (g *generator) pick(words string) string { return pick(g.random, strings.Fields(words)...) }

func (g *generator) name() string {
	g.names++
	return fmt.Sprint("v", g.names)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

func (g *generator) define(typ, format string, args ...any) operand {
	o := operand{typ, "%" + g.name()}
	g.line("  %s = %s", o.name, fmt.Sprintf(format, args...))
	g.values = append(g.values, o)
	return o
}

func (g *generator) extension(typ string) string {
	if typ[0] != 'i' {
		return ""
	}
	return pick(g.random, "", "", "signext", "zeroext")
}

func (g *generator) function(number int) {
	g.values, g.declarations = nil, nil
	params := []string{"ptr %p"}
	for range pick(g.random, 1, 2, 2, 3, 3, 12) {
		o := operand{pick(g.random, g.types...), "%" + g.name()}
		if len(g.values) == 1 {
			o.typ = g.values[0].typ
		}
		g.values, params = append(g.values, o), append(params, o.typ+" "+g.extension(o.typ)+" "+o.name)
	}
	before := g.text.String()
	g.text.Reset()
	last := pick(g.random, g.values...)
	for range 1 + g.random.IntN(4) {
		last = pick(g.random, g.compute, g.compute, g.compute, g.convert, g.choose, g.access, g.call, g.branch)(last)
	}
	body := g.text.String()
	g.text.Reset()
	g.line("%sdefine %s %s @f%d(%s) nounwind {\n%s  ret %s\n}\n%s",
		before, g.extension(last.typ), last.typ, number, strings.Join(params, ", "), body, last, strings.Join(g.declarations, "\n"))
}

// like returns a value of x's type, or a constant.
func (g *generator) like(x operand) string {
	others := slices.DeleteFunc(slices.Clone(g.values), func(o operand) bool { return o.typ != x.typ || o == x })
	if len(others) > 0 && g.random.IntN(3) > 0 {
		return pick(g.random, others...).name
	}
	constant := g.pick("0.0 -0.0 1.0 -2.5 1024.0")
	if bits := x.bits(); bits > 0 {
		constant = fmt.Sprint(int64(g.random.Uint64()) >> (64 - min(pick(g.random, 3, 5, 12, bits), bits, 64)))
	}
	if x.typ != x.scalar() {
		return "splat (" + x.scalar() + " " + constant + ")"
	}
	return constant
}

func (g *generator) compute(x operand) operand {
	operators, unary, binary := "fadd fsub fmul fdiv", "fabs sqrt floor ceil round trunc", "minnum maximum copysign"
	if x.bits() > 0 {
		operators, unary = "add sub mul and or xor shl lshr ashr udiv sdiv urem srem", "ctpop bitreverse"
		binary = "smax umin sadd.sat usub.sat"
	}
	switch g.random.IntN(5) {
	case 0:
		return g.define(x.typ, "call %s @llvm.%s(%s)", x.typ, g.pick(unary), x)
	case 1:
		return g.define(x.typ, "call %s @llvm.%s(%s, %[1]s %[4]s)", x.typ, g.pick(binary), x, g.like(x))
	}
	return g.define(x.typ, "%s %s, %s", g.pick(operators), x, g.like(x))
}

func (g *generator) convert(x operand) operand {
	to := operand{typ: x.with(operand{typ: pick(g.random, g.types...)}.scalar())}
	var op string
	switch from := x.bits(); {
	case to.typ == x.typ || from+to.bits() == 0:
		return g.compute(x)
	case from == 0:
		op = g.pick("fptosi fptoui")
	case to.bits() == 0:
		op = g.pick("sitofp uitofp")
	case to.bits() < from:
		op = "trunc"
	default:
		op = g.pick("sext zext")
	}
	return g.define(to.typ, "%s %s to %s", op, x, to.typ)
}

func (g *generator) compare(x operand) operand {
	if x.bits() == 0 {
		return g.define(x.with("i1"), "fcmp %s %s, %s", g.pick("oeq one olt ole ugt uge uno"), x, g.like(x))
	}
	return g.define(x.with("i1"), "icmp %s %s, %s", g.pick("eq ne slt sge ult ugt"), x, g.like(x))
}

func (g *generator) choose(x operand) operand {
	return g.define(x.typ, "select %s, %s, %s %s", g.compare(x), x, x.typ, g.like(x))
}

func (g *generator) access(x operand) operand {
	base := "%p"
	if g.random.IntN(3) == 0 {
		base = "@" + g.name()
		g.declarations = append(g.declarations, base+" = external "+pick(g.random, "", "dso_local")+" global [4 x "+x.typ+"]")
	}
	address := "%" + g.name()
	g.line("  %s = getelementptr %s, ptr %s, i32 %d", address, x.typ, base, g.random.IntN(4))
	old := g.define(x.typ, "load %s, ptr %s", x.typ, address)
	g.line("  store %s, ptr %s", x, address)
	return old
}

func (g *generator) call(x operand) operand {
	var args, params []string
	for range pick(g.random, 1, 2, 11) {
		param := x.typ + " " + g.extension(x.typ)
		args, params, x = append(args, param+" "+x.name), append(params, param), pick(g.random, g.values...)
	}
	callee := fmt.Sprintf("%s %s @%s", g.extension(x.typ), x.typ, g.name())
	g.declarations = append(g.declarations, "declare "+callee+"("+strings.Join(params, ", ")+")")
	return g.define(x.typ, "%s call %s(%s)", pick(g.random, "", "tail"), callee, strings.Join(args, ", "))
}

func (g *generator) branch(x operand) operand {
	if x.typ != x.scalar() {
		return g.choose(x)
	}
	start, then, join := g.name(), g.name(), g.name()
	g.line("  br label %%%s\n%[1]s:", start)
	g.line("  br %s, label %%%s, label %%%s\n%[2]s:", g.compare(x), then, join)
	visible := len(g.values)
	y := pick(g.random, g.compute, g.access)(x)
	g.values = g.values[:visible]
	g.line("  br label %%%s\n%[1]s:", join)
	return g.define(x.typ, "phi %s [ %s, %%%s ], [ %s, %%%s ]", x.typ, x.name, start, y.name, then)
}
