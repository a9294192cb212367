package interp

import (
	"iter"
	"slices"

	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Kind is how much is known of a lane.
type Kind = witness.State

// The kinds.
const (
	Defined = witness.Defined
	anyNaN  = witness.AnyNaN
	unknown = witness.Unknown
	Undef   = witness.Undef
	Poison  = witness.Poison
)

// lane is one integer, float or pointer. A vector or aggregate is a flat list of them.
type lane struct {
	// bits is a pointer's address. Free bits are clear in it.
	bits num.Int
	// free is set unless the kind is Defined or Poison.
	free num.Int
	kind Kind
	// object is a pointer's provenance.
	object objectID
	// cause indexes machine.causes for poison that an instruction made.
	cause int16
}

func defined(bits num.Int) (l lane) {
	l.bits = bits
	return l
}

func boolean(b bool) lane { return lane{bits: num.Bool(b)} }

func poison(width int) lane { return lane{bits: num.Zero(width), kind: Poison} }

// partly returns bits with some of them free.
func partly(kind Kind, bits, free num.Int) lane {
	if free.IsZero() {
		return defined(bits)
	}
	return lane{bits: bits.AndNot(free), free: free, kind: kind}
}

func anything(kind Kind, width int) lane { return partly(kind, num.Zero(width), num.Ones(width)) }

func (l lane) width() int { return l.bits.Width() }

func (l lane) freeBits() num.Int {
	if l.kind == Defined || l.kind == Poison {
		return num.Zero(l.width())
	}
	return l.free
}

// highest is the value with every free bit set, as bits is that with none.
func (l lane) highest() num.Int { return l.bits.Or(l.freeBits()) }

// join returns a lane that allows both a and b. Bits in which they differ are free, of this kind.
func join(a, b lane, kind Kind) lane {
	switch {
	case a.kind == Poison:
		return a
	case b.kind == Poison:
		return b
	case a.kind == Defined && b.kind == Defined && a.object == b.object && a.bits.Eq(b.bits):
		return a
	case a.kind == anyNaN && b.kind == anyNaN && kind != Undef:
		kind = anyNaN
	}
	kind = max(kind, a.kind, b.kind)
	if a.object != noObject || b.object != noObject {
		return anything(kind, a.width())
	}
	return partly(kind, a.bits, a.bits.Xor(b.bits).Or(a.freeBits()).Or(b.freeBits()))
}

// fewBits is the number of free bits up to which every value is tried.
const fewBits = 4

// values yields each value that l allows.
func (l lane) values() iter.Seq[num.Int] {
	return func(yield func(num.Int) bool) {
		if l.kind == Defined {
			yield(l.bits)
			return
		}
		for subset := num.Zero(l.width()); yield(l.bits.Or(subset)); {
			if subset = subset.Sub(l.free).And(l.free); subset.IsZero() {
				return
			}
		}
	}
}

func fill(lanes []lane, l lane) {
	for i := range lanes {
		lanes[i] = l
	}
}

func allPoison(lanes []lane) bool {
	return !slices.ContainsFunc(lanes, func(l lane) bool { return l.kind != Poison })
}

// at returns lane i of a vector, or a scalar whatever i is.
func at(lanes []lane, i int) lane {
	if len(lanes) == 1 {
		return lanes[0]
	}
	return lanes[i]
}

// poisonOf passes poison on, at another width.
func (l lane) poisonOf(width int) lane {
	return lane{bits: num.Zero(width), kind: Poison, cause: l.cause}
}
