package ir

import (
	"strings"
)

func (i *Instruction) add(operands ...Value) { i.Operands = append(i.Operands, operands...) }

// controlInstruction reads terminators, phis and exception handling.
func (p *parser) controlInstruction(inst *Instruction) {
	switch inst.Op {
	case OpUnreachable:
	case OpRet:
		if t := p.anyType(); !t.IsVoid() {
			inst.add(p.value(t))
		}
	case OpBr:
		if !p.tok.is("label") {
			inst.add(p.typedValue())
			p.expect(",")
			inst.add(p.label())
			p.expect(",")
		}
		inst.add(p.label())
	case OpSwitch:
		p.switchCases(inst)
	case OpIndirectBr:
		inst.add(p.typedValue())
		p.expect(",")
		p.expect("[")
		p.list("]", func() { inst.add(p.label()) })
	case OpPhi:
		p.phi(inst)
	case OpResume:
		inst.add(p.typedValue())
	case OpVAArg:
		inst.add(p.typedValue())
		p.expect(",")
		inst.Typ = p.valueType()
	case OpLandingPad:
		p.landingPad(inst)
	default:
		p.funclet(inst)
	}
}

func (p *parser) switchCases(inst *Instruction) {
	inst.add(p.typedValue())
	p.expect(",")
	inst.add(p.label())
	p.expect("[")
	for !p.accept("]") {
		inst.add(p.typedConstant())
		p.expect(",")
		inst.add(p.label())
	}
}

func (p *parser) phi(inst *Instruction) {
	p.flags(inst)
	inst.Typ = p.valueType()
	for more := p.tok.is("["); more; more = p.acceptOperandComma() {
		p.expect("[")
		v := p.value(inst.Typ)
		p.expect(",")
		inst.AddIncoming(v, p.blockName())
		p.expect("]")
	}
}

func (p *parser) landingPad(inst *Instruction) {
	inst.Typ = p.valueType()
	if p.accept("cleanup") {
		inst.Flags = Cleanup
	}
	for p.tok.is("catch") || p.tok.is("filter") {
		clause := p.take(tokWord, "a clause")
		c := p.typedConstant()
		if (c.Type().Kind == ArrayKind) != clause.is("filter") {
			failAt(clause.pos, "a filter must be an array, and a catch must not")
		}
		inst.add(c)
	}
}

func (p *parser) funclet(inst *Instruction) {
	if inst.Op == OpCatchRet || inst.Op == OpCleanupRet {
		p.expect("from")
	} else {
		p.expect("within")
		inst.Typ = Token
	}
	inst.add(p.value(Token))
	switch inst.Op {
	case OpCatchRet:
		p.expect("to")
		inst.add(p.label())
	case OpCatchPad, OpCleanupPad:
		p.expect("[")
		p.list("]", func() { inst.add(p.typedValue()) })
	case OpCatchSwitch:
		p.expect("[")
		p.list("]", func() { inst.add(p.label()) })
		fallthrough
	default:
		p.expect("unwind")
		if inst.HasUnwind = !p.accept("to"); inst.HasUnwind {
			inst.add(p.label())
		} else {
			p.expect("caller")
		}
	}
}

func (p *parser) call(inst *Instruction, tail string) {
	call := &Call{Tail: tail}
	inst.Call = call
	for ; p.tok.kind == tokWord && flagNamed(inst.Op, p.tok.text) != 0; p.next() {
		inst.Flags |= flagNamed(inst.Op, p.tok.text)
	}
	call.CallConv = p.callConv()
	call.RetAttrs = p.resultAttributes()
	addrSpace := p.addrSpace(p.module.Layout.ProgramAddrSpace)
	call.Sig = p.anyType()
	// The callee's type depends on the arguments, which come after it.
	resolveCallee := p.callee(addrSpace)
	p.arguments(inst)
	if call.Sig.Kind != FunctionKind {
		call.Sig = FunctionType(call.Sig)
		call.Sig.Params = make([]*Type, len(inst.Operands))
		for i, arg := range inst.Operands {
			call.Sig.Params[i] = arg.Type()
		}
	}
	call.Callee = resolveCallee(call.Sig)
	call.Attrs, call.UndefinedGroup = p.functionAttributes()
	if p.accept("[") {
		p.list("]", func() { call.Bundles = append(call.Bundles, p.bundle()) })
	}
	if inst.Op == OpCall {
		return
	}
	p.expect("to")
	call.Targets = []*Block{p.label()}
	target := func() { call.Targets = append(call.Targets, p.label()) }
	if inst.Op == OpInvoke {
		p.expect("unwind")
		target()
	} else {
		p.expect("[")
		p.list("]", target)
	}
}

func (p *parser) callee(addrSpace int) func(sig *Type) Value {
	name, m := p.tok, p.module
	switch {
	case p.accept("asm"):
		asm := &InlineAsm{}
		for p.tok.kind == tokWord {
			asm.Keywords = append(asm.Keywords, p.take(tokWord, "a keyword").text)
		}
		asm.Text = p.quoted()
		p.expect(",")
		asm.Constraints = p.quoted()
		return func(sig *Type) Value {
			asm.Typ = m.PointerTo(sig, 0)
			return asm
		}
	case name.kind == tokLocal:
		p.next()
		return func(sig *Type) Value { return p.scope.use(name, m.PointerTo(sig, addrSpace)) }
	case name.kind == tokGlobal && p.lookup(name.identifier()) == nil &&
		(p.base != nil && !name.numbered || strings.HasPrefix(name.text, intrinsicPrefix)):
		p.next()
		return func(sig *Type) Value { return p.impliedFunction(name, sig) }
	}
	c := p.uncheckedConstant(PointerType(addrSpace))
	if t := c.Type(); !t.IsPointer() || t.AddrSpace != addrSpace {
		failAt(name.pos, "the callee has type %s, but %s is expected", t, PointerType(addrSpace))
	}
	return func(*Type) Value { return c }
}

func (p *parser) arguments(inst *Instruction) {
	call := inst.Call
	p.expect("(")
	p.list(")", func() {
		if call.Tail == "musttail" && p.accept("...") {
			return
		}
		t := p.valueType()
		if attrs := p.valueAttributes(); attrs != nil {
			skipped := make([]Attributes, len(inst.Operands)-len(call.ArgAttrs))
			call.ArgAttrs = append(append(call.ArgAttrs, skipped...), attrs)
		}
		inst.add(p.value(t))
	})
}

func (p *parser) bundle() Bundle {
	bundle := Bundle{Tag: p.quoted()}
	p.expect("(")
	p.list(")", func() { bundle.Inputs = append(bundle.Inputs, p.typedValue()) })
	return bundle
}
