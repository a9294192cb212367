package witness

import "reviewbot/internal/refine/num"

// Type is that of one lane: an integer, a float or a pointer.
type Type struct {
	Width int
	// Format is set for the floating-point types whose arithmetic is modelled.
	Format  num.Format
	Pointer bool
	// Raw is set for a lane of a byte type, which may hold part of a pointer.
	Raw       bool
	AddrSpace int32
}

// IsFloat reports whether Format is set.
func (t Type) IsFloat() bool { return t.Format != num.Format{} }

// State says how much is known of a value. A later state allows more than an earlier one.
type State uint8

// The states. The target's values are only ever Defined, Undef or Poison.
const (
	Defined State = iota
	AnyNaN        // one NaN, with any of its free bits
	Unknown       // one value, with any of its free bits
	Undef         // its free bits may differ at each use
	Poison
)

// Scalar is an integer, a float or a pointer.
type Scalar struct {
	Type
	State State
	// Free marks the bits that may be anything. They are clear in Bits.
	Bits, Free num.Int
	// Gapped says that not every value which the free bits spell is possible.
	Gapped bool
	// Unmodelled says that Poison only stands in for a value of which nothing is known.
	Unmodelled bool
	// Address is set for a pointer to an object.
	Address *Address
	// BasedOn is a pointer's provenance, if that is not the object at its address.
	BasedOn *Object
}

// Shape is how a value is made of others.
type Shape uint8

// The shapes.
const (
	Single Shape = iota
	Vector
	Array
	Struct
)

// Value is a scalar, or else has members.
type Value struct {
	Shape Shape
	Scalar
	Members []Value
}

// Lanes returns the scalars of a value, in order.
func (v Value) Lanes() []Scalar {
	if v.Shape == Single {
		return []Scalar{v.Scalar}
	}
	var lanes []Scalar
	for _, member := range v.Members {
		lanes = append(lanes, member.Lanes()...)
	}
	return lanes
}

// Object is an allocation. The zero Object is the memory around null.
type Object struct {
	// Global is the name of a global or function, with its @.
	Global string
	// Provided numbers the objects that the caller provides, from 1.
	Provided int
	Local    bool
}

// Address is a place in an object.
type Address struct {
	Object Object
	Offset int64
}
