package mir

import (
	"slices"
	"strconv"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// meaning lifts an instruction, and returns its first result, if it has any.
type meaning func(x *machineInstr) ir.Value

// machineInstr is an instruction that is being lifted. Its methods number the operands after the opcode from 0.
type machineInstr struct {
	*lifter
	*instruction
	// flags are the instruction's, and obeyed those that its meaning has applied.
	flags, obeyed ir.Flags
}

const (
	wrapFlags    = ir.NUW | ir.NSW
	pointerFlags = ir.NUW | ir.NUSW | ir.InBounds
	// valueFlags are the fast-math flags that say something of any instruction's result.
	valueFlags = ir.NNaN | ir.NInf | ir.NSZ
)

var flagsByName = map[string]ir.Flags{
	"nuw": ir.NUW, "nsw": ir.NSW, "exact": ir.Exact, "disjoint": ir.Disjoint, "nneg": ir.NNeg, "samesign": ir.SameSign,
	"nusw": ir.NUSW, "inbounds": ir.InBounds | ir.NUSW,
	"nnan": ir.NNaN, "ninf": ir.NInf, "nsz": ir.NSZ, "arcp": ir.ARcp, "contract": ir.Contract, "afn": ir.AFn, "reassoc": ir.Reassoc,
	"nofpexcept": 0, "frame-setup": 0, "frame-destroy": 0, "unpredictable": 0, "noconvergent": 0, "nomerge": 0,
}

func (x *machineInstr) lift() {
	meaning := opcodes[x.opcode]
	if meaning == nil {
		machine.Refuse("%s is not modelled", x.name())
	}
	for _, name := range x.instruction.flags {
		flags, known := flagsByName[name]
		if !known {
			machine.Refuse("the flag %s is not modelled", name)
		}
		x.flags |= flags
	}
	v := meaning(x)
	if v == nil {
		return
	}
	// To ignore a flag only makes the output more defined. The input must keep them all.
	if left := x.flags &^ x.obeyed; !x.isOutput && left&valueFlags != 0 {
		v = x.as(v, floatType(x.resultType(0)))
		v = x.obey(ir.Fast, x.choose(boolean(true), v, v))
	}
	if left := x.flags &^ x.obeyed &^ ir.Fast; !x.isOutput && left != 0 {
		machine.Refuse("%s on %s is not modelled", left, x.opcode)
	}
	x.define(0, v)
}

// name is the opcode, or the intrinsic that it calls.
func (x *machineInstr) name() string {
	if len(x.uses) > 0 && slices.Contains(intrinsicCalls, x.opcode) {
		return x.uses[0].argument("intrinsic")
	}
	return x.opcode
}

// obey gives an instruction those of the instruction's flags that are in a set.
func (x *machineInstr) obey(set ir.Flags, in *ir.Instruction) ir.Value {
	in.Flags |= x.flags & set
	x.obeyed |= set
	if x.flags&set == 0 {
		return in
	}
	return x.mayBePoison(in)
}

func (x *machineInstr) def(n int) operand {
	if n >= len(x.defs) {
		machine.Refuse("%s lacks a result", x.opcode)
	}
	return x.defs[n]
}

func (x *machineInstr) use(n int) operand {
	if n >= len(x.uses) {
		machine.Refuse("%s lacks an operand", x.opcode)
	}
	return x.uses[n]
}

func (x *machineInstr) resultType(n int) *ir.Type {
	if x.def(n).typ == "" {
		machine.Refuse("%s has no type", x.def(n).text)
	}
	return parseType(x.def(n).typ)
}

// width is that of a lane of the first result.
func (x *machineInstr) width() int { return x.laneBits(x.resultType(0)) }

func (x *machineInstr) define(n int, v ir.Value) {
	def, t := x.def(n), v.Type()
	if def.isPhysical() {
		x.writes = append(x.writes, write{def.text, v, x.line})
		return
	}
	if _, again := x.registers[def.text]; again || !def.isVirtual() {
		machine.Refuse("%s is not defined just once", def.text)
	}
	if def.typ != "" {
		t = x.resultType(n)
	}
	if laneCount(t) != laneCount(v.Type()) || x.laneBits(t) != x.laneBits(v.Type()) {
		machine.Refuse("this form of %s is not modelled", x.opcode)
	}
	x.registers[def.text] = register{t, v}
}

// value returns an operand in whichever type it was computed.
func (x *machineInstr) value(n int) ir.Value { return x.virtual(x.use(n)).value }

func (x *machineInstr) typeOf(n int) *ir.Type { return x.virtual(x.use(n)).typ }

func (x *machineInstr) integer(n int) ir.Value { return x.asInt(x.value(n)) }

func (x *machineInstr) float(n int) ir.Value { return x.as(x.value(n), floatType(x.typeOf(n))) }

func (x *machineInstr) pointer(n int) ir.Value {
	if !x.typeOf(n).Scalar().IsPointer() {
		machine.Refuse("%s is no pointer", x.use(n).text)
	}
	return x.as(x.value(n), x.typeOf(n))
}

// all returns every operand, of which there is at least one, as read returns it.
func (x *machineInstr) all(read func(int) ir.Value) []ir.Value {
	values := make([]ir.Value, max(len(x.uses), 1))
	for n := range values {
		values[n] = read(n)
	}
	return values
}

// immediate returns a literal operand, or the constant that a register holds.
func (x *machineInstr) immediate(n int) int {
	text := x.use(n).text
	if c, ok := ir.IntValue(x.registers[text].value); ok {
		text = c.Signed.String()
	}
	value, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		machine.Refuse("%s needs a small constant in place of %s", x.opcode, x.use(n).text)
	}
	return int(value)
}

func (x *machineInstr) target(n int) *ir.Block { return x.blockAt(x.use(n)) }

// keepAlive makes results of the virtual registers that an instruction uses only so that they are not deleted.
func (x *machineInstr) keepAlive() ir.Value {
	for _, o := range x.uses {
		if o.isVirtual() && !o.undef && !o.written {
			x.writes = append(x.writes, write{"", x.virtual(o).value, x.line})
		}
	}
	return nil
}
