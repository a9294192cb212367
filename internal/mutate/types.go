package mutate

import (
	"math/big"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
)

// numericPart returns the type that gives a value its width: itself, or the sum of an overflow intrinsic.
func numericPart(t *ir.Type) *ir.Type {
	if t.Kind == ir.StructKind && t.Name == "" && len(t.Fields) > 0 {
		return t.Fields[0]
	}
	return t
}

// types lists the different types of the function's values that pass a test.
func (s *subject) types(of func(*ir.Type) *ir.Type, test func(*ir.Type) bool) []*ir.Type {
	var found []*ir.Type
	add := func(v ir.Value) {
		if t := of(numericPart(v.Type())); test(t) && !slices.ContainsFunc(found, t.Equal) {
			found = append(found, t)
		}
	}
	for _, v := range s.places[1:] {
		add(v)
		if inst, ok := v.(*ir.Instruction); ok && inst.Op == ir.OpStore {
			add(inst.Operands[0])
		}
	}
	return found
}

func (s *subject) scalarTypes(test func(*ir.Type) bool) []*ir.Type {
	return s.types((*ir.Type).Scalar, test)
}

func (s *subject) vectorTypes() []*ir.Type {
	return s.types(func(t *ir.Type) *ir.Type { return t }, (*ir.Type).IsVector)
}

// classes divides the values of a scalar type into those that must keep one type among them.
func (s *subject) classes(scalar *ir.Type) [][]ir.Value {
	isMember := func(v ir.Value) bool { return isLocal(v) && numericPart(v.Type()).Scalar().Equal(scalar) }
	leaders := map[ir.Value]ir.Value{}
	leader := func(v ir.Value) ir.Value {
		for leaders[v] != nil {
			v = leaders[v]
		}
		return v
	}
	for inst := range s.f.Instructions {
		var first ir.Value
		for _, v := range append([]ir.Value{inst}, inst.Operands...) {
			if !isMember(v) {
				continue
			}
			if first == nil {
				first = leader(v)
			} else if leader(v) != first {
				leaders[leader(v)] = first
			}
		}
	}
	var classes [][]ir.Value
	for _, v := range s.places[1:] {
		if !isMember(v) {
			continue
		}
		n := slices.IndexFunc(classes, func(class []ir.Value) bool { return leader(class[0]) == leader(v) })
		if n < 0 {
			n, classes = len(classes), append(classes, nil)
		}
		classes[n] = append(classes[n], v)
	}
	return classes
}

func exchange(from, to *ir.Type) func(*ir.Type) *ir.Type {
	return func(t *ir.Type) *ir.Type {
		if t.Scalar().Equal(from) {
			return t.WithScalar(to)
		}
		return t
	}
}

// widthsFor lists widths at which code goes wrong: where 1 and -1, or 2 and the sign bit, are one
// number; that are no power of two or no whole bytes; and that do not fit a machine word.
func widthsFor(bits int) []weighedWidth {
	widths := []weighedWidth{
		{1, likely}, {8, likely}, {128, likely}, {2, usual}, {3, usual}, {4, usual}, {64, usual}, {bits + 1, usual}, {bits - 1, usual},
		{65, usual}, {16, usual}, {32, usual}, {bits * 2, rare}, {24, rare}, {256, rare},
	}
	var different []weighedWidth
	for _, w := range widths {
		if w.bits != bits && !slices.ContainsFunc(different, func(other weighedWidth) bool { return other.bits == w.bits }) {
			different = append(different, w)
		}
	}
	return different
}

type weighedWidth struct {
	bits int
	odds odds
}

func isWiderThanBit(t *ir.Type) bool { return t.IsInt() && t.Bits > 1 }

func changeWidth(s *subject) {
	types := s.scalarTypes(isWiderThanBit)
	for _, from := range types {
		classes := s.classes(from)
		for _, width := range widthsFor(from.Bits) {
			to := ir.IntType(width.bits)
			r := retyping{change: exchange(from, to), from: from, to: to}
			s.offer(width.odds, say("with %s for %s", to, from), func() { r.apply(s.f) })
			if slices.ContainsFunc(s.integers(), func(n *big.Int) bool { return inSameRole(n, from.Bits, to.Bits).Cmp(n) != 0 }) {
				s.offer(max(width.odds/3, rare), say("with %s for %s and the same numbers", to, from), func() {
					r.keepsNumbers = true
					r.apply(s.f)
				})
			}
			for _, class := range classes {
				if len(classes) > 1 {
					s.offer(max(width.odds/3, rare), say("with %s as an %s", class[0], to), func() {
						r.only = class
						r.apply(s.f)
					})
				}
			}
		}
	}
	if len(types) > 1 {
		s.offer(likely, say("with every width halved"), func() { scaledWidths(1, 2).apply(s.f) })
		s.offer(usual, say("with every width quartered"), func() { scaledWidths(1, 4).apply(s.f) })
		s.offer(likely, say("with every width times four"), func() { scaledWidths(4, 1).apply(s.f) })
	}
}

// scaledWidths keeps the ratios between types, on which folds of extensions and truncations depend.
func scaledWidths(times, over int) retyping {
	return retyping{change: func(t *ir.Type) *ir.Type {
		if !isWiderThanBit(t.Scalar()) {
			return t
		}
		return t.WithScalar(ir.IntType(max(t.Scalar().Bits*times/over, 1)))
	}}
}

var plainFloats = []*ir.Type{ir.Half, ir.Float, ir.Double, ir.BFloat}

func floatOfWidth(bits int) *ir.Type {
	if n := slices.IndexFunc(plainFloats, func(t *ir.Type) bool { return t.Bits == bits }); n >= 0 {
		return plainFloats[n]
	}
	return nil
}

// changeFloat lets the integers that hold a float's bits follow it.
func changeFloat(s *subject) {
	hasBitcast := len(s.instructions(func(inst *ir.Instruction) bool { return inst.Op == ir.OpBitCast })) > 0
	for _, from := range s.scalarTypes((*ir.Type).IsFloat) {
		for _, to := range plainFloats {
			if to.Equal(from) {
				continue
			}
			floats, ints := exchange(from, to), exchange(ir.IntType(from.Bits), ir.IntType(to.Bits))
			r := retyping{change: floats}
			if hasBitcast {
				r.change = func(t *ir.Type) *ir.Type { return ints(floats(t)) }
			}
			s.offer(usual, say("with %s for %s", to, from), func() { r.apply(s.f) })
		}
	}
}

// allowsScalable is false for a target without scalable vectors, whose passes need not handle them.
func (s *subject) allowsScalable() bool {
	return slices.Contains([]string{"", "AArch64", "RISCV"}, lit.Backend(s.f.Module.Triple))
}

func inLanes(lanes int, scalable bool) func(*ir.Type) *ir.Type {
	return func(t *ir.Type) *ir.Type {
		return &ir.Type{Kind: ir.VectorKind, Len: lanes, Scalable: scalable, Elem: t.Scalar()}
	}
}

// vectorise turns a function of scalars into one of vectors.
func vectorise(s *subject) {
	if len(s.vectorTypes()) > 0 || len(s.scalarTypes(isNumeric)) == 0 {
		return
	}
	pair := retyping{change: inLanes(2, false)}
	if len(s.instructions(func(inst *ir.Instruction) bool {
		return isPure(inst) && inst.Op != ir.OpLoad && slices.ContainsFunc(inst.Operands, isPointer)
	})) > 0 {
		s.offer(likely, say("on vectors of 2 lanes, pointers too"), func() { retyping{change: pair.change, withPointers: true}.apply(s.f) })
	}
	s.offer(likely, say("on vectors of 2 lanes"), func() { pair.apply(s.f) })
	if s.allowsScalable() {
		s.offer(usual, say("on scalable vectors"), func() { retyping{change: inLanes(2, true)}.apply(s.f) })
	}
	for _, lanes := range []int{1, 3} {
		s.offer(rare, say("on vectors of `<%s x …>`", lanes), func() { retyping{change: inLanes(lanes, false)}.apply(s.f) })
	}
	if len(s.instructions(func(inst *ir.Instruction) bool { return inst.Op == ir.OpSelect && !isBoolean(inst.Typ) })) > 0 {
		s.offer(usual, say("on vectors of 2 lanes, with scalar conditions"), func() {
			pair.only = slices.DeleteFunc(slices.Clone(s.places[1:]), func(v ir.Value) bool { return isBoolean(v.Type()) })
			pair.apply(s.f)
		})
	}
	if len(s.instructions(func(inst *ir.Instruction) bool { return inst.Op == ir.OpSelect && isBoolean(inst.Typ) })) > 0 {
		for _, p := range s.f.Params {
			if isBoolean(p.Typ) {
				s.offer(usual, say("on vectors of 2 lanes, but for %s", p), func() {
					pair.only = slices.DeleteFunc(slices.Clone(s.places[1:]), func(v ir.Value) bool { return v == p })
					pair.apply(s.f)
				})
			}
		}
	}
}

func isPointer(v ir.Value) bool { return v.Type().IsPointer() }

// vectorisePart leaves scalar what an instruction is computed from. So a scalar condition comes to speak of vectors.
func vectorisePart(s *subject, inst *ir.Instruction) {
	if inst.Typ.IsVector() || !isObservable(inst.Typ) || inst.Op == ir.OpAlloca || inst.Op == ir.OpLoad || inst.Call != nil {
		return
	}
	s.offer(likelyIf(inst.Op == ir.OpSelect || inst.Block != s.f.Blocks[0], usual), say("with %s and what uses it on vectors, of splats", inst), func() {
		part := []ir.Value{inst}
		for n := 0; n < len(part); n++ {
			for _, u := range s.usesOf(part[n]) {
				if isObservable(u.user.Typ) && !slices.Contains(part, ir.Value(u.user)) {
					part = append(part, u.user)
				}
			}
		}
		scalarsOnly := func(t *ir.Type) *ir.Type {
			if t.IsVector() {
				return t
			}
			return ir.VectorType(2, t)
		}
		retyping{change: scalarsOnly, only: part, withPointers: true}.apply(s.f)
	})
}

func changeLanes(s *subject) {
	var seen []*ir.Type
	for _, vector := range s.vectorTypes() {
		shape := vector.WithScalar(ir.I1)
		if slices.ContainsFunc(seen, shape.Equal) {
			continue
		}
		seen = append(seen, shape)
		offer := func(odds odds, to *ir.Type) {
			if !to.Equal(vector) {
				s.offer(odds, say("with %s for %s", to, vector), func() { reshaping(vector, to).apply(s.f) })
			}
		}
		offer(likely, vector.Elem)
		if s.allowsScalable() {
			offer(usual, inLanes(vector.Len, !vector.Scalable)(vector))
		}
		for _, lanes := range []int{1, 2, 3, 4} {
			offer(usual, inLanes(lanes, false)(vector))
		}
	}
}

// reshaping gives every vector of one shape another, or makes it a scalar.
func reshaping(from, to *ir.Type) retyping {
	return retyping{change: func(t *ir.Type) *ir.Type {
		if t.IsVector() && t.Len == from.Len && t.Scalable == from.Scalable {
			return to.WithScalar(t.Elem)
		}
		return t
	}}
}
