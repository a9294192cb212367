package x86

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// intrinsicName leaves what says which instruction an intrinsic is, as in llvm.x86.avx2.pmadd.wd.
var intrinsicName = regexp.MustCompile(`^llvm\.x86\.(?:s?sse\d*|avx\d*)\.(.+?)(?:\.(?:128|256|512))?$`)

// intrinsicForms gives the mnemonic of an intrinsic, by its name without dots, and its operands in Intel's order.
// Each is the number of an argument, or r for a register of its own. The first operand holds the result.
// Floating-point arithmetic is left out, as LLVM may choose another NaN than the instruction's.
var intrinsicForms = []struct {
	name               *regexp.Regexp
	mnemonic, operands string
}{
	{whole(`(pack[su]s(?:wb|dw)|pmadd(?:wd|ubsw)|pavg[bw]|pmulh(?:u|rs)?w|psadbw|pshufb|ph(?:add|sub)(?:s?w|d)|psign[bwd])`), "v$1", "r01"},
	{whole(`(ps(?:ll|rl|ra)v?[wdq]|(?:min|max)[ps][sd])`), "v$1", "r01"},
	{whole(`(ps(?:ll|rl|ra))i([wdq])`), "v$1$2", "r01"},
	{whole(`(movmskp[sd]|pmovmskb|phminposuw|cvtt?s[sd]2si|cvtt?p[sd]2dq)(?:64)?`), "v$1", "r0"},
	{whole(`(blendvp[sd]|pblendvb|insertps)`), "v$1", "r012"},
	{whole(`vpermilvar(p[sd])`), "vpermil$1", "r01"},
	{whole(`perm(d|ps)`), "vperm$1", "r10"},
	{whole(`vpermi2var(d|q|p[sd])`), "vpermt2$1", "012"},
	{whole(`pternlog([dq])`), "vpternlog$1", "0123"},
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile("^" + pattern + "$") }

// liftIntrinsic gives an intrinsic of the input the meaning of its instruction.
func liftIntrinsic(b *machine.Builder, name string, result *ir.Type, args []value) (v value, known bool) {
	const currentRounding = 4
	match := intrinsicName.FindStringSubmatch(name)
	if match == nil || result.IsVoid() || result.IsAggregate() {
		return v, false
	}
	name = strings.ReplaceAll(match[1], ".", "")
	if (name == "vfmaddps" || name == "vfmaddpd") && len(args) == 4 {
		rounding, _ := args[3].Constant()
		return args[0].Call("fma", args[1], args[2]), rounding == currentRounding
	}
	for _, form := range intrinsicForms {
		if form.name.MatchString(name) && len(args) == len(strings.TrimPrefix(form.operands, "r")) {
			return runInstruction(b, form.name.ReplaceAllString(name, form.mnemonic), form.operands, result, args), true
		}
	}
	return v, false
}

func runInstruction(b *machine.Builder, mnemonic, operands string, result *ir.Type, args []value) value {
	widest := level{512}
	in := &machine.Instruction{Mnemonic: mnemonic}
	for n, letter := range operands {
		bits := b.SizeOf(result)
		if letter != 'r' {
			arg := args[letter-'0']
			if c, isConstant := arg.IR.(*ir.ConstInt); isConstant && c.Uint64() <= math.MaxUint8 {
				in.Operands = append(in.Operands, "$"+strconv.FormatUint(c.Uint64(), 10))
				continue
			}
			bits = arg.Bits()
			b.Write(widest.vector(n), arg.PadTo(widest.bits))
		}
		register := widest.vector(n)
		if letter == 'r' && !result.IsVector() {
			register = rax
		}
		in.Operands = append(in.Operands, "%"+partName(register, bits))
	}
	slices.Reverse(in.Operands)
	lift(b, in, widest)
	return b.Read(either(result.IsVector(), widest.vector(0), rax)).Low(b.SizeOf(result)).As(result)
}
