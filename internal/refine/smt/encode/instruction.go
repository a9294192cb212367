package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

func (r *run) value(v ir.Value) value {
	if c, ok := v.(ir.Constant); ok {
		return r.constant(c)
	}
	lanes, known := r.values[v]
	require(known, v.Type())
	return lanes
}

func (r *run) constant(c ir.Constant) value {
	t := c.Type()
	if expression, ok := c.(*ir.ConstExpr); ok {
		in := expression.Instruction()
		require(expression.InRange == nil && !isDivision(in.Op), "a constant expression")
		r.admit(in)
		return r.instruction(in)
	}
	if !t.IsVector() && !t.IsAggregate() {
		return value{r.scalar(c)}
	}
	v := make(value, 0, len(laneTypes(t)))
	for i := range t.NumElements() {
		member := ir.Element(c, i)
		require(member != nil, "a constant")
		r.position = i
		v = append(v, r.constant(member)...)
	}
	r.position = 0
	return v
}

func (r *run) scalar(c ir.Constant) lane {
	width := r.width(c.Type())
	switch c := c.(type) {
	case *ir.ConstInt:
		return r.lane(r.Const(num.FromBig(width, c.Signed)), r.False)
	case *ir.ConstFloat:
		return r.lane(r.Const(num.New(width, c.Bits)), r.False)
	case *ir.ConstNull:
		return r.zero(c.Typ)
	case *ir.Poison:
		return r.poison(c.Typ)
	case *ir.Undef:
		return r.undef(r.zero(c.Typ))
	case ir.GlobalValue:
		return r.global(c)
	}
	refuse("a constant")
	return lane{}
}

// zero is that of a scalar type, or of a vector's lanes.
func (env *environment) zero(t *ir.Type) lane {
	l := env.lane(env.Int(env.width(t), 0), env.False)
	if t.Scalar().IsPointer() {
		l.object = env.Int(objectWidth, nullObject)
	}
	return l
}

func (env *environment) poison(t *ir.Type) lane { return env.poisonedIf(env.zero(t), env.True) }

// instruction encodes any but a phi or a terminator.
func (r *run) instruction(in *ir.Instruction) value {
	if in.Op == ir.OpCall {
		return r.call(in)
	}
	args := make([]value, len(in.Operands))
	for i, operand := range in.Operands {
		if in.Op != ir.OpShuffleVector || i < 2 {
			args[i] = r.value(operand)
		}
	}
	switch in.Op {
	case ir.OpLoad:
		return r.constrain(r.load(in, args[0][0]), in.Typ, metadataAttributes(in))
	case ir.OpStore:
		r.store(in, args[0], args[1][0])
		return nil
	case ir.OpExtractElement, ir.OpInsertElement, ir.OpShuffleVector, ir.OpExtractValue, ir.OpInsertValue:
		return r.rearrange(in, args)
	case ir.OpBitCast:
		if in.Typ.Scalar().IsPointer() {
			require(in.Operands[0].Type().Scalar().IsPointer(), "a bitcast to a pointer")
			return args[0]
		}
		return r.regroup(args[0], r.width(in.Typ))
	case ir.OpFreeze:
		return r.lanewise(in.Typ, args, func(x ...lane) lane { return r.freeze(x[0]) })
	case ir.OpSelect:
		return r.relaxAll(in, r.lanewise(in.Typ, args, func(x ...lane) lane {
			return r.poisonedIf(pickLane(x[0].bits.IsSet(), x[1], x[2]), x[0].poison)
		}))
	}
	return r.lanewise(in.Typ, args, r.operation(in))
}

// operation computes one lane of a result from one of each operand.
type operation func(x ...lane) lane

func (r *run) operation(in *ir.Instruction) operation {
	switch operand := in.Operands[0].Type().Scalar(); {
	case in.Op == ir.OpGetElementPtr:
		return r.elementPointer(in)
	case in.Op == ir.OpPtrToInt, in.Op == ir.OpPtrToAddr, in.Op == ir.OpIntToPtr:
		return r.pointerCast(in)
	case operand.IsFloat(), in.Typ.Scalar().IsFloat():
		return r.floatOperation(in)
	case operand.IsPointer():
		r.observeAddress()
	}
	return r.integerOperation(in)
}

func (r *run) lanewise(t *ir.Type, args []value, op operation) value {
	v, operands := make(value, len(laneTypes(t))), make([]lane, len(args))
	for i := range v {
		for n, arg := range args {
			operands[n] = arg.at(i)
		}
		r.position = i
		v[i] = op(operands...)
	}
	r.position = 0
	return v
}

// formula gives an operation's bits from its operands', and says when it makes poison.
type formula func(x ...*term.Term) (bits, poison *term.Term)

// strict is an operation that is also poison if any operand is.
func (env *environment) strict(f formula) operation {
	return func(x ...lane) lane {
		operands := make([]*term.Term, len(x))
		for i, l := range x {
			operands[i] = l.bits
		}
		bits, poison := f(operands...)
		return env.lane(bits, poison.Or(env.anyPoison(x)))
	}
}

func (env *environment) anyPoison(lanes []lane) *term.Term {
	poisons := make([]*term.Term, len(lanes))
	for i, l := range lanes {
		poisons[i] = l.poison
	}
	return env.Any(poisons...)
}

// rearrange is an instruction that only moves lanes.
func (r *run) rearrange(in *ir.Instruction, args []value) value {
	whole := args[0]
	switch in.Op {
	case ir.OpExtractValue:
		return whole[firstLane(in.Operands[0].Type(), in.Indices):][:len(laneTypes(in.Typ))]
	case ir.OpInsertValue:
		v := slices.Clone(whole)
		copy(v[firstLane(in.Typ, in.Indices):], args[1])
		return v
	case ir.OpShuffleVector:
		_, isExpression := in.Operands[2].(*ir.ConstExpr)
		require(!isExpression, "a constant expression")
		mask := in.ShuffleMask()
		return r.shuffle(in.Typ, slices.Concat(whole, args[1]), func(i int) int { return mask[i] })
	}
	index := args[len(args)-1][0]
	n := index.bits.Resize(max(index.bits.Width(), 16), false)
	missing := index.poison.Or(n.Int(int64(len(whole))).AtMost(n, false))
	if in.Op == ir.OpExtractElement {
		l := whole[0]
		for i := range whole {
			l = pickLane(n.Eq(n.Int(int64(i))), whole[i], l)
		}
		return value{r.poisonedIf(l, missing)}
	}
	v := make(value, len(whole))
	for i := range v {
		v[i] = r.poisonedIf(pickLane(n.Eq(n.Int(int64(i))), args[1][0], whole[i]), missing)
	}
	return v
}

// shuffle takes lane i of a result from lane from(i) of some, or makes it poison for -1.
func (env *environment) shuffle(t *ir.Type, lanes value, from func(i int) int) value {
	v := make(value, len(laneTypes(t)))
	for i := range v {
		n := from(i)
		require(n < len(lanes), "a lane out of range")
		if n < 0 {
			v[i] = env.poison(t)
		} else {
			v[i] = lanes[n]
		}
	}
	return v
}

// firstLane returns where the member that some indices select begins.
func firstLane(t *ir.Type, indices []int) (first int) {
	for _, index := range indices {
		for i := range index {
			first += len(laneTypes(t.Element(i)))
		}
		t = t.Element(index)
	}
	return first
}
