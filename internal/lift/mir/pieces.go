package mir

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// This file takes values apart and puts them together. It goes by lanes where it can,
// so that poison stays in its lane and the byte order does not matter.

func (e *emitter) lane(v ir.Value, n int) ir.Value {
	if !v.Type().IsVector() {
		return v
	}
	return e.cast(ir.OpExtractElement, v.Type().Elem, v, number(ir.I32, n))
}

func (e *emitter) lanes(v ir.Value) []ir.Value {
	lanes := make([]ir.Value, laneCount(v.Type()))
	for n := range lanes {
		lanes[n] = e.lane(v, n)
	}
	return lanes
}

// vector builds a value from lanes of one size, as the first one's type.
func (e *emitter) vector(lanes ...ir.Value) ir.Value {
	if len(lanes) == 1 {
		return lanes[0]
	}
	element := lanes[0].Type()
	var v ir.Value = &ir.Poison{Typ: ir.VectorType(len(lanes), element)}
	for n, lane := range lanes {
		v = e.op(ir.OpInsertElement, v, e.as(lane, element), number(ir.I32, n))
	}
	return v
}

// pick builds count lanes, each the lane of v that index chooses.
func (e *emitter) pick(v ir.Value, count int, index func(int) int) ir.Value {
	picked := make([]ir.Value, count)
	for n := range picked {
		if index(n) < 0 || index(n) >= laneCount(v.Type()) {
			machine.Refuse("a lane is out of range")
		}
		picked[n] = e.lane(v, index(n))
	}
	return e.vector(picked...)
}

// regroup is [emitter.as] where a change of lanes assumes that the first lane is the lowest.
func (e *emitter) regroup(v ir.Value, t *ir.Type) ir.Value {
	if e.module.Layout.BigEndian && laneCount(v.Type()) != laneCount(t) {
		machine.Refuse("regrouping lanes on a big-endian target is not modelled")
	}
	if e.laneBits(v.Type()) == e.laneBits(t) && e.bits(v.Type()) == e.bits(t) {
		return v
	}
	return e.as(v, t)
}

func (e *emitter) flatten(v ir.Value) ir.Value {
	return e.asInt(e.regroup(v, ir.IntType(e.bits(v.Type()))))
}

func (e *emitter) checkField(whole ir.Value, offset, bits int) {
	if offset < 0 || offset+bits > e.bits(whole.Type()) {
		machine.Refuse("bits outside a register are named")
	}
}

// extract returns the bits of v from an offset, in the shape of t.
func (e *emitter) extract(v ir.Value, offset int, t *ir.Type) ir.Value {
	bits, width := e.bits(t), e.laneBits(v.Type())
	e.checkField(v, offset, bits)
	if offset%width == 0 && bits%width == 0 {
		return e.regroup(e.pick(v, bits/width, func(n int) int { return offset/width + n }), t)
	}
	return e.regroup(e.resize(ir.OpZExt, e.by(ir.OpLShr, e.flatten(v), offset), bits), t)
}

// insert returns v with its bits from an offset replaced by part.
func (e *emitter) insert(v ir.Value, offset int, part ir.Value) ir.Value {
	t := v.Type()
	bits, width := e.bits(part.Type()), e.laneBits(t)
	e.checkField(v, offset, bits)
	if offset%width == 0 && bits%width == 0 {
		lanes := e.lanes(v)
		copy(lanes[offset/width:], e.lanes(e.regroup(part, ofLanes(bits/width, t.Scalar()))))
		return e.vector(lanes...)
	}
	whole, hole := e.flatten(v), ones(offset, bits)
	kept := e.op(ir.OpAnd, whole, bigNumber(whole.Type(), hole.Not(hole)))
	return e.regroup(e.op(ir.OpOr, kept, e.placed(part, offset, e.bits(t))), t)
}

// placed returns part at an offset in an integer whose other bits are clear.
func (e *emitter) placed(part ir.Value, offset, bits int) ir.Value {
	return e.by(ir.OpShl, e.resize(ir.OpZExt, e.flatten(part), bits), offset)
}

// join concatenates parts of one size, the first lowest, in the shape of t.
func (e *emitter) join(t *ir.Type, parts []ir.Value) ir.Value {
	bits, width := e.bits(parts[0].Type()), e.laneBits(t)
	if bits*len(parts) != e.bits(t) {
		machine.Refuse("the parts do not fill the result")
	}
	if bits%width == 0 {
		var lanes []ir.Value
		for _, part := range parts {
			lanes = append(lanes, e.lanes(e.regroup(part, ofLanes(bits/width, t.Scalar())))...)
		}
		return e.vector(lanes...)
	}
	whole := e.resize(ir.OpZExt, e.flatten(parts[0]), e.bits(t))
	for n, part := range parts[1:] {
		whole = e.op(ir.OpOr, whole, e.placed(part, (n+1)*bits, e.bits(t)))
	}
	return e.regroup(whole, t)
}
