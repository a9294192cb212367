package machine

import (
	"math/bits"
	"slices"

	"reviewbot/internal/llvm/ir"
)

// Convention says where a call's values travel. It may [Refuse] them.
type Convention interface {
	// Arguments returns a passing for each leaf.
	Arguments(call Call, leaves []Leaf) []Passing
	// Results returns a passing for each leaf, or nil if they go through a hidden pointer.
	Results(call Call, leaves []Leaf) []Passing
}

// Call is what a convention may know of a call besides its values.
type Call struct {
	Variadic bool
	// Runtime says that the compiler made the call up, as it does __addsf3.
	Runtime bool
}

// Leaf is a scalar or a vector: an argument or a result, or a part of an aggregate one.
type Leaf struct {
	Type *ir.Type
	// Fill is what signext or zeroext asks for.
	Fill Fill
	// Unnamed marks an argument that matches the dots of a variadic function.
	Unnamed bool
	// ResultPointer marks an sret argument, or the hidden one.
	ResultPointer bool
	// Whole is the type of the argument, and Index counts its leaves before this one.
	Whole *ir.Type
	Index int
}

// Fill is what the bits above a value hold.
type Fill uint8

// The fills.
const (
	AnyBits Fill = iota
	Zeros
	Ones
	SignBits
)

// Passing is how a leaf travels. Each of its lanes is widened, and the bits are dealt to the slots, lowest first.
// What is left of a slot, and of its register, is garbage.
type Passing struct {
	// LaneBits is the width that the scalar, or each lane, is widened to. Zero leaves it alone.
	LaneBits int
	Fill     Fill
	Slots    []Slot
	// Indirect says that the one slot holds the address of the bits.
	Indirect bool
}

// Slot is the low bits of a register, or else of the memory at an offset from the first argument on the stack.
type Slot struct {
	Register Register
	Offset   int
	Bits     int
}

func (s Slot) onStack() bool { return s.Register == Register{} }

// PowerOfTwo returns the least one that is at least n.
func PowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

// AlignTo returns the least multiple of an alignment that is at least n.
func AlignTo(n, align int) int { return (n + align - 1) / align * align }

// item is an argument or a result.
type item struct {
	typ   *ir.Type
	attrs ir.Attributes
}

// signature is all of a function's type that decides how it is called.
type signature struct {
	Call
	params []item
	result item
	// named counts the parameters before the dots.
	named int
}

// transfer is an argument or a result, with how each of its leaves travels.
type transfer struct {
	item
	passings []Passing
	// pointer, for a result in memory, is the address that the caller gave.
	pointer Value
}

func (t transfer) slots() []Slot {
	var slots []Slot
	for _, p := range t.passings {
		slots = append(slots, p.Slots...)
	}
	return slots
}

// assignment says where all the values of a call travel.
type assignment struct {
	params []transfer
	result transfer
	// hidden is how the address of a result in memory travels. It has no passings if there is none.
	hidden transfer
}

// maxLeaves is far more than registers hold.
const maxLeaves = 256

// unmodelledAttributes change where an argument travels.
var unmodelledAttributes = []string{"byval", "byref", "inalloca", "preallocated", "inreg", "nest", "swift*", "alignstack"}

func (it item) leaves() []Leaf {
	for _, a := range it.attrs {
		if matchesAny(a.Name, unmodelledAttributes) {
			Refuse("passing an argument as %s is not modelled", a.Name)
		}
	}
	var leaves []Leaf
	var add func(t *ir.Type)
	add = func(t *ir.Type) {
		switch scalar := t.Scalar(); {
		case t.IsVoid():
		case t.NumElements() > maxLeaves, len(leaves) > maxLeaves, scalar.Bits > 64*maxLeaves:
			Refuse("an argument or a result is too large")
		case t.IsAggregate():
			for i := range t.NumElements() {
				add(t.Element(i))
			}
		case t.Scalable:
			Refuse("scalable vectors are not modelled in machine code")
		case scalar.IsInt(), scalar.IsFloat(), scalar.IsPointer() && scalar.AddrSpace == 0:
			leaves = append(leaves, Leaf{Type: t, Fill: it.fill(), ResultPointer: it.attrs.Has("sret"), Whole: it.typ, Index: len(leaves)})
		default:
			RefuseType(t)
		}
	}
	add(it.typ)
	return leaves
}

// RefuseType refuses a type that a convention has no rule for.
func RefuseType(t *ir.Type) { Refuse("passing %s is not modelled", t) }

func (it item) fill() Fill {
	switch {
	case it.attrs.Has("signext"):
		return SignBits
	case it.attrs.Has("zeroext"):
		return Zeros
	}
	return AnyBits
}

func (t *Target) assign(sig signature) assignment {
	a := assignment{result: transfer{item: sig.result}}
	var leaves []Leaf
	if results := sig.result.leaves(); len(results) > 0 {
		if a.result.passings = t.Convention.Results(sig.Call, results); a.result.passings == nil {
			a.hidden.item = item{ir.Ptr, ir.Attributes{{Name: "sret"}}}
			leaves = a.hidden.leaves()
		}
	}
	starts := []int{len(leaves)}
	for i, param := range sig.params {
		for _, leaf := range param.leaves() {
			leaf.Unnamed = i >= sig.named
			leaves = append(leaves, leaf)
		}
		starts = append(starts, len(leaves))
	}
	passings := t.Convention.Arguments(sig.Call, leaves)
	a.hidden.passings = passings[:starts[0]]
	for i, param := range sig.params {
		a.params = append(a.params, transfer{item: param, passings: passings[starts[i]:starts[i+1]]})
	}
	return a
}

func (a assignment) returnsInMemory() bool { return len(a.hidden.passings) > 0 }

// extended returns the type of all the bits that signext or zeroext promises. It is the
// type as written if they promise none, or another attribute speaks of that type.
func (t transfer) extended() *ir.Type {
	isOther := func(a ir.Attribute) bool { return !slices.Contains([]string{"signext", "zeroext", "noundef"}, a.Name) }
	if !t.typ.IsInt() || len(t.passings) != 1 || t.fill() == AnyBits || slices.ContainsFunc(t.attrs, isOther) {
		return t.typ
	}
	if p := t.passings[0]; p.Fill == t.fill() && p.LaneBits > t.typ.Bits && !p.Indirect && !slices.ContainsFunc(p.Slots, Slot.onStack) {
		return ir.IntType(p.LaneBits)
	}
	return t.typ
}
