package ctordtor

import (
	"reviewbot/internal/judge/reference"
	"reviewbot/internal/llvm/ir"
)

const (
	globalSpace = 1
	// An entry of the array is 1<<entryShift bytes long.
	entryShift = 3
)

var globalPointer = ir.PointerType(globalSpace)

// walk is a loop over the array.
type walk struct {
	first ir.Value
	// nonEmpty guards the loop.
	nonEmpty ir.Value
	step     int64
	// The loop ends once the next pointer compares so with bound.
	done  ir.Predicate
	bound ir.Value
}

func walkForwards(kernel *ir.Function, start, end ir.Constant, p profile) {
	entry := kernel.AddBlock("entry")
	w := walk{first: start, step: 1, done: ir.IntEQ, bound: end}
	guard := ir.NewCompare(ir.IntNE, start, end)
	if p.constantGuard {
		w.nonEmpty = guard.AsConstant()
	} else {
		w.nonEmpty = entry.Append(guard)
	}
	w.addLoop(entry)
}

func walkBackwards(kernel *ir.Function, start, end ir.Constant, p profile) {
	var noWrap, exact ir.Flags
	elem := ir.Ptr
	if p.exactCount {
		noWrap, exact, elem = ir.NUW|ir.NSW, ir.Exact, globalPointer
	}
	address := func(c ir.Constant) ir.Constant { return ir.NewInstruction(ir.OpPtrToInt, ir.I64, c).AsConstant() }
	entry := kernel.AddBlock("entry")
	size := arithmetic(ir.OpSub, noWrap, address(end), address(start)).AsConstant()
	count := entry.Append(arithmetic(ir.OpAShr, exact, size, ir.NewInt(ir.I64, entryShift)))
	index := entry.Append(arithmetic(ir.OpSub, noWrap, count, ir.NewInt(ir.I64, 1)))
	last := entry.Append(ir.NewGEP(ir.InBounds, ir.ArrayType(0, elem), start, ir.NewInt(ir.I64, 0), index))
	nonEmpty := entry.Append(ir.NewCompare(ir.IntUGE, last, start))
	walk{first: last, nonEmpty: nonEmpty, step: -1, done: ir.IntULT, bound: start}.addLoop(entry)
}

func arithmetic(op ir.Opcode, flags ir.Flags, x, y ir.Value) *ir.Instruction {
	inst := ir.NewInstruction(op, ir.I64, x, y)
	inst.Flags = flags
	return inst
}

func (w walk) addLoop(entry *ir.Block) {
	loop, exit := entry.Func.AddBlock("while.entry"), entry.Func.AddBlock("while.end")
	entry.Append(ir.NewInstruction(ir.OpBr, ir.Void, w.nonEmpty, loop, exit))

	pointer := loop.Append(ir.NewInstruction(ir.OpPhi, globalPointer).Named("ptr"))
	callback := loop.Append(ir.NewLoad(ir.Ptr, pointer, 1<<entryShift).Named("callback"))
	loop.Append(ir.NewCall(ir.FunctionType(ir.Void), callback))
	next := loop.Append(ir.NewGEP(0, globalPointer, pointer, ir.NewInt(ir.I64, w.step)).Named("next"))
	done := loop.Append(ir.NewCompare(w.done, next, w.bound).Named("end"))
	loop.Append(ir.NewInstruction(ir.OpBr, ir.Void, done, exit, loop))
	pointer.AddIncoming(w.first, entry)
	pointer.AddIncoming(next, loop)

	exit.Append(ir.NewInstruction(ir.OpRet, ir.Void))
}

// flagAttributes gives the attribute that each value of a module flag puts on a new function.
var flagAttributes = []struct {
	flag    string
	byValue map[int64]ir.Attribute
}{
	{"uwtable", map[int64]ir.Attribute{1: {Name: "uwtable", Value: "(sync)"}, 2: {Name: "uwtable"}}},
	{"frame-pointer", map[int64]ir.Attribute{
		1: ir.StringAttribute("frame-pointer", "non-leaf"),
		2: ir.StringAttribute("frame-pointer", "all"),
	}},
	{"function_return_thunk_extern", nil},
	{"sign-return-address", nil},
	{"branch-target-enforcement", nil},
}

// defaultAttributes returns those that the module's flags ask of every new function.
func defaultAttributes(m *ir.Module) (ir.Attributes, error) {
	var attributes ir.Attributes
	for _, known := range flagAttributes {
		flag, ok := m.Flag(known.flag).(*ir.MDValue)
		if !ok {
			continue
		}
		value, ok := flag.Value.(*ir.ConstInt)
		if !ok || ir.IsZero(value) {
			continue
		}
		attribute, ok := known.byValue[value.Int64()]
		if !ok {
			return nil, reference.Unsupportedf("the module flag %s is not modelled with the value %d", known.flag, value.Int64())
		}
		attributes = append(attributes, attribute)
	}
	return attributes, nil
}
