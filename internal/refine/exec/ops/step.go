package ops

import (
	"slices"

	"reviewbot/internal/refine/exec/lane"
)

// Sequence joins steps, of which any may be nil.
func Sequence(steps ...func()) func() {
	steps = slices.DeleteFunc(steps, func(step func()) bool { return step == nil })
	switch len(steps) {
	case 0:
		return nil
	case 1:
		return steps[0]
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}

// EachLane returns the step that maps f over the lanes.
func EachLane(dst, src []lane.Lane, f func(lane.Lane) lane.Lane) func() {
	return func() {
		for i := range dst {
			dst[i] = f(src[i])
		}
	}
}

// Move returns the step that copies the lanes.
func Move(dst, src []lane.Lane) func() { return func() { copy(dst, src) } }
