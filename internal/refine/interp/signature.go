package interp

import (
	"math/big"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

func (m *machine) ret(in *ir.Instruction) func() {
	if m.fn.Attrs.Has("noreturn") {
		return func() { m.undefined(witness.ReturnFromNoreturn) }
	}
	var result []lane
	var check func()
	if len(in.Operands) > 0 {
		result, check = m.checkedCopy(in.Operands[0], m.declaration().RetAttrs)
	}
	return sequence(check, m.requireReturned(result), m.discardDead(), func() {
		m.capture(result)
		// The result is copied only if another run is to come.
		if m.out.result = result; m.source && len(m.path) > 0 {
			m.out.result = slices.Clone(result)
		}
		if len(m.memory.list) > 0 || m.generation > 0 {
			m.out.memory = m.snapshot()
		}
		m.next = nil
	})
}

// declaration returns the function whose attributes bind the parameters and the result.
// A library function has those of its name, whether or not they are written out.
func (m *machine) declaration() *ir.Function {
	if isLibraryFunction(m.fn.Name) {
		return m.pair.source.fn
	}
	return m.fn
}

// compileEntry gives the parameters their registers, and returns the step that checks their attributes.
func (m *machine) compileEntry() func() {
	var steps []func()
	for i, p := range m.fn.Params {
		given, attrs := m.pair.arguments[i].lanes, m.declaration().Params[i].Attrs
		if m.registers[p] = given; len(attrs) == 0 {
			continue
		}
		dst := m.newRegister(p.Typ)
		m.registers[p] = dst
		steps = append(steps, move(dst, given), m.valueCheck(dst, p.Typ, attrs), func() {
			// An argument that breaks its attributes shows nothing that a poison one does not.
			if m.source && !slices.EqualFunc(dst, given, func(a, b lane) bool { return a.kind == b.kind }) {
				m.undefined("")
			}
		}, m.discardInitialized(p, dst))
	}
	return sequence(steps...)
}

// requireReturned holds the source to the promise of a parameter marked returned.
func (m *machine) requireReturned(result []lane) func() {
	i := slices.IndexFunc(m.fn.Params, func(p *ir.Param) bool { return p.Attrs.Has("returned") })
	if !m.source || i < 0 {
		return nil
	}
	promised := m.register(m.fn.Params[i])
	return func() {
		if !slices.EqualFunc(result, promised, func(a, b lane) bool {
			return a.kind == Defined && b.kind == Defined && a.width() == b.width() && a.bits.Eq(b.bits) && a.object == b.object
		}) {
			m.mayBeUndefined()
		}
	}
}

// discardInitialized makes poison of the bytes that the source promises to write before it reads them.
func (m *machine) discardInitialized(p *ir.Param, pointer []lane) func() {
	initializes, ok := p.Attrs.Get("initializes")
	if !m.source || !ok {
		return nil
	}
	t := m.scalar(p.Typ)
	return func() { m.fillRanges(t, pointer[0], initializes.Ranges, poison(8)) }
}

// discardDead makes poison of the bytes that dead_on_return(N) names.
func (m *machine) discardDead() func() {
	var steps []func()
	for _, p := range m.fn.Params {
		a, _ := p.Attrs.Get("dead_on_return")
		if size, ok := new(big.Int).SetString(strings.Trim(a.Value, "()"), 10); ok && m.source && p.Typ.IsPointer() {
			t, pointer := m.scalar(p.Typ), m.register(p)
			steps = append(steps, func() { m.fillRanges(t, pointer[0], []ir.Range{{Lo: new(big.Int), Hi: size}}, poison(8)) })
		}
	}
	return sequence(steps...)
}

func (m *machine) fillRanges(t Scalar, pointer lane, ranges []ir.Range, value lane) {
	for _, r := range ranges {
		start, low, high := pointer, num.FromBig(t.Width, r.Lo), num.FromBig(t.Width, r.Hi)
		start.bits = start.bits.Add(low)
		m.fillMemory(&access{pointer: t, kind: ir.Write}, start, m.blockLength(defined(high.Sub(low))), value)
	}
}
