package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/limit"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Object is an allocation. Offsets count from base.
type Object struct {
	ID        lane.ObjectID
	name      string
	base      uint64
	addrSpace int32
	// low and High bound the offsets. An object of the input is elastic: it has the least
	// extent that the source needs, so any access that the target adds is out of bounds.
	low, High int64
	Elastic   bool
	// reach is how far an elastic object can stretch either way.
	reach int64
	// align is all that is known of the address of a local or a global.
	align uint64

	Constant, Function bool
	// mergeable constants may share their address with another.
	mergeable bool
	// Writable is set on an elastic object once the source has written to it.
	Writable bool
	// Exposed objects can be reached by other pointers of the input, and by any callee.
	Exposed bool
	// Fresh objects were returned by a call marked noalias. The caller sees one only if the source lets it escape.
	Fresh, escaped bool
	// shared objects have more than one pointer of the input into them.
	shared bool
	// Discarded objects do not outlive the function.
	Discarded bool
	// deadOnUnwind objects are not looked at once it has unwound.
	deadOnUnwind bool
	// Forbidden and uncaptured are what the source's attributes promise.
	Forbidden  ir.Access
	uncaptured bool
	// DeniedToTarget is what only the target's attributes promise of the argument that points here.
	DeniedToTarget ir.Access
	// KeptFromTarget says that only the target promises not to capture that argument.
	KeptFromTarget bool
	// Promised says that an attribute may forbid freeing it. Up to LLVM 22, dereferenceable does.
	Promised bool

	Dead, Heap, zeroed bool
	// scoped says that a local has lifetime markers, and so may share its address.
	scoped bool
	// static is set on an alloca of fixed size in the entry block, and marksStack on what llvm.stacksave returns.
	static, marksStack bool
	// init is set for a constant global whose value is known.
	init ir.Constant
}

// flatBits is the reach of each address space in the object that stands for all memory outside other objects.
const flatBits = 48

// Offset returns how far an address is from the object's base.
func (o *Object) Offset(address num.Int) int64 {
	if o.ID == lane.Anywhere {
		return int64(address.Uint64())
	}
	return address.Sub(num.New(address.Width(), o.base)).Int64()
}

func (o *Object) pointer(width int, offset int64) lane.Lane {
	return lane.Lane{Bits: num.New(width, o.base+uint64(offset)), Object: o.ID}
}

// addressWidth returns how many bits of a pointer are its address.
func (m *Frame) addressWidth(t witness.Type) int { return m.Layout.IndexBits(int(t.AddrSpace)) }

// An address space is cut into equal regions. The first is around null, and each
// object of the input has one to itself, in which it can stretch either way.
const (
	stackRegion = 1 + iota
	globalRegion
	firstInputRegion
)

func regionSize(width int) uint64 { return 1 << (width - min(width/4+1, 8)) }

// inputRegions leaves the last region free, for small negative addresses.
func inputRegions(width int) int { return min(1<<min(width/4+1, 8)-1-firstInputRegion, 200) }

// granule is the alignment of every base, so that raising an object's alignment changes nothing.
func granule(width int) uint64 { return min(regionSize(width)/16, 1<<16) }

// place finds room for an object in a region, of which top bytes are taken.
func (m *Frame) place(o *Object, region uint64, top *uint64, width int, align uint64) {
	align = max(align, 1)
	start := (*top + align) &^ (align - 1)
	if size := regionSize(width); o.High < 0 || uint64(o.High) > size || align > size || start+uint64(o.High) >= size {
		m.GiveUp(limit.LargeObjects)
	}
	o.base, *top = region*regionSize(width)+start, start+uint64(o.High)
}

// IsData is true of a constant that is no function.
func (o *Object) IsData() bool { return o.Constant && !o.Function }

// Outlives reports whether the caller can see the object once the function has returned.
func (o *Object) Outlives() bool { return !o.Discarded && (!o.Fresh || o.escaped) }

// OutlivesUnwinding is [Object.Outlives] for a function that unwinds.
func (o *Object) OutlivesUnwinding() bool { return o.Outlives() && !o.Fresh && !o.deadOnUnwind }
