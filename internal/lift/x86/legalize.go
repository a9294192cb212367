package x86

import (
	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// parts is how a leaf is cut up: into count registers of one class, each with this many bits.
type parts struct {
	class       class
	count, bits int
	// laneBits is what each lane is widened to, if anything.
	laneBits int
}

// legalize follows LLVM's getVectorTypeBreakdown: a vector travels in whole registers, or else lane by lane.
func (c convention) legalize(call machine.Call, t *ir.Type) parts {
	if !t.IsVector() {
		return c.scalarParts(call, t)
	}
	if p, fits := c.vectorParts(t); fits {
		return p
	}
	p := c.scalarParts(call, t.Elem)
	if t.Len > 1 && p.count != machine.PowerOfTwo(p.count) {
		machine.RefuseType(t)
	}
	p.laneBits, p.count = p.count*p.bits, p.count*t.Len
	return p
}

func (c convention) scalarParts(call machine.Call, t *ir.Type) parts {
	// Darwin's runtime is older than half's own convention.
	isInteger := t.Bits == 16 && c.era == before15 || t.Kind == ir.HalfKind && c.darwin && call.Runtime
	switch {
	case t.IsPointer():
		return parts{class: inGeneral, count: 1, bits: 64}
	case t.IsInt() || isInteger:
		return parts{class: inGeneral, count: (t.Bits + 63) / 64, bits: 64}
	case t.Kind == ir.X86FP80Kind || t.Kind == ir.PPCFP128Kind:
		machine.RefuseType(t)
	}
	return parts{class: inVector, count: 1, bits: t.Bits}
}

// vectorParts tells whether a vector gets more lanes or wider ones to fill a register, or is split into whole ones.
func (c convention) vectorParts(t *ir.Type) (p parts, fits bool) {
	register, lane, length := either(c.prefers256, 256, c.bits), t.Elem.Bits, machine.PowerOfTwo(t.Len)
	isHalf := t.Elem.IsFloat() && lane == 16
	if t.Elem.IsPointer() {
		lane = 64
	}
	switch size := lane * length; {
	case lane == 1 && t.Len == 64 && c.bits == 512, t.Elem.Kind == ir.BFloatKind && length != t.Len:
		machine.RefuseType(t) // it depends on AVX512BW, or on the release
	case t.Len == 1, lane > 64, isHalf && c.era == before15:
	case lane < 8 || lane != machine.PowerOfTwo(lane):
		wide := max(machine.PowerOfTwo(lane), 128/length, 8)
		return parts{inVector, 1, wide * length, wide}, length == t.Len && wide*length <= register
	case length == t.Len || size >= 128 && size <= register || isHalf && size < 128:
		return parts{class: inVector, count: (size + register - 1) / register, bits: min(max(size, 128), register)}, true
	}
	return p, false
}
