package gisel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/irfix/internal/driver"
)

// translator translates one function of a single block.
type translator struct {
	profile
	unit *driver.Unit
	f    *ir.Function
	// prologue holds the arguments and the constants that the IR names, and comes before body.
	prologue, body *block
	registers      map[ir.Value]register
	constants      map[string]register
	nextRegister   int
	// slots numbers the unnamed values as the IR does.
	slots map[ir.Value]int
}

// translate returns the lines of a function's body.
func translate(unit *driver.Unit, f *ir.Function, p profile) ([]string, error) {
	if err := checkModelled(f); err != nil {
		return nil, err
	}
	if p.integerTypes && !isKnownOnMain(f) {
		unit.Doubt(f, "the profile `main` is known only for plain GEPs over `i32`, `i64` and pointers")
	}
	t := &translator{
		profile: p, unit: unit, f: f, prologue: newBlock(), body: newBlock(),
		registers: map[ir.Value]register{}, constants: map[string]register{}, slots: numberValues(f),
	}
	entry := f.Blocks[0]
	lines := []string{fmt.Sprintf("  bb.1.%s:", entry.Name)}
	if entry.Name == "" {
		lines[0] = fmt.Sprintf("  bb.1 (%%ir-block.%d):", t.slots[entry])
	}
	if liveIns := t.receiveArguments(); len(liveIns) > 0 {
		lines = append(lines, "    liveins: "+strings.Join(liveIns, ", "), "  ")
	}
	for _, inst := range entry.Instrs {
		t.translateInstruction(inst)
	}
	for _, line := range slices.Concat(t.prologue.lines, t.body.lines) {
		lines = append(lines, "    "+line)
	}
	return lines, nil
}

func numberValues(f *ir.Function) map[ir.Value]int {
	slots := map[ir.Value]int{}
	number := func(v ir.Value) {
		if ir.NameOf(v) == "" && !v.Type().IsVoid() {
			slots[v] = len(slots)
		}
	}
	for _, param := range f.Params {
		number(param)
	}
	number(f.Blocks[0])
	for inst := range f.Instructions {
		number(inst)
	}
	return slots
}

func (t *translator) newRegister(typ *ir.Type) register {
	t.nextRegister++
	return register{t.nextRegister - 1, typ, t.typeName(typ)}
}

// registerOf returns a value's register. It creates one on first use, and defines it if the value is constant.
func (t *translator) registerOf(v ir.Value) register {
	if c, ok := v.(ir.Constant); ok {
		return t.constantRegister(c)
	}
	if _, known := t.registers[v]; !known {
		t.registers[v] = t.newRegister(v.Type())
	}
	return t.registers[v]
}

func (t *translator) constantRegister(c ir.Constant) register {
	key := c.Type().String() + " " + t.unit.Operand(c)
	if known, ok := t.constants[key]; ok {
		return known
	}
	result := t.newRegister(c.Type())
	t.constants[key] = result
	switch c := c.(type) {
	case *ir.ConstInt:
		if known, ok := t.prologue.constants[key]; ok {
			return t.prologue.define(result, 0, opCopy, known.typed())
		}
		t.prologue.constants[key] = t.prologue.define(result, 0, opConstant, key)
	case *ir.ConstExpr:
		gep := c.Instruction()
		t.registers[gep] = result
		t.translateGEP(t.prologue, gep, true)
	default:
		t.prologue.define(result, 0, opGlobalValue, t.unit.Operand(c))
	}
	return result
}

// registerBank returns the letter of the physical registers that pass a type, and whether they hold vectors.
func registerBank(t *ir.Type) (letter string, vector bool) {
	switch bits := bitsOf(t); {
	case t.IsVector() && bits == 128:
		return "q", true
	case t.IsVector():
		return "d", true
	case bits == 64:
		return "x", false
	}
	return "w", false
}

func isNarrow(t *ir.Type) bool { return t.IsInt() && t.Bits < 32 }

// receiveArguments copies the arguments out of physical registers, and returns those in the order of MIR.
func (t *translator) receiveArguments() []string {
	for _, param := range t.f.Params {
		t.registerOf(param)
	}
	var physical []string
	taken := map[bool]int{}
	for _, param := range t.f.Params {
		letter, vector := registerBank(param.Typ)
		source := "$" + letter + strconv.Itoa(taken[vector])
		taken[vector]++
		physical = append(physical, source)
		if isNarrow(param.Typ) {
			wide := t.prologue.define(t.newRegister(ir.I32), 0, opCopy, source)
			t.prologue.define(t.registerOf(param), 0, opcodes[ir.OpTrunc], wide.typed())
		} else {
			t.prologue.define(t.registerOf(param), 0, opCopy, source)
		}
	}
	slices.Sort(physical)
	return physical
}

func (t *translator) translateInstruction(inst *ir.Instruction) {
	opcode := opcodes[inst.Op]
	switch {
	case inst.Op == ir.OpGetElementPtr:
		t.translateGEP(t.body, inst, false)
	case inst.Op == ir.OpRet:
		t.translateReturn(inst)
	case inst.Op == ir.OpLoad:
		result := t.registerOf(inst)
		t.body.define(result, 0, opcode, t.registerOf(inst.Operands[0]).typed()+t.memoryOperand(inst, inst.Typ, "from"))
	case inst.Op == ir.OpStore:
		value, pointer := t.registerOf(inst.Operands[0]), t.registerOf(inst.Operands[1])
		t.body.add("%s %s, %s%s", opcode, value.typed(), pointer.typed(), t.memoryOperand(inst, value.typ, "into"))
	case inst.Op.IsCast():
		source := t.registerOf(inst.Operands[0])
		t.body.define(t.registerOf(inst), inst.Flags, opcode, source.typed())
	default:
		x, y := t.registerOf(inst.Operands[0]), t.registerOf(inst.Operands[1])
		second := y.String()
		// A shift's amount may have a type of its own.
		if inst.Op == ir.OpShl || inst.Op == ir.OpLShr || inst.Op == ir.OpAShr {
			second = y.typed()
		}
		t.body.define(t.registerOf(inst), inst.Flags, opcode, x.String(), second)
	}
}

func (t *translator) memoryOperand(access *ir.Instruction, accessed *ir.Type, preposition string) string {
	pointer := access.Operands[len(access.Operands)-1]
	name := ir.NameOf(pointer)
	if name == "" {
		name = strconv.Itoa(t.slots[pointer])
	}
	text := fmt.Sprintf("%s (%s) %s %%ir.%s", access.Op, t.typeName(accessed), preposition, name)
	if access.Flags.Has(ir.Volatile) {
		text = "volatile " + text
	}
	if access.Align != t.unit.Module.Layout.StoreSize(accessed) {
		text += fmt.Sprintf(", align %d", access.Align)
	}
	return " :: (" + text + ")"
}

func (t *translator) translateReturn(ret *ir.Instruction) {
	if len(ret.Operands) == 0 {
		t.body.add(opReturn)
		return
	}
	value := t.registerOf(ret.Operands[0])
	if isNarrow(value.typ) {
		value = t.body.define(t.newRegister(ir.I32), 0, opAnyExtend, value.typed())
	}
	letter, _ := registerBank(value.typ)
	t.body.add("$%s0 = %s %s", letter, opCopy, value.typed())
	t.body.add("%s implicit $%s0", opReturn, letter)
}
