package mutate

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// changeAllConstants reaches the folds that need their constants to stay related, which a change of one would stop.
func changeAllConstants(s *subject) {
	var numbers []use
	for inst := range s.f.Instructions {
		numbers = append(numbers, slices.DeleteFunc(operands(inst), func(u use) bool {
			c := scalarOf(u.value())
			return c == nil || c.Type().Bits == 1 || isIndex(inst, u.n) || isLength(u)
		})...)
	}
	if len(numbers) < 2 {
		return
	}
	offer := func(odds odds, words phrase, change func(u use, old ir.Constant) ir.Constant) {
		s.offer(odds, words, func() {
			changed := make([]ir.Constant, len(numbers))
			for n, u := range numbers {
				changed[n] = spread(u.value().Type(), change(u, scalarOf(u.value())))
			}
			for n, u := range numbers {
				u.set(changed[n])
			}
		})
	}
	offer(likely, say("with every constant negated"), func(u use, old ir.Constant) ir.Constant {
		if c, ok := old.(*ir.ConstFloat); ok {
			return &ir.ConstFloat{Typ: c.Typ, Bits: c.Bits ^ 1<<(c.Typ.Bits-1)}
		}
		return mapInt(u, old, negated)
	})
	for _, delta := range s.deltas() {
		offer(usual, say("with %s added to every constant", delta), func(u use, old ir.Constant) ir.Constant {
			return mapInt(u, old, func(n *big.Int) *big.Int { return new(big.Int).Add(n, delta.Signed) })
		})
	}
	const draws = 16
	for draw := range uint64(draws) {
		var rng *rand.Rand
		offer(usual, say("with other constants"), func(u use, old ir.Constant) ir.Constant {
			if rng == nil {
				rng = rand.New(rand.NewPCG(s.fingerprint(), draw))
			}
			return s.someNumber(u, old, rng)
		})
	}
}

// mapInt leaves floats and shift amounts alone.
func mapInt(u use, old ir.Constant, change func(*big.Int) *big.Int) ir.Constant {
	if c, ok := old.(*ir.ConstInt); ok && !isShiftAmount(u.user, u.n) {
		return ir.NewBigInt(c.Typ, change(c.Signed))
	}
	return old
}

// deltas move the function's integers a little, or so that one of them comes to lie where its type wraps.
func (s *subject) deltas() []*ir.ConstInt {
	var deltas []*ir.ConstInt
	for n, literal := range s.literalsOf((*ir.Type).IsInt) {
		c := literal.(*ir.ConstInt)
		if n == 0 {
			deltas = append(deltas, ir.NewInt(c.Typ, 1), ir.NewInt(c.Typ, -1))
		}
		for _, limit := range []*big.Int{new(big.Int), big.NewInt(-1), signedMax(c.Typ.Bits), signedMin(c.Typ.Bits)} {
			deltas = append(deltas, ir.NewBigInt(c.Typ, new(big.Int).Sub(limit, c.Signed)))
		}
	}
	return deltas
}

// someNumber keeps a third of the constants, as a fold often needs one as it is.
func (s *subject) someNumber(u use, old ir.Constant, rng *rand.Rand) ir.Constant {
	t := old.Type()
	switch {
	case rng.IntN(3) == 0 && !ir.IsZero(old):
		return old
	case isShiftAmount(u.user, u.n):
		return ir.NewInt(t, rng.Int64N(int64(t.Bits)))
	case t.IsInt() && rng.IntN(3) == 0:
		return ir.NewInt(t, int64(int8(rng.Uint32())))
	}
	candidates := s.neighbours(old)
	return candidates[rng.IntN(len(candidates))].value
}
