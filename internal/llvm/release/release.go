// Package release holds what differs between LLVM's releases.
package release

// Newest is the last release that reviewbot is tested against.
const Newest = 22

// Feature is something that LLVM has had since some release. Its value is that release.
type Feature int

// In tells whether a release has the feature. Release 0 is a development version, which has all.
func (f Feature) In(release int) bool { return release == 0 || release >= int(f) }

// How opt reads its command line and its input.
const (
	// OpaquePointers are the default.
	OpaquePointers Feature = 15
	// OnlyPipelines name passes: a flag such as -instcombine is rejected.
	OnlyPipelines Feature = 16
	// OnlyOpaquePointers exist: i32* is read as ptr, whatever the options.
	OnlyOpaquePointers Feature = 17
	// InferredLayout is taken from the triple, if the module has none.
	InferredLayout Feature = 18
)

// What IR means.
const (
	// PoisonLanes come from a shuffle mask's undefined lanes, which gave undef before.
	// With them, breaking !nonnull or !range gives poison, and not undefined behaviour.
	PoisonLanes Feature = 17
)

// How IR is printed.
const (
	// PrintedAlignment stands on every load, store and alloca.
	PrintedAlignment Feature = 11
	// PrintedSplat abbreviates a vector of equal lanes.
	PrintedSplat Feature = 20
	// PrintedUnknownIntrinsic is a comment above the declaration of one.
	PrintedUnknownIntrinsic Feature = 22
)
