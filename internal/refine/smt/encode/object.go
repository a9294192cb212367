package encode

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
)

// Objects are numbered. Those of the input may have any number, and so may be null's, a global or each other.
const (
	objectWidth = 16
	nullObject  = 0
	firstGlobal = 1 << 12
	// noObject is the provenance of a byte that is part of no pointer.
	noObject = -1
)

// objects is what is known of the allocations. Nothing says that two do not overlap, which only allows more inputs.
type objects struct {
	nullIsValid bool
	// globals holds the source's, in the order of their numbers.
	globals []global
	// distinct holds the pairs of objects that noalias keeps apart.
	distinct map[[2]*term.Term]bool
	// hasPointers says that either function computes with one.
	hasPointers bool
}

type global struct {
	name    string
	pointer lane
}

// bounds returns the address at which an object starts, and the one after its end.
func (env *environment) bounds(object *term.Term, pointer *ir.Type) (low, high *term.Term) {
	width, space := env.width(pointer), pointer.Scalar().AddrSpace
	low, high = env.Unknown(fmt.Sprint("start in ", space), width, object), env.Unknown(fmt.Sprint("end in ", space), width, object)
	env.assume(low.AtMost(high, false).And(high.Sub(low).Negative().Not()))
	if space == 0 && !env.nullIsValid {
		env.assume(object.Eq(object.Int(nullObject)).Pick(high.IsZero(), low.IsZero().Not()))
	}
	return low, high
}

// isInBounds holds if an address is in its object, or just past it.
func (env *environment) isInBounds(address, object *term.Term, pointer *ir.Type) *term.Term {
	low, high := env.bounds(object, pointer)
	return low.AtMost(address, false).And(address.AtMost(high, false))
}

// isAccessible holds if some bytes at p are in its object, and that is alive.
func (r *run) isAccessible(p lane, pointer *ir.Type, size uint64) *term.Term {
	require(p.object != nil && size > 0 && bits.Len64(size) < p.bits.Width(), "the size of an access")
	end := p.bits.Add(p.bits.Int(int64(size)))
	low, high := r.bounds(p.object, pointer)
	return r.All(p.isDefined(), low.AtMost(p.bits, false), p.bits.Less(end, false), end.AtMost(high, false),
		r.Unknown("alive", 0, r.now.epoch, p.object))
}

func (env *environment) isAligned(address *term.Term, align uint64) *term.Term {
	require(bits.OnesCount64(align) == 1, "an alignment")
	return address.And(env.Const(num.New(address.Width(), align-1))).IsZero()
}

func (env *environment) sameObject(a, b *term.Term) *term.Term {
	if env.distinct[[2]*term.Term{a, b}] {
		return env.False
	}
	return a.Eq(b)
}

// provenanceRefines lets any object stand for null's, through which nothing can be done.
func (env *environment) provenanceRefines(source, target *term.Term) *term.Term {
	return source.Eq(target).Or(env.Bool(!env.nullIsValid && !env.hasOtherSpaces).And(source.Eq(source.Int(nullObject))))
}

// separateArguments gives each noalias argument an object of its own. Where it really shares one,
// nothing written through either is seen through the other, so two objects of equal bounds and contents do the same.
func (env *environment) separateArguments() {
	env.distinct = map[[2]*term.Term]bool{}
	for i, p := range env.source.Params {
		if !p.Attrs.Has("noalias") || !p.Typ.IsPointer() {
			continue
		}
		own := env.arguments[i][0].object
		env.assume(own.Less(own.Int(firstGlobal), false))
		for _, other := range slices.Concat(env.arguments...) {
			if other.object != nil && other.object != own {
				// Both may be null, which has no bytes to tell apart.
				env.assume(own.Eq(other.object).Implies(own.Eq(own.Int(nullObject)).And(env.Bool(!env.nullIsValid && !env.hasOtherSpaces))))
				env.distinct[[2]*term.Term{own, other.object}], env.distinct[[2]*term.Term{other.object, own}] = true, true
			}
		}
	}
}

// global returns the address of a variable or function. Only what the source's module says of it is known.
func (env *environment) global(v ir.GlobalValue) lane {
	name := v.Sym().Name
	original := env.source.Module.Lookup(name)
	require(name != "" && original != nil && isSameGlobal(original, v), "a global that is new, changed or unnamed")
	if i := slices.IndexFunc(env.globals, func(g global) bool { return g.name == name }); i >= 0 {
		return env.globals[i].pointer
	}
	symbol := original.Sym()
	require(symbol.Linkage != "extern_weak" && symbol.ThreadLocal == "" && symbol.Metadata.Get("absolute_symbol") == nil, "a weak, absolute or thread-local symbol")
	object := env.Int(objectWidth, int64(firstGlobal+len(env.globals)))
	low, high := env.bounds(object, v.Type())
	p := env.lane(low, env.False)
	p.object = object
	env.globals = append(env.globals, global{name, p})
	if g, isVariable := original.(*ir.Global); isVariable {
		require(g.Kind == ir.Variable, "an alias")
		env.assume(env.isAligned(low, cmp.Or(g.Align, env.layout.ABIAlign(g.ValueType))))
		if size := env.layout.AllocSize(g.ValueType); g.Init != nil && bits.Len64(size) < low.Width() {
			env.assume(low.Int(int64(size)).AtMost(high.Sub(low), false))
		}
	}
	return p
}

// isSameGlobal is false if the target's module says that a constant holds something else.
func isSameGlobal(source, target ir.GlobalValue) bool {
	a, isVariable := source.(*ir.Global)
	b, isVariableToo := target.(*ir.Global)
	if !isVariable || !isVariableToo || a == b {
		return isVariable == isVariableToo && source.Type().Equal(target.Type())
	}
	sameValue := (a.Init == nil) == (b.Init == nil) && (a.Init == nil || ir.SameValue(a.Init, b.Init))
	return a.Kind == b.Kind && a.Constant == b.Constant && a.Linkage == b.Linkage && a.Typ.Equal(b.Typ) && a.ValueType.Equal(b.ValueType) && sameValue
}
