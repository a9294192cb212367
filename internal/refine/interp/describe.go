package interp

import (
	"slices"
	"strconv"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Explain describes the difference that an input shows; nil if it shows none.
func (p *Pair) Explain(input Input, steps int) *witness.Counterexample {
	c := new(witness.Counterexample)
	p.world.watching, p.world.record = false, c
	trial := p.try(input, steps)
	if trial.Status != Differs {
		return nil
	}
	d := p.comparer.found
	if p.Scalable {
		c.Input.VScale = p.vscale
	}
	c.Kind, c.Place, c.Weakness, c.Blame = p.kindOf(d), p.placeOf(d), trial.Weakness, p.blame(d)
	c.Source, c.Target = p.source.outcome(&p.behaviours[0], d, d.want), p.target.outcome(&p.observed, d, d.got)
	c.SourceHasOthers = p.allowed > 1
	return c
}

func (p *Pair) kindOf(d difference) witness.Kind {
	switch {
	case d.place == inEnding && p.observed.ending == undefined:
		return witness.NewUndefined
	case d.place == inEnding:
		return witness.WrongEnding
	case d.place == inCallee:
		return witness.WrongCall
	case d.place == inVolatiles:
		return witness.WrongVolatiles
	case d.got.kind == Poison:
		return witness.MorePoison
	case d.got.kind == Undef:
		return witness.MoreUndef
	}
	return witness.WrongValue
}

func (p *Pair) placeOf(d difference) witness.Place {
	at := witness.Place{Part: d.place, AtCall: d.event != atEnd}
	switch d.place {
	case inResult:
		at.Lane = d.index
	case inArgument:
		at.Argument, at.Lane = p.observed.events[d.event].site.argumentOf(d.index)
	case inContents:
		at.Argument, at.Address.Offset = d.index, d.offset
		if d.index >= len(p.observed.events[d.event].site.args) {
			at.Part = witness.InKept
		}
	case inMemory:
		at.Address = p.world.object(d.object).address(d.offset)
	}
	return at
}

// outcome says what one side does. value is its lane at the place of the difference.
func (m *machine) outcome(b *behaviour, d difference, value lane) witness.Outcome {
	o := witness.Outcome{Ending: witness.Returns, Volatiles: b.volatiles}
	switch {
	case b.ending == undefined:
		o.Ending = witness.Undefined
	case b.ending == diverged:
		o.Ending = witness.Loops
	case b.ending == exited && m.instrs[b.at].Op == ir.OpResume:
		o.Ending = witness.Unwinds
	case b.ending == exited:
		o.Ending, o.LastCall = witness.EndsInCall, m.describeCall(&b.events[len(b.events)-1])
	case b.ending >= gaveUp:
		o.Ending = witness.Unfinished
	case len(b.result) > 0:
		o.Result = new(m.describe(m.fn.Sig.Result, b.result))
	}
	if d.event != atEnd && d.event < len(b.events) {
		o.Call = m.describeCall(&b.events[d.event])
	}
	switch d.place {
	case inResult:
		o.AtPlace = new(m.describeLane(value, m.pair.result.lanes[d.index]))
	case inArgument:
		o.AtPlace = new(m.describeLane(value, b.events[d.event].site.argLanes[d.index]))
	case inContents, inMemory:
		o.AtPlace = new(m.describeLane(value, Scalar{Width: 8}))
	}
	return o
}

func (m *machine) describeCall(e *event) *witness.Call {
	c := &witness.Call{Callee: e.site.callee.name}
	if c.Callee == "" {
		c.Pointer = m.describeLane(e.target, m.scalar(e.site.Call.Callee.Type()))
	}
	lanes := e.args
	for i, arg := range e.site.args {
		c.Arguments, lanes = append(c.Arguments, m.describe(e.site.argType(i), lanes[:len(arg)])), lanes[len(arg):]
	}
	return c
}

var shapes = map[ir.TypeKind]witness.Shape{ir.VectorKind: witness.Vector, ir.ArrayKind: witness.Array, ir.StructKind: witness.Struct}

func (m *machine) describe(t *ir.Type, lanes []lane) witness.Value {
	v := witness.Value{Shape: shapes[t.Kind]}
	if v.Shape == witness.Single {
		v.Scalar = m.describeLane(lanes[0], m.scalar(t))
		return v
	}
	for i := 0; len(lanes) > 0; i++ {
		member := t.Element(i)
		n := len(m.shapeOf(member).lanes)
		v.Members, lanes = append(v.Members, m.describe(member, lanes[:n])), lanes[n:]
	}
	return v
}

func (m *machine) describeLane(l lane, t Scalar) witness.Scalar {
	s := witness.Scalar{Type: t, State: l.kind, Bits: l.bits, Free: l.freeBits()}
	switch {
	case !t.Pointer || l.kind != Defined:
	case l.object.isLocal():
		s.Address = &witness.Address{Object: witness.Object{Local: true}}
	case l.object >= firstGlobal:
		o := m.world.object(l.object)
		if other := m.pair.target.objectAt(l.bits, t); o.elastic && other != nil && other.elastic && other != o {
			s.BasedOn, o = new(o.address(0).Object), other
		}
		s.Address = new(o.address(o.offset(l.bits)))
	}
	return s
}

func (o *object) address(offset int64) witness.Address {
	if o.id >= firstInput {
		return witness.Address{Object: witness.Object{Provided: int(o.id-firstInput) + 1}, Offset: offset}
	}
	return witness.Address{Object: witness.Object{Global: o.name}, Offset: offset}
}

func byteValue(b uint64) witness.Value {
	return witness.Value{Scalar: witness.Scalar{Type: Scalar{Width: 8}, Bits: num.New(8, b), Free: num.Zero(8)}}
}

// paramName returns a parameter's name or number, with its sigil.
func paramName(p *ir.Param) string {
	if p.Name != "" {
		return "%" + p.Name
	}
	earlier := p.Func.Params[:slices.Index(p.Func.Params, p)]
	return "%" + strconv.Itoa(len(slices.DeleteFunc(slices.Clone(earlier), func(q *ir.Param) bool { return q.Name != "" })))
}
