package mir

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// booleanContents says how a target extends a truth value to more than one bit. Zero is for an unknown target.
type booleanContents struct{ scalar, vector ir.Opcode }

var booleansByBackend = map[string]booleanContents{
	"AArch64": {ir.OpZExt, ir.OpSExt}, "AMDGPU": {ir.OpZExt, ir.OpZExt}, "ARM": {ir.OpZExt, ir.OpSExt},
	"BPF": {ir.OpZExt, ir.OpZExt}, "M68k": {ir.OpZExt, ir.OpZExt}, "Mips": {ir.OpZExt, ir.OpSExt},
	"PowerPC": {ir.OpZExt, ir.OpSExt}, "RISCV": {ir.OpZExt, ir.OpZExt}, "X86": {ir.OpZExt, ir.OpSExt},
}

// widen returns a truth value with lanes of a width.
func (l *lifter) widen(truth ir.Value, bits int) ir.Value {
	extension := l.booleans.scalar
	if truth.Type().IsVector() {
		extension = l.booleans.vector
	}
	if extension == 0 && bits > 1 {
		machine.Refuse("this target's truth values are not known")
	}
	return l.resize(extension, truth, bits)
}

// truth returns a truth value as result n has it.
func (x *machineInstr) truth(n int, v ir.Value) ir.Value {
	return x.widen(v, x.laneBits(x.resultType(n)))
}

// condition reads an operand as a truth value. Targets differ on a wide one that is neither true nor false.
func (x *machineInstr) condition(n int) ir.Value {
	v := x.integer(n)
	truth := x.resize(ir.OpZExt, v, 1)
	if bits := x.laneBits(v.Type()); bits > 1 && !x.isOutput {
		return x.poisonUnless(x.compare(ir.IntEQ, v, x.widen(truth, bits)), truth)
	}
	return truth
}

// predicate reads the first operand of a comparison.
func (x *machineInstr) predicate(keyword string, first, last ir.Predicate) ir.Predicate {
	name := x.use(0).argument(keyword)
	for pred := first; pred <= last; pred++ {
		if pred.String() == name {
			return pred
		}
	}
	machine.Refuse("the predicate %s is not known", name)
	return 0
}

func compareIntegers(x *machineInstr) ir.Value {
	pred := x.predicate("intpred", ir.IntEQ, ir.IntSLE)
	a, b := x.as(x.value(1), x.comparedType(1)), x.as(x.value(2), x.comparedType(1))
	return x.truth(0, x.obey(ir.SameSign, x.compare(pred, a, b)))
}

// comparedType leaves pointers as they are, so that the interpreter sees which objects they are in.
func (x *machineInstr) comparedType(n int) *ir.Type {
	if t := x.typeOf(n); t.Scalar().IsPointer() {
		return t
	}
	return x.intType(x.typeOf(n))
}

func compareFloats(x *machineInstr) ir.Value {
	pred := x.predicate("floatpred", ir.FloatFalse, ir.FloatTrue)
	return x.truth(0, x.obey(ir.Fast, x.compare(pred, x.float(1), x.float(2))))
}

func selectValue(x *machineInstr) ir.Value {
	a := x.value(1)
	if x.flags&valueFlags != 0 {
		a = x.float(1)
		return x.obey(ir.Fast, x.choose(x.condition(0), a, x.as(x.value(2), a.Type())))
	}
	return x.choose(x.condition(0), a, x.as(x.value(2), a.Type()))
}
