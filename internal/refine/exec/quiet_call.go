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
	m.mixWrites(&d, c.Callee)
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

// callWrites counts the calls so far that may have written exposed memory, and inaccessible memory.
type callWrites [2]uint64

var statefulLocations = [...]ir.Location{ir.OtherMem, ir.InaccessibleMem}

func (m *Machine) countWrites(c *callee) {
	for i, location := range statefulLocations {
		if c.memory.On(location)&ir.Write != 0 {
			m.writes[i]++
		}
	}
}

// mixWrites makes a result depend on the state that earlier callees may have changed.
func (m *Machine) mixWrites(d *digest, c *callee) {
	for i, location := range statefulLocations {
		if c.memory.On(location)&ir.Read != 0 && !m.env.HidesFromCalls {
			m.mix(d, lane.Of(num.New(64, m.writes[i])))
		}
	}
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

// touchMemory has the callee, on some inputs, read a byte behind each pointer that it has or can find, and then write one.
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
	for i, h := range handles {
		if h.param.byval == nil {
			handles[i].pointer = lane.Advanced(h.pointer, touchedOffsets[seed/2%uint64(len(touchedOffsets))])
		}
	}
	for _, h := range handles {
		if h.access&ir.Read != 0 {
			o, offset := m.Locate(&memory.Access{Pointer: h.typ, Kind: ir.Read}, h.pointer, 1)
			m.mix(d, m.ByteAt(o, offset))
		}
	}
	if c.Callee.ReadsExposed() {
		m.mixExposed(d)
	}
	for _, h := range handles {
		if h.access&ir.Write != 0 && h.param.byval == nil && seed%2 == 1 {
			m.FillMemory(&memory.Access{Pointer: h.typ, Kind: ir.Write}, h.pointer, 1, lane.Of(num.New(8, seed)))
		}
	}
}

// touchedOffsets are those from a pointer at which a quiet callee may use memory.
var touchedOffsets = [...]uint64{0, 0, 0, 0, 1, 2, 4, 8}

// mixExposed reads the first byte of each global, and the byte that each argument of the function points to.
func (m *Machine) mixExposed(d *digest) {
	for _, o := range m.Shared.Named() {
		if o.Exposed && o.High > 0 {
			m.mix(d, m.ByteAt(o, 0))
		}
	}
	for _, arg := range m.env.arguments {
		if len(arg.lanes) != 1 || arg.lanes[0].Object < lane.FirstInput || arg.lanes[0].State != lane.Defined {
			continue
		}
		if o := m.Object(arg.lanes[0].Object); o.Exposed {
			m.mix(d, m.ByteAt(o, o.Offset(arg.lanes[0].Bits)))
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
