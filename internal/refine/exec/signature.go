package exec

import (
	"math/big"
	"slices"
	"strings"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/attribute"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/libc"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/witness"
)

func (m *Machine) ret(in *ir.Instruction) func() {
	if m.Func.Attrs.Has("noreturn") {
		return func() { m.Undefined(witness.ReturnFromNoreturn) }
	}
	var result []lane.Lane
	var check func()
	if len(in.Operands) > 0 {
		result, check = attribute.EnforcedCopy(m.Frame, in.Operands[0], m.declaration().RetAttrs)
	}
	return ops.Sequence(check, m.requireReturned(result), m.requireNoNewPoison(result), m.requireFresh(result), m.discardDead(), func() {
		m.Publish(result)
		m.out.Result, m.out.Memory = result, m.Snapshot()
		if len(result) == 1 {
			m.out.Allocation = m.HeapContents(result[0], maxPassed)
		}
		m.next = nil
	})
}

// holdTo makes the run undefined if it breaks what an attribute of the function promises.
func (m *Machine) holdTo(attribute string, broken bool) {
	if broken && m.declaration().Attrs.Has(attribute) {
		m.UndefinedAbout(lane.Lane{}, witness.BrokenAttribute, attribute)
	}
}

// declaration returns the function whose attributes bind the parameters and the result.
// A library function has those of its name, whether or not they are written out.
func (m *Machine) declaration() *ir.Function {
	if libc.IsKnown(m.Func.Name) {
		return m.env.Source.Func
	}
	return m.Func
}

// compileEntry gives the parameters their registers, and returns the step that checks their attributes.
func (m *Machine) compileEntry() func() {
	var steps []func()
	for i, p := range m.Func.Params {
		given, attrs := m.env.arguments[i].lanes, m.declaration().Params[i].Attrs
		if len(attrs) == 0 {
			m.Registers[p] = given
			continue
		}
		dst := m.NewRegister(p.Typ)
		m.Registers[p] = dst
		steps = append(steps, ops.Move(dst, given), attribute.Enforce(m.Frame, dst, p.Typ, attrs), func() {
			// An argument that breaks its attributes shows nothing that a poison one does not.
			if !m.Ctx.Sealed && !slices.EqualFunc(dst, given, func(a, b lane.Lane) bool { return a.State == b.State }) {
				m.UndefinedAbout(lane.Lane{}, witness.BrokenAttribute, "")
			}
		}, m.discardInitialized(p, dst))
	}
	return ops.Sequence(steps...)
}

// requireReturned checks the promise of a parameter marked returned.
func (m *Machine) requireReturned(result []lane.Lane) func() {
	i := slices.IndexFunc(m.Func.Params, func(p *ir.Param) bool { return p.Attrs.Has("returned") })
	if i < 0 {
		return nil
	}
	promised := m.Register(m.Func.Params[i])
	return func() {
		if len(result) == 1 && len(promised) == 1 && lane.AllDefined(result) && lane.AllDefined(promised) && !result[0].Bits.Eq(promised[0].Bits) {
			m.UndefinedAbout(lane.Lane{}, witness.BrokenAttribute, "returned")
		}
		if !slices.EqualFunc(result, promised, func(a, b lane.Lane) bool {
			return a.State == lane.Defined && b.State == lane.Defined && a.Width() == b.Width() && a.Bits.Eq(b.Bits) && a.Object == b.Object
		}) {
			m.Side.MayBeUndefined()
		}
	}
}

// requireNoNewPoison checks the promise of nocreateundeforpoison.
func (m *Machine) requireNoNewPoison(result []lane.Lane) func() {
	if !m.Func.Attrs.Has("nocreateundeforpoison") {
		return nil
	}
	return func() {
		if slices.ContainsFunc(result, func(l lane.Lane) bool { return l.State >= lane.Undef }) {
			m.Side.MayBeUndefined()
		}
	}
}

// requireFresh checks the promise of noalias on the result.
func (m *Machine) requireFresh(result []lane.Lane) func() {
	if !m.Func.RetAttrs.Has("noalias") || len(result) != 1 {
		return nil
	}
	return func() {
		if p := result[0]; p.Object >= lane.Anywhere && (p.Object < lane.FirstInput || !m.Object(p.Object).Fresh) {
			m.Side.MayBeUndefined()
		}
	}
}

// discardInitialized makes poison of the bytes that the source promises to write before it reads them.
func (m *Machine) discardInitialized(p *ir.Param, pointer []lane.Lane) func() {
	initializes, ok := p.Attrs.Get("initializes")
	if !ok || !m.Side.Lenient() {
		return nil
	}
	t := m.LaneType(p.Typ)
	return func() { m.FillRanges(t, pointer[0], initializes.Ranges, lane.NewPoison(8)) }
}

// discardDead makes poison of the bytes that dead_on_return(N) names.
func (m *Machine) discardDead() func() {
	var steps []func()
	for _, p := range m.Func.Params {
		a, _ := p.Attrs.Get("dead_on_return")
		if size, ok := new(big.Int).SetString(strings.Trim(a.Value, "()"), 10); ok && m.Side.Lenient() && p.Typ.IsPointer() {
			t, pointer := m.LaneType(p.Typ), m.Register(p)
			steps = append(steps, func() { m.FillRanges(t, pointer[0], []ir.Range{{Lo: new(big.Int), Hi: size}}, lane.NewPoison(8)) })
		}
	}
	return ops.Sequence(steps...)
}
