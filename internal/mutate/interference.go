package mutate

import "reviewbot/internal/llvm/ir"

// interfere adds what forwarding, dead-store elimination and code motion must not look past:
// a write, a read or an escape of the memory that an instruction accesses, or of memory that may be the same.
func interfere(s *subject, inst *ir.Instruction) {
	for _, a := range accesses(inst) {
		for _, effect := range s.effectsOn(a) {
			s.offer(effect.odds, say("with %s before %s", effect.words, inst), func() { effect.build(before(inst)) })
			if inst.Op != ir.OpInvoke {
				s.offer(effect.odds, say("with %s after %s", effect.words, inst), func() { effect.build(after(inst)) })
			}
		}
	}
}

type effect struct {
	odds  odds
	words phrase
	build func(builder)
}

func (s *subject) effectsOn(a access) []effect {
	p, t := a.value(), a.typ
	pointers := []recipe{
		{likely, say("%s", p), func(builder) ir.Value { return p }},
		{likely, say("a new parameter"), func(b builder) ir.Value { return b.param(p.Type()) }},
		{usual, say("the byte after %s", p), func(b builder) ir.Value { return b.offset(p, ir.I8, number(ir.I64, 1)) }},
	}
	for _, other := range s.nearby(p.Type(), a.user, p) {
		pointers = append(pointers, recipe{rare, say("%s", other), func(builder) ir.Value { return other }})
	}
	var all []effect
	for _, q := range pointers {
		all = append(all,
			effect{q.odds, say("a store to %s", q.words), func(b builder) { b.store(b.param(t), q.build(b)) }},
			effect{q.odds, say("a load from %s", q.words), func(b builder) { b.observe(b.load(t, q.build(b))) }},
			effect{max(q.odds/3, rare), say("a store of one byte to %s", q.words), func(b builder) { b.store(number(ir.I8, 1), q.build(b)) }},
		)
	}
	size := max(s.f.Module.Layout.StoreSize(t), 2)
	callWith := func(attrs, argument ir.Attributes) func(builder) {
		return func(b builder) {
			call := b.call("touch", p).Call
			call.Attrs, call.ArgAttrs = attrs, []ir.Attributes{argument}
		}
	}
	nocapture := ir.Attributes{{Name: "captures", Value: "(none)"}}
	return append(all,
		effect{likely, say("a call that is given %s", p), callWith(nil, nil)},
		effect{usual, say("a call that does not keep %s", p), callWith(nil, nocapture)},
		effect{usual, say("a call that only reads %s", p), callWith(nil, nocapture.With(ir.Attribute{Name: "readonly"}))},
		effect{usual, say("a call that only writes %s", p), callWith(ir.Attributes{memory(ir.ArgMem, ir.Write), {Name: "nounwind"}, {Name: "willreturn"}}, nil)},
		effect{usual, say("a store of %s itself", p), func(b builder) { b.store(p, b.param(b.module().PointerTo(p.Type(), 0))) }},
		effect{usual, say("a `memcpy` to %s", p), func(b builder) { b.memcpy(p, b.param(p.Type()), size) }},
		effect{usual, say("a `memcpy` from %s", p), func(b builder) { b.memcpy(b.param(p.Type()), p, size) }},
		effect{usual, say("a `memset` of %s", p), func(b builder) {
			b.intrinsic("llvm.memset", ir.Void, b.pointerTo(ir.I8, p), ir.Zero(ir.I8), number(ir.I64, int64(size)), ir.Zero(ir.I1))
		}},
		effect{rare, say("a %s", ir.OpFence), func(b builder) { b.op(ir.OpFence, ir.Void).Atomic = &ir.Atomic{Ordering: "seq_cst"} }},
	)
}

// changeOwner moves memory between the caller and the function, whose own locals a pass may reason much more about.
func changeOwner(s *subject, v ir.Value) {
	if !v.Type().IsPointer() || len(s.usesOf(v)) == 0 {
		return
	}
	if local, ok := v.(*ir.Instruction); ok && local.Op == ir.OpAlloca {
		s.offer(usual, say("with a new `noalias` parameter for %s", v), func() {
			p := AddParam(s.f, v.Type())
			p.Attrs = ir.Attributes{{Name: "noalias"}}
			setAll(s.usesOf(v), p)
		})
	}
	if _, ok := v.(*ir.Param); !ok || v.Type().AddrSpace != s.f.Module.Layout.AllocaAddrSpace {
		return
	}
	const size = 32
	toLocal := func(b builder) ir.Value {
		local := b.convert(b.alloca(ir.ArrayType(size, ir.I8)), v.Type())
		b.memcpy(local, v, size)
		return local
	}
	s.offer(usual, say("with a local copy of what %s points to", v), func() { s.replace(v, toLocal) })
	s.offer(likely, say("with a local copy of what %s points to, which is copied back", v), func() {
		s.replace(v, func(b builder) ir.Value {
			local := toLocal(b)
			for _, ret := range s.returns() {
				before(ret).memcpy(v, local, size)
			}
			return local
		})
	})
}

// throughMemory stores a value and loads it again, whole or after a part is overwritten.
func throughMemory(s *subject, v ir.Value) {
	t := v.Type()
	if !isObservable(t) || t.Scalable || len(s.usesOf(v)) == 0 {
		return
	}
	spill := func(between func(b builder, slot ir.Value)) func() {
		return func() {
			s.replace(v, func(b builder) ir.Value {
				slot := b.alloca(t)
				b.store(v, slot)
				between(b, slot)
				return b.load(t, slot)
			})
		}
	}
	s.offer(usual, say("with %s stored and loaded again", v), spill(func(builder, ir.Value) {}))
	if isNumeric(t) {
		s.offer(usual, say("with %s stored, overwritten in one byte and loaded again", v), spill(func(b builder, slot ir.Value) { b.store(b.param(ir.I8), slot) }))
	}
}
