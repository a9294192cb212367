package mutate

import (
	"math"
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
)

func powerOfTwo(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

func plus(n *big.Int, delta int64) *big.Int { return new(big.Int).Add(n, big.NewInt(delta)) }

func negated(n *big.Int) *big.Int { return new(big.Int).Neg(n) }

func signedMin(bits int) *big.Int { return negated(powerOfTwo(bits - 1)) }
func signedMax(bits int) *big.Int { return plus(powerOfTwo(bits-1), -1) }

// spread returns a scalar as a constant of type t, which may be a vector.
func spread(t *ir.Type, scalar ir.Constant) ir.Constant {
	if t.IsVector() {
		return ir.NewSplat(t, scalar)
	}
	return scalar
}

// number returns n as a constant of any numeric type. Floats wider than double have only zero.
func number(t *ir.Type, n int64) ir.Constant {
	switch scalar := t.Scalar(); {
	case scalar.IsInt():
		return spread(t, ir.NewInt(scalar, n))
	case isPlainFloat(scalar):
		return spread(t, ir.NewFloat(scalar, float64(n)))
	}
	return ir.Zero(t)
}

// isPlainFloat reports whether t is a float that a double can hold.
func isPlainFloat(t *ir.Type) bool { return t.IsFloat() && t.Bits <= ir.Double.Bits }

// scalarOf returns the number that v is or that its first defined lane holds, or nil.
func scalarOf(v ir.Value) ir.Constant {
	switch c := v.(type) {
	case *ir.ConstInt:
		return c
	case *ir.ConstFloat:
		if isPlainFloat(c.Typ) {
			return c
		}
	case *ir.ConstSplat, *ir.ConstZero, *ir.ConstAggregate:
		for n := 0; c.Type().IsVector() && n < c.Type().Len; n++ {
			if scalar := scalarOf(ir.Element(c.(ir.Constant), n)); scalar != nil {
				return scalar
			}
		}
	}
	return nil
}

// literalsOf returns a few of the function's own numbers, which a fold may compare a new one with.
func (s *subject) literalsOf(isWanted func(*ir.Type) bool) []ir.Constant {
	const most = 4
	if s.literals == nil {
		s.literals = []ir.Constant{}
		for inst := range s.f.Instructions {
			for n, operand := range inst.Operands {
				if c := scalarOf(operand); c != nil && !ir.IsZero(c) && c.Type().Bits > 1 && !isIndex(inst, n) {
					s.literals = append(s.literals, c)
				}
			}
		}
	}
	var found []ir.Constant
	for _, c := range s.literals {
		if len(found) < most && isWanted(c.Type()) && !containsValue(found, c) {
			found = append(found, c)
		}
	}
	return found
}

func (s *subject) integers() []*big.Int {
	var found []*big.Int
	for _, c := range s.literalsOf((*ir.Type).IsInt) {
		found = append(found, c.(*ir.ConstInt).Signed)
	}
	return found
}

func containsValue(list []ir.Constant, c ir.Constant) bool {
	return slices.ContainsFunc(list, func(other ir.Constant) bool { return ir.SameValue(other, c) })
}

// isIndex reports whether an operand picks a lane or field, or counts elements.
func isIndex(inst *ir.Instruction, n int) bool {
	switch inst.Op {
	case ir.OpGetElementPtr, ir.OpExtractElement:
		return n > 0
	case ir.OpInsertElement, ir.OpShuffleVector:
		return n == 2
	}
	return inst.Op == ir.OpAlloca
}

// choice is a scalar constant with its odds.
type choice struct {
	odds  odds
	value ir.Constant
}

// choices collects different constants of one scalar type.
type choices struct {
	typ  *ir.Type
	list []choice
}

func (cs *choices) add(odds odds, c ir.Constant) {
	if !slices.ContainsFunc(cs.list, func(other choice) bool { return ir.SameValue(other.value, c) }) {
		cs.list = append(cs.list, choice{odds, c})
	}
}

func (cs *choices) ints(odds odds, values ...*big.Int) {
	for _, v := range values {
		cs.add(odds, ir.NewBigInt(cs.typ, v))
	}
}

func (cs *choices) small(odds odds, values ...int64) {
	for _, v := range values {
		cs.add(odds, ir.NewInt(cs.typ, v))
	}
}

func (cs *choices) floats(odds odds, values ...float64) {
	for _, v := range values {
		cs.add(odds, ir.NewFloat(cs.typ, v))
	}
}

// floatLimits returns the largest number of a format, its least normal one and its least positive one.
func floatLimits(t *ir.Type) [3]float64 {
	infinity := ir.NewFloat(t, math.Inf(1)).Bits
	var limits [3]float64
	for n, bits := range []uint64{infinity - 1, infinity & -infinity, 1} {
		limits[n], _ = (&ir.ConstFloat{Typ: t, Bits: bits}).Float64()
	}
	return limits
}

var negativeZero = math.Copysign(0, -1)

// boundaries returns the few constants of a scalar type at which operations change their behaviour.
func (s *subject) boundaries(t *ir.Type) []choice {
	cs := choices{typ: t}
	switch {
	case t.IsInt():
		cs.small(likely, 0, 1, -1)
		cs.ints(likely, signedMin(t.Bits))
		cs.ints(usual, signedMax(t.Bits), big.NewInt(int64(t.Bits-1)), big.NewInt(2))
		cs.ints(usual, s.integers()...)
		cs.small(rare, s.dictionary.Constants...)
	case isPlainFloat(t):
		cs.floats(likely, 0, negativeZero, math.Inf(1))
		cs.floats(usual, 1, -1, math.Inf(-1), math.NaN())
		for _, c := range s.literalsOf(t.Equal) {
			cs.add(usual, c)
		}
	case t.IsPointer():
		cs.add(usual, ir.Zero(t))
	}
	return cs.list
}

// neighbours returns what to try in place of a number: those next to it, boundaries, those that
// are related to the function's other numbers, and a few arbitrary ones.
func (s *subject) neighbours(old ir.Constant) []choice {
	t := old.Type()
	cs := choices{typ: t, list: []choice{{value: old}}}
	if c, ok := old.(*ir.ConstInt); ok {
		cs.ints(likely, plus(c.Signed, 1), plus(c.Signed, -1), negated(c.Signed))
	} else {
		v, _ := old.(*ir.ConstFloat).Float64()
		cs.floats(likely, -v)
	}
	for _, boundary := range s.boundaries(t) {
		cs.add(boundary.odds, boundary.value)
	}
	switch c := old.(type) {
	case *ir.ConstInt:
		s.addIntNeighbours(&cs, c.Signed)
	case *ir.ConstFloat:
		addFloatNeighbours(&cs, c)
	}
	return cs.list[1:]
}

func (s *subject) addIntNeighbours(cs *choices, old *big.Int) {
	bits := cs.typ.Bits
	cs.ints(usual, new(big.Int).Not(old), new(big.Int).Lsh(old, 1), new(big.Int).Rsh(old, 1), new(big.Int).Xor(old, signedMin(bits)))
	cs.small(usual, 3, -2, int64(bits))
	cs.ints(rare, plus(signedMin(bits), 1), plus(signedMax(bits), -1), powerOfTwo(max(bits-2, 0)), powerOfTwo(bits/2), plus(powerOfTwo(bits/2), -1))
	for _, other := range s.integers() {
		cs.ints(rare, plus(other, 1), plus(other, -1), negated(other), new(big.Int).Not(other), plus(negated(other), int64(bits)))
		if other.IsInt64() && other.Sign() > 0 && other.Int64() < int64(bits) {
			bit := powerOfTwo(int(other.Int64()))
			cs.ints(rare, bit, plus(bit, -1), negated(bit))
		}
	}
	// Folds that call getZExtValue lose the bits above 64, and those that keep an unsigned, above 32.
	for _, lost := range []int{32, 64} {
		if bits > lost {
			cs.ints(usual, new(big.Int).Add(old, powerOfTwo(lost)))
		}
	}
	rng := s.arbitrary()
	bit := powerOfTwo(rng.IntN(bits))
	cs.ints(usual, new(big.Int).Xor(old, bit), bit, plus(bit, -1), negated(bit))
	cs.small(usual, rng.Int64N(int64(bits)+1), rng.Int64N(33)-16, int64(rng.Uint64()))
}

func addFloatNeighbours(cs *choices, old *ir.ConstFloat) {
	v, _ := old.Float64()
	limits := floatLimits(cs.typ)
	cs.floats(usual, limits[0], limits[1], limits[2], 2, 0.5)
	cs.floats(rare, -limits[0], -limits[1], -limits[2], v*2, v/2, v+1, v-1, v+0.5, 3, 0.1, -math.NaN(), 1<<7, 1<<8, 1<<31, 1<<32)
	cs.add(rare, &ir.ConstFloat{Typ: cs.typ, Bits: old.Bits ^ 1})
	cs.add(rare, &ir.ConstFloat{Typ: cs.typ, Bits: ir.NewFloat(cs.typ, math.Inf(1)).Bits + 1})
}
