package build

import "reviewbot/internal/llvm/ir"

// Lane returns one lane of a vector, or all of a scalar.
func (x Value) Lane(i int) Value {
	t := x.Type()
	switch _, isConstant := x.known(); {
	case !t.IsVector():
		return x
	case isConstant || t.Len == 1 || x.b.parts[x.origin().IR] != nil:
		return x.Field(i*x.LaneBits(), x.LaneBits()).As(t.Elem)
	}
	return x.b.Op(ir.OpExtractElement, t.Elem, x, x.b.Int(32, int64(i)))
}

// LaneAt returns the lane that an index picks, which must be in range.
func (x Value) LaneAt(index Value) Value { return x.b.Op(ir.OpExtractElement, x.Type().Elem, x, index) }

// WithLane returns a vector with one lane replaced.
func (x Value) WithLane(i int, lane Value) Value {
	if x.b.parts[x.origin().IR] != nil && x.Len() <= 4 {
		return x.Insert(i*x.LaneBits(), lane).As(x.Type()) // what is overwritten can then die
	}
	return x.b.Op(ir.OpInsertElement, x.Type(), x, lane.As(x.Type().Elem), x.b.Int(32, int64(i)))
}

// Shuffle returns n lanes. Lane i is lane from(i) of x and y laid end to end.
func (x Value) Shuffle(y Value, n int, from func(i int) int) Value {
	mask, same := make([]ir.Constant, n), n == x.Len()
	for i := range mask {
		mask[i], same = ir.NewInt(ir.I32, int64(from(i))), same && from(i) == i
	}
	if same {
		return x
	}
	return x.b.Op(ir.OpShuffleVector, ir.VectorType(n, x.Type().Elem), x, y.As(x.Type()), x.b.Of(ir.NewAggregate(ir.VectorType(n, ir.I32), mask)))
}

// Pick is [Value.Shuffle] from one vector.
func (x Value) Pick(n int, from func(i int) int) Value { return x.Shuffle(x, n, from) }

// Splat returns a vector that has the scalar x in each of n lanes.
func (x Value) Splat(n int) Value {
	if c, ok := x.IR.(ir.Constant); ok {
		return x.b.Of(ir.NewSplat(ir.VectorType(n, x.Type()), c))
	}
	return x.As(ir.VectorType(1, x.Type())).Pick(n, func(int) int { return 0 })
}

// FromLanes returns the vector of n scalars, which have one type.
func FromLanes(n int, lane func(i int) Value) Value {
	lanes := make([]Value, n)
	for i := range lanes {
		lanes[i] = lane(i)
	}
	return Concat(lanes...).As(ir.VectorType(n, lanes[0].Type()))
}

// Reduce combines the lanes of x by an operation such as "add" or "umax".
func (x Value) Reduce(operation string) Value {
	return x.b.Intrinsic("vector.reduce."+operation, x.Type().Elem, x)
}
