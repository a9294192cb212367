package x86

import (
	"slices"
	"strings"

	"reviewbot/internal/lift/machine"
)

// operand is a register, an immediate or a memory reference.
type operand struct {
	part
	// text is that of an immediate without its $, or of a memory reference.
	text string
	// broadcast marks memory that holds one lane for all, as {1to8} does.
	broadcast bool
}

// instruction is an instruction that is being lifted.
type instruction struct {
	*machine.Builder
	entry
	level level
	in    *machine.Instruction
	// ops are in Intel's order: the destination first, any immediate last.
	ops []operand
	// vex says that the instruction clears the bits above its result, and does not read its destination.
	vex bool
	// mask is the register of a {%k1}, if any, and zeroing is set by {z}.
	mask    *part
	zeroing bool
}

func (x *instruction) parseOperands() {
	for _, text := range slices.Backward(x.in.Operands) {
		var o operand
		if text = x.cutMask(text); strings.HasSuffix(text, "}") && strings.Contains(text, "{1to") {
			text, o.broadcast = text[:strings.LastIndex(text, "{1to")], true
		}
		switch o.text = strings.TrimPrefix(text, "*"); {
		case strings.HasPrefix(o.text, "%"):
			o.part = x.register(o.text)
		case strings.HasPrefix(o.text, "$"):
			o.class, o.text = isImmediate, o.text[1:]
		}
		x.ops = append(x.ops, o)
	}
}

// cutMask takes " {%k1} {z}" from the end of a destination.
func (x *instruction) cutMask(text string) string {
	text, mask, masked := strings.Cut(text, " {%")
	if masked {
		name, rest, _ := strings.Cut(mask, "}")
		x.mask, x.zeroing = new(x.register(name)), strings.TrimSpace(rest) == "{z}"
		x.require(x.vex && x.mask.class == inMask && (x.zeroing || rest == ""))
	}
	return text
}

func (x *instruction) register(name string) part {
	p, ok := x.level.part(strings.TrimPrefix(name, "%"))
	x.require(ok)
	return p
}

func (x *instruction) require(ok bool) {
	if !ok {
		x.in.Malformed()
	}
}

// operands returns all of them, which must be so many.
func (x *instruction) operands(count int) []operand {
	x.require(len(x.ops) == count)
	return x.ops
}

func (x *instruction) hasImmediate() bool {
	return len(x.ops) > 0 && x.ops[len(x.ops)-1].class == isImmediate
}

// takeImmediate removes the last operand, a byte, and returns it.
func (x *instruction) takeImmediate() int {
	x.require(x.hasImmediate())
	last := x.ops[len(x.ops)-1]
	x.ops = x.ops[:len(x.ops)-1]
	return int(x.in.Integer(last.text) & 0xff)
}

// address computes "displacement(base,index,scale)".
func (x *instruction) address(o operand) value {
	x.require(o.class == inMemory)
	displacement, registers := o.text, ""
	if open := strings.LastIndex(o.text, "("); open >= 0 && strings.HasSuffix(o.text, ")") {
		displacement, registers = o.text[:open], o.text[open+1:len(o.text)-1]
	}
	parts := strings.Split(registers+",,", ",")
	address := x.displacement(displacement, parts[0] == "%rip")
	if parts[0] != "" && parts[0] != "%rip" {
		address = x.wholeRegister(parts[0]).Add(address)
	}
	if parts[1] == "" {
		return address
	}
	index := x.wholeRegister(parts[1])
	if parts[2] != "" {
		index = index.Mul(index.Const(x.in.Integer(parts[2])))
	}
	return address.Add(index)
}

func (x *instruction) wholeRegister(name string) value {
	p := x.register(name)
	x.require(p.class == inGeneral && p.bits == 64)
	return x.Read(p.register)
}

func (x *instruction) displacement(text string, isRelative bool) value {
	if name, ok := strings.CutSuffix(text, "@GOTPCREL"); ok && isRelative {
		return x.GOT(name)
	}
	n, isNumber := machine.ParseInteger(text)
	switch {
	case isNumber || text == "":
		x.require(!isRelative)
		return x.Int(64, n)
	case strings.Contains(text, "{{") && !isRelative:
		machine.Refuse("a pattern hides an offset, as it does on the stack without `--no_x86_scrub_sp`")
	}
	return x.Symbol(text)
}

// read returns the low bits of a register, the bits at an address, or an immediate.
func (x *instruction) read(o operand, bits int) value {
	switch o.class {
	case inMemory:
		x.require(!o.broadcast)
		if constant, shown := x.commentedOperand(o, bits); shown {
			return constant
		}
		return x.Load(x.address(o), bits)
	case isImmediate:
		if n, ok := machine.ParseInteger(o.text); ok && bits <= 64 {
			return x.Int(bits, n)
		}
		x.require(bits == 64)
		return x.Symbol(o.text)
	}
	x.require(bits <= o.bits)
	return x.Read(o.register).Field(o.offset, bits)
}

// get reads an operand at the size of the suffix.
func (x *instruction) get(o operand) value {
	x.require(o.class != inVector && o.class != inMask)
	return x.read(o, x.lane.Bits)
}

// set writes an operand. Where the value is narrower than a register, the rest is cleared or kept as the hardware does.
func (x *instruction) set(o operand, v value) {
	x.require(o.class != isImmediate && (o.class == inMemory || v.Bits() <= o.bits))
	switch {
	case o.class == inMemory:
		x.Store(x.address(o), v)
	case o.class == inVector && !x.vex:
		x.Write(o.register, x.Read(o.register).Insert(0, v.PadTo(o.bits)))
	case o.class == inGeneral && o.bits < 32:
		x.Write(o.register, x.Read(o.register).Insert(o.offset, v))
	default:
		x.Write(o.register, v.PadTo(o.register.Bits))
	}
}
