package term

import (
	"slices"

	"reviewbot/internal/refine/num"
)

// Not negates a boolean, or every bit of a bit-vector.
func (t *Term) Not() *Term {
	switch {
	case t.is("not"), t.is("bvnot"):
		return t.args[0]
	case t.width == 0 && t.isConst():
		return t.b.Bool(t == t.b.False)
	case t.width == 0:
		return t.b.operate("not", 0, t)
	case t.isConst():
		return t.b.Const(t.value.Not())
	case t.width == 1:
		return t.IsSet().Not().Bit()
	}
	return t.b.operate("bvnot", t.width, t)
}

// All is the conjunction of booleans. It is kept as a flat set, so that neither order nor grouping tells two apart.
func (b *Builder) All(terms ...*Term) *Term {
	var set []*Term
	for _, t := range terms {
		switch {
		case t == b.False:
			return t
		case t.is("and"):
			set = append(set, t.args...)
		case t != b.True:
			set = append(set, t)
		}
	}
	slices.SortFunc(set, byAge)
	set = slices.Compact(set)
	switch {
	case len(set) == 0:
		return b.True
	case len(set) == 1:
		return set[0]
	case slices.ContainsFunc(set, func(t *Term) bool { return t.is("not") && follows(t.args[0], set) }):
		return b.False
	}
	return b.operate("and", 0, set...)
}

// follows reports whether t is one of a sorted set of booleans, or a conjunction of some.
func follows(t *Term, set []*Term) bool {
	if t.is("and") {
		return !slices.ContainsFunc(t.args, func(part *Term) bool { return !follows(part, set) })
	}
	_, found := slices.BinarySearchFunc(set, t, byAge)
	return found
}

// Any is the disjunction of booleans.
func (b *Builder) Any(terms ...*Term) *Term {
	negated := make([]*Term, len(terms))
	for i, t := range terms {
		negated[i] = t.Not()
	}
	return b.All(negated...).Not()
}

// Implies is true unless t is and u is not.
func (t *Term) Implies(u *Term) *Term { return t.b.All(t, u.Not()).Not() }

// Pick is yes if the boolean t holds, and else no.
func (t *Term) Pick(yes, no *Term) *Term {
	switch b := t.b; {
	case t == b.True, yes == no:
		return yes
	case t == b.False:
		return no
	case t.is("not"):
		return t.args[0].Pick(no, yes)
	case yes.is("ite") && yes.args[0] == t:
		return t.Pick(yes.args[1], no)
	case no.is("ite") && no.args[0] == t:
		return t.Pick(yes, no.args[2])
	case yes == b.True:
		return t.Or(no)
	case yes == b.False:
		return t.Not().And(no)
	case no == b.True:
		return t.Implies(yes)
	case no == b.False:
		return t.And(yes)
	case yes.width == 1:
		return t.Pick(yes.IsSet(), no.IsSet()).Bit()
	}
	return t.b.operate("ite", yes.width, t, yes, no)
}

// Bit turns a boolean into one bit.
func (t *Term) Bit() *Term {
	switch {
	case t.isConst():
		return t.b.Const(t.value)
	case t.is("=") && t.args[0].width == 1 && t.args[1].isOnes():
		return t.args[0]
	}
	return t.b.operate("ite", 1, t, t.b.Int(1, 1), t.b.Int(1, 0))
}

// IsSet turns one bit into a boolean.
func (t *Term) IsSet() *Term {
	switch {
	case t.isConst():
		return t.b.Bool(!t.isZero())
	case t.is("ite"):
		return t.args[0] // only Bit makes a choice between single bits
	}
	return t.b.operate("=", 0, t, t.Int(1))
}

// Eq compares two booleans or bit-vectors.
func (t *Term) Eq(u *Term) *Term {
	x, y := Ordered(t, u)
	switch b := t.b; {
	case x == y || x.isConst():
		return b.Bool(x == y)
	case x.width == 1:
		return x.IsSet().Eq(y.IsSet())
	case x.width == 0 && y.isConst():
		return y.Pick(x, x.Not())
	case x.is("not"):
		return x.args[0].Eq(y).Not()
	case y.is("not"):
		return x.Eq(y.args[0]).Not()
	case x.width == 0:
		return b.operate("=", 0, x, y)
	case y.isConst() && x.is("ite") && x.args[1].isConst() && x.args[2].isConst():
		return x.args[0].Pick(x.args[1].Eq(y), x.args[2].Eq(y))
	}
	return equalSums(x, y)
}

// equalSums moves constant offsets to one side, which decides most comparisons of addresses.
func equalSums(x, y *Term) *Term {
	b := x.b
	left, leftOffset := x.splitOffset()
	if y.isConst() {
		return b.operate("=", 0, left, b.Const(y.value.Sub(leftOffset)))
	}
	right, rightOffset := y.splitOffset()
	if left == right {
		return b.Bool(leftOffset.Eq(rightOffset))
	}
	if left.id > right.id {
		left, right, leftOffset, rightOffset = right, left, rightOffset, leftOffset
	}
	return b.operate("=", 0, left, right.Add(b.Const(rightOffset.Sub(leftOffset))))
}

// Ne is the negation of [Term.Eq].
func (t *Term) Ne(u *Term) *Term { return t.Eq(u).Not() }

// IsZero compares a bit-vector with zero.
func (t *Term) IsZero() *Term { return t.Eq(t.Int(0)) }

// Negative tests the highest bit.
func (t *Term) Negative() *Term { return t.Extract(t.width-1, 1).IsSet() }

// Less compares two bit-vectors.
func (t *Term) Less(u *Term, signed bool) *Term {
	head, least := "bvult", num.Zero(t.width)
	if signed {
		head, least = "bvslt", num.MinSigned(t.width)
	}
	switch {
	case t.isConst() && u.isConst():
		return t.b.Bool(t.value.Less(u.value, signed))
	case t == u, u.isConst() && u.value.Eq(least), t.isConst() && t.value.Eq(least.Not()):
		return t.b.False
	case t.isConst():
		return u.Less(t.Add(t.Int(1)), signed).Not()
	case signed && u.isZero():
		return t.Negative()
	case u.isConst() && u.value.Eq(least.Add(num.New(t.width, 1))):
		return t.Eq(t.b.Const(least))
	}
	return t.b.operate(head, 0, t, u)
}

// AtMost is less or equal.
func (t *Term) AtMost(u *Term, signed bool) *Term { return u.Less(t, signed).Not() }
