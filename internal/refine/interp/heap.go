package interp

import (
	"slices"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// heapState says whether allocations fail in this run of the source. The target's never do.
type heapState struct{ decided, fails bool }

// mallocAlign is the most that any platform's malloc promises.
const mallocAlign = 16

func heapLibrary() map[string]libraryFunction {
	allocator := func(types string, zeroed, mayFail bool) libraryFunction {
		return libraryFunction{types: types, compile: func(m *machine, s site) func() {
			return func() { m.allocate(s, zeroed, mayFail) }
		}}
	}
	deallocator := func(types string) libraryFunction {
		return libraryFunction{types: types, compile: func(m *machine, s site) func() {
			return func() { m.free(s.args[0][0]) }
		}}
	}
	return map[string]libraryFunction{
		"malloc": allocator("pn", false, true), "calloc": allocator("pnn", true, true), "free": deallocator("vp"),
		// C++'s new and delete.
		"_Znwm": allocator("pn", false, false), "_Znam": allocator("pn", false, false),
		"_ZdlPv": deallocator("vp"), "_ZdaPv": deallocator("vp"), "_ZdlPvm": deallocator("vpn"), "_ZdaPvm": deallocator("vpn"),
	}
}

func (m *machine) allocate(s site, zeroed, mayFail bool) {
	size := 1
	for _, arg := range s.args {
		size *= m.length(arg[0])
	}
	if size == 0 || size > maxBytes {
		panic(&stop{ending: exhausted})
	}
	if m.source && mayFail && !m.heap.decided {
		m.heap = heapState{decided: true, fails: m.choose(2) == 1}
	}
	t := m.scalar(s.Typ)
	if m.heap.fails && mayFail {
		s.dst[0] = defined(num.Zero(t.Width))
		return
	}
	align, _ := s.Call.RetAttrs.Get("align")
	s.dst[0] = m.newLocal(object{high: int64(size), align: max(mallocAlign, align.Int), heap: true, zeroed: zeroed}, t)
}

func (m *machine) free(p lane) {
	switch {
	case p.kind == Defined && p.bits.IsZero():
		return
	case p.kind != Defined && m.source:
		m.mayBeUndefined()
	case p.kind != Defined || p.object == anywhere || p.object == noObject:
		m.giveUp("freeing an integer address is not modelled")
	}
	m.effects++
	o := m.object(p.object)
	switch {
	case o.elastic && m.source && (o.offset(p.bits) != 0 || o.low < 0 || o.promised):
		m.mayBeUndefined()
	case o.elastic && !slices.Contains(m.out.freed, o.id):
		m.out.freed = append(m.out.freed, o.id)
	case !o.heap || o.dead || o.offset(p.bits) != 0:
		m.undefined(witness.InvalidFree)
	default:
		o.dead = true
	}
}
