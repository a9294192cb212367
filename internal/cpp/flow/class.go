package flow

import (
	"slices"
	"strings"

	"reviewbot/internal/cpp/api"
	"reviewbot/internal/cpp/syntax"
)

// Chance says how likely a value is to be of some kind.
type Chance int

// The chances, in rising order.
const (
	Never Chance = iota
	// Restricted is for a value that passed a test which is not understood, and which may well rule the kind out.
	Restricted
	// Open is for a value of which nothing is known.
	Open
	// Possibly is for a value that the input chooses freely, or that the code itself expects to be of the kind at times.
	Possibly
	Surely
)

// ClassTest returns the value whose class v tests, and the classes, if v is an isa or a dyn_cast.
func (v *Value) ClassTest() (subject *Value, classes []syntax.Type) {
	if v.Source != Expression {
		return Nothing, nil
	}
	switch n := v.Node; {
	case n.IsIsa(), n.IsDynCast(), n.IsCastInCondition():
		subject = v.Arg(0)
	case n.IsCall("getAs", "dyn_cast", "isa") && len(n.TypeArgs()) > 0 && len(v.Args) == 0:
		subject = v.Operand
	default:
		return Nothing, nil
	}
	for _, class := range v.Node.TypeArgs() {
		classes = append(classes, v.file().Spelled(class))
	}
	return subject, classes
}

// TestsFor reports whether v asks if some value is of a kind.
func (v *Value) TestsFor(kind api.Family) bool {
	_, classes := v.ClassTest()
	return slices.ContainsFunc(classes, kind.Has) || v.IsCall(kind.Predicates...) || v.Is(syntax.Qualified) && slices.Contains(kind.Opcodes, v.Node.Name())
}

// chance returns what a fact says of whether a value is of a kind: Never, Surely, or else Open.
func (f Fact) chance(v *Value, kind api.Family) Chance {
	is := map[bool]Chance{true: Surely, false: Never}
	if left, right, equal := f.Compares(); left.IsCall("getOpcode") && left.Operand.Same(v) && right.Is(syntax.Qualified) {
		if isKind := slices.Contains(kind.Opcodes, right.Node.Name()); isKind || equal && len(kind.Opcodes) > 0 {
			return is[isKind && equal]
		}
	}
	subject, classes := f.Cond.ClassTest()
	switch left, right, equal := f.Compares(); {
	case equal && left.Same(v) && right.IsCall("end", "instr_end"):
		return Never
	case f.label != nil:
	case f.Cond.IsCall(kind.Predicates...) && f.Cond.Operand.Same(v):
		return is[f.Holds]
	case f.Holds && f.Cond.IsCall("match") && f.Cond.Arg(0).Same(v) && len(kind.Opcodes) > 0:
		return Never
	case f.Holds && f.Cond.IsCall("isVoidTy") && f.Cond.Operand.Operand.Same(v) && kind.GivesValue:
		return Never
	case !subject.Same(v):
	case f.Holds && !slices.ContainsFunc(classes, kind.MayHave):
		return Never
	case f.Holds && !slices.ContainsFunc(classes, func(class syntax.Type) bool { return !kind.Has(class) }):
		return Surely
	case !f.Holds && slices.ContainsFunc(classes, func(class syntax.Type) bool { return slices.Contains(kind.Classes, class.Class()) }):
		return Never
	}
	return Open
}

// rulesOut reports whether the fact, or what follows from it, says that a value is not of a kind.
func (f Fact) rulesOut(v *Value, kind api.Family) bool {
	return f.implies(func(f Fact) bool { return f.chance(v, kind) == Never }, 0)
}

// Inspects reports whether the fact comes of asking something about a value that may depend on its class.
func (f Fact) Inspects(v *Value) bool {
	if left, right, equal := f.Compares(); equal && (left.Same(v) || right.Same(v)) {
		return true
	}
	return f.Mentions(func(part *Value) bool {
		if subject, _ := part.ClassTest(); !part.Is(syntax.Call) || subject.Exists() || part.inner() != nil || part.Call().IgnoresClass() || part.Call().Creates() {
			return false
		}
		return part.Takes(v)
	})
}

// MayBe returns the chance that the value is of a kind at its use.
func (u Use) MayBe(kind api.Family) Chance {
	return u.mayBe(kind, map[*Value]Chance{})
}

// maxFollowed bounds how many values one question follows.
const maxFollowed = 200

func (u Use) mayBe(kind api.Family, followed map[*Value]Chance) Chance {
	if u.Value.Is(syntax.Null) || u.Value.Source == Unknown && u.Value.Exists() {
		return Never
	}
	isKnown := func(chance Chance) bool {
		return u.At.Knows(func(f Fact) bool { return f.chance(u.Value, kind) == chance })
	}
	switch declared := u.declaredChance(kind); {
	case declared != Open:
		return declared
	case isKnown(Never), u.IsFalse():
		return Never
	case isKnown(Surely):
		return Surely
	}
	chance := u.Value.originChance(kind, followed)
	switch {
	case chance == Never || chance == Surely:
		return chance
	case u.At.Knows(func(f Fact) bool { return f.chance(u.Value, kind) == Never || f.Inspects(u.Value) }):
		return Restricted
	case u.isExpectedToBe(kind), chance == Open && u.isAdmittedToBeAnything():
		return Possibly
	}
	return chance
}

// isAdmittedToBeAnything reports whether the code has asked if the value is an instruction at all.
// What a data member holds, its class has chosen.
func (u Use) isAdmittedToBeAnything() bool {
	asks := func(test *Value) bool {
		subject, classes := test.ClassTest()
		return subject.Same(u.Value) && len(classes) == 1 && classes[0].Is("Instruction")
	}
	return !u.Value.Object().Is(syntax.Identifier) && (asks(u.Value) || u.At.Knows(func(f Fact) bool { return f.Holds && asks(f.Cond) }))
}

// declaredChance goes by the types of the value and of the casts that it went through.
func (u Use) declaredChance(kind api.Family) Chance {
	types := []syntax.Type{u.Node.Type()}
	for v := u.Value; v != nil && v.Exists(); v = v.inner() {
		types = append(types, v.Type())
	}
	switch {
	case slices.ContainsFunc(types, kind.Has):
		return Surely
	case slices.ContainsFunc(types, func(t syntax.Type) bool {
		return (api.IsIRObject(t) || strings.HasSuffix(t.Name, "Inst")) && !kind.MayHave(t)
	}):
		return Never
	}
	return Open
}

// isExpectedToBe reports whether a path leads here from a branch that found the value to be of the kind.
func (u Use) isExpectedToBe(kind api.Family) bool {
	expected := false
	if u.At.block != nil {
		u.At.searchBack(func(b *block) bool {
			expected = expected || b.fact.implies(func(f Fact) bool { return f.chance(u.Value, kind) == Surely }, 0)
			return !expected && !b.fact.rulesOut(u.Value, kind)
		})
	}
	return expected
}

func (v *Value) originChance(kind api.Family, followed map[*Value]Chance) Chance {
	object := v.Object()
	if chance, isFollowed := followed[object]; isFollowed {
		return chance
	}
	switch call := object.Call(); {
	case len(followed) > maxFollowed:
		return Restricted
	case call.Name == "clone" && object.Operand.Exists():
		original := Use{object.Operand, object.At, object.Node.Receiver()}.mayBe(kind, followed)
		if original == Possibly {
			return Open // Code that copies a PHI treats it apart.
		}
		return original
	case call.Creates():
		return map[bool]Chance{true: Surely, false: Never}[call.CreatesA(kind)]
	case call.Name == "getTerminator":
		return map[bool]Chance{true: Surely, false: Never}[slices.Contains(kind.Predicates, "isTerminator")]
	case (call.SkipsPHIs() || object.isOfEntryBlock()) && slices.Contains(kind.Predicates, "isPHI"):
		return Never
	case object.isScreened():
		return Restricted
	case object.IsArbitrary():
		return Possibly
	}
	origins := object.Origins()
	if len(origins) == 0 {
		return Open
	}
	followed[object] = Never // A cycle adds nothing.
	least, most := Surely, Never
	for _, origin := range origins {
		chance := origin.mayBe(kind, followed)
		least, most = min(least, chance), max(most, chance)
	}
	if most == Surely && least < Surely {
		most = Possibly
	}
	followed[object] = most
	return most
}
