package exec

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/exec/ops"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// digest sums up what a quiet call's result depends on.
type digest struct {
	sum uint64
	// worst is the part of which least is known.
	worst lane.Lane
}

func (m *Machine) mix(d *digest, l lane.Lane) {
	l = m.Side.Use(l)
	if l.State > d.worst.State {
		d.worst = l
	}
	d.sum = (d.sum ^ l.Bits.Uint64() + 1) * 0x9e3779b97f4a7c15
}

// quietCall returns a function of the callee, its arguments other than pointers, and any memory that it reads.
func (m *Machine) quietCall(c *callSite, constrainsResult bool) {
	d, n := digest{sum: m.begin(c).Bits.Uint64()}, 0
	m.Ctx.Inconclusive = true // the callee might depend on more
	m.forbidSpeculation(c.Callee)
	for _, arg := range c.Args {
		for _, l := range arg {
			// A guess is that a lane which has no value does not matter.
			if !c.ArgLanes[n].Pointer && (!c.guessed || l.State == lane.Defined) {
				m.mix(&d, l)
			}
			n++
		}
	}
	m.touchMemory(c, &d)
	key := callKey{c.Callee, c.Signature, d.sum}
	effects := m.env.calls[key]
	if (effects == nil || d.worst.State != lane.Defined) && m.Ctx.Sealed && constrainsResult {
		m.RequireKnowable(d.worst)
		m.GiveUp(limit.NewCallResult)
	}
	if d.worst.State != lane.Defined {
		m.Approximate = m.Approximate || len(c.Dst) > 0
		ops.EachLane(c.Dst, c.Dst, func(l lane.Lane) lane.Lane { return d.worst.PoisonOf(l.Width()) })()
		return
	}
	if effects == nil {
		effects = &callEffects{callResult: m.drawResult(c)}
		m.env.calls[key] = effects
	}
	m.finish(c, effects.callResult)
}

// forbidSpeculation makes a callee undefined on inputs where only the target calls it, as it may be.
func (m *Machine) forbidSpeculation(c *callee) {
	switch env := m.env; {
	case c.speculatable || slices.Contains(env.quietCallees, c):
	case !m.Ctx.Sealed:
		env.quietCallees = append(env.quietCallees, c)
	default:
		m.Undefined(witness.SpeculatedCall)
	}
}

// touchMemory has the callee, on some inputs, read a byte behind each pointer and of each global, and then write one.
func (m *Machine) touchMemory(c *callSite, d *digest) {
	if c.Callee.memory.On(ir.ArgMem)|c.Callee.memory.On(ir.OtherMem) == ir.NoAccess || m.env.HidesFromCalls {
		return
	}
	seed := m.quietSeed(c)
	if seed == 0 {
		return
	}
	handles := slices.DeleteFunc(m.handles(c), func(h handle) bool {
		return !h.typ.Pointer || h.pointer.State == lane.Defined && h.pointer.Bits.IsZero()
	})
	for _, h := range handles {
		if h.access&ir.Read != 0 {
			o, offset := m.Locate(&memory.Access{Pointer: h.typ, Kind: ir.Read}, h.pointer, 1)
			m.mix(d, m.ByteAt(o, offset))
		}
	}
	for _, o := range m.Shared.Named() {
		if o.Exposed && o.High > 0 && c.Callee.ReadsExposed() {
			m.mix(d, m.ByteAt(o, 0))
		}
	}
	for _, h := range handles {
		if h.access&ir.Write != 0 && h.param.byval == nil && seed%2 == 1 {
			m.FillMemory(&memory.Access{Pointer: h.typ, Kind: ir.Write}, h.pointer, 1, lane.Of(num.New(8, seed)))
		}
	}
}

// quietSeed is the same for all calls to a callee. It is zero if they leave memory alone, and odd if they write it.
func (m *Machine) quietSeed(c *callSite) uint64 {
	key := callKey{callee: c.Callee}
	if m.env.calls[key] == nil {
		if m.Ctx.Sealed {
			return 0
		}
		seed := m.Ctx.AskSeed(len(m.env.calls))
		m.env.calls[key] = &callEffects{seed: seed}
		if seed != 0 {
			m.Ctx.Note(witness.Fact{Kind: witness.CallUsesMemory, Name: c.Callee.name})
		}
	}
	return m.env.calls[key].seed
}
