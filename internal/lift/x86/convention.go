package x86

import (
	"math/bits"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// convention is System V's, as LLVM applies it to the types of IR.
type convention struct {
	level
	darwin bool
	// halfAsInteger passes half in the general registers, as LLVM 14 did.
	halfAsInteger bool
	// prefers256 leaves AVX-512's wide registers unused, as most processors' tuning does where it may.
	prefers256 bool
}

// forCall allows for Darwin's runtime, which is older than half's own convention.
func (c convention) forCall(call machine.Call) convention {
	c.halfAsInteger = c.halfAsInteger || c.darwin && call.Runtime
	return c
}

// pieces is how a leaf is cut up: into count registers of one class, each with this many bits.
type pieces struct {
	class       class
	count, bits int
	// laneBits is what each lane is widened to, if anything.
	laneBits int
}

func (c convention) cut(t *ir.Type) pieces {
	switch {
	case t.IsVector() && t.Len > 1:
		return c.cutVector(t)
	case t.IsVector():
		return c.cut(t.Elem)
	case t.IsPointer():
		return pieces{class: inGeneral, count: 1, bits: 64}
	case t.IsInt(), t.Kind == ir.HalfKind && c.halfAsInteger:
		return pieces{class: inGeneral, count: (t.Bits + 63) / 64, bits: 64}
	case t.Kind == ir.HalfKind, t.Kind == ir.FloatKind, t.Kind == ir.DoubleKind, t.Kind == ir.FP128Kind:
		return pieces{class: inVector, count: 1, bits: t.Bits}
	}
	machine.RefuseType(t)
	return pieces{}
}

func ceilPowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

// cutVector knows the vectors that are widened to a register or split into whole ones.
// LLVM scalarises the others, in ways that have changed.
func (c convention) cutVector(t *ir.Type) pieces {
	register := either(c.prefers256, 256, c.bits)
	lane, length, widened := t.Elem.Bits, ceilPowerOfTwo(t.Len), 0
	switch kind := t.Elem.Kind; {
	case kind == ir.PointerKind:
		lane = 64
	case lane == 1 && length == t.Len && 8*length <= min(register, 256): // 64 lanes travel so only with AVX512BW
		lane = max(128/length, 8)
		widened = lane
	case kind == ir.BFloatKind, kind == ir.HalfKind && c.halfAsInteger, lane < 8, lane > 64, lane != ceilPowerOfTwo(lane):
		machine.RefuseType(t)
	}
	size := lane * length
	if length != t.Len && (size < 128 || size > register) {
		machine.RefuseType(t)
	}
	return pieces{class: inVector, count: (size + register - 1) / register, bits: min(max(size, 128), register), laneBits: widened}
}

// passing widens an integer that has signext or zeroext to a least width, or else to the next that registers have.
func (p pieces) passing(leaf machine.Leaf, least int) machine.Passing {
	if leaf.Fill == machine.AnyBits || !leaf.Type.IsInt() {
		return machine.Passing{LaneBits: p.laneBits}
	}
	return machine.Passing{LaneBits: max(least, min(ceilPowerOfTwo(leaf.Type.Bits), 64*p.count)), Fill: leaf.Fill}
}

const vectorArguments = 8

func (c convention) Arguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	c = c.forCall(call)
	free := []machine.Register{rdi, rsi, rdx, rcx, general[8], general[9]}
	vectors, offset := 0, 0
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		p := c.cut(leaf.Type)
		if p.class == inGeneral && p.count > 1 && len(free) < 2 || leaf.Unnamed && p.bits > 128 {
			machine.Refuse("releases differ on where %s goes on the stack", leaf.Type)
		}
		passings[i] = p.passing(leaf, 32)
		for range p.count {
			slot := machine.Slot{Bits: p.bits}
			switch {
			case p.class == inGeneral && len(free) > 0:
				slot.Register, free = free[0], free[1:]
			case p.class == inVector && vectors < vectorArguments:
				slot.Register, vectors = c.vector(vectors), vectors+1
			default:
				size := max(p.bits/8, 8)
				slot.Offset = (offset + size - 1) / size * size
				offset = slot.Offset + size
			}
			passings[i].Slots = append(passings[i].Slots, slot)
		}
	}
	return passings
}

const (
	vectorResults = 4
	// floatResults go in vector registers, and any more on the x87's stack.
	floatResults = 2
)

func (c convention) Results(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	c = c.forCall(call)
	free, vectors := []machine.Register{rax, rdx, rcx}, 0
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		p := c.cut(leaf.Type)
		passings[i] = p.passing(leaf, c.extendedResult(leaf.Type.Bits))
		for range p.count {
			slot := machine.Slot{Bits: p.bits}
			switch {
			case p.class == inGeneral && len(free) > 0:
				slot.Register, free = free[0], free[1:]
			case p.class == inVector && leaf.Type.Len <= 1 && vectors >= floatResults:
				machine.Refuse("results on the x87's stack are not modelled")
			case p.class == inVector && vectors < vectorResults:
				slot.Register, vectors = c.vector(vectors), vectors+1
			default:
				return nil
			}
			passings[i].Slots = append(passings[i].Slots, slot)
		}
	}
	return passings
}

// extendedResult returns the least width to which signext or zeroext extends a result.
func (c convention) extendedResult(bits int) int {
	if bits == 1 || !c.darwin && (bits == 8 || bits == 16) {
		return 8
	}
	return 32
}
