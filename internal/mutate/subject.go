package mutate

import (
	"math/rand/v2"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
)

// odds weigh an edit against the others of its mutation.
type odds int

const (
	rare   odds = 1
	usual  odds = 4
	likely odds = 12
	// favoured multiplies the odds of an edit that the dictionary names.
	favoured = 4
)

func likelyIf(condition bool, otherwise odds) odds {
	if condition {
		return likely
	}
	return otherwise
}

// offer is an edit that a mutation could make. Only apply may change the function.
type offer struct {
	odds  odds
	words phrase
	apply func()
}

// subject is a function as mutations see it. What it has worked out holds until an offer is applied.
type subject struct {
	*Mutator
	f      *ir.Function
	places []ir.Value

	place   int
	offered []offer

	// These are filled on first use.
	dom      *ir.DomTree
	loops    *ir.Loops
	uses     map[ir.Value][]use
	literals []ir.Constant
	hash     uint64
}

func (m *Mutator) newSubject(f *ir.Function) *subject {
	return &subject{Mutator: m, f: f, places: placesOf(f)}
}

// editableCopy returns a subject that may be edited.
func (m *Mutator) editableCopy(f *ir.Function) *subject {
	f = f.Extract()
	if !release.OpaquePointers.In(m.release) && !usesOpaquePointers(f) {
		f.Module.TypedPointers = true
		for _, declared := range f.Module.Functions {
			declared.Typ = f.Module.PointerTo(declared.Sig, declared.AddrSpace)
		}
	}
	return m.newSubject(f)
}

// placesOf lists the function itself, its parameters and its instructions.
func placesOf(f *ir.Function) []ir.Value {
	places := append(make([]ir.Value, 0, 1+len(f.Params)+len(f.Blocks[0].Instrs)), f)
	for _, p := range f.Params {
		places = append(places, p)
	}
	for inst := range f.Instructions {
		places = append(places, inst)
	}
	return places
}

// offers returns what a mutation can do at a place. The list holds until the next call.
func (s *subject) offers(mutation *mutation, place int) []offer {
	s.place, s.offered = place, s.offered[:0]
	mutation.offer(s, s.places[place])
	return s.offered
}

func (s *subject) offer(odds odds, words phrase, apply func()) {
	if s.dictionary.favours(words) {
		odds *= favoured
	}
	s.offered = append(s.offered, offer{odds, words, apply})
}

// accept makes an edit in place, and removes what that leaves unused. It returns nil for invalid IR.
func (s *subject) accept(o offer) *ir.Function {
	deadBefore := unused(s.f)
	o.apply()
	sweep(s.f, deadBefore)
	if !isValid(s.f) {
		return nil
	}
	return s.f
}

// use is one operand of one instruction.
type use struct {
	user *ir.Instruction
	n    int
}

func (u use) value() ir.Value { return u.user.Operands[u.n] }

// set changes the operand. A phi must take one value on all the edges from one block.
func (u use) set(v ir.Value) {
	u.user.Operands[u.n] = v
	for n, from := range u.user.Incoming {
		if from == u.user.Incoming[u.n] {
			u.user.Operands[n] = v
		}
	}
}

// point returns the instruction before which the operand must be known.
func (u use) point() *ir.Instruction {
	if u.user.Op == ir.OpPhi {
		return u.user.Incoming[u.n].Terminator()
	}
	return u.user
}

// operands lists those operands of an instruction that may be any value of their type.
func operands(inst *ir.Instruction) []use {
	var free []use
	for n := range inst.Operands {
		if !isPinned(inst, n) {
			free = append(free, use{inst, n})
		}
	}
	return free
}

// usesOf lists the uses of a parameter or instruction that another value could take over.
func (s *subject) usesOf(v ir.Value) []use {
	if s.uses == nil {
		s.uses = map[ir.Value][]use{}
		for inst := range s.f.Instructions {
			for n, operand := range inst.Operands {
				if isLocal(operand) && !isPinned(inst, n) {
					s.uses[operand] = append(s.uses[operand], use{inst, n})
				}
			}
		}
	}
	return s.uses[v]
}

// replace gives the present uses of v to what build makes of it, just after it.
func (s *subject) replace(v ir.Value, build func(builder) ir.Value) {
	uses := s.usesOf(v)
	replacement := build(after(v))
	for _, u := range uses {
		u.set(replacement)
	}
}

func isLocal(v ir.Value) bool {
	switch v.(type) {
	case *ir.Param, *ir.Instruction:
		return true
	}
	return false
}

func (s *subject) dominates(a, b *ir.Block) bool {
	if a == b || a == s.f.Blocks[0] {
		return true
	}
	if s.dom == nil {
		s.dom = ir.NewDomTree(s.f)
	}
	return s.dom.Dominates(a, b)
}

// loopOf returns the innermost loop that holds a block, or nil.
func (s *subject) loopOf(b *ir.Block) *ir.Loop {
	if len(s.f.Blocks) == 1 {
		return nil
	}
	if s.loops == nil {
		s.loops = ir.FindLoops(s.f)
	}
	return s.loops.Innermost(b)
}

// isKnownAt reports whether an instruction may use v.
func (s *subject) isKnownAt(v ir.Value, point *ir.Instruction) bool {
	def, ok := v.(*ir.Instruction)
	switch {
	case !ok:
		return true
	case def.Block == point.Block:
		return def.Index() < point.Index()
	}
	return s.dominates(def.Block, point.Block)
}

// nearby returns a few values of a type, other than one, that an instruction may use: the nearest
// instructions, and the first parameters.
func (s *subject) nearby(t *ir.Type, point *ir.Instruction, except ir.Value) []ir.Value {
	const mostInstructions, most = 4, 7
	var found []ir.Value
	for _, v := range slices.Backward(s.places[1+len(s.f.Params) : slices.Index(s.places, ir.Value(point))]) {
		if def := v.(*ir.Instruction); v != except && def.Typ.Equal(t) && s.dominates(def.Block, point.Block) {
			if found = append(found, v); len(found) == mostInstructions {
				break
			}
		}
	}
	for _, p := range s.f.Params {
		if p != except && p.Typ.Equal(t) && len(found) < most {
			found = append(found, p)
		}
	}
	return found
}

// instructions lists those that pass a test.
func (s *subject) instructions(test func(*ir.Instruction) bool) []*ir.Instruction {
	var found []*ir.Instruction
	for inst := range s.f.Instructions {
		if test(inst) {
			found = append(found, inst)
		}
	}
	return found
}

// alike lists the instructions that pass a test if inst is the first of several, and else nothing.
// So an edit of them all is offered once.
func (s *subject) alike(inst *ir.Instruction, test func(*ir.Instruction) bool) []*ir.Instruction {
	if all := s.instructions(test); len(all) > 1 && all[0] == inst {
		return all
	}
	return nil
}

func (s *subject) returns() []*ir.Instruction {
	return s.instructions(func(inst *ir.Instruction) bool { return inst.Op == ir.OpRet })
}

// fingerprint is alike for copies of a function, and differs for most mutants.
func (s *subject) fingerprint() uint64 {
	if s.hash != 0 {
		return s.hash
	}
	const prime = 1099511628211
	mix := func(n uint64) { s.hash = (s.hash ^ n) * prime }
	for inst := range s.f.Instructions {
		mix(uint64(inst.Op)<<56 | uint64(inst.Pred)<<48 | uint64(inst.Typ.Scalar().Bits)<<32 | uint64(inst.Flags))
		for _, operand := range inst.Operands {
			if c, ok := ir.IntValue(operand); ok {
				mix(c.Uint64())
			}
		}
	}
	return s.hash
}

// arbitrary makes the choices that are too many to list. They depend only on the function and
// the place, so they repeat in a copy, and vary as edits are stacked.
func (s *subject) arbitrary() *rand.Rand {
	return rand.New(rand.NewPCG(s.fingerprint(), uint64(s.place)))
}
