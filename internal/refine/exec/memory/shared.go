package memory

import (
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/exec/lane"
	"reviewbot/internal/refine/witness"
)

// Shared is the memory that the caller gives both functions.
type Shared struct {
	Usage
	flat        Object
	globals     []*Object
	globalNamed map[string]*Object
	globalTop   uint64
	// namedGlobals counts those that the functions name. Others are found as initializers are read.
	namedGlobals int

	// The rest lasts for one input. provided holds the objects that its pointers are based on.
	provided []Object
	// initial holds the bytes that were there before anything was written.
	initial pages
	word    witness.Type
	asked   witness.Question
	// HoldsPoison says that some of them do.
	HoldsPoison bool
	// looseUncaptured says that an argument which must not be captured has no object to mark.
	looseUncaptured bool
}

// Usage is what is known of both functions before either is compiled.
type Usage struct {
	// Effects is what the source's attributes let it do to memory; DeniedToTarget, what only the target's rule out.
	Effects        ir.MemoryEffects
	DeniedToTarget ir.Access
	NullIsValid    bool
	// Tagged says that the source has aliasing metadata.
	Tagged bool
	// AccessWidth is that of every lane in memory, or else negative.
	AccessWidth int
	// LoadedPointer is the type of some pointer that the source loads, or nil.
	LoadedPointer *ir.Type
}

// NewShared returns memory with no objects yet.
func NewShared(u Usage) *Shared {
	return &Shared{Usage: u, globalNamed: map[string]*Object{}, flat: Object{ID: lane.Anywhere, Exposed: true, Writable: true}}
}

// CloseGlobals is called once both functions are compiled.
func (s *Shared) CloseGlobals() { s.namedGlobals = len(s.globals) }

// Named returns the globals that the functions name.
func (s *Shared) Named() []*Object { return s.globals[:s.namedGlobals] }

// Begin starts on a new input.
func (s *Shared) Begin() {
	s.provided, s.word, s.HoldsPoison, s.looseUncaptured = s.provided[:0], witness.Type{}, false, false
	s.initial.reset()
	s.flat.Forbidden = ir.ReadWrite &^ (s.Effects.On(ir.ArgMem) & s.Effects.On(ir.OtherMem))
	for _, o := range s.globals {
		o.Forbidden, o.uncaptured = s.forbiddenElsewhere(o), false
	}
}

// Object returns any object but a local.
func (s *Shared) Object(id lane.ObjectID) *Object {
	switch {
	case id >= lane.FirstInput:
		return &s.provided[id-lane.FirstInput]
	case id >= lane.FirstGlobal:
		return s.globals[id-lane.FirstGlobal]
	}
	return &s.flat
}

// forbiddenElsewhere returns what the source may not do to an object that it reaches other than by an argument.
func (s *Shared) forbiddenElsewhere(o *Object) ir.Access {
	if o.Constant {
		return ir.NoAccess
	}
	return ir.ReadWrite &^ s.Effects.On(ir.OtherMem)
}
