package riscv

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

func branch(pred ir.Predicate) row {
	return row{operands: "xxl", run: func(c cpu) { c.Branch(c.x(0).Compare(pred, c.x(1)), c.Operand(2)) }}
}

func branchOnZero(pred ir.Predicate) row {
	return row{operands: "xl", run: func(c cpu) { c.Branch(c.x(0).Compare(pred, c.read("zero")), c.Operand(1)) }}
}

// hint is an instruction that one thread cannot observe.
func hint(operands string) row { return row{operands: operands, run: func(cpu) {}} }

func controlRows() map[string]row {
	return map[string]row{
		"beq": branch(ir.IntEQ), "bne": branch(ir.IntNE),
		"blt": branch(ir.IntSLT), "bge": branch(ir.IntSGE), "bltu": branch(ir.IntULT), "bgeu": branch(ir.IntUGE),
		"beqz": branchOnZero(ir.IntEQ), "bnez": branchOnZero(ir.IntNE),
		"bltz": branchOnZero(ir.IntSLT), "bgez": branchOnZero(ir.IntSGE), "blez": branchOnZero(ir.IntSLE), "bgtz": branchOnZero(ir.IntSGT),

		"j":     {operands: "l", run: func(c cpu) { c.Jump(c.Operand(0)) }},
		"ret":   {run: func(c cpu) { c.Return(c.read("ra")) }},
		"call":  {operands: ".", run: func(c cpu) { c.Call(machine.Callee{Symbol: c.Operand(0)}) }},
		"tail":  {operands: ".", run: func(c cpu) { c.TailCall(machine.Callee{Symbol: c.Operand(0)}) }},
		"jalr":  {operands: ".", run: func(c cpu) { c.Call(machine.Callee{Address: c.x(0)}) }},
		"jr":    {operands: ".", run: func(c cpu) { c.TailCall(machine.Callee{Address: c.x(0)}) }},
		"unimp": {run: func(c cpu) { c.Trap() }},

		"nop": hint(""), "fence": hint(".."), "fence.tso": hint(""),
		"ntl.p1": hint(""), "ntl.pall": hint(""), "ntl.s1": hint(""), "ntl.all": hint(""),
		"c.ntl.p1": hint(""), "c.ntl.pall": hint(""), "c.ntl.s1": hint(""), "c.ntl.all": hint(""),
		"prefetch.r": hint("."), "prefetch.w": hint("."), "prefetch.i": hint("."),
	}
}
