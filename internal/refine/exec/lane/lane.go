// Package lane holds the value of one integer, float or pointer, of which some bits may be free.
package lane

import (
	"iter"
	"math"
	"slices"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// The states, from that which allows least.
const (
	Defined = witness.Defined
	AnyNaN  = witness.AnyNaN
	Unknown = witness.Unknown
	Undef   = witness.Undef
	Poison  = witness.Poison
)

// Lane is one integer, float or pointer. A vector or aggregate is a flat list of them.
type Lane struct {
	// Bits is a pointer's address. Free bits are clear in it.
	Bits num.Int
	// Free is set unless the kind is Defined or Poison.
	Free  num.Int
	State witness.State
	// Object is a pointer's provenance.
	Object ObjectID
	// Cause counts from 1 in the causes of the run, for poison that an instruction made.
	Cause int16
	// Identity is equal, and not zero, in Unknown lanes that are one and the same value.
	Identity uint16
	// Gapped says that some value which the free bits spell is known to be impossible.
	Gapped bool
}

// Unknowable is the cause of poison that stands for a value of the target which is not modelled. No difference may rest on it.
const Unknowable = -1

// IsUnknowable reports whether l stands for a value that is not modelled.
func (l Lane) IsUnknowable() bool { return l.State == Poison && l.Cause == Unknowable }

// IsOneValue reports whether two lanes hold the same frozen value.
func IsOneValue(a, b Lane) bool {
	return a.State == Unknown && b.State == Unknown && a.Identity != 0 && a.Identity == b.Identity
}

// Of returns a Defined lane.
func Of(bits num.Int) (l Lane) {
	l.Bits = bits
	return l
}

// OfBool returns an i1.
func OfBool(b bool) Lane { return Lane{Bits: num.Bool(b)} }

// NewPoison returns poison that has no cause.
func NewPoison(width int) Lane { return Lane{Bits: num.Zero(width), State: Poison} }

// Partly returns bits with some of them free.
func Partly(kind witness.State, bits, free num.Int) Lane {
	if free.IsZero() {
		return Of(bits)
	}
	return Lane{Bits: bits.AndNot(free), Free: free, State: kind}
}

// Anything returns a lane with every bit free.
func Anything(kind witness.State, width int) Lane {
	return Partly(kind, num.Zero(width), num.Ones(width))
}

// Width returns the number of bits.
func (l Lane) Width() int { return l.Bits.Width() }

// FreeBits returns the mask of the bits that may be anything.
func (l Lane) FreeBits() num.Int {
	if l.State == Defined || l.State == Poison {
		return num.Zero(l.Width())
	}
	return l.Free
}

// Highest is the value with every free bit set, as bits is that with none.
func (l Lane) Highest() num.Int { return l.Bits.Or(l.FreeBits()) }

// Join returns a lane that allows both a and b. Bits in which they differ are free, of this kind.
func Join(a, b Lane, kind witness.State) Lane {
	switch {
	case a.State == Poison:
		return a
	case b.State == Poison:
		return b
	case a.State == Defined && b.State == Defined && a.Object == b.Object && a.Bits.Eq(b.Bits):
		return a
	case a.State == AnyNaN && b.State == AnyNaN && kind != Undef:
		kind = AnyNaN
	}
	kind = max(kind, a.State, b.State)
	if a.Object != NoObject || b.Object != NoObject {
		return Anything(kind, a.Width())
	}
	return Partly(kind, a.Bits, a.Bits.Xor(b.Bits).Or(a.FreeBits()).Or(b.FreeBits()))
}

// FewBits is the number of free bits up to which every value is tried.
const FewBits = 4

// Values yields each value that l allows.
func (l Lane) Values() iter.Seq[num.Int] {
	return func(yield func(num.Int) bool) {
		if l.State == Defined {
			yield(l.Bits)
			return
		}
		for subset := num.Zero(l.Width()); yield(l.Bits.Or(subset)); {
			subset = subset.Sub(l.Free).And(l.Free)
			if subset.IsZero() {
				return
			}
		}
	}
}

// Fill sets every lane to l.
func Fill(lanes []Lane, l Lane) {
	for i := range lanes {
		lanes[i] = l
	}
}

// At returns lane i of a vector, or a scalar whatever i is.
func At(lanes []Lane, i int) Lane {
	if len(lanes) == 1 {
		return lanes[0]
	}
	return lanes[i]
}

// PoisonOf passes poison on, at another width.
func (l Lane) PoisonOf(width int) Lane {
	return Lane{Bits: num.Zero(width), State: Poison, Cause: l.Cause}
}

// ObjectID is a pointer's provenance. The locals of a run are negative.
type ObjectID int16

// The objects that are always there, and the first of each other kind.
const (
	NoObject ObjectID = iota
	// Anywhere is the provenance of a pointer made from an integer, and the
	// object that stands for all memory outside other objects.
	Anywhere
	FirstGlobal
	FirstInput ObjectID = 1 << 12
)

// IsLocal reports whether a run made the object.
func (id ObjectID) IsLocal() bool { return id < 0 }

// Advanced adds an offset to a pointer.
func Advanced(p Lane, bytes uint64) Lane {
	p.Bits = p.Bits.Add(num.New(p.Width(), bytes))
	return p
}

// AllowedNumber is what arithmetic may give for an exact result: a NaN may have any sign and payload.
func AllowedNumber(f num.Format, x float64) Lane {
	if math.IsNaN(x) {
		return Partly(AnyNaN, f.Inf(), f.Inf().Not())
	}
	return Of(f.Encode(x))
}

// AllDefined reports whether every bit of every lane is known.
func AllDefined(lanes []Lane) bool {
	return !slices.ContainsFunc(lanes, func(l Lane) bool { return l.State != Defined })
}

// Extremes returns a few of the values that l allows, at which operations tend to fail.
func (l Lane) Extremes() []num.Int {
	if l.State == Defined {
		return []num.Int{l.Bits}
	}
	sign := num.MinSigned(l.Width())
	return []num.Int{l.Bits, l.Highest(), l.Bits.Or(l.Free.And(sign)), l.Bits.Or(l.Free.AndNot(sign))}
}
