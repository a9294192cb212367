package encode

import (
	"slices"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/smt/term"
)

// Limits on one value.
const (
	maxWidth = 1024
	maxLanes = 256
)

// lane is an integer, a float or a pointer.
type lane struct {
	// bits are a pointer's address. number is the same, but for which NaN it is, so that a choice of NaN is no part of later arithmetic.
	bits, number *term.Term
	poison       *term.Term
	// undef holds of a literal undef that has only been moved. Whatever computes with
	// one has, in the source, a single choice of bits for it, and in the target, poison.
	undef *term.Term
	// object is a pointer's provenance, and nil for anything else.
	object *term.Term
}

// value is a scalar, a vector or an aggregate, flattened.
type value []lane

func (env *environment) lane(bits, poison *term.Term) lane {
	return lane{bits: bits, number: bits, poison: poison, undef: env.False}
}

// poisonedIf is l, or poison if a condition holds.
func (env *environment) poisonedIf(l lane, condition *term.Term) lane {
	if condition != env.False {
		l.poison, l.undef = l.poison.Or(condition), env.False
	}
	return l
}

func (l lane) isDefined() *term.Term { return l.poison.Or(l.undef).Not() }

func pickLane(condition *term.Term, yes, no lane) lane {
	l := lane{
		bits: condition.Pick(yes.bits, no.bits), number: condition.Pick(yes.number, no.number),
		poison: condition.Pick(yes.poison, no.poison), undef: condition.Pick(yes.undef, no.undef),
	}
	if yes.object != nil {
		l.object = condition.Pick(yes.object, no.object)
	}
	return l
}

func pickValue(condition *term.Term, yes, no value) value {
	v := make(value, len(yes))
	for i := range v {
		v[i] = pickLane(condition, yes[i], no[i])
	}
	return v
}

// at returns lane i of a vector, or a scalar that stands for every lane.
func (v value) at(i int) lane { return v[min(i, len(v)-1)] }

// refines holds if the source's lane allows the target's.
func (env *environment) refines(source, target lane) *term.Term {
	same := source.bits.Eq(target.bits)
	if source.object != nil {
		same = same.And(env.provenanceRefines(source.object, target.object))
	}
	return env.Any(source.poison, source.undef.And(target.undef), target.poison.Not().And(source.undef.Or(same)))
}

func (env *environment) valueRefines(source, target value) *term.Term {
	var lanes []*term.Term
	// A function that never returns has no result.
	for i := range min(len(source), len(target)) {
		lanes = append(lanes, env.refines(source[i], target[i]))
	}
	return env.All(lanes...)
}

// laneTypes flattens a type.
func laneTypes(t *ir.Type) (types []*ir.Type) {
	switch {
	case t.IsVoid():
		return nil
	case !t.IsVector() && !t.IsAggregate():
		return []*ir.Type{t}
	}
	require(!t.Scalable && !t.Opaque && t.NumElements() <= maxLanes, t)
	for i := range t.NumElements() {
		types = append(types, laneTypes(t.Element(i))...)
		require(len(types) <= maxLanes, t)
	}
	return types
}

// sameLanes tells apart two modules' structs of one name.
func sameLanes(a, b *ir.Type) bool {
	return slices.EqualFunc(laneTypes(a), laneTypes(b), (*ir.Type).Equal)
}

// width is that of a scalar, or of a vector's lanes.
func (env *environment) width(t *ir.Type) int {
	switch t = t.Scalar(); {
	case t.IsInt() && t.Bits <= maxWidth:
		return t.Bits
	case t.IsFloat():
		return formatOf(t).Width()
	case t.IsPointer():
		width, space := env.layout.PointerBits(t.AddrSpace), t.AddrSpace
		isPlain := width == env.layout.IndexBits(space) && !env.layout.IsNonIntegral(space) && !env.layout.NullIsAllOnes(space)
		require(isPlain && width >= 16 && width <= 64 && width%8 == 0, t)
		return width
	}
	refuse(t)
	return 0
}

// regroup reads lanes as those of another width, as a bitcast does.
func (env *environment) regroup(from value, width int) value {
	from = env.lowestFirst(from)
	size := from[0].bits.Width()
	to := make(value, len(from)*size/width)
	for i := range to {
		l := lane{poison: env.False, undef: env.True}
		for position, end := i*width, (i+1)*width; position < end; {
			part, skipped := from[position/size], position%size
			bits := part.bits.Extract(skipped, min(size-skipped, end-position))
			position += bits.Width()
			if l.bits != nil {
				bits = bits.Concat(l.bits)
			}
			l = lane{bits: bits, number: bits, poison: l.poison.Or(part.poison), undef: l.undef.And(part.undef)}
		}
		to[i] = l
	}
	return env.lowestFirst(to)
}

// lowestFirst turns the order of memory into that of significance, and back.
func (env *environment) lowestFirst(v value) value {
	if env.layout.BigEndian {
		v = slices.Clone(v)
		slices.Reverse(v)
	}
	return v
}
