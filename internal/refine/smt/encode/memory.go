package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// place is one byte of an object.
type place struct{ object, address *term.Term }

func (p place) plus(n int) place { return place{p.object, p.address.Add(p.address.Int(int64(n)))} }

// memory gives the byte at each place. It never changes: a store makes a new one.
type memory struct {
	compute func(place) lane
	known   map[place]lane
}

func newMemory(compute func(place) lane) *memory { return &memory{compute, map[place]lane{}} }

func (m *memory) at(p place) lane {
	l, ok := m.known[p]
	if !ok {
		l = m.compute(p)
		m.known[p] = l
	}
	return l
}

// memories is what is known of the memory that both functions use.
type memories struct {
	// accessed is the type of the pointers that are loaded or stored through, or nil if none is.
	accessed *ir.Type
	// holdsPointers says that either function loads or stores one. Only then do bytes have provenance.
	holdsPointers bool
	// hasOtherSpaces says that either function has a pointer outside address space 0.
	hasOtherSpaces bool
	// given holds the memory that the caller and each callee leave, and firstRead what has been read of the caller's.
	given     map[*term.Term]*memory
	firstRead []place
}

// access is a load or a store.
type access struct {
	reached *term.Term
	start   place
	size    int
	kind    ir.Access
}

// survey notes what an instruction does with pointers, before any is encoded.
func (env *environment) survey(in *ir.Instruction) {
	for _, v := range append([]ir.Value{in}, in.Operands...) {
		env.surveyType(v.Type())
	}
	if in.Op != ir.OpLoad && in.Op != ir.OpStore {
		return
	}
	pointer := in.Operands[len(in.Operands)-1].Type()
	require(env.accessed == nil || env.accessed.AddrSpace == pointer.AddrSpace, "accesses to two address spaces")
	env.accessed = pointer
	env.holdsPointers = env.holdsPointers || in.Typ.Scalar().IsPointer() || in.Op == ir.OpStore && in.Operands[0].Type().Scalar().IsPointer()
}

func (env *environment) surveyType(t *ir.Type) {
	if t.IsPointer() {
		env.hasPointers, env.hasOtherSpaces = true, env.hasOtherSpaces || t.AddrSpace != 0
	} else if t.Elem != nil {
		env.surveyType(t.Elem)
	}
	for _, field := range t.Fields {
		env.surveyType(field)
	}
}

// givenMemory is what the caller leaves, in epoch 0, or else a callee. It holds anything but undef.
func (env *environment) givenMemory(epoch *term.Term) *memory {
	if env.given[epoch] == nil {
		env.given[epoch] = newMemory(func(p place) lane {
			if epoch.IsZero() == env.True {
				env.firstRead = append(env.firstRead, p)
			}
			width := 9
			if env.holdsPointers {
				width += objectWidth
			}
			cell := env.Unknown("memory", width, epoch, p.object, p.address)
			l := env.lane(cell.Extract(0, 8), cell.Extract(8, 1).IsSet().And(env.Bool(!env.onlyDefined)))
			if env.holdsPointers {
				l.object = cell.Extract(9, objectWidth)
			}
			return l
		})
	}
	return env.given[epoch]
}

func pickMemory(condition *term.Term, yes, no *memory) *memory {
	if yes == no {
		return yes
	}
	return newMemory(func(p place) lane { return pickLane(condition, yes.at(p), no.at(p)) })
}

// locate returns where a load or store of a type begins, and makes it undefined unless it may touch that.
func (r *run) locate(in *ir.Instruction, t *ir.Type, p lane, kind ir.Access) (start place, size int) {
	// Padding is not encoded.
	require(!t.IsAggregate() && r.width(t)%8 == 0, "an access of an aggregate, or of part of a byte")
	start, size = place{p.object, p.bits}, len(laneTypes(t))*r.width(t)/8
	r.demand(r.isAccessible(p, r.accessed, uint64(size)).And(r.isAligned(p.bits, in.Align)))
	if kind == ir.Write {
		r.demand(r.Unknown("writable", 0, p.object))
	}
	r.accesses = append(r.accesses, access{r.now.reached, start, size, kind})
	return start, size
}

func (r *run) load(in *ir.Instruction, p lane) value {
	start, size := r.locate(in, in.Typ, p, ir.Read)
	bytes := make(value, size)
	for i := range bytes {
		bytes[i] = r.now.memory.at(start.plus(i))
	}
	v := r.regroup(bytes, r.width(in.Typ))
	if in.Typ.Scalar().IsPointer() {
		for i, own := range slices.Collect(slices.Chunk(bytes, size/len(v))) {
			object := own[0].object
			isWhole := object.Ne(object.Int(noObject))
			for _, b := range own {
				isWhole = isWhole.And(b.object.Eq(object))
			}
			v[i].object = isWhole.Pick(object, r.objectAt(v[i].bits))
		}
	}
	return v
}

func (r *run) store(in *ir.Instruction, v value, p lane) {
	t := in.Operands[0].Type()
	if !t.IsAggregate() && !t.IsVector() && r.width(t)%8 != 0 {
		v, t = r.padded(v[0]), ir.IntType(r.width(t)/8*8+8)
	}
	start, size := r.locate(in, t, p, ir.Write)
	bytes, before := r.regroup(v, 8), r.now.memory
	for i := range bytes {
		if bytes[i].object = v[i*len(v)/size].object; bytes[i].object == nil && r.holdsPointers {
			bytes[i].object = r.Int(objectWidth, noObject)
		}
	}
	r.shown = append(r.shown, v)
	r.now.memory = newMemory(func(p place) lane {
		l, same := before.at(p), r.sameObject(p.object, start.object)
		for i := 0; i < size && same != r.False; i++ {
			l = pickLane(same.And(p.address.Eq(start.plus(i).address)), bytes[i], l)
		}
		return l
	})
}

// padded fills an integer up to whole bytes, with any bits.
func (r *run) padded(l lane) value {
	l.bits = r.choose("padding", l.bits, 8-l.bits.Width()%8).Concat(l.bits)
	return value{l}
}

// anyPlace stands for every byte at once: a solver is free to choose one at which two runs differ.
func (env *environment) anyPlace() place {
	return place{env.Unknown("any object", objectWidth), env.Unknown("any address", env.width(env.accessed))}
}

func (env *environment) memoryRefines(source, target *memory) *term.Term {
	if source == target || env.accessed == nil {
		return env.True
	}
	return env.refines(source.at(env.anyPlace()), target.at(env.anyPlace()))
}

// keepsToAccesses holds unless the target has attributes that limit what it
// reads or writes, and it reads or writes a byte that the source does not.
func (env *environment) keepsToAccesses(source, target *run) *term.Term {
	if len(target.accesses) == 0 || !hasAttribute(target.f, accessAttributes...) {
		return env.True
	}
	p := env.anyPlace()
	touches := func(r *run, kind ir.Access) *term.Term {
		var ways []*term.Term
		for _, a := range r.accesses {
			if a.kind == kind {
				ways = append(ways, env.All(a.reached, p.object.Eq(a.start.object), p.address.Sub(a.start.address).Less(p.address.Int(int64(a.size)), false)))
			}
		}
		return env.Any(ways...)
	}
	return touches(target, ir.Read).Implies(touches(source, ir.Read)).And(touches(target, ir.Write).Implies(touches(source, ir.Write)))
}
