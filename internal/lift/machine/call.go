package machine

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
)

// Callee is a symbol, or else an address.
type Callee struct {
	Symbol  string
	Address Value
}

// returnAddress stands for where the caller goes on.
const returnAddress = 0x5e7a110c

// exit is a segment after which the function has returned, or made a tail call.
type exit struct {
	segment *segment
	line    int
}

// enterFunction sets the machine up as a caller leaves it.
func (b *Builder) enterFunction(a assignment) {
	b.makeStack()
	sp, address := b.arguments, b.Int(b.WordBits(), returnAddress)
	if b.pushesReturnAddress() {
		sp = sp.Plus(-int64(b.WordBits() / 8))
		b.Store(sp, address)
	} else {
		b.Write(b.target.ReturnAddress, address)
	}
	b.Write(b.target.StackPointer, sp)
	b.receive(a)
	// The code has a segment of its own, so the first keeps each register's value on entry.
	body := b.newSegment()
	b.jumpTo(body)
	b.enter(body)
}

// receive puts the arguments where the function finds them.
func (b *Builder) receive(a assignment) {
	b.result = a.result
	if a.returnsInMemory() {
		b.result.pointer = b.buffer(int64(b.lifted.Target.Module.Layout.AllocSize(a.result.typ)))
		b.put(b.result.pointer, a.hidden, b.arguments, "the result's address")
	}
	printer := ir.NewPrinter(b.lifted.Source.Module, 0)
	for i, param := range b.lifted.Target.Params[:len(a.params)] {
		b.put(b.Of(param), a.params[i], b.arguments, finding.Code(printer.Operand(b.lifted.Source.Params[i])))
		if a.params[i].attrs.Has("sret") {
			b.result.pointer = b.Of(param).Int()
		}
	}
}

func (b *Builder) pushesReturnAddress() bool { return b.target.ReturnAddress == Register{} }

// Return goes back to an address. A target that pushes it has popped it.
func (b *Builder) Return(address Value) {
	b.leave(address, b.Read(b.target.StackPointer))
	b.end(ir.OpRet, b.takeResult()...)
}

// TailCall leaves the function for another.
func (b *Builder) TailCall(callee Callee) {
	sp := b.Read(b.target.StackPointer)
	if b.pushesReturnAddress() {
		b.leave(b.Load(sp, b.WordBits()), sp.Plus(int64(b.WordBits()/8)))
	} else {
		b.leave(b.Read(b.target.ReturnAddress), sp)
	}
	b.call(callee, b.arguments)
	b.end(ir.OpRet, b.takeResult()...)
}

func (b *Builder) leave(address, sp Value) {
	b.Require(address.Eq(b.Int(b.WordBits(), returnAddress)), "returns to another address")
	b.Require(sp.Eq(b.arguments), finding.Textf("does not restore %s", b.target.StackPointer.Name))
	b.calls.exits = append(b.calls.exits, exit{b.current, b.Line})
}

// checkPreserved holds each exit to restoring the callee-saved registers that anything writes.
func (b *Builder) checkPreserved() {
	byName := func(r, s Register) int { return strings.Compare(r.Name, s.Name) }
	for _, r := range slices.SortedFunc(maps.Keys(b.written), byName) {
		bits := b.target.Preserved[r]
		if bits == 0 {
			continue
		}
		for _, e := range b.calls.exits {
			b.Line = e.line
			b.within(e.segment, func() {
				same := b.Read(r).Low(bits).Int().Eq(b.readIn(b.segments[0], r).Low(bits))
				b.Require(same, finding.Textf("does not restore the callee-saved %s", b.partName(r, bits)))
			})
		}
	}
}

// takeResult returns the operands of a ret.
func (b *Builder) takeResult() []ir.Value {
	t := b.lifted.Target.Sig.Result
	if r := b.target.ResultPointer; r != (Register{}) && b.result.pointer.IR != nil {
		b.Require(b.Read(r).Eq(b.result.pointer), finding.Textf("does not hand back the result's address in %s", r.Name))
	}
	switch {
	case t.IsVoid():
		return nil
	case b.result.passings == nil && b.result.pointer.IR != nil:
		return []ir.Value{b.load(b.result.pointer, t).IR}
	}
	return []ir.Value{b.observe(b.result, b.arguments).IR}
}

// observe takes a value that others will see. It is blamed on the line that completed it, where one is sure to have.
func (b *Builder) observe(t transfer, stack Value) Value {
	v, line, last := b.take(t, stack), b.Line, 0
	for _, slot := range t.slots() {
		if !slot.onStack() {
			last = max(last, b.readIn(b.current, slot.Register).line)
		}
	}
	b.Line = cmp.Or(last, line)
	v = b.Op(ir.OpSelect, v.Type(), b.Bool(true), v, v) // only to have an instruction on that line
	b.Line = line
	return v
}

// Call calls a function that the source calls too, or one of the compiler's runtime.
// A target that pushes the return address does not move the stack pointer for it.
func (b *Builder) Call(callee Callee) { b.call(callee, b.Read(b.target.StackPointer)) }

func (b *Builder) call(callee Callee, stack Value) {
	name := b.demangle(strings.TrimSuffix(strings.TrimSuffix(callee.Symbol, "@PLT"), "@plt"))
	b.callAt(b.site(name), callee.Address, stack, b.clobber)
}

// site returns how a function is called, by its name in the IR. Indirect calls have the empty one.
func (b *Builder) site(name string) *callSite {
	if site := b.calls.sites[name]; site != nil {
		return site
	}
	return b.runtimeSite(name)
}

// callAt takes the arguments, calls, lets clobber spoil the registers, and puts the result in its place.
func (b *Builder) callAt(site *callSite, address, stack Value, clobber func(callee string)) {
	args := make([]Value, len(site.params))
	for i, param := range site.params {
		args[i] = b.observe(param, stack)
	}
	var pointer Value
	if site.returnsInMemory() {
		pointer = b.take(site.hidden, stack)
	}
	result, name := site.invoke(b, address, args), cmp.Or(site.name, "a pointer")
	clobber(name)
	if site.returnsInMemory() {
		b.Store(pointer, result)
	} else {
		b.put(result, site.result, stack, finding.Textf("the result of %s", name))
	}
	if i := slices.IndexFunc(site.params, func(p transfer) bool { return p.attrs.Has("sret") }); i >= 0 {
		pointer = args[i]
	}
	if r := b.target.ResultPointer; r != (Register{}) && pointer.IR != nil {
		b.Write(r, pointer.Int())
	}
}
