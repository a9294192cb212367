package aarch64

import (
	"slices"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// abi is AAPCS64, or Apple's form of it, as LLVM applies it to IR types.
type abi struct {
	darwin, windows bool
	// Without their registers, floats and vectors travel in ways that are not modelled.
	noFloats, noVectors bool
	// noBFloatVectors stands for the releases in which those needed a feature to be legal.
	noBFloatVectors bool
}

const (
	argumentRegisters = 8
	resultAddress     = 8
)

// legalized is a leaf as parts of one legal type.
type legalized struct {
	laneBits, parts, partBits int
	inSIMD                    bool
}

func isLegalVector(lanes, laneBits int) bool {
	return laneBits >= 8 && laneBits <= 64 && (lanes*laneBits == 64 || lanes*laneBits == 128)
}

// legalize follows LLVM's getVectorTypeBreakdown: a vector gets wider lanes or more of them if that
// makes it legal, is halved until it is, or else travels lane by lane.
func legalize(t *ir.Type) legalized {
	lanes, width, isFloat := max(t.Len, 1), t.Scalar().Bits, t.Scalar().IsFloat()
	if t.Scalar().IsPointer() {
		width = 64
	}
	isPlain, isRound := isLegalVector(64/width, width), lanes == machine.PowerOfTwo(lanes)
	switch promoted := max(machine.PowerOfTwo(width), 64/lanes, 8); {
	case !t.IsVector():
	case isPlain && (lanes == 1 || isFloat) && lanes*width <= 64:
		return legalized{width, 1, 64, true}
	case lanes > 1 && isRound && !isFloat && isLegalVector(lanes, promoted):
		return legalized{promoted, 1, lanes * promoted, true}
	case isLegalVector(machine.PowerOfTwo(lanes), width):
		return legalized{width, 1, machine.PowerOfTwo(lanes) * width, true}
	case isPlain && isRound:
		return legalized{width, lanes * width / 128, 128, true}
	case width == 64:
		return legalized{width, lanes, 64, true}
	}
	switch words := (width + 63) / 64; {
	case isFloat:
		return legalized{width, lanes, width, true}
	case width <= 32:
		return legalized{32, lanes, 32, false}
	default:
		return legalized{64 * words, lanes * words, 64, false}
	}
}

// allocator deals out the registers and the stack of one call.
type allocator struct {
	abi
	// next counts the general registers that are taken, and the SIMD ones.
	nextGeneral, nextSIMD, stack int
	isResult                     bool
}

// Arguments implements [machine.Convention].
func (a abi) Arguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	if call.Variadic && a.windows {
		machine.Refuse("variadic calls on Windows are not modelled")
	}
	return (&allocator{abi: a}).passAll(leaves)
}

// Results implements [machine.Convention].
func (a abi) Results(_ machine.Call, leaves []machine.Leaf) []machine.Passing {
	free := &allocator{abi: a, isResult: true}
	passings := free.passAll(leaves)
	if free.stack == 0 {
		return passings
	}
	return nil
}

func (a *allocator) passAll(leaves []machine.Leaf) []machine.Passing {
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		passings[i] = a.pass(leaf)
	}
	return passings
}

func (a *allocator) pass(leaf machine.Leaf) machine.Passing {
	t := leaf.Type
	if leaf.ResultPointer {
		return machine.Passing{Slots: []machine.Slot{{Register: general(resultAddress), Bits: 64}}}
	}
	l := legalize(t)
	p, stack := machine.Passing{LaneBits: l.laneBits, Fill: leaf.Fill}, a.stack
	if t.Equal(ir.I1) && leaf.Fill == machine.AnyBits {
		p.LaneBits, p.Fill = 8, machine.Zeros
	}
	for part := range l.parts {
		p.Slots = append(p.Slots, a.slot(leaf, l, part == 0 && l.parts > 1 && l.partBits == 64 && !l.inSIMD))
	}
	inArray := leaf.Whole.Kind == ir.ArrayKind && !a.isResult
	switch onStack := a.stack > stack && !a.isResult; {
	case a.noFloats && t.Scalar().IsFloat(), t.IsVector() && (a.noVectors || a.noBFloatVectors && t.Elem.Kind == ir.BFloatKind),
		slices.Contains([]ir.TypeKind{ir.X86FP80Kind, ir.PPCFP128Kind}, t.Scalar().Kind),
		t.IsVector() && l.laneBits > 64 && t.Elem.Bits != 128,
		inArray && (onStack || l.parts > 1 && !l.inSIMD),
		onStack && a.darwin && (l.partBits < 64 && t.IsVector() || leaf.Unnamed && t.IsFloat() && t.Bits < 64):
		machine.RefuseType(leaf.Whole)
	case onStack && l.parts == 1:
		p.LaneBits = min(p.LaneBits, p.Slots[0].Bits)
	}
	return p
}

// slot takes the next register, or else some of the stack. The first word of a long integer is aligned as two.
func (a *allocator) slot(leaf machine.Leaf, l legalized, startsPair bool) machine.Slot {
	switch {
	case a.isResult || !startsPair:
	case !a.darwin:
		a.nextGeneral += a.nextGeneral % 2
	case a.nextGeneral == argumentRegisters-1:
		a.nextGeneral++
	}
	switch {
	case a.darwin && leaf.Unnamed:
	case l.inSIMD && a.nextSIMD < argumentRegisters:
		a.nextSIMD++
		return machine.Slot{Register: simd(a.nextSIMD - 1), Bits: l.partBits}
	case !l.inSIMD && a.nextGeneral < argumentRegisters:
		a.nextGeneral++
		return machine.Slot{Register: general(a.nextGeneral - 1), Bits: l.partBits}
	}
	slot := machine.Slot{Bits: l.partBits}
	size := max(slot.Bits, 64)
	if a.darwin && !leaf.Unnamed {
		if t := leaf.Type; !t.IsVector() && slices.Contains([]int{1, 8, 16}, t.Bits) {
			slot.Bits = max(t.Bits, 8)
		}
		size = slot.Bits
	}
	align := size / 8
	if startsPair {
		align = 16
	}
	slot.Offset = machine.AlignTo(a.stack, align)
	a.stack = slot.Offset + size/8
	return slot
}
