package encode

import (
	"math/big"

	"reviewbot/internal/llvm/ir"
	callers "reviewbot/internal/refine/exec/memory"
	"reviewbot/internal/refine/num"
	"reviewbot/internal/refine/smt/term"
	"reviewbot/internal/refine/witness"
)

// Witness reads a solver's values as an input for the interpreter.
type Witness struct {
	// Placement keeps a solution to what the interpreter can be given.
	Placement *term.Term
	// Watched are the terms whose values it needs.
	Watched []*term.Term

	env     *environment
	values  map[*term.Term]num.Int
	readers []func() []witness.Answer
	// provided counts the objects that the arguments so far have brought, and pointers those that they might have.
	provided *term.Term
	pointers int
}

// NeedsPlacing reports whether the input is more than numbers as arguments.
func (p *Encoding) NeedsPlacing() bool { return p.hasPointers || len(p.callResults) > 0 }

// Arguments is the witness of a pair that needs no placing.
func (p *Encoding) Arguments() *Witness {
	v := &Witness{env: p.environment, Placement: p.True, provided: p.Int(objectWidth, 0)}
	for i, argument := range p.arguments {
		for n, l := range argument {
			q := witness.Question{Slot: witness.Slot{Role: witness.Argument, Lane: n}, Index: i}
			if l.object == nil {
				v.number(q, l, p.Int(callsWidth, int64(i)))
			} else {
				v.pointer(q, l, laneTypes(p.source.Params[i].Typ)[n])
			}
		}
	}
	return v
}

// Placed is the witness of any pair. Its objects lie where the interpreter puts them, its callees return, and its memory holds no poison.
func (p *Encoding) Placed() *Witness {
	v := p.Arguments()
	seen := map[*term.Term]bool{}
	for _, result := range p.callResults {
		v.place(result.returns)
		for n, l := range result.value {
			if l.object == nil && !seen[l.bits] {
				seen[l.bits] = true
				v.number(witness.Question{Slot: witness.Slot{Role: witness.CallResult, Lane: n}}, l, result.number)
			}
		}
	}
	for _, at := range p.firstRead {
		v.memory(at)
	}
	v.place(p.All(p.facts...))
	return v
}

// Input takes the values of the watched terms.
func (v *Witness) Input(values []*big.Int) witness.Input {
	v.values = map[*term.Term]num.Int{}
	for i, t := range v.Watched {
		v.values[t] = num.FromBig(max(t.Width(), 1), values[i])
	}
	var input witness.Input
	for _, read := range v.readers {
		input.Answers = append(input.Answers, read()...)
	}
	return input
}

func (v *Witness) place(condition *term.Term) { v.Placement = v.Placement.And(condition) }

// watch returns the function that gives a term's value, once there is a solution.
func (v *Witness) watch(t *term.Term) func() num.Int {
	if value, isConstant := t.Value(); isConstant {
		return func() num.Int { return value }
	}
	v.Watched = append(v.Watched, t)
	return func() num.Int { return v.values[t] }
}

func (v *Witness) number(q witness.Question, l lane, index *term.Term) {
	bits, poison, turn := v.watch(l.bits), v.watch(l.poison), v.watch(index)
	v.readers = append(v.readers, func() []witness.Answer {
		q.Index = int(turn().Uint64())
		return []witness.Answer{{Question: q, Choice: witness.Choice{Bits: bits(), State: stateOf(poison())}}}
	})
}

func stateOf(poison num.Int) witness.State {
	if poison.IsZero() {
		return witness.Defined
	}
	return witness.Poison
}

// pointer numbers objects as the interpreter does: from 1, in the order in which arguments first point to them.
func (v *Witness) pointer(q witness.Question, p lane, t *ir.Type) {
	next := v.provided.Add(v.provided.Int(1))
	isNull, isNew := p.object.IsZero(), p.object.Eq(next)
	v.place(v.env.All(p.object.AtMost(next, false), p.poison.Implies(isNull), isNull.Implies(p.bits.IsZero())))
	v.provided = isNew.Pick(next, v.provided)
	v.pointers++

	width := p.bits.Width()
	base, reach := callers.InputExtent(v.pointers-1, width)
	low, high := v.env.bounds(v.env.Int(objectWidth, int64(v.pointers)), t)
	v.place(v.env.Const(num.New(width, base-reach)).AtMost(low, false).And(high.AtMost(v.env.Const(num.New(width, base+reach)), false)))

	address, poison, object, fresh := v.watch(p.bits), v.watch(p.poison), v.watch(p.object), v.watch(isNew)
	v.readers = append(v.readers, func() []witness.Answer {
		choice := witness.Choice{Bits: num.Zero(width), State: stateOf(poison()), Null: object().IsZero()}
		if !choice.Null {
			choice.Bits = offsetIn(object(), address())
		}
		if fresh().IsZero() {
			choice.Alias = int(object().Uint64())
		}
		return []witness.Answer{{Question: q, Choice: choice}}
	})
}

// offsetIn takes the number of an object that the caller provides.
func offsetIn(object, address num.Int) num.Int {
	base, _ := callers.InputExtent(int(object.Uint64())-1, address.Width())
	return address.Sub(num.New(address.Width(), base))
}

func (v *Witness) memory(at place) {
	cell := v.env.givenMemory(v.env.Int(callsWidth, 0)).at(at)
	v.place(cell.poison.Not())
	bits, object, address := v.watch(cell.bits), v.watch(at.object), v.watch(at.address)
	start := v.watch(v.env.startOf(at.object))
	v.readers = append(v.readers, func() []witness.Answer {
		var where witness.Address
		switch n := int(object().Uint64()); {
		case n >= 1 && n <= v.pointers:
			where = witness.Address{Object: witness.Object{Provided: n}, Offset: offsetIn(object(), address()).Int64()}
		case n >= firstGlobal && n < firstGlobal+len(v.env.globals):
			where = witness.Address{Object: witness.Object{Global: "@" + v.env.globals[n-firstGlobal].name}, Offset: address().Sub(start()).Int64()}
		default:
			return nil
		}
		q := witness.Question{Slot: witness.Slot{Role: witness.Contents}, Address: where}
		return []witness.Answer{{Question: q, Choice: witness.Choice{Bits: bits()}}}
	})
}

func (env *environment) startOf(object *term.Term) *term.Term {
	low, _ := env.bounds(object, env.accessed)
	return low
}
