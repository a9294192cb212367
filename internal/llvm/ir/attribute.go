package ir

import (
	"math/big"
	"slices"
)

// Attribute is one attribute of a function, call, parameter, result or global.
type Attribute struct {
	// Name is the keyword, or the key of a string attribute.
	Name string
	// Quoted marks a string attribute, "Name"="Value".
	Quoted bool
	// Value is a string attribute's value. For a keyword it is the parenthesised
	// arguments, parentheses included, where no other field holds them.
	Value string
	// Int is the number of align, alignstack, dereferenceable and dereferenceable_or_null,
	// the [FPClass] of nofpclass, or the [MemoryEffects] of memory.
	Int uint64
	// Type is that of byval, byref, sret, inalloca, preallocated, elementtype or range.
	Type *Type
	// Ranges holds the one interval of range, or those of initializes.
	Ranges []Range
}

// Range is the half-open interval from Lo to Hi, which may wrap. Both are signed readings.
type Range struct{ Lo, Hi *big.Int }

func (r *Range) equal(s *Range) bool {
	return r == s || r != nil && s != nil && r.Lo.Cmp(s.Lo) == 0 && r.Hi.Cmp(s.Hi) == 0
}

// Attributes is a set of attributes; the printer orders them. The parser upgrades old
// spellings as LLVM does: a function's readonly is memory(read), nocapture is captures(none).
type Attributes []Attribute

// Get returns the attribute with this keyword or string key.
func (as Attributes) Get(name string) (Attribute, bool) {
	for _, a := range as {
		if a.Name == name {
			return a, true
		}
	}
	return Attribute{}, false
}

// Has reports whether the attribute with this keyword or string key is present.
func (as Attributes) Has(name string) bool {
	_, ok := as.Get(name)
	return ok
}

// With returns a copy of the set that holds a, in place of any attribute of its name.
func (as Attributes) With(a Attribute) Attributes { return append(as.Without(a.Name), a) }

// Without returns a copy of the set that lacks the named attribute.
func (as Attributes) Without(name string) Attributes {
	return slices.DeleteFunc(slices.Clone(as), func(a Attribute) bool { return a.Name == name })
}

// StringAttribute returns "key"="value", or "key" alone for an empty value.
func StringAttribute(key, value string) Attribute {
	return Attribute{Name: key, Value: value, Quoted: true}
}

// FPClass is a set of floating-point classes, with the bits of llvm.is.fpclass.
type FPClass uint64

// The floating-point classes.
const (
	ClassSNaN FPClass = 1 << iota
	ClassQNaN
	ClassNegInf
	ClassNegNormal
	ClassNegSubnormal
	ClassNegZero
	ClassPosZero
	ClassPosSubnormal
	ClassPosNormal
	ClassPosInf
)

// Access is what may be done to memory.
type Access uint8

// The kinds of access.
const (
	NoAccess Access = iota
	Read
	Write
	ReadWrite
)

// Location is a kind of memory that the memory attribute speaks of.
type Location uint8

// The kinds of memory.
const (
	ArgMem Location = iota
	InaccessibleMem
	ErrnoMem
	OtherMem
	targetMem0
	targetMem1
	locationCount
)

// MemoryEffects holds an [Access] for each [Location].
type MemoryEffects uint64

// On returns what may be done to one kind of memory.
func (e MemoryEffects) On(l Location) Access { return Access(e>>(2*l)) & ReadWrite }

// Any returns what may be done to memory of any kind.
func (e MemoryEffects) Any() Access {
	var access Access
	for l := range locationCount {
		access |= e.On(l)
	}
	return access
}

func (e MemoryEffects) with(l Location, a Access) MemoryEffects {
	return e&^(MemoryEffects(ReadWrite)<<(2*l)) | MemoryEffects(a)<<(2*l)
}

func everywhere(a Access) MemoryEffects {
	var e MemoryEffects
	for l := range locationCount {
		e = e.with(l, a)
	}
	return e
}

// Memory returns the effects that function attributes allow: all, without a memory attribute.
// Those of a call and of its callee combine with &.
func (as Attributes) Memory() MemoryEffects {
	if a, ok := as.Get("memory"); ok && !a.Quoted && a.Value == "" {
		return MemoryEffects(a.Int)
	}
	return everywhere(ReadWrite)
}
