package x86

import (
	"slices"

	"reviewbot/internal/lift/machine"
)

// convention is System V's or Microsoft's, as a release of LLVM applies it to the types of IR.
type convention struct {
	level
	darwin, windows bool
	era             era
	// prefers256 leaves AVX-512's wide registers unused, as most processors' tuning does where it may.
	prefers256 bool
}

// era is a span of releases that agree on the convention.
type era uint8

const (
	// since20 keeps the halves of an i128 together.
	since20 era = iota
	// since18 starts no value of several words in the last register, and aligns it on the stack.
	since18
	// before18 deals out all words alike.
	before18
	// before15 also passes halves as integers.
	before15
)

// passing widens an integer that has signext or zeroext to a least width, or else to the next that registers have.
func (p parts) passing(leaf machine.Leaf, least int) machine.Passing {
	if leaf.Fill == machine.AnyBits || !leaf.Type.IsInt() {
		return machine.Passing{LaneBits: p.laneBits}
	}
	return machine.Passing{LaneBits: max(least, min(machine.PowerOfTwo(leaf.Type.Bits), 64*p.count)), Fill: leaf.Fill}
}

const vectorArguments = 8

// allocator deals out the registers and the stack of one call under System V.
type allocator struct {
	convention
	free            []machine.Register
	vectors, offset int
}

// Arguments implements [machine.Convention].
func (c convention) Arguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	if c.windows {
		return c.windowsArguments(call, leaves)
	}
	a := &allocator{convention: c, free: []machine.Register{rdi, rsi, rdx, rcx, general[8], general[9]}}
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		passings[i] = a.pass(leaf, c.legalize(call, leaf.Type))
	}
	return passings
}

func (a *allocator) pass(leaf machine.Leaf, p parts) machine.Passing {
	if leaf.Unnamed && p.bits > 128 {
		machine.RefuseType(leaf.Type)
	}
	isI128 := leaf.Type.IsInt() && leaf.Type.Bits == 128
	onStack := p.class == inGeneral && p.count > 1 && len(a.free) < 2 &&
		(a.era == since20 && isI128 || a.era == since18 && (leaf.Type.Scalar().Bits > 32 || leaf.Type.Scalar().IsPointer()))
	if onStack {
		a.offset = machine.AlignTo(a.offset, 16)
	}
	if onStack && a.era == since18 {
		a.free = nil
	}
	passing := p.passing(leaf, 32)
	for range p.count {
		slot := machine.Slot{Bits: p.bits}
		switch {
		case p.class == inGeneral && len(a.free) > 0 && !onStack:
			slot.Register, a.free = a.free[0], a.free[1:]
		case p.class == inVector && a.vectors < vectorArguments:
			slot.Register, a.vectors = a.vector(a.vectors), a.vectors+1
		default:
			size := max(p.bits/8, 8)
			slot.Offset = machine.AlignTo(a.offset, size)
			a.offset = slot.Offset + size
		}
		passing.Slots = append(passing.Slots, slot)
	}
	return passing
}

// windowsArguments gives each word a position: one of four registers of its class, or else that word of the stack.
func (c convention) windowsArguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	registers, position := []machine.Register{rcx, rdx, general[8], general[9]}, 0
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		p := c.legalize(call, leaf.Type)
		passings[i] = p.passing(leaf, 8)
		if p.bits > 64 && (p.count > 1 || !leaf.Type.IsVector()) || call.Runtime && p.count > 1 {
			machine.RefuseType(leaf.Type)
		}
		if p.bits > 64 {
			passings[i].Indirect, p = true, parts{class: inGeneral, count: 1, bits: 64}
		}
		for range p.count {
			slot := machine.Slot{Offset: 8 * position, Bits: p.bits}
			if position < len(registers) {
				slot = machine.Slot{Register: either(p.class == inVector, c.vector(position), registers[position]), Bits: p.bits}
			}
			passings[i].Slots, position = append(passings[i].Slots, slot), position+1
		}
	}
	return passings
}

const (
	vectorResults = 4
	// floatResults go in vector registers, and the next two on the x87's stack.
	floatResults = 2
)

// Results implements [machine.Convention].
func (c convention) Results(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	free, vectors, usesX87 := []machine.Register{rax, rdx, rcx}, 0, false
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		p := c.legalize(call, leaf.Type)
		if c.windows && call.Runtime && p.count > 1 {
			machine.RefuseType(leaf.Type)
		}
		passings[i] = p.passing(leaf, c.extendedResult(leaf.Type.Bits))
		for range p.count {
			slot := machine.Slot{Bits: p.bits}
			switch {
			case p.class == inGeneral && len(free) > 0:
				slot.Register, free = free[0], free[1:]
			case p.class == inVector && vectors < vectorResults:
				usesX87 = usesX87 || vectors >= floatResults && (p.bits < 128 || leaf.Type.Len <= 1)
				slot.Register, vectors = c.vector(vectors), vectors+1
			case usesX87 && len(leaves) > 1:
				machine.RefuseType(leaf.Whole)
			default:
				return nil
			}
			passings[i].Slots = append(passings[i].Slots, slot)
		}
	}
	if usesX87 {
		machine.Refuse("results on the x87's stack are not modelled")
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

// preserved returns how many bits of each register a call keeps.
func (c convention) preserved() map[machine.Register]int {
	registers, kept := slices.Concat([]machine.Register{rbx, rbp}, general[12:]), map[machine.Register]int{}
	if c.windows {
		registers = append(registers, rsi, rdi)
		for n := 6; n < 16; n++ {
			registers = append(registers, c.vector(n))
		}
	}
	for _, r := range registers {
		kept[r] = min(r.Bits, 128)
	}
	return kept
}
