package x86

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// scrubbedOperands is what update_llc_test_checks.py puts for the operands of an instruction whose comment says what it does.
const scrubbedOperands = "{{.*}}"

var (
	loadsConstant = regexp.MustCompile(`^v?(mov|p?broadcast|pmov[sz]x)`)
	fusedComment  = regexp.MustCompile(`^-?\((\w+) \* (\w+)\) [-+/]+ (\w+)$`)
)

// liftComment lifts "xmm0 = …" with a constant, a shuffle, a fused product or a formula of bits on the right.
func (x *instruction) liftComment() {
	destination, formula, _ := strings.Cut(x.in.Comment, " = ")
	x.ops = []operand{x.named(x.cutMask(destination))}
	switch name := x.in.Mnemonic; {
	case strings.Contains(formula, "mem") || strings.Contains(formula, "bcst"):
		machine.Refuse("a pattern hides an address that %s reads", name)
	case strings.HasPrefix(name, "vpternlog"):
		x.result(x.formula(formula))
	case strings.HasPrefix(name, "vfm") || strings.HasPrefix(name, "vfnm"):
		names := fusedComment.FindStringSubmatch(formula)
		x.require(names != nil)
		x.fused(x.named(names[1]), x.named(names[2]), x.named(names[3]))
	case strings.HasPrefix(formula, "[") || strings.HasPrefix(formula, "<"):
		x.require(loadsConstant.MatchString(name) && x.mask == nil)
		x.set(x.ops[0], x.constant(formula, x.width()))
	default:
		// The comment of an extension has the lanes of its source, which are not those of a mask.
		x.require(x.mask == nil || !strings.Contains(name, "pmovzx"))
		x.set(x.ops[0], x.masked(x.shuffle(formula)))
	}
}

func (x *instruction) named(register string) operand {
	o := operand{part: x.register(register)}
	x.require(o.class == inVector)
	return o
}

// laneBits returns the width of each of n lanes that fill some bits.
func (x *instruction) laneBits(n, bits int) int {
	x.require(n > 1 && bits%n == 0 && bits/n >= 8 && bits/n <= 64)
	return bits / n
}

// commentedOperand returns the constant that a comment gives for an operand in the constant pool.
func (x *instruction) commentedOperand(o operand, bits int) (constant value, shown bool) {
	if !strings.Contains(o.text, "{{") || !strings.Contains(o.text, "CPI") || !strings.HasPrefix(x.in.Comment, "[") {
		return constant, false
	}
	return x.constant(x.in.Comment, bits), true
}

// constant reads a list such as "[1,u,3,4]" or "[1.0E+0,-0.0E+0]". An undefined lane is emitted as zero.
func (x *instruction) constant(list string, bits int) value {
	items := strings.Split(strings.Trim(list, "[]<>"), ",")
	width := x.laneBits(len(items), bits)
	lanes := make([]ir.Constant, len(items))
	for i, item := range items {
		lanes[i] = ir.NewInt(ir.IntType(width), int64(x.number(item, width)))
	}
	return x.Of(ir.NewAggregate(ir.VectorType(len(lanes), ir.IntType(width)), lanes))
}

func (x *instruction) number(text string, bits int) uint64 {
	if n, err := strconv.ParseUint(text, 10, bits); err == nil || text == "u" {
		return n
	}
	f, err := strconv.ParseFloat(text, bits)
	switch x.require(err == nil && strings.ContainsAny(text, "EIN")); {
	case math.IsNaN(f):
		machine.Refuse("the comment of %s does not show the bits of a NaN", x.in.Mnemonic)
	case bits == 32:
		return uint64(math.Float32bits(float32(f)))
	}
	x.require(bits == 64)
	return math.Float64bits(f)
}

// pick is one lane of a shuffle's result.
type pick struct {
	// register is empty for a zero.
	register string
	// lane is negative where the mask's constant is undefined, and so emitted as zero.
	lane int
}

// picks reads a list such as "xmm0[1,u],zero,xmm1[0]".
func (x *instruction) picks(list string) []pick {
	var picks []pick
	for _, item := range machine.SplitOperands(list) {
		if item == "zero" {
			picks = append(picks, pick{})
			continue
		}
		register, lanes, _ := strings.Cut(strings.TrimSuffix(item, "]"), "[")
		for text := range strings.SplitSeq(lanes, ",") {
			lane, err := strconv.ParseUint(text, 10, 6)
			x.require(register != "" && (err == nil || text == "u"))
			picks = append(picks, pick{register, either(err == nil, int(lane), -1)})
		}
	}
	return picks
}

func (x *instruction) shuffle(list string) value {
	picks := x.picks(list)
	bits := x.laneBits(len(picks), x.width())
	v, done := x.Of(ir.Zero(build.Bits(x.width()))).Lanes(bits), map[string]bool{"": true}
	for _, first := range picks {
		if done[first.register] {
			continue
		}
		done[first.register] = true
		o := x.named(first.register)
		x.require(o.bits <= x.width())
		v = v.Shuffle(x.read(o, o.bits).PadTo(x.width()), len(picks), func(i int) int {
			switch p := picks[i]; {
			case p.register != first.register:
				return i
			case p.lane < 0:
				return len(picks) + i&^(128/bits-1)
			default:
				x.require(p.lane < len(picks))
				return len(picks) + p.lane
			}
		})
	}
	return v
}

// formula computes a text such as "zmm0 ^ (zmm1 & ~zmm2)". Only like operators go without parentheses.
func (x *instruction) formula(text string) value {
	const longest = 100
	x.require(text != "" && len(text) < longest)
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth == 0 && bitOperators[c] != nil:
			return bitOperators[c](x.formula(strings.TrimSpace(text[:i])), x.formula(strings.TrimSpace(text[i+1:])))
		}
	}
	switch {
	case text[0] == '~':
		return x.formula(text[1:]).Not()
	case text[0] == '(':
		return x.formula(strings.TrimSuffix(text[1:], ")"))
	case text == "0" || text == "-1":
		return x.packed(x.ops[0]).Const(x.in.Integer(text))
	}
	return x.packed(x.named(text))
}

var bitOperators = map[byte]func(a, b value) value{'&': value.And, '|': value.Or, '^': value.Xor}
