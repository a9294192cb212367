package x86

import (
	"strings"

	"reviewbot/internal/lift/machine"
)

var controlRows = []row{
	{"ret", "- q", func(x *instruction) { x.operands(0); x.Return(x.pop()) }},
	{"call", "q", func(x *instruction) { x.Call(x.callee()) }},
	{"jmp", "- q", jump},
	{"push", "q", func(x *instruction) { x.push(x.get(x.operands(1)[0])) }},
	{"pop", "q", func(x *instruction) { x.set(x.operands(1)[0], x.pop()) }},
	{"ud2", bare, func(x *instruction) { x.Trap() }},
	{"nop", bare, nothing}, {"endbr64", bare, nothing}, {"pause", bare, nothing},
	{"mfence", bare, nothing}, {"lfence", bare, nothing}, {"sfence", bare, nothing},
}

func nothing(*instruction) {}

func (x *instruction) push(v value) {
	top := x.Read(rsp).Plus(-8)
	x.Store(top, v)
	x.Write(rsp, top)
}

func (x *instruction) pop() value {
	top := x.Read(rsp)
	x.Write(rsp, top.Plus(8))
	return x.Load(top, 64)
}

func (x *instruction) callee() machine.Callee {
	o := x.operands(1)[0]
	if name, ok := strings.CutSuffix(o.text, "@GOTPCREL(%rip)"); ok || !strings.HasPrefix(x.in.Operand(0), "*") {
		return machine.Callee{Symbol: name}
	}
	return machine.Callee{Address: x.read(o, 64)}
}

func jump(x *instruction) {
	if label := x.in.Operand(0); x.Labelled(label) != nil {
		x.Jump(label)
		return
	}
	if strings.HasPrefix(x.in.Operand(0), "*") && !strings.Contains(x.in.Comment, "TAILCALL") {
		machine.Refuse("jump tables are not modelled")
	}
	x.TailCall(x.callee())
}

func (x *instruction) jumpIf(condition value) {
	if strings.Contains(x.in.Comment, "TAILCALL") {
		x.When(condition, func() { x.TailCall(x.callee()) })
	} else {
		x.Branch(condition, x.in.Operand(0))
	}
}
