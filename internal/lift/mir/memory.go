package mir

import (
	"strconv"
	"strings"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

var memoryOpcodes = map[string]meaning{
	"G_FRAME_INDEX": frameIndex, "G_GLOBAL_VALUE": globalValue,
	"G_PTR_ADD": func(x *machineInstr) ir.Value { return x.obey(pointerFlags, x.offset(x.pointer(0), x.integer(1))) },
	"G_PTRMASK": func(x *machineInstr) ir.Value {
		return x.apply("ptrmask", x.pointer(0), x.resize(ir.OpZExt, x.value(1), x.width()))
	},
	"G_PTRTOINT": func(x *machineInstr) ir.Value { return x.resize(ir.OpZExt, x.value(0), x.width()) },
	"G_INTTOPTR": func(x *machineInstr) ir.Value { return x.resize(ir.OpZExt, x.value(0), x.width()) },

	"G_LOAD": load(anyExtension), "G_SEXTLOAD": load(ir.OpSExt), "G_ZEXTLOAD": load(ir.OpZExt),
	"G_INDEXED_LOAD": indexedLoad(anyExtension), "G_INDEXED_SEXTLOAD": indexedLoad(ir.OpSExt), "G_INDEXED_ZEXTLOAD": indexedLoad(ir.OpZExt),
	"G_STORE":         func(x *machineInstr) ir.Value { return x.store(x.pointer(1)) },
	"G_INDEXED_STORE": func(x *machineInstr) ir.Value { return x.store(x.indexed(0, 1)) },

	"G_MEMCPY": copyMemory("memcpy"), "G_MEMCPY_INLINE": copyMemory("memcpy"), "G_MEMMOVE": copyMemory("memmove"),
	"G_MEMSET": setMemory, "G_MEMSET_INLINE": setMemory,
	"G_BZERO": func(x *machineInstr) ir.Value { return x.fill("memset", number(ir.I8, 0), x.integer(1)) },

	"G_ATOMICRMW_XCHG": update("xchg"), "G_ATOMICRMW_ADD": update("add"), "G_ATOMICRMW_SUB": update("sub"),
	"G_ATOMICRMW_AND": update("and"), "G_ATOMICRMW_NAND": update("nand"), "G_ATOMICRMW_OR": update("or"), "G_ATOMICRMW_XOR": update("xor"),
	"G_ATOMICRMW_MIN": update("min"), "G_ATOMICRMW_MAX": update("max"), "G_ATOMICRMW_UMIN": update("umin"), "G_ATOMICRMW_UMAX": update("umax"),
	"G_ATOMICRMW_UINC_WRAP": update("uinc_wrap"), "G_ATOMICRMW_UDEC_WRAP": update("udec_wrap"),
	"G_ATOMICRMW_USUB_COND": update("usub_cond"), "G_ATOMICRMW_USUB_SAT": update("usub_sat"),
	"G_ATOMIC_CMPXCHG": compareAndSwap, "G_ATOMIC_CMPXCHG_WITH_SUCCESS": compareAndSwap,
}

// anyExtension stands for G_ANYEXT where a cast is expected.
const anyExtension ir.Opcode = 0

func (l *lifter) extend(extension ir.Opcode, v ir.Value, bits int) ir.Value {
	if extension == anyExtension {
		return l.anyExtend(v, bits)
	}
	return l.resize(extension, v, bits)
}

func (e *emitter) offset(pointer, bytes ir.Value) *ir.Instruction {
	return e.emit(ir.NewGEP(0, ir.I8, pointer, bytes))
}

// stackAlign is as much as a target gives to a stack object that it makes.
const stackAlign = 256

func frameIndex(x *machineInstr) ir.Value {
	name, t := x.use(0).text, x.resultType(0)
	rest, isLocal := strings.CutPrefix(name, "%stack.")
	if !isLocal {
		return x.boundary.address(x.lifter, name, t)
	}
	id, _, _ := strings.Cut(rest, ".")
	if x.stack[id] == nil {
		slot := x.atEntry().cast(ir.OpAlloca, t)
		slot.ElemType, slot.Align = ir.ArrayType(x.stackBytes, ir.I8), stackAlign
		x.stack[id] = slot
	}
	return x.stack[id]
}

func globalValue(x *machineInstr) ir.Value {
	name, offset, hasOffset := strings.Cut(x.use(0).text, " ")
	bytes, err := strconv.Atoi(strings.ReplaceAll(offset, " ", ""))
	if !strings.HasPrefix(name, "@") || hasOffset && err != nil {
		machine.Refuse("the address %s is not modelled", x.use(0).text)
	}
	address := x.boundary.address(x.lifter, name, x.resultType(0))
	if hasOffset {
		return x.offset(address, number(ir.I64, bytes))
	}
	return address
}

// inMemory returns the type in which an access moves a register of type t. It may have narrower lanes.
func (x *machineInstr) inMemory(a access, t *ir.Type) *ir.Type {
	switch {
	case a.typ != nil && x.bits(a.typ) == x.bits(t):
		return t
	case a.typ == nil || x.bits(a.typ) > x.bits(t) || laneCount(a.typ) != laneCount(t):
		machine.Refuse("%s of another shape than its register is not modelled", x.opcode)
	}
	return x.intType(a.typ)
}

func (x *machineInstr) load(extension ir.Opcode, pointer ir.Value) ir.Value {
	a, t := x.access(0), x.resultType(0)
	var v ir.Value
	switch loaded := x.inMemory(a, t); {
	case x.isOutput:
		v = x.freeze(x.perform(a, ir.NewLoad(loaded, pointer, 0))) // a pass may widen a load over bytes that hold poison
	case loaded.IsInt() && loaded.Bits%8 != 0:
		// Code generation stores such an integer with zeros above it, and may rely on them.
		narrow := x.cast(ir.OpTrunc, loaded, x.perform(a, ir.NewLoad(ir.IntType((loaded.Bits+7)&^7), pointer, 0)))
		narrow.Flags, v = ir.NUW, narrow
	default:
		v = x.perform(a, ir.NewLoad(loaded, pointer, 0))
	}
	if v.Type().Equal(t) {
		return v
	}
	return x.extend(extension, v, x.width())
}

func load(extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value { return x.load(extension, x.pointer(0)) }
}

func indexedLoad(extension ir.Opcode) meaning {
	return func(x *machineInstr) ir.Value { return x.load(extension, x.indexed(1, 0)) }
}

// indexed defines a result as operand base plus the next one. It returns the address to access, before or after that.
func (x *machineInstr) indexed(result, base int) ir.Value {
	moved := x.offset(x.pointer(base), x.integer(base+1))
	x.define(result, moved)
	if x.immediate(base+2) != 0 {
		return moved
	}
	return x.pointer(base)
}

func (x *machineInstr) store(pointer ir.Value) ir.Value {
	a, v := x.access(0), x.value(0)
	if t := x.inMemory(a, v.Type()); !t.Equal(v.Type()) {
		v = x.resize(ir.OpZExt, v, x.laneBits(t))
	}
	x.perform(a, ir.NewStore(v, pointer, 0))
	return nil
}

func copyMemory(intrinsic string) meaning {
	return func(x *machineInstr) ir.Value { return x.fill(intrinsic, x.pointer(1), x.integer(2)) }
}

func setMemory(x *machineInstr) ir.Value {
	return x.fill("memset", x.resize(ir.OpZExt, x.value(1), 8), x.integer(2))
}

// fill calls memset or a copy on the first operand. The memory operands are in the order of the pointers.
func (x *machineInstr) fill(intrinsic string, from, size ir.Value) ir.Value {
	call := x.call(intrinsic, ir.Void, x.pointer(0), from, size, boolean(x.access(0).volatile))
	for n := range x.accesses {
		if n == 0 || from.Type().IsPointer() {
			call.Call.ArgAttrs = append(call.Call.ArgAttrs, ir.Attributes{{Name: "align", Int: x.access(n).align}})
		}
	}
	return nil
}

// atomic reads the memory operand of an atomic update, and the operands after the pointer at its size.
func (x *machineInstr) atomic() (access, []ir.Value) {
	a := x.access(0)
	if len(a.orderings) == 0 {
		a.orderings = []string{"seq_cst"}
	}
	bits, operands := x.laneBits(x.inMemory(a, x.resultType(0))), []ir.Value{x.pointer(0)}
	for n := 1; n < len(x.uses); n++ {
		operands = append(operands, x.resize(ir.OpZExt, x.value(n), bits))
	}
	if len(operands) < 2 {
		machine.Refuse("%s lacks an operand", x.opcode)
	}
	return a, operands
}

func update(operation string) meaning {
	return func(x *machineInstr) ir.Value {
		a, operands := x.atomic()
		in := x.perform(a, ir.NewInstruction(ir.OpAtomicRMW, operands[1].Type(), operands...))
		in.Atomic.Operation = operation
		return x.anyExtend(in, x.width())
	}
}

func compareAndSwap(x *machineInstr) ir.Value {
	a, operands := x.atomic()
	in := x.perform(a, ir.NewInstruction(ir.OpCmpXchg, ir.StructType(operands[1].Type(), ir.I1), operands...))
	in.Atomic.FailureOrdering = "monotonic"
	if len(a.orderings) > 1 {
		in.Atomic.FailureOrdering = a.orderings[1]
	}
	if len(x.defs) > 1 {
		x.define(1, x.truth(1, x.field(in, 1)))
	}
	return x.anyExtend(x.field(in, 0), x.width())
}
