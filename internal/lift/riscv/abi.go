package riscv

import (
	"slices"

	"reviewbot/internal/lift/machine"
	"reviewbot/internal/llvm/ir"
)

// abi is ilp32 or lp64, or one of their forms with floating-point registers, as LLVM applies it to IR types.
type abi struct {
	// flen is the width of the widest float that travels in its own registers.
	xlen, flen int
	// The features decide how some vectors travel.
	mayHaveFloats, mayHaveVectors bool
	// bareHalves says that the runtime takes and returns a half as an integer, as it did in older releases.
	bareHalves bool
}

const (
	argumentRegisters = 8
	resultParts       = 2
)

func (a abi) x(name string) machine.Register { return machine.Register{Name: name, Bits: a.xlen} }

// allocator deals out the registers and the stack of one call.
type allocator struct {
	abi
	integers, floats []string
	stack            int
}

// Arguments implements [machine.Convention].
func (a abi) Arguments(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	free := &allocator{abi: a, integers: numbered("a", argumentRegisters), floats: numbered("fa", argumentRegisters)}
	passings := make([]machine.Passing, len(leaves))
	for i, leaf := range leaves {
		if a.bareHalves && call.Runtime && leaf.Type.Bits == 16 {
			leaf.Type = ir.I16
		}
		passings[i] = free.pass(leaf)
	}
	return passings
}

// Results implements [machine.Convention].
func (a abi) Results(call machine.Call, leaves []machine.Leaf) []machine.Passing {
	passings, parts := a.Arguments(call, leaves), 0
	for _, p := range passings {
		parts += len(p.Slots)
		if p.Indirect {
			return nil
		}
	}
	if parts <= resultParts {
		return passings
	}
	// Where the features make a double legal, its two registers count as one part.
	isPair := func(leaf machine.Leaf) bool { return leaf.Type.Kind == ir.DoubleKind && a.xlen == 32 && a.flen < 64 }
	if a.mayHaveFloats && len(leaves) == resultParts && slices.ContainsFunc(leaves, isPair) {
		machine.RefuseType(leaves[0].Whole)
	}
	return nil
}

func (a *allocator) pass(leaf machine.Leaf) machine.Passing {
	t := leaf.Type
	scalar, lanes := t.Scalar(), max(t.Len, 1)
	width := scalar.Bits
	if scalar.IsPointer() {
		width = a.xlen
	}
	inFloats := scalar.IsFloat() && width <= a.flen && !leaf.Unnamed
	switch {
	case t.IsVector() && a.mayHaveVectors:
		machine.Refuse("passing vectors is not modelled where the vector extension may be on")
	case t.IsVector() && scalar.IsFloat() && (a.mayHaveFloats || a.flen > 0) && (!inFloats || width == 16 || lanes > len(a.floats)),
		t.IsVector() && width > a.xlen && width != machine.PowerOfTwo(width):
		machine.RefuseType(t)
	case inFloats && len(a.floats) > 0:
		p := machine.Passing{LaneBits: 64, Fill: machine.Ones}
		for _, name := range a.floats[:lanes] {
			p.Slots = append(p.Slots, machine.Slot{Register: floatRegister(name), Bits: 64})
		}
		a.floats = a.floats[lanes:]
		return p
	}
	p := machine.Passing{LaneBits: machine.AlignTo(width, a.xlen), Fill: leaf.Fill}
	switch parts := lanes * p.LaneBits / a.xlen; {
	case parts != 2:
		p.Slots, p.Indirect = []machine.Slot{a.word(a.xlen)}, parts > 2
	case lanes*width <= a.xlen:
		p.Slots = []machine.Slot{a.word(a.xlen), a.word(a.xlen)}
	default:
		if leaf.Unnamed && len(a.integers)%2 == 1 {
			a.integers = a.integers[1:]
		}
		p.Slots = []machine.Slot{a.word(2 * a.xlen), a.word(a.xlen)}
	}
	return p
}

// word takes the next integer register, or else a word of the stack at this many bits' alignment.
func (a *allocator) word(align int) machine.Slot {
	slot := machine.Slot{Bits: a.xlen}
	if len(a.integers) > 0 {
		slot.Register, a.integers = a.x(a.integers[0]), a.integers[1:]
		return slot
	}
	slot.Offset = machine.AlignTo(a.stack, align/8)
	a.stack = slot.Offset + a.xlen/8
	return slot
}
