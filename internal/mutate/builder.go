package mutate

import (
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
)

// builder adds instructions at one point, in order. It checks nothing: the finished mutant is verified.
type builder struct {
	block *ir.Block
	// next is nil at the end of the block.
	next *ir.Instruction
}

// before builds just before an instruction, or as near as phis and landing pads allow.
func before(inst *ir.Instruction) builder {
	rest := inst.Block.Instrs[inst.Index():]
	n := slices.IndexFunc(rest, func(i *ir.Instruction) bool { return i.Op != ir.OpPhi && i.Op != ir.OpLandingPad })
	return builder{inst.Block, rest[n]}
}

// after builds at the first point where a parameter or instruction is known.
func after(v ir.Value) builder {
	inst, ok := v.(*ir.Instruction)
	switch {
	case !ok:
		entry := v.(*ir.Param).Func.Blocks[0]
		return before(entry.Instrs[0])
	case inst.Op == ir.OpInvoke:
		return before(inst.Call.Targets[0].Instrs[0])
	}
	return before(inst.Block.Instrs[inst.Index()+1])
}

func atEnd(b *ir.Block) builder { return builder{b, b.Terminator()} }

func (b builder) function() *ir.Function { return b.block.Func }
func (b builder) module() *ir.Module     { return b.block.Func.Module }

// add names what it inserts, so that the numbered values keep their numbers.
func (b builder) add(inst *ir.Instruction) *ir.Instruction {
	if inst.Name == "" && !inst.Typ.IsVoid() {
		inst.Name = nameFor(inst)
	}
	if b.next == nil {
		return b.block.Append(inst)
	}
	return inst.InsertBefore(b.next)
}

func nameFor(inst *ir.Instruction) string {
	return strings.TrimPrefix(string(operationOf(inst)), "llvm.")
}

func (b builder) op(op ir.Opcode, t *ir.Type, operands ...ir.Value) *ir.Instruction {
	return b.add(ir.NewInstruction(op, t, operands...))
}

// apply adds an operation whose result has the type of its operands.
func (b builder) apply(op operation, operands ...ir.Value) *ir.Instruction {
	inst := &ir.Instruction{Typ: operands[0].Type()}
	setOperation(b.module(), inst, op, operands)
	return b.add(inst)
}

func (b builder) compare(pred ir.Predicate, x, y ir.Value) *ir.Instruction {
	return b.add(ir.NewCompare(pred, x, y))
}

func (b builder) not(v ir.Value) *ir.Instruction { return b.apply("xor", v, number(v.Type(), -1)) }

func (b builder) choose(condition, x, y ir.Value) *ir.Instruction {
	return b.op(ir.OpSelect, x.Type(), condition, x, y)
}

func (b builder) field(aggregate ir.Value, n int) *ir.Instruction {
	inst := b.op(ir.OpExtractValue, aggregate.Type().Fields[n], aggregate)
	inst.Indices = append(inst.Indices, n)
	return inst
}

func (b builder) jump(to *ir.Block) { b.op(ir.OpBr, ir.Void, to) }

func (b builder) branch(condition ir.Value, yes, no *ir.Block) {
	b.op(ir.OpBr, ir.Void, condition, yes, no)
}

// addPhi starts a block with a phi that has no edges yet.
func addPhi(block *ir.Block, t *ir.Type) *ir.Instruction {
	return block.Insert(0, &ir.Instruction{Op: ir.OpPhi, Typ: t, Name: "phi"})
}

func signature(result *ir.Type, args []ir.Value) *ir.Type {
	sig := ir.FunctionType(result)
	for _, arg := range args {
		sig.Params = append(sig.Params, arg.Type())
	}
	return sig
}

func intrinsicCall(m *ir.Module, name operation, result *ir.Type, args []ir.Value) *ir.Call {
	sig := signature(result, args)
	return &ir.Call{Callee: m.DeclareIntrinsic(string(name), sig), Sig: sig}
}

func (b builder) intrinsic(name operation, result *ir.Type, args ...ir.Value) *ir.Instruction {
	return b.add(&ir.Instruction{Op: ir.OpCall, Typ: result, Operands: args, Call: intrinsicCall(b.module(), name, result, args)})
}

// call calls an unknown function, which is named for the types of its arguments.
func (b builder) call(name string, args ...ir.Value) *ir.Instruction {
	sig := signature(ir.Void, args)
	return b.add(ir.NewCall(sig, b.module().DeclareOverload(name, sig, sig.Params...), args...))
}

// observe makes a value count, by a call that returns and leaves the function's memory alone.
func (b builder) observe(v ir.Value) {
	b.call("observe", v).Call.Attrs = ir.Attributes{memory(ir.InaccessibleMem, ir.ReadWrite), {Name: "nounwind"}, {Name: "willreturn"}}
}

// param adds a parameter to the function.
func (b builder) param(t *ir.Type) *ir.Param { return AddParam(b.function(), t) }

// AddParam gives a function one more parameter, in place.
func AddParam(f *ir.Function, t *ir.Type) *ir.Param {
	p := &ir.Param{Typ: t, Func: f}
	f.Params = append(f.Params, p)
	f.Rename(p, "arg")
	setSignature(f, f.Sig.Result)
	return p
}

// setSignature gives a function a result type, and the types that its parameters now have.
func setSignature(f *ir.Function, result *ir.Type) {
	sig := &ir.Type{Kind: ir.FunctionKind, Result: result, Variadic: f.Sig.Variadic}
	for _, p := range f.Params {
		sig.Params = append(sig.Params, p.Typ)
		if !result.Equal(f.Sig.Result) || !result.Equal(p.Typ) {
			p.Attrs = p.Attrs.Without("returned")
		}
		if !result.IsVoid() {
			p.Attrs = p.Attrs.Without("sret")
		}
	}
	if !result.Equal(f.Sig.Result) {
		// Some conventions allow no result.
		f.RetAttrs, f.CallConv = nil, ""
	}
	f.Sig, f.Typ = sig, f.Module.PointerTo(sig, f.AddrSpace)
}

// convert turns a number or pointer, or a vector of them, into another such type.
func (b builder) convert(v ir.Value, to *ir.Type) ir.Value {
	v = b.reshape(v, to.WithScalar(v.Type().Scalar()))
	from := v.Type()
	if from.Equal(to) {
		return v
	}
	if from.Scalar().IsFloat() && to.Scalar().IsFloat() && from.Scalar().Bits == to.Scalar().Bits {
		v = b.op(ir.OpFPExt, to.WithScalar(ir.Float), v)
	}
	return b.op(castBetween(v.Type().Scalar(), to.Scalar()), to, v)
}

func castBetween(from, to *ir.Type) ir.Opcode {
	switch narrows := to.Bits < from.Bits; {
	case from.IsInt() && to.IsInt() && narrows:
		return ir.OpTrunc
	case from.IsInt() && to.IsInt():
		return ir.OpZExt
	case from.IsFloat() && to.IsFloat() && narrows:
		return ir.OpFPTrunc
	case from.IsFloat() && to.IsFloat():
		return ir.OpFPExt
	case from.IsPointer() && to.IsInt():
		return ir.OpPtrToInt
	case from.IsInt() && to.IsPointer():
		return ir.OpIntToPtr
	}
	return ir.OpBitCast
}

// reshape changes the number of lanes, by dropping or repeating some.
func (b builder) reshape(v ir.Value, to *ir.Type) ir.Value {
	from := v.Type()
	switch {
	case from.Equal(to):
		return v
	case isFixedVector(from) && isFixedVector(to):
		return b.shuffle(v, &ir.Poison{Typ: from}, laneMask(to.Len, func(n int) int { return n % from.Len }))
	case from.IsVector():
		return b.reshape(b.op(ir.OpExtractElement, from.Elem, v, ir.Zero(ir.I64)), to)
	}
	first := b.op(ir.OpInsertElement, to, &ir.Poison{Typ: to}, v, ir.Zero(ir.I64))
	return b.shuffle(first, &ir.Poison{Typ: to}, ir.Zero(to.WithScalar(ir.I32)))
}

func (b builder) shuffle(x, y ir.Value, mask ir.Constant) *ir.Instruction {
	return b.op(ir.OpShuffleVector, mask.Type().WithScalar(x.Type().Elem), x, y, mask)
}

// laneMask returns a shuffle's mask. A negative lane is poison.
func laneMask(lanes int, pick func(int) int) ir.Constant {
	elems := make([]ir.Constant, lanes)
	for n := range elems {
		elems[n] = &ir.Poison{Typ: ir.I32}
		if pick(n) >= 0 {
			elems[n] = ir.NewInt(ir.I32, int64(pick(n)))
		}
	}
	return ir.NewAggregate(ir.VectorType(lanes, ir.I32), elems)
}

func isFixedVector(t *ir.Type) bool { return t.IsVector() && !t.Scalable }

// pointerTo casts a typed pointer, and leaves an opaque one as it is.
func (b builder) pointerTo(t *ir.Type, p ir.Value) ir.Value {
	return b.convert(p, b.module().PointerTo(t, p.Type().AddrSpace))
}

func (b builder) load(t *ir.Type, p ir.Value) *ir.Instruction {
	return b.add(ir.NewLoad(t, b.pointerTo(t, p), 1))
}

func (b builder) store(v, p ir.Value) { b.add(ir.NewStore(v, b.pointerTo(v.Type(), p), 1)) }

// offset returns a pointer of the same type, some elements further.
func (b builder) offset(p ir.Value, elem *ir.Type, index ir.Value) *ir.Instruction {
	gep := b.add(ir.NewGEP(0, elem, b.pointerTo(elem, p), index).Named("gep"))
	return b.convert(gep, p.Type()).(*ir.Instruction)
}

// alloca adds a local at the start of the function.
func (b builder) alloca(t *ir.Type) *ir.Instruction {
	m := b.module()
	local := &ir.Instruction{Op: ir.OpAlloca, Typ: m.PointerTo(t, m.Layout.AllocaAddrSpace), ElemType: t, Align: 16, Name: "local"}
	return b.function().Blocks[0].Insert(0, local)
}

func (b builder) memcpy(to, from ir.Value, size uint64) {
	b.intrinsic("llvm.memcpy", ir.Void, b.pointerTo(ir.I8, to), b.pointerTo(ir.I8, from), ir.NewInt(ir.I64, int64(size)), ir.Zero(ir.I1))
}
