package mutate

import (
	"slices"

	"reviewbot/internal/llvm/ir"
)

// IsMemoryIntrinsic reports whether an instruction is a memcpy, memmove or memset. Its last argument makes it volatile.
func IsMemoryIntrinsic(inst *ir.Instruction) bool {
	name := intrinsicOf(inst)
	return (name == "llvm.memcpy" || name == "llvm.memmove" || name == "llvm.memset") && len(inst.Operands) == 4
}

// isAddress reports whether an operand is a pointer that is certainly accessed.
func isAddress(u use) bool {
	switch u.user.Op {
	case ir.OpLoad, ir.OpAtomicRMW, ir.OpCmpXchg:
		return u.n == 0
	case ir.OpStore:
		return u.n == 1
	}
	return u.value().Type().IsPointer() && IsMemoryIntrinsic(u.user)
}

// access is a pointer that an instruction reads or writes through, or gives to a call.
type access struct {
	use
	// typ is what a load or store moves, and for the others an integer that they may touch.
	typ *ir.Type
}

func accesses(inst *ir.Instruction) []access {
	var found []access
	for _, u := range operands(inst) {
		if !isAddress(u) && (inst.Call == nil || !u.value().Type().IsPointer()) {
			continue
		}
		t := ir.I8
		switch inst.Op {
		case ir.OpLoad:
			t = inst.Typ
		case ir.OpStore:
			t = inst.Operands[0].Type()
		}
		found = append(found, access{u, t})
	}
	return found
}

func isPlainAccess(inst *ir.Instruction) bool { return inst.Op == ir.OpLoad || inst.Op == ir.OpStore }

// orderAccess makes an access volatile or atomic, or plain again.
func orderAccess(s *subject, inst *ir.Instruction) {
	if IsMemoryIntrinsic(inst) && ir.IsZero(inst.Operands[3]) {
		s.offer(likely, say("with %s %s", inst, ir.Volatile), func() { inst.Operands[3] = number(ir.I1, 1) })
	}
	if inst.Flags.Has(ir.Volatile) {
		s.offer(likely, say("without `volatile` on %s", inst), func() { inst.Flags &^= ir.Volatile })
	} else if inst.AllowedFlags().Has(ir.Volatile) {
		s.offer(likely, say("with %s on %s", ir.Volatile, inst), func() { inst.Flags |= ir.Volatile })
	}
	if !isPlainAccess(inst) {
		return
	}
	if inst.Atomic != nil {
		s.offer(usual, say("without `atomic` on %s", inst), func() { inst.Atomic = nil })
		return
	}
	t := accesses(inst)[0].typ
	if size := s.f.Module.Layout.SizeInBits(t); t.IsVector() || !isObservable(t) || size < 8 || size&(size-1) != 0 {
		return
	}
	for _, ordering := range []code{"unordered", "seq_cst"} {
		s.offer(usual, say("with %s atomic and %s", inst, ordering), func() {
			inst.Atomic, inst.AlignDefaulted = &ir.Atomic{Ordering: string(ordering)}, false
		})
	}
}

func changeAlignment(s *subject, inst *ir.Instruction) {
	if inst.Align == 0 {
		return
	}
	const greatest = 1 << 12
	for n, align := range slices.Compact([]uint64{1, max(inst.Align/2, 1), inst.Align * 2, inst.Align * 8}) {
		if align != inst.Align && align <= greatest {
			s.offer(byPosition(2*n), say("with `align %s` on %s", align, inst), func() { inst.Align, inst.AlignDefaulted = align, false })
		}
	}
}

// changeAccessType makes an access overlap others only in part, or read them as another type.
func changeAccessType(s *subject, inst *ir.Instruction) {
	if !isPlainAccess(inst) || inst.Atomic != nil {
		return
	}
	a := accesses(inst)[0]
	bits := a.typ.Bits
	var types []*ir.Type
	switch {
	case a.typ.IsInt() && bits > 1:
		types = []*ir.Type{narrower(a.typ), wider(a.typ), ir.IntType(bits - 1), ir.I1, ir.VectorType(2, a.typ)}
		if float := floatOfWidth(bits); float != nil {
			types = append(types, float)
		}
	case a.typ.IsFloat():
		types = []*ir.Type{ir.IntType(bits), ir.VectorType(2, a.typ)}
	case isFixedVector(a.typ):
		types = []*ir.Type{a.typ.Elem, ir.VectorType(a.typ.Len+1, a.typ.Elem)}
	}
	for n, t := range types {
		s.offer(byPosition(n), say("with %s accessing %s", inst, t), func() {
			b := before(inst)
			a.set(b.pointerTo(t, a.value()))
			inst.Metadata = nil
			if inst.Op == ir.OpStore {
				inst.Operands[0] = b.convert(inst.Operands[0], t)
				return
			}
			inst.Typ = t
			s.replace(inst, func(b builder) ir.Value { return b.convert(inst, a.typ) })
		})
	}
}

// changeAddress moves a pointer, or hides from alias analysis where it points.
func changeAddress(s *subject, inst *ir.Instruction) {
	for _, a := range accesses(inst) {
		p := a.value()
		offer := func(odds odds, words phrase, build func(builder) ir.Value) {
			s.offer(odds, say("with %s for %s in %s", words, p, inst), func() {
				a.set(build(before(inst)))
				if isPlainAccess(inst) && inst.Atomic == nil {
					inst.Align, inst.AlignDefaulted = 1, false
				}
			})
		}
		for _, elem := range slices.CompactFunc([]*ir.Type{a.typ, ir.I8}, (*ir.Type).Equal) {
			for _, n := range []int64{1, -1} {
				offer(usual, say("a pointer %s %s further", int(n), elem), func(b builder) ir.Value { return b.offset(p, elem, number(ir.I64, n)) })
			}
		}
		offer(usual, say("a pointer an unknown way further"), func(b builder) ir.Value { return b.offset(p, a.typ, b.param(ir.I8)) })
		offer(usual, say("a %s between it and a new parameter", ir.OpSelect), func(b builder) ir.Value { return b.choose(b.param(ir.I1), p, b.param(p.Type())) })
		for _, other := range s.nearby(p.Type(), inst, p) {
			offer(rare, say("a %s between it and %s", ir.OpSelect, other), func(b builder) ir.Value { return b.choose(b.param(ir.I1), p, other) })
		}
		offer(rare, say("a copy that went through memory"), func(b builder) ir.Value {
			slot := b.param(b.module().PointerTo(p.Type(), 0))
			b.store(p, slot)
			b.call("effect")
			return b.load(p.Type(), slot)
		})
	}
}

// changeIndexing varies the stride and the index type of a getelementptr.
func changeIndexing(s *subject, inst *ir.Instruction) {
	if inst.Op != ir.OpGetElementPtr {
		return
	}
	if len(inst.Operands) == 2 && !s.f.Module.TypedPointers {
		for _, t := range []*ir.Type{ir.I8, ir.I32, ir.ArrayType(3, ir.I8), ir.ArrayType(0, ir.I8)} {
			if !t.Equal(inst.ElemType) {
				s.offer(usual, say("with %s stepping over %s", inst, t), func() { inst.ElemType = t })
			}
		}
	}
	for _, u := range operands(inst)[1:] {
		for _, scalar := range []*ir.Type{ir.I8, ir.I32, ir.IntType(128)} {
			if t := u.value().Type().WithScalar(scalar); isLocal(u.value()) && !t.Equal(u.value().Type()) {
				s.offer(usual, say("with %s as an %s in %s", u.value(), t, inst), func() { u.set(before(inst).convert(u.value(), t)) })
			}
		}
	}
	if inst.Typ.IsPointer() {
		s.offer(usual, say("with another %s under %s", ir.OpGetElementPtr, inst), func() {
			b := before(inst)
			inst.Operands[0] = b.add(ir.NewGEP(inst.Flags, inst.ElemType, inst.Operands[0], b.param(ir.I64)).Named("gep"))
		})
	}
}
