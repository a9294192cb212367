package machine

import (
	"reviewbot/internal/finding"
	"reviewbot/internal/lift/build"
	"reviewbot/internal/llvm/ir"
)

// put places a value where the convention says. stack is the address of the first argument on
// the stack, and whose names the value for the garbage around it.
func (b *Builder) put(v Value, t transfer, stack Value, whose finding.Text) {
	above := finding.Textf("the bits above %s", whose)
	for i, leaf := range leavesOf(v) {
		p := t.passings[i]
		bits := b.widen(leaf, p, above)
		if p.Indirect {
			address := b.buffer(int64(bits.Bits()+7) / 8)
			b.Store(address, bits)
			bits = address
		}
		done := 0
		for _, slot := range p.Slots {
			var parts []Value
			size, used := max(slot.Bits, slot.Register.Bits), min(slot.Bits, bits.Bits()-done)
			if used > 0 {
				parts, done = append(parts, bits.Field(done, used)), done+used
			}
			if used < size {
				parts = append(parts, b.Garbage(size-used, above))
			}
			if slot.onStack() {
				b.Store(stack.Plus(int64(slot.Offset)), build.Concat(parts...))
			} else {
				b.current.registers[slot.Register] = content{Value: build.Concat(parts...)}
			}
		}
	}
}

func leavesOf(v Value) []Value {
	if v.Type().IsVoid() {
		return nil
	}
	if !v.Type().IsAggregate() {
		return []Value{v}
	}
	var leaves []Value
	for i := range v.Type().NumElements() {
		leaves = append(leaves, leavesOf(v.Member(i))...)
	}
	return leaves
}

func (b *Builder) widen(leaf Value, p Passing, where finding.Text) Value {
	if p.LaneBits <= leaf.LaneBits() {
		return leaf
	}
	leaf = leaf.Ints()
	extra := p.LaneBits - leaf.LaneBits()
	switch {
	case p.Fill == Zeros || p.Fill == SignBits:
		return leaf.Extend(p.LaneBits, p.Fill == SignBits)
	case p.Fill == AnyBits && !p.Indirect && len(p.Slots) < leaf.Len():
		wide := leaf.ZExt(p.LaneBits)
		return wide.Or(b.Garbage(wide.Bits(), where).As(wide.Type()).ShlBy(leaf.LaneBits()))
	}
	var parts []Value
	for i := range leaf.Len() {
		parts = append(parts, leaf.Lane(i))
		if p.Fill == Ones {
			parts = append(parts, b.Int(extra, -1))
		} else {
			parts = append(parts, b.Garbage(extra, where))
		}
	}
	return build.Concat(parts...)
}

// take fetches a value from where the convention says, as the type that [transfer.extended] gives.
func (b *Builder) take(t transfer, stack Value) Value {
	passings := t.passings
	var assemble func(typ *ir.Type) Value
	assemble = func(typ *ir.Type) Value {
		if !typ.IsAggregate() {
			p := passings[0]
			passings = passings[1:]
			return b.takeLeaf(typ, p, stack)
		}
		whole := b.Of(ir.Zero(typ))
		for i := range typ.NumElements() {
			whole = whole.WithMember(i, assemble(typ.Element(i)))
		}
		return whole
	}
	return assemble(t.extended())
}

func (b *Builder) takeLeaf(t *ir.Type, p Passing, stack Value) Value {
	var parts []Value
	for _, slot := range p.Slots {
		if slot.onStack() {
			parts = append(parts, b.Load(stack.Plus(int64(slot.Offset)), slot.Bits))
		} else {
			parts = append(parts, b.Read(slot.Register).Low(slot.Bits))
		}
	}
	lane := b.SizeOf(t.Scalar())
	bits, lanes, wide := build.Concat(parts...), b.SizeOf(t)/lane, max(lane, p.LaneBits)
	if p.Indirect {
		bits = b.Load(bits, (lanes*wide+7)&^7)
	}
	if lanes == 1 || wide == lane {
		return bits.Low(b.SizeOf(t)).As(t)
	}
	return bits.Low(lanes * wide).Lanes(wide).Trunc(lane).As(t)
}
