package riscv

import (
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/lift/build"
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}

var (
	// integerNames is in the order of the registers' numbers.
	integerNames = slices.Concat(
		[]string{"zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"}, numbered("a", 8), numbered("s", 12)[2:], numbered("t", 7)[3:])
	floatNames = slices.Concat(numbered("ft", 12), numbered("fs", 12), numbered("fa", 8))
)

// floatRegister has 64 bits even without the D extension, as then nothing reads the upper half.
func floatRegister(name string) machine.Register { return machine.Register{Name: name, Bits: 64} }

// physicalRegister knows the integer registers, and the floating-point ones that hold arguments, as in f10_d.
func (a abi) physicalRegister(name string) (machine.Register, bool) {
	const firstArgument = 10
	base, view, _ := strings.Cut(name, "_")
	switch n, err := strconv.ParseUint(strings.TrimLeft(base, "xf"), 10, 5); {
	case err != nil || view == "pair":
	case base[0] == 'x':
		return a.x(integerNames[n]), n > 0
	case n >= firstArgument && n < firstArgument+argumentRegisters:
		return floatRegister("fa" + strconv.Itoa(int(n-firstArgument))), true
	}
	return machine.Register{}, false
}

// cpu is the machine at one instruction. Its methods take the number of an operand.
type cpu struct {
	*machine.Builder
	*machine.Instruction
	abi abi
}

func (c cpu) register(name string) machine.Register {
	if !slices.Contains(integerNames, name) {
		c.Malformed()
	}
	return machine.Register{Name: name, Bits: c.WordBits()}
}

func (c cpu) read(name string) value {
	if name == "zero" {
		return c.Zero(c.WordBits())
	}
	return c.Read(c.register(name))
}

func (c cpu) x(i int) value { return c.read(c.Operand(i)) }

// set writes the first operand. A narrow value is sign-extended, as nearly all instructions have it.
func (c cpu) set(v value) { c.Write(c.register(c.Operand(0)), v.Int().SExt(c.WordBits())) }

// source reads a register or an immediate.
func (c cpu) source(i int) value {
	if slices.Contains(integerNames, c.Operand(i)) {
		return c.x(i)
	}
	return c.immediate(c.Operand(i))
}

// immediate reads a number or a relocation.
func (c cpu) immediate(text string) value {
	relocation, symbol, isSymbolic := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	if !isSymbolic {
		return c.Int(c.WordBits(), c.Integer(text))
	}
	if high := c.Labelled(symbol); relocation == "%pcrel_lo" && high != nil && high.Mnemonic == "auipc" {
		relocation, symbol, _ = strings.Cut(strings.TrimSuffix(high.Operand(1), ")"), "(")
	} else if relocation != "%lo" {
		c.Malformed()
	}
	return lowPart(c.addressOf(relocation, symbol))
}

func (c cpu) addressOf(relocation, symbol string) value {
	switch relocation {
	case "%hi", "%lo", "%pcrel_hi":
		return c.Symbol(symbol)
	case "%got_pcrel_hi":
		return c.GOT(symbol)
	}
	machine.Refuse("the relocation %s is not modelled", relocation)
	return value{}
}

func lowPart(address value) value { return address.Low(12).SExt(address.Bits()) }

// highPart is what a relocation gives lui or auipc. The code lies at address 0.
func (c cpu) highPart(i int) value {
	relocation, symbol, isSymbolic := strings.Cut(strings.TrimSuffix(c.Operand(i), ")"), "(")
	if !isSymbolic {
		c.Malformed()
	}
	address := c.addressOf(relocation, symbol)
	return address.Sub(lowPart(address))
}

// address reads offset(base).
func (c cpu) address(i int) value {
	text := c.Operand(i)
	open := strings.LastIndexByte(text, '(')
	if open < 0 {
		c.Malformed()
	}
	base := c.read(strings.TrimSuffix(text[open+1:], ")"))
	if open == 0 {
		return base
	}
	return base.Add(c.immediate(text[:open]))
}

// floatBits reads the low bits of a floating-point register as they are.
func (c cpu) floatBits(i, bits int) value {
	if !slices.Contains(floatNames, c.Operand(i)) {
		c.Malformed()
	}
	return c.Read(floatRegister(c.Operand(i))).Low(bits)
}

// float reads a number. In a floating-point register a narrow one must have ones above it, or is a NaN.
// Under Zfinx it is in an integer register, or a pair.
func (c cpu) float(i int, t *ir.Type) value {
	if name := c.Operand(i); slices.Contains(integerNames, name) {
		if t.Bits > c.WordBits() {
			return build.Concat(c.x(i), c.read(c.partner(name))).As(t)
		}
		return c.x(i).Low(t.Bits).As(t)
	}
	whole := c.floatBits(i, 64)
	number := whole.Low(t.Bits).As(t)
	// An ABI for single precision preserves only the low half, which may be all that there is.
	if t.Bits == 64 || c.abi.flen == 32 {
		return number
	}
	box := whole.Field(t.Bits, 64-t.Bits)
	return box.Eq(box.Const(-1)).Select(number, number.DefaultNaN())
}

func (c cpu) partner(name string) string {
	if name == "zero" {
		return name
	}
	return integerNames[slices.Index(integerNames, name)|1]
}

func (c cpu) setFloat(v value) {
	switch name := c.Operand(0); {
	case slices.Contains(floatNames, name) && v.Bits() == 64:
		c.Write(floatRegister(name), v)
	case slices.Contains(floatNames, name):
		c.Write(floatRegister(name), build.Concat(v, c.Int(64-v.Bits(), -1)))
	case v.Bits() > c.WordBits():
		c.set(v.Low(32))
		c.Write(c.register(c.partner(name)), v.Field(32, 32))
	default:
		c.set(v)
	}
}
