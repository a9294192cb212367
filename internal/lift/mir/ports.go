package mir

import (
	"slices"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// Port is a parameter or a result of a lifted function.
type Port struct {
	// Name is that of a physical register or a global. It is empty for a value that an implicit use keeps alive.
	Name string
	// nth counts earlier results of the same name, as tests write one register many times.
	nth int
	typ *ir.Type
}

// ports is the [boundary] of a test in Machine IR, which need not obey a calling convention.
// A pass knows nothing of a physical register that is read, and must keep every write to one.
// So each register that the input reads is a parameter, and each write a field of the result.
type ports struct {
	inputs, outputs []Port

	// These are for the function that is being lifted.
	written []result
	exits   []*ir.Block
	counts  map[string]int
}

// result is a write, and which of the outputs it is.
type result struct {
	write
	port  int
	block *ir.Block
}

// lift fills f. The input comes first, and sets the ports that the output must have.
func (p *ports) lift(f *ir.Function, body []*block, policy policy) {
	l := newLifter(f, p, policy)
	l.lift(body)
	if len(p.written) < len(p.outputs) {
		machine.Refuse("the output sets fewer registers than the input")
	}
	p.finish(l)
}

func (p *ports) enter(l *lifter) {
	p.written, p.exits, p.counts = nil, nil, map[string]int{}
	for _, port := range p.inputs {
		addParam(l.function, port)
	}
}

func addParam(f *ir.Function, port Port) {
	param := &ir.Param{Name: port.Name, Typ: port.typ, Func: f}
	f.Params, f.Sig.Params = append(f.Params, param), append(f.Sig.Params, port.typ)
}

func (p *ports) input(l *lifter, register string, t *ir.Type) ir.Value {
	n := slices.IndexFunc(p.inputs, func(port Port) bool { return port.Name == register })
	if n < 0 {
		if l.isOutput || t == nil {
			machine.Refuse("what %s holds is not known", register)
		}
		n, p.inputs = len(p.inputs), append(p.inputs, Port{Name: register, typ: t})
		addParam(l.function, p.inputs[n])
	}
	if l.confinesPoison {
		return l.function.Params[n]
	}
	return l.neverUndef(l.function.Params[n])
}

// neverUndef freezes undef but keeps poison. Passes take care over poison, yet freely use a register twice.
func (e *emitter) neverUndef(v ir.Value) ir.Value {
	frozen := e.freeze(v)
	return e.choose(e.compare(ir.IntEQ, e.asInt(v), e.asInt(v)), frozen, frozen)
}

func (p *ports) address(l *lifter, name string, t *ir.Type) ir.Value {
	if name[0] != '@' && name != "%fixed-stack.0" {
		machine.Refuse("%s is not modelled, as llc renumbers the arguments on the stack", name)
	}
	return p.input(l, name, t)
}

func (*ports) call(x *machineInstr) { x.callRoutine() }

func (p *ports) output(l *lifter) {
	for _, w := range l.writes {
		p.addResult(l, w)
	}
}

func (p *ports) addResult(l *lifter, w write) {
	nth := p.counts[w.register]
	p.counts[w.register]++
	n := slices.IndexFunc(p.outputs, func(port Port) bool { return port.Name == w.register && port.nth == nth })
	switch {
	case n < 0 && l.isOutput:
		machine.Refuse("the output sets %s, which the input does not", w.register)
	case n < 0:
		n, p.outputs = len(p.outputs), append(p.outputs, Port{w.register, nth, w.value.Type()})
	}
	w.value = l.as(w.value, p.outputs[n].typ)
	p.written = append(p.written, result{w, n, l.block})
}

func (p *ports) leave(l *lifter, _ bool) {
	p.exits = append(p.exits, l.block)
	l.cast(ir.OpUnreachable, ir.Void)
}

// finish makes each exit return the outputs. One that its path does not write is zero.
func (p *ports) finish(l *lifter) {
	t := ir.StructType()
	for _, port := range p.outputs {
		t.Fields = append(t.Fields, port.typ)
	}
	l.function.Sig.Result = t
	slots := map[int]ir.Value{}
	for _, exit := range p.exits {
		end := exit.Terminator()
		end.Erase()
		v := ir.Value(ir.Zero(t))
		for _, r := range p.written {
			l.block, l.line = exit, r.line
			if r.block != exit {
				if slots[r.port] == nil {
					slots[r.port] = l.spill(r)
				}
				r.value = l.emit(ir.NewLoad(r.value.Type(), slots[r.port], 1))
			}
			v = l.withField(v, r.port, r.value)
		}
		l.block, l.line = exit, end.Pos.Line
		l.cast(ir.OpRet, ir.Void, v)
	}
}

// spill keeps a result in a local from its block on, and returns that.
func (l *lifter) spill(r result) ir.Value {
	t := r.value.Type()
	slot := ir.NewInstruction(ir.OpAlloca, ir.PointerType(l.module.Layout.AllocaAddrSpace))
	slot.ElemType, slot.Align = t, 1
	entry := l.function.Blocks[0]
	entry.Insert(0, slot)
	entry.Insert(1, ir.NewStore(ir.Zero(t), slot, 1))
	store := ir.NewStore(r.value, slot, 1)
	store.Pos.Line = r.line
	store.InsertBefore(r.block.Instrs[len(r.block.Instrs)-1])
	return slot
}
