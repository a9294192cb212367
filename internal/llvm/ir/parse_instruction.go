package ir

import "slices"

var opcodes = func() map[string]Opcode {
	byName := map[string]Opcode{}
	for op := OpRet; int(op) < len(opcodeNames); op++ {
		byName[op.String()] = op
	}
	return byName
}()

func (p *parser) instruction(pos Pos) *Instruction {
	op, tail := opcodes[p.tok.text], ""
	if op == 0 {
		tail = p.acceptAny("tail", "musttail", "notail")
		op = opcodes[p.tok.text]
	}
	inst := &Instruction{Op: op, Typ: Void, Pos: pos}
	switch {
	case p.tok.kind == tokLabel || p.tok.is("}"):
		p.fail("the block before %s has no terminator", p.spelling())
	case inst.Op == 0 || p.tok.kind != tokWord || tail != "" && inst.Op != OpCall:
		p.expected("an instruction")
	}
	p.next()
	count, isPlain := operandCount(inst.Op)
	switch {
	case isPlain:
		p.flags(inst)
		p.plainOperands(inst, count)
	case inst.Op == OpCall || inst.Op == OpInvoke || inst.Op == OpCallBr:
		p.call(inst, tail)
	case inst.Op >= OpAlloca && inst.Op <= OpAtomicRMW:
		p.memoryInstruction(inst)
	default:
		p.controlInstruction(inst)
	}
	p.finish(inst)
	return inst
}

// operandCount gives the least number of operands of the opcodes that only compute a value.
func operandCount(op Opcode) (int, bool) {
	switch op {
	case OpFNeg, OpFreeze, OpExtractValue, OpGetElementPtr:
		return 1, true
	case OpICmp, OpFCmp, OpExtractElement, OpInsertValue:
		return 2, true
	case OpSelect, OpInsertElement, OpShuffleVector:
		return 3, true
	}
	if op.IsBinary() {
		return 2, true
	}
	return 1, op.IsCast()
}

func (p *parser) plainOperands(inst *Instruction, count int) {
	if !inst.Op.IsBinary() && inst.Op != OpICmp && inst.Op != OpFCmp {
		p.operands(inst, count, p.typedValue)
		return
	}
	t := p.valueType()
	p.operands(inst, count, func() Value { return p.value(t) })
}

// operands reads what an instruction and a constant expression have in common.
func (p *parser) operands(inst *Instruction, count int, operand func() Value) {
	if inst.Op == OpGetElementPtr {
		inst.ElemType = p.valueType()
		p.expect(",")
	}
	inst.Operands = make([]Value, count)
	for i := range count {
		if i > 0 {
			p.expect(",")
		}
		inst.Operands[i] = operand()
	}
	switch {
	case inst.Op.IsCast():
		p.expect("to")
		inst.Typ = p.valueType()
	case inst.Op == OpGetElementPtr:
		for p.acceptOperandComma() {
			inst.Operands = append(inst.Operands, operand())
		}
	case inst.Op == OpExtractValue || inst.Op == OpInsertValue:
		for p.acceptOperandComma() {
			inst.Indices = append(inst.Indices, int(p.unsigned(32)))
		}
	}
}

// finish gives the instruction its type, and rejects it if its operands do not suit it.
func (p *parser) finish(inst *Instruction) {
	t, err := resultType(inst)
	if err != nil {
		failAt(inst.Pos, "%v", err)
	}
	inst.Typ = t
}

// flagNamed returns the flags that a word stands for, if op can have them.
func flagNamed(op Opcode, word string) Flags {
	var flags Flags
	switch i := slices.Index(flagNames[:], word); {
	case word == "fast":
		flags = Fast
	case word == "inbounds":
		flags = InBounds | NUSW
	case i >= 0:
		flags = 1 << i
	}
	if !allowedFlags(op).Has(flags) {
		return 0
	}
	return flags
}

// flags reads the words up to the first type, a comparison's predicate among them.
func (p *parser) flags(inst *Instruction) {
	needsPredicate := inst.Op == OpICmp || inst.Op == OpFCmp
	for ; p.atOtherWord() && !p.tok.is("inrange"); p.next() {
		if flags := flagNamed(inst.Op, p.tok.text); flags != 0 {
			inst.Flags |= flags
		} else if pred, ok := predicateNamed(inst.Op, p.tok.text); ok && needsPredicate {
			inst.Pred, needsPredicate = pred, false
		} else if ahead := p.peek(); ahead.kind == tokWord || ahead.kind == tokPunct && !ahead.is(",") || p.namesType(ahead) {
			inst.UnknownFlags = append(inst.UnknownFlags, p.tok.text)
		} else {
			p.expected("a type")
		}
	}
	if needsPredicate {
		p.expected("a predicate")
	}
}

func (p *parser) namesType(t token) bool {
	return t.kind == tokLocal && p.lookupType(t.identifier()) != nil
}

func predicateNamed(op Opcode, word string) (Predicate, bool) {
	first, last := FloatFalse, FloatTrue
	if op == OpICmp {
		first, last = IntEQ, IntSLE
	}
	i := slices.Index(predicateNames[first:last+1], word)
	return first + Predicate(i), i >= 0
}

func (p *parser) memoryInstruction(inst *Instruction) {
	if inst.Op == OpAlloca {
		p.alloca(inst)
		return
	}
	if inst.Op != OpLoad && inst.Op != OpStore || p.accept("atomic") {
		inst.Atomic = &Atomic{}
	}
	if inst.Op == OpFence {
		p.ordering(inst)
		return
	}
	p.flags(inst)
	switch inst.Op {
	case OpLoad:
		inst.Typ = p.valueType()
		p.expect(",")
		p.operands(inst, 1, p.typedValue)
	case OpCmpXchg:
		p.operands(inst, 3, p.typedValue)
	case OpAtomicRMW:
		last := len(inst.UnknownFlags) - 1
		if last < 0 {
			p.expected("an operation")
		}
		inst.Atomic.Operation, inst.UnknownFlags = inst.UnknownFlags[last], inst.UnknownFlags[:last]
		fallthrough
	default:
		p.operands(inst, 2, p.typedValue)
	}
	if inst.Atomic != nil {
		p.ordering(inst)
	}
	p.accessAlignment(inst)
}

func (p *parser) accessAlignment(inst *Instruction) {
	if p.acceptAfterComma("align") {
		inst.Align = p.alignment()
		return
	}
	layout := p.module.Layout
	inst.AlignDefaulted = true
	switch {
	case inst.Op == OpCmpXchg || inst.Op == OpAtomicRMW:
		inst.Align = ceilPowerOfTwo(layout.StoreSize(inst.Operands[1].Type()))
	case inst.Atomic != nil:
		failAt(inst.Pos, "an atomic %s needs an alignment", inst.Op)
	case inst.Op == OpLoad:
		inst.Align = layout.ABIAlign(inst.Typ)
	default:
		inst.Align = layout.ABIAlign(inst.Operands[0].Type())
	}
	inst.Align = min(inst.Align, maxAlign)
}

func (p *parser) ordering(inst *Instruction) {
	if p.accept("syncscope") {
		p.expect("(")
		inst.Atomic.Scope = p.quoted()
		p.expect(")")
	}
	read := func() string {
		word := p.acceptAny("unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst")
		if word == "" {
			p.expected("an atomic ordering")
		}
		return word
	}
	inst.Atomic.Ordering = read()
	if inst.Op == OpCmpXchg {
		inst.Atomic.FailureOrdering = read()
	}
}

func (p *parser) alloca(inst *Instruction) {
	p.flags(inst)
	inst.ElemType = p.valueType()
	addrSpace := 0
	for p.acceptOperandComma() {
		switch {
		case p.accept("align"):
			inst.Align = p.alignment()
		case p.tok.is("addrspace"):
			addrSpace = p.addrSpace(0)
		default:
			inst.Operands = []Value{p.typedValue()}
		}
	}
	if inst.Operands != nil && SameValue(inst.Operands[0], NewInt(I32, 1)) {
		inst.Operands = nil
	}
	if inst.AlignDefaulted = inst.Align == 0; inst.AlignDefaulted {
		inst.Align = min(p.module.Layout.PreferredAlign(inst.ElemType), maxAlign)
	}
	inst.Typ = p.module.PointerTo(inst.ElemType, addrSpace)
}
