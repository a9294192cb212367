package interp

import (
	"math"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/witness"
)

// Input is the environment of both functions. It is asked for each value once, when a run
// first needs it; the same answers bring the same questions.
type Input interface {
	Next(*witness.Question) *witness.Choice
}

// Comparison is one execution of an icmp, an fcmp or a case of a switch.
type Comparison struct {
	// ID is below [Pair.Comparisons].
	ID    int
	A, B  num.Int
	Holds bool
}

// world is what the runs of both functions share on one input.
type world struct {
	pair  *Pair
	input Input
	// hash mixes the answers so far, to seed the target's choices.
	hash  uint64
	spent int
	// looseUncaptured says that an argument which must not be captured has no object to mark.
	looseUncaptured bool

	flat        object
	globals     []*object
	globalNamed map[string]*object
	globalTop   uint64
	// namedGlobals counts those that the functions name. Others are found as initializers are read.
	namedGlobals int
	inputs       []object
	// memory holds the bytes that were there before anything was written.
	memory pages
	word   Scalar
	calls  map[callKey]*callEffects
	// quietCallees lists those that some run of the source has called.
	quietCallees []*callee

	// flushes is nil until a comparison needs the dynamic mode for subnormal numbers.
	flushes *bool
	// holdsPoison says that some memory of the input does.
	holdsPoison bool
	exactness   exactness

	watching bool
	// record is set while a counterexample is being described.
	record               *witness.Counterexample
	asked, askedOfMemory witness.Question
}

func (w *world) reset(input Input) {
	w.input, w.hash, w.spent, w.looseUncaptured = input, 0, 0, false
	w.inputs, w.pair.trial.Comparisons = w.inputs[:0], w.pair.trial.Comparisons[:0]
	w.word, w.flushes, w.holdsPoison = Scalar{}, nil, false
	w.exactness, w.quietCallees = exactness{lost: w.pair.rounded}, w.quietCallees[:0]
	w.memory.reset()
	if len(w.calls) > 0 {
		clear(w.calls)
	}
	for _, o := range w.globals {
		o.forbidden, o.uncaptured = w.pair.forbiddenElsewhere(o), false
	}
}

func (w *world) object(id objectID) *object {
	switch {
	case id >= firstInput:
		return &w.inputs[id-firstInput]
	case id >= firstGlobal:
		return w.globals[id-firstGlobal]
	}
	return &w.flat
}

const maxComparisons = 64

func (w *world) observe(id int, a, b num.Int, holds bool) {
	if w.watching && len(w.pair.trial.Comparisons) < maxComparisons {
		w.pair.trial.Comparisons = append(w.pair.trial.Comparisons, Comparison{id, a, b, holds})
	}
}

// question is valid until the next is made.
func (w *world) question(role witness.Role, t Scalar, index, lane int) *witness.Question {
	q := &w.asked
	q.Role, q.Type, q.Index, q.Lane = role, t, index, lane
	return q
}

func (w *world) ask(q *witness.Question) *witness.Choice {
	v := w.input.Next(q)
	w.hash = (w.hash ^ v.Bits.Uint64()) * 0x9e3779b97f4a7c15
	w.spent++
	if w.record != nil {
		w.record.Input.Answers = append(w.record.Input.Answers, witness.Answer{Question: *q, Choice: *v})
	}
	return v
}

// askBit asks a question of yes or no.
func (w *world) askBit(role witness.Role, index int) bool {
	return !w.ask(w.question(role, Scalar{Width: 1}, index, 0)).Bits.IsZero()
}

// askSeed asks what a callee writes.
func (w *world) askSeed(index int) uint64 {
	return w.ask(w.question(witness.CallWrites, Scalar{Width: 8}, index, 0)).Bits.Uint64()
}

func (w *world) note(fact witness.Fact) {
	if w.record != nil {
		w.record.Facts = append(w.record.Facts, fact)
	}
}

// draw asks for one lane. attrs are those of the parameter or result that it is part of.
func (w *world) draw(l *lane, slot *witness.Question, attrs ir.Attributes) {
	switch v := w.ask(slot); {
	case v.State == Defined && !slot.Type.Pointer:
		l.bits, l.kind = v.Bits, Defined
		return
	case v.State == Poison:
		*l = poison(slot.Type.Width)
	case v.State == Undef:
		*l = anything(Undef, slot.Type.Width)
	case v.Null:
		*l = defined(num.Zero(slot.Type.Width))
	default:
		*l = w.drawPointer(slot.Slot, *v, attrs)
		return
	}
	w.looseUncaptured = w.looseUncaptured || limitsCapture(attrs)
}

func (w *world) drawPointer(slot witness.Slot, v witness.Choice, attrs ir.Attributes) lane {
	t, copied := slot.Type, attrs.Has("byval")
	private := copied || attrs.Has("noalias")
	var at *object
	if !private && v.Alias > 0 {
		if at = w.aliasable(t, v.Alias); at != nil {
			at.shared = true
		}
	}
	o := at
	if at == nil || v.Stray && slot.Role == witness.Argument && at.elastic && !w.pair.Legacy {
		o = w.newInput(t)
		o.exposed, o.writable = !private, private
	}
	if at == nil {
		at = o
	}
	if copied {
		byval, _ := attrs.Get("byval")
		o.low, o.high, o.elastic, v.Bits = 0, int64(w.pair.source.allocSize(byval.Type)), false, num.Zero(t.Width)
	}
	switch {
	case slot.Role != witness.Argument:
		o.forbidden |= w.pair.forbiddenElsewhere(o)
	case !copied:
		o.forbidden |= ir.ReadWrite &^ w.pair.effects.On(ir.ArgMem)
	}
	o.forbidden |= ir.ReadWrite &^ allowedAccess(attrs)
	o.uncaptured = o.uncaptured || limitsCapture(attrs)
	o.discarded = o.discarded || copied || diesWhole(attrs) && o.elastic
	o.writable = o.writable || o.elastic && (attrs.Has("writable") || attrs.Has("sret"))
	return lane{bits: at.pointer(t.Width, v.Bits.Int64()).bits, object: o.id}
}

// diesWhole is true of dead_on_return without a size.
func diesWhole(attrs ir.Attributes) bool {
	a, ok := attrs.Get("dead_on_return")
	return ok && a.Value == ""
}

// aliasable returns the nth object that a new pointer may point into, counting round; nil if there is none.
func (w *world) aliasable(t Scalar, n int) *object {
	var buffer [16]*object
	candidates := buffer[:0]
	for i := range w.inputs {
		if o := &w.inputs[i]; o.exposed && !o.discarded && o.addrSpace == t.AddrSpace {
			candidates = append(candidates, o)
		}
	}
	for _, o := range w.globals[:w.namedGlobals] {
		if o.exposed && o.addrSpace == t.AddrSpace {
			candidates = append(candidates, o)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	return candidates[(n-1)%len(candidates)]
}

func (w *world) newInput(t Scalar) *object {
	n := len(w.inputs)
	if n >= inputRegions(t.Width) {
		panic(&stop{ending: exhausted})
	}
	size := regionSize(t.Width)
	// Bases differ in their low bits too, so that a truncated address tells objects apart.
	base := uint64(firstInputRegion+n)*size + size/2 + uint64(n+1)*granule(t.Width)%(size/4)
	w.inputs = append(w.inputs, object{
		id: firstInput + objectID(n), base: base, addrSpace: t.AddrSpace,
		low: math.MaxInt64, high: math.MinInt64, elastic: true,
	})
	return &w.inputs[n]
}

// untypedWord returns what memory is made of if it is first read by a copy. Pointers can
// later be read as integers but not the reverse, so some inputs are all pointers.
func (w *world) untypedWord() Scalar {
	if w.word.Width == 0 {
		w.word = Scalar{Width: 64}
		if pointer := w.pair.loadedPointer; pointer != nil && w.askBit(witness.Contents, 0) {
			w.word = w.pair.source.scalar(pointer)
		}
	}
	return w.word
}

// initial returns a byte that nobody has written. If it is new, it starts a value of type t where that fits.
func (w *world) initial(o *object, generation int, offset int64, t Scalar) cell {
	if !o.exposed {
		generation = 0
	}
	known := func(offset int64) (cell, bool) { return w.memory.find(keyOf(o.id, generation, offset)).get(offset) }
	if c, ok := known(offset); ok {
		return c
	}
	u := unit{width: t.Width, count: 1}
	for i := 1; i < u.size(); i++ {
		if _, ok := known(offset + int64(i)); ok {
			t, u.width = Scalar{Width: 8}, 8
		}
	}
	var l lane
	role := witness.Contents
	if t.Width == w.pair.accessWidth {
		role = witness.Loaded
	}
	q := &w.askedOfMemory
	q.Role, q.Type, q.Index, q.Address = role, t, generation, o.address(offset)
	w.draw(&l, q, nil)
	w.holdsPoison = w.holdsPoison || l.kind == Poison
	if w.record != nil {
		w.note(witness.Fact{Kind: witness.MemoryHolds, Value: witness.Value{Scalar: w.pair.source.describeLane(l, t)}, Address: q.Address, Index: generation})
	}
	var buffer [8]cell
	cells := append(buffer[:0], make([]cell, u.size())...)
	w.pair.target.encode(cells, u, []lane{l})
	for i, c := range cells {
		w.memory.findOrMake(keyOf(o.id, generation, offset+int64(i))).set(offset+int64(i), c)
	}
	return cells[0]
}
