package aarch64

import "reviewbot/internal/lift/machine"

// hint is an instruction that one thread cannot observe.
var hint = row{run: func(cpu) {}}

func controlRows() rows {
	bit := func(c cpu) value { return c.x(0).Bit(c.count(1, c.width()-1)) }
	r := rows{
		"b":    {run: cpu.jump},
		"bl":   {run: func(c cpu) { c.Call(machine.Callee{Symbol: c.Operand(0)}) }},
		"blr":  {run: func(c cpu) { c.Call(machine.Callee{Address: c.x(0)}) }},
		"br":   {run: func(c cpu) { c.TailCall(machine.Callee{Address: c.x(0)}) }},
		"ret":  {run: func(c cpu) { c.Return(c.read(append(c.Operands, "x30")[0])) }},
		"brk":  {run: func(c cpu) { c.Trap() }},
		"cbz":  {run: func(c cpu) { c.Branch(c.x(0).IsZero(), c.Operand(1)) }},
		"cbnz": {run: func(c cpu) { c.Branch(c.x(0).IsZero().Not(), c.Operand(1)) }},
		"tbz":  {run: func(c cpu) { c.Branch(bit(c).Not(), c.Operand(2)) }},
		"tbnz": {run: func(c cpu) { c.Branch(bit(c), c.Operand(2)) }},
		"hint": hint, // pointer authentication and branch targets, on a core that has neither
		"nop":  hint, "prfm": hint, "prfum": hint, "dmb": hint, "clrex": hint,
	}
	for _, pair := range conditions {
		for _, condition := range pair {
			r["b."+condition] = row{run: func(c cpu) { c.Branch(c.holds(condition), c.Operand(0)) }}
		}
	}
	return r
}

func (c cpu) jump() {
	if target := c.Operand(0); c.Labelled(target) != nil {
		c.Jump(target)
	} else {
		c.TailCall(machine.Callee{Symbol: target})
	}
}
