package mir

import (
	"math/big"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// emitter appends IR to a block, on behalf of a line of Machine IR.
type emitter struct {
	module *ir.Module
	block  *ir.Block
	line   int
}

func (e *emitter) emit(in *ir.Instruction) *ir.Instruction {
	in.Pos.Line = e.line
	return e.block.Append(in)
}

func (e *emitter) op(op ir.Opcode, operands ...ir.Value) *ir.Instruction {
	return e.cast(op, operands[0].Type(), operands...)
}

func (e *emitter) cast(op ir.Opcode, t *ir.Type, operands ...ir.Value) *ir.Instruction {
	return e.emit(ir.NewInstruction(op, t, operands...))
}

// by applies an operator to v and a constant.
func (e *emitter) by(op ir.Opcode, v ir.Value, n int) *ir.Instruction {
	return e.op(op, v, number(v.Type(), n))
}

func (e *emitter) compare(pred ir.Predicate, x, y ir.Value) *ir.Instruction {
	return e.emit(ir.NewCompare(pred, x, y))
}

func (e *emitter) choose(condition, x, y ir.Value) *ir.Instruction {
	return e.cast(ir.OpSelect, x.Type(), condition, x, y)
}

func (e *emitter) freeze(v ir.Value) ir.Value { return e.op(ir.OpFreeze, v) }

// call calls an intrinsic, named without "llvm." and its types.
func (e *emitter) call(name string, result *ir.Type, args ...ir.Value) *ir.Instruction {
	sig := ir.FunctionType(result)
	for _, arg := range args {
		sig.Params = append(sig.Params, arg.Type())
	}
	return e.emit(ir.NewCall(sig, e.module.DeclareIntrinsic("llvm."+name, sig), args...))
}

// apply calls an intrinsic whose result has the type of its first argument.
func (e *emitter) apply(name string, args ...ir.Value) *ir.Instruction {
	return e.call(name, args[0].Type(), args...)
}

func (e *emitter) field(aggregate ir.Value, n int) ir.Value {
	in := e.cast(ir.OpExtractValue, aggregate.Type().Element(n), aggregate)
	in.Indices = []int{n}
	return in
}

func (e *emitter) withField(aggregate ir.Value, n int, v ir.Value) ir.Value {
	in := e.op(ir.OpInsertValue, aggregate, v)
	in.Indices = []int{n}
	return in
}

func number(t *ir.Type, n int) ir.Constant { return bigNumber(t, big.NewInt(int64(n))) }

// bigNumber returns n in each lane of the integer type t.
func bigNumber(t *ir.Type, n *big.Int) ir.Constant {
	c := ir.NewBigInt(t.Scalar(), n)
	if t.IsVector() {
		return ir.NewSplat(t, c)
	}
	return c
}

// ones returns a number that has count bits set, from the given one up.
func ones(from, count int) *big.Int {
	n := new(big.Int).Lsh(big.NewInt(1), uint(count))
	return n.Lsh(n.Sub(n, big.NewInt(1)), uint(from))
}

func boolean(b bool) ir.Constant {
	if b {
		return number(ir.I1, 1)
	}
	return number(ir.I1, 0)
}

func (e *emitter) laneBits(t *ir.Type) int {
	if t = t.Scalar(); t.IsPointer() {
		return e.module.Layout.PointerBits(t.AddrSpace)
	}
	return t.Bits
}

func (e *emitter) bits(t *ir.Type) int { return laneCount(t) * e.laneBits(t) }

// intType returns the integers of t's shape.
func (e *emitter) intType(t *ir.Type) *ir.Type { return t.WithScalar(ir.IntType(e.laneBits(t))) }

// as returns v's bits as another type of the same size.
func (e *emitter) as(v ir.Value, t *ir.Type) ir.Value {
	switch from := v.Type(); {
	case from.Equal(t):
		return v
	case e.bits(from) != e.bits(t):
		machine.Refuse("a value of %d bits is used as one of %d", e.bits(from), e.bits(t))
	case from.Scalar().IsPointer():
		return e.as(e.cast(ir.OpPtrToInt, e.intType(from), v), t)
	case t.Scalar().IsPointer():
		return e.cast(ir.OpIntToPtr, t, e.as(v, e.intType(t)))
	}
	return e.cast(ir.OpBitCast, t, v)
}

func (e *emitter) asInt(v ir.Value) ir.Value { return e.as(v, e.intType(v.Type())) }

// resize gives each lane of v a width, by truncating it or with the extension.
func (e *emitter) resize(extension ir.Opcode, v ir.Value, bits int) ir.Value {
	v = e.asInt(v)
	switch t := v.Type().WithScalar(ir.IntType(bits)); {
	case bits < e.laneBits(v.Type()):
		return e.cast(ir.OpTrunc, t, v)
	case bits > e.laneBits(v.Type()):
		return e.cast(extension, t, v)
	}
	return v
}
