// Package memory holds objects, pointers and bytes: those that the caller provides, and those that a run makes.
package memory

import (
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/exec/ops"
)

// Frame is one function's evaluator with its memory: its locals, and what it has written.
type Frame struct {
	*ops.Evaluator
	Shared      *Shared
	NullIsValid bool
	// initializers holds those of the constant globals, as this function's module has them.
	initializers map[lane.ObjectID]*initializer

	written  pages
	locals   []Object
	stackTop uint64
	// Generation numbers the last call that overwrote all the memory it could reach.
	Generation int
	accesses   []taggedAccess
	heap       heapState
	buffer     []Cell
	// storedLocal says that memory may hold a pointer to a local.
	storedLocal bool
	Traces
}

// NewFrame gives an evaluator its memory.
func NewFrame(e *ops.Evaluator, s *Shared) *Frame {
	return &Frame{Evaluator: e, Shared: s, NullIsValid: s.NullIsValid || e.Func.Attrs.Has("null_pointer_is_valid")}
}

// Clear forgets the last run.
func (m *Frame) Clear() {
	m.locals, m.accesses, m.Traces = m.locals[:0], m.accesses[:0], Traces{}
	m.stackTop, m.Generation, m.heap, m.storedLocal = 0, 0, heapState{}, false
	m.written.reset()
}

// Object returns the object that a pointer is based on.
func (m *Frame) Object(id lane.ObjectID) *Object {
	if id.IsLocal() {
		return &m.locals[-id-1]
	}
	return m.Shared.Object(id)
}
