package ir

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/release"
)

// continuation starts the later lines of an instruction.
const continuation = "\n          "

func (p *Printer) instruction(inst *Instruction) {
	if inst.Typ == nil || !inst.Typ.IsVoid() {
		p.localName("%", inst)
		p.write(" = ")
	}
	p.opcode(inst)
	_, isPlain := operandCount(inst.Op)
	switch {
	case inst.Op.IsBinary() || inst.Op == OpICmp || inst.Op == OpFCmp:
		p.write(" ")
		p.typed(inst.Operands[0])
		p.write(", ")
		p.value(inst.Operands[1])
	case isPlain:
		p.write(" ")
		p.plainOperands(inst)
	case inst.Call != nil:
		p.call(inst)
	case inst.Op >= OpAlloca && inst.Op <= OpAtomicRMW:
		p.memoryOperands(inst)
	default:
		p.controlOperands(inst)
	}
	p.attachments(", ", inst.Metadata)
	p.relocationComment(inst)
}

func (p *Printer) opcode(inst *Instruction) {
	if inst.Call != nil && inst.Call.Tail != "" {
		p.write(inst.Call.Tail, " ")
	}
	p.write(inst.Op.String())
	p.writeIf(inst.Atomic != nil && (inst.Op == OpLoad || inst.Op == OpStore), " atomic")
	if flags := inst.Flags &^ Cleanup; flags != 0 {
		p.words(flags.String())
	}
	p.words(inst.UnknownFlags...)
	if inst.Op == OpICmp || inst.Op == OpFCmp {
		p.words(inst.Pred.String())
	}
}

func (p *Printer) plainOperands(inst *Instruction) {
	if inst.Op == OpGetElementPtr {
		p.typ(inst.ElemType)
		p.write(", ")
	}
	operands := inst.Operands
	if inst.Op == OpShuffleVector && maskIsValid(operands[2], operands[0].Type()) {
		operands = []Value{operands[0], operands[1], p.canonicalMask(inst)}
	}
	writeList(p, operands, p.typed)
	if inst.Op.IsCast() {
		p.write(" to ")
		p.typ(inst.Typ)
	}
	for _, index := range inst.Indices {
		p.number(", ", index)
	}
}

// canonicalMask spells a mask as LLVM does, which stores only lane numbers: never as a splat.
func (p *Printer) canonicalMask(inst *Instruction) Constant {
	blank := func(t *Type) Constant {
		if !release.PoisonLanes.In(p.release) {
			return &Undef{Typ: t}
		}
		return &Poison{Typ: t}
	}
	mask := inst.Operands[2].(Constant)
	if IsZero(mask) {
		return mask
	}
	if all(Parts(mask), isBlank) {
		return blank(mask.Type())
	}
	lanes := inst.ShuffleMask()
	elems := make([]Constant, len(lanes))
	for i, lane := range lanes {
		elems[i] = Element(mask, i)
		if lane < 0 {
			elems[i] = blank(I32)
		}
	}
	return &ConstAggregate{Typ: mask.Type(), Elems: elems}
}

func (p *Printer) memoryOperands(inst *Instruction) {
	if inst.Atomic != nil {
		p.words(inst.Atomic.Operation)
	}
	p.writeIf(inst.Op != OpFence, " ")
	switch inst.Op {
	case OpAlloca:
		p.typ(inst.ElemType)
		p.writeIf(len(inst.Operands) > 0, ", ")
	case OpLoad:
		p.typ(inst.Typ)
		p.write(", ")
	}
	writeList(p, inst.Operands, p.typed)
	if atomic := inst.Atomic; atomic != nil {
		p.quotedIfAny(" syncscope(", atomic.Scope)
		p.writeIf(atomic.Scope != "", ")")
		p.words(atomic.Ordering, atomic.FailureOrdering)
	}
	if inst.Align != 0 && (!inst.AlignDefaulted || release.PrintedAlignment.In(p.release)) {
		p.unsigned(", align ", inst.Align)
	}
	if inst.Op == OpAlloca {
		p.addrSpace(", ", inst.Typ.AddrSpace, 0)
	}
}

func (p *Printer) controlOperands(inst *Instruction) {
	operands := inst.Operands
	switch inst.Op {
	case OpUnreachable:
	case OpRet, OpBr, OpResume, OpVAArg:
		p.write(" ")
		p.writeIf(len(operands) == 0, "void")
		writeList(p, operands, p.typed)
		if inst.Op == OpVAArg {
			p.write(", ")
			p.typ(inst.Typ)
		}
	case OpSwitch:
		opening := " ["
		p.write(" ")
		for pair := range slices.Chunk(operands, 2) {
			p.writeIf(opening == "", "\n    ")
			writeList(p, pair, p.typed)
			p.write(opening)
			opening = ""
		}
		p.write("\n  ]")
	case OpIndirectBr:
		p.write(" ")
		p.typed(operands[0])
		p.bracketed(", ", operands[1:])
	case OpPhi:
		p.phi(inst)
	case OpLandingPad:
		p.landingPad(inst)
	default:
		p.funclet(inst)
	}
}

func (p *Printer) bracketed(prefix string, operands []Value) {
	p.write(prefix, "[")
	writeList(p, operands, p.typed)
	p.write("]")
}

func (p *Printer) phi(inst *Instruction) {
	p.write(" ")
	p.typ(inst.Typ)
	p.write(" ")
	for i, from := range inst.Incoming {
		p.writeIf(i > 0, ", ")
		p.write("[ ")
		p.value(inst.Operands[i])
		p.write(", ")
		p.value(from)
		p.write(" ]")
	}
}

func (p *Printer) landingPad(inst *Instruction) {
	p.write(" ")
	p.typ(inst.Typ)
	p.writeIf(inst.Flags.Has(Cleanup), continuation+"cleanup")
	for _, clause := range inst.Operands {
		keyword := "catch "
		if clause.Type().Kind == ArrayKind {
			keyword = "filter "
		}
		p.write(continuation, keyword)
		p.typed(clause)
	}
}

func (p *Printer) funclet(inst *Instruction) {
	keyword, rest := " within ", inst.Operands[1:]
	if inst.Op == OpCatchRet || inst.Op == OpCleanupRet {
		keyword = " from "
	}
	if inst.HasUnwind {
		rest = rest[:len(rest)-1]
	}
	p.write(keyword)
	p.value(inst.Operands[0])
	switch inst.Op {
	case OpCatchRet:
		p.write(" to ")
		p.typed(rest[0])
	case OpCatchSwitch, OpCatchPad, OpCleanupPad:
		p.bracketed(" ", rest)
	}
	if inst.HasUnwind {
		p.write(" unwind ")
		p.typed(inst.Operands[len(inst.Operands)-1])
	} else if inst.Op == OpCatchSwitch || inst.Op == OpCleanupRet {
		p.write(" unwind to caller")
	}
}

func (p *Printer) programAddrSpace() int {
	if p.module == nil {
		return 0
	}
	return p.module.Layout.ProgramAddrSpace
}

func (p *Printer) call(inst *Instruction) {
	call := inst.Call
	p.words(call.CallConv)
	p.attributes(call.RetAttrs, false)
	if _, isAsm := call.Callee.(*InlineAsm); !isAsm || inst.Op != OpCallBr {
		p.addrSpace(" ", call.Callee.Type().AddrSpace, p.programAddrSpace())
	}
	p.write(" ")
	if call.Sig.Variadic {
		p.typ(call.Sig)
	} else {
		p.typ(call.Sig.Result)
	}
	p.write(" ")
	p.value(call.Callee)
	p.arguments(inst)
	p.groupReference(call.Attrs)
	if len(call.Bundles) > 0 {
		p.write(" [ ")
		writeList(p, call.Bundles, p.bundle)
		p.write(" ]")
	}
	if inst.Op == OpCall {
		return
	}
	p.write(continuation, "to ")
	p.typed(call.Targets[0])
	if inst.Op == OpInvoke {
		p.write(" unwind ")
		p.typed(call.Targets[1])
	} else {
		p.bracketed(" ", values(call.Targets[1:]))
	}
}

func (p *Printer) arguments(inst *Instruction) {
	p.write("(")
	for i, arg := range inst.Operands {
		p.writeIf(i > 0, ", ")
		p.typ(arg.Type())
		p.attributes(inst.Call.ArgAttr(i), false)
		p.write(" ")
		p.value(arg)
	}
	if f := functionOf(inst); inst.Call.Tail == "musttail" && f != nil && f.Sig.Variadic {
		p.writeIf(len(inst.Operands) > 0, ", ")
		p.write("...")
	}
	p.write(")")
}

func (p *Printer) bundle(b Bundle) {
	p.quoted("", b.Tag)
	p.write("(")
	writeList(p, b.Inputs, p.typed)
	p.write(")")
}

// relocationComment names the base and derived pointers of a gc.relocate.
func (p *Printer) relocationComment(inst *Instruction) {
	callee := inst.Callee()
	if callee == nil || !strings.HasPrefix(callee.Name, "llvm.experimental.gc.relocate") || len(inst.Operands) != 3 {
		return
	}
	live := p.livePointers(inst.Operands[0])
	var pointers []Value
	for _, operand := range inst.Operands[1:] {
		index, ok := operand.(*ConstInt)
		if !ok || index.Uint64() >= uint64(len(live)) {
			return
		}
		pointers = append(pointers, live[index.Uint64()])
	}
	p.write(" ; (")
	writeList(p, pointers, p.value)
	p.write(")")
}

// livePointers returns what the indices of a gc.relocate with this token refer to.
func (p *Printer) livePointers(token Value) []Value {
	statepoint, _ := token.(*Instruction)
	if statepoint != nil && statepoint.Op == OpLandingPad && len(p.preds[statepoint.Block]) > 0 {
		statepoint = p.preds[statepoint.Block][0].Terminator()
	}
	if statepoint == nil || statepoint.Call == nil {
		return nil
	}
	for _, bundle := range statepoint.Call.Bundles {
		if bundle.Tag == "gc-live" {
			return bundle.Inputs
		}
	}
	return statepoint.Operands
}
