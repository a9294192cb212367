package interp

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// digest sums up what a quiet call's result depends on.
type digest struct {
	sum uint64
	// worst is the part of which least is known.
	worst lane
}

func (m *machine) mix(d *digest, l lane) {
	if l.kind == Undef && !m.source {
		l = m.pick(l)
	}
	if l.kind > d.worst.kind {
		d.worst = l
	}
	d.sum = (d.sum ^ l.bits.Uint64() + 1) * 0x9e3779b97f4a7c15
}

// quietCall returns a function of the callee, its arguments other than pointers, and any memory that it reads.
func (m *machine) quietCall(c *callSite, constrainsResult bool) {
	d, n := digest{sum: m.begin(c).bits.Uint64()}, 0
	m.pair.trial.Sampled = true // the callee might depend on more
	m.forbidSpeculation(c.callee)
	for _, arg := range c.args {
		for _, l := range arg {
			if !c.argLanes[n].Pointer {
				m.mix(&d, l)
			}
			n++
		}
	}
	m.touchMemory(c, &d)
	key := callKey{c.callee, c.signature, d.sum}
	effects := m.world.calls[key]
	if (effects == nil || d.worst.kind != Defined) && !m.source && constrainsResult {
		m.giveUp("the result of a call that only the output makes is not modelled")
	}
	if d.worst.kind != Defined {
		m.out.approximate = m.out.approximate || len(c.dst) > 0
		eachLane(c.dst, c.dst, func(l lane) lane { return d.worst.poisonOf(l.width()) })()
		return
	}
	if effects == nil {
		effects = &callEffects{callResult: m.drawResult(c)}
		m.world.calls[key] = effects
	}
	m.finish(c, effects.callResult)
}

// forbidSpeculation makes a callee undefined on inputs where only the target calls it, as it may be.
func (m *machine) forbidSpeculation(c *callee) {
	switch w := m.world; {
	case c.speculatable || slices.Contains(w.quietCallees, c):
	case m.source:
		w.quietCallees = append(w.quietCallees, c)
	default:
		m.undefined(witness.SpeculatedCall)
	}
}

// touchMemory has the callee, on some inputs, read a byte behind each pointer and of each global, and then write one.
func (m *machine) touchMemory(c *callSite, d *digest) {
	if c.callee.memory.On(ir.ArgMem)|c.callee.memory.On(ir.OtherMem) == ir.NoAccess || m.pair.hidesFromCalls {
		return
	}
	seed := m.quietSeed(c)
	if seed == 0 {
		return
	}
	handles := slices.DeleteFunc(m.handles(c), func(h handle) bool {
		return !h.typ.Pointer || h.pointer.kind == Defined && h.pointer.bits.IsZero()
	})
	for _, h := range handles {
		if h.access&ir.Read != 0 {
			o, offset := m.locate(&access{pointer: h.typ, kind: ir.Read}, h.pointer, 1)
			m.mix(d, m.byteAt(o, offset))
		}
	}
	for _, o := range m.world.globals[:m.world.namedGlobals] {
		if o.exposed && o.high > 0 && c.callee.readsExposed() {
			m.mix(d, m.byteAt(o, 0))
		}
	}
	for _, h := range handles {
		if h.access&ir.Write != 0 && h.param.byval == nil && seed%2 == 1 {
			m.fillMemory(&access{pointer: h.typ, kind: ir.Write}, h.pointer, 1, defined(num.New(8, seed)))
		}
	}
}

// quietSeed is the same for all calls to a callee. It is zero if they leave memory alone, and odd if they write it.
func (m *machine) quietSeed(c *callSite) uint64 {
	key := callKey{callee: c.callee}
	if m.world.calls[key] == nil {
		if !m.source {
			return 0
		}
		seed := m.world.askSeed(len(m.world.calls))
		m.world.calls[key] = &callEffects{seed: seed}
		if seed != 0 {
			m.world.note(witness.Fact{Kind: witness.CallUsesMemory, Name: c.callee.name})
		}
	}
	return m.world.calls[key].seed
}

// byteAt reads one byte as a number.
func (m *machine) byteAt(o *object, offset int64) lane {
	var cells [1]cell
	m.read(cells[:], o, offset, Scalar{Width: 8})
	return m.decodeLane(Scalar{Width: 8}, cells[:])
}
