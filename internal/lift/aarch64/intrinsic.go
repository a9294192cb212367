package aarch64

import (
	"fmt"
	"regexp"
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// NEON's intrinsics are named after instructions, and mean what those do to their arguments.
var (
	plainIntrinsic = regexp.MustCompile(`^([su](m(ax|in)p?|q(add|sub)|r?hadd|hsub|abd|q?r?shl|mull|addlp)|sqr?dmulh|sqdmull|sqshlu|pmul|addp|` +
		`r?(add|sub)hn|(sq)?abs|sqneg|cls|rbit|[su]qxtn|sqxtun|fm(ax|in)(nm)?[pv]?|faddp|fabd|facg[et]|fcvt[amnpz][su]|fcvtxn|frintn)$`)
	shiftIntrinsic        = regexp.MustCompile(`^(rshrn|[su]qr?shrn|sqr?shrun)$`)
	accumulatingIntrinsic = regexp.MustCompile(`^(s|u|us)dot$`)
	reducingIntrinsic     = regexp.MustCompile(`^[su](max|min|add|addl)v$`)
	tableIntrinsic        = regexp.MustCompile(`^tb[lx][1-4]$`)
	structureIntrinsic    = regexp.MustCompile(`^((?:ld|st)[1-4]r?)(x[2-4]|lane)?$`)
)

// stub is an instruction that is being made up for an intrinsic.
type stub struct {
	cpu
	// taken counts the SIMD registers in use, besides v0.
	taken int
}

func intrinsic(b *machine.Builder, name string, result *ir.Type, args []value) (value, bool) {
	name, isNEON := strings.CutPrefix(name, "llvm.aarch64.neon.")
	s := &stub{cpu: cpu{b, &machine.Instruction{Mnemonic: name}, true}}
	switch {
	case !isNEON || len(args) == 0:
		return value{}, false
	case structureIntrinsic.MatchString(name):
		return s.structures(result, args), true
	case reducingIntrinsic.MatchString(name):
		return s.reduce(result, args[0]), true
	case plainIntrinsic.MatchString(name) && args[0].Type().Scalar().IsFloat() == (name[0] == 'f'):
		s.Operands = append([]string{s.registerName(0, result)}, s.pass(args...)...)
	case shiftIntrinsic.MatchString(name) && len(args) == 2:
		s.Operands = []string{s.registerName(0, result), s.pass(args[0])[0], fmt.Sprint("#", s.constant(args[1]))}
	case accumulatingIntrinsic.MatchString(name):
		s.Operands = s.pass(args...)
	case tableIntrinsic.MatchString(name) && len(args) > 1:
		s.Mnemonic, s.Operands = name[:3], []string{s.registerName(0, result)}
		if s.Mnemonic == "tbx" {
			s.Operands, args = s.pass(args[0]), args[1:]
		}
		s.Operands = append(s.Operands, "{"+strings.Join(s.pass(args[:len(args)-1]...), ",")+"}", s.pass(args[len(args)-1])[0])
	default:
		return value{}, false
	}
	table().simd[s.Mnemonic].run(s.cpu)
	return s.v(0).As(result), true
}

func (s *stub) registerName(register int, t *ir.Type) string {
	letter := sizeLetter(min(s.SizeOf(t.Scalar()), 128))
	if t.IsVector() {
		return fmt.Sprintf("v%d.%d%s", register, t.Len, letter)
	}
	return fmt.Sprint(letter, register)
}

// pass puts values in new registers, and returns those as operands.
func (s *stub) pass(values ...value) []string {
	var operands []string
	for _, x := range values {
		s.taken++
		operands = append(operands, s.registerName(s.taken, x.Type()))
		s.writeVector(s.parseVector(s.registerName(s.taken, x.Type())), x)
	}
	return operands
}

func (s *stub) constant(x value) int64 {
	n, ok := x.Constant()
	if !ok {
		s.Malformed()
	}
	return n
}

// reduce leaves the bits above a narrow result undefined, as LLVM extends it in more than one way.
func (s *stub) reduce(result *ir.Type, x value) value {
	bits := x.LaneBits()
	if strings.HasSuffix(s.Mnemonic, "addlv") {
		bits *= 2
	} else if strings.HasSuffix(s.Mnemonic, "addv") {
		s.Mnemonic = "addv"
	}
	if !result.IsInt() || result.Bits < bits {
		s.Malformed()
	}
	s.Operands = append([]string{s.registerName(0, ir.IntType(bits))}, s.pass(x)...)
	table().simd[s.Mnemonic].run(s.cpu)
	if result.Bits == bits {
		return s.v(0)
	}
	return build.Concat(s.v(0), s.Of(&ir.Undef{Typ: ir.IntType(result.Bits - bits)}))
}

// structures is a load or a store. Its arguments are any vectors, any lane, and the address.
func (s *stub) structures(result *ir.Type, args []value) value {
	parts := structureIntrinsic.FindStringSubmatch(s.Mnemonic)
	s.Mnemonic = parts[1]
	s.Write(general(0), args[len(args)-1])
	args, index := args[:len(args)-1], ""
	if parts[2] == "lane" && len(args) > 1 {
		args, index = args[:len(args)-1], fmt.Sprintf("[%d]", s.constant(args[len(args)-1]))
	}
	registers := s.pass(args...)
	for i := len(registers); i < len(result.Fields); i++ {
		registers = append(registers, s.registerName(i, result.Fields[i]))
	}
	list := strings.Join(registers, ",")
	if index != "" {
		list = laneCount.ReplaceAllString(list, ".")
	}
	s.Operands = []string{"{" + list + "}" + index, "[x0]"}
	table().either[s.Mnemonic].run(s.cpu)
	if result.IsVoid() {
		return value{}
	}
	whole := s.Of(ir.Zero(result))
	for i, t := range result.Fields {
		whole = whole.WithMember(i, s.readVector(s.parseVector(registers[i])).As(t))
	}
	return whole
}

var laneCount = regexp.MustCompile(`\.\d+`)
