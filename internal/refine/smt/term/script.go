package term

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Query asks whether a formula can hold.
type Query struct {
	Formula *Term
	// ForAll lists the variables for every value of which it must.
	ForAll []*Term
	// Watched are the terms whose values are wanted.
	Watched []*Term
	// Abstract leaves out what [Builder.Define] was told. If the formula then cannot hold, it cannot at all.
	Abstract bool
}

// Script is a query in standard SMT-LIB.
type Script struct {
	// Text sets the logic, and declares and asserts.
	Text string
	// Names are those of the watched terms.
	Names []string
}

// Script spells the query. It fails if a function is applied to a variable of ForAll, or floats occur beside one.
//
// Each result of a function becomes a variable, by Ackermann's reduction, as solvers are fastest on bit-vectors alone.
func (q Query) Script() (Script, bool) {
	b := q.Formula.b
	var script Script
	conjuncts, leaves := []*Term{q.Formula}, []*Term(nil)
	for i, t := range q.Watched {
		if t.kind != application {
			alias := b.Unknown("watched "+strconv.Itoa(i), t.width)
			conjuncts, t = append(conjuncts, alias.Eq(t)), alias
		}
		leaves, script.Names = append(leaves, t), append(script.Names, t.name())
	}
	conjuncts = append(conjuncts, q.congruences(reachable(slices.Concat(conjuncts, leaves)...))...)
	terms := reachable(slices.Concat(conjuncts, leaves)...)
	body := q.definitions(terms)
	logic := "QF_BV"
	switch {
	case len(q.ForAll) > 0 && (len(body) > 0 || q.appliesToBound(terms)):
		return Script{}, false
	case len(q.ForAll) > 0:
		logic = "BV"
	case len(body) > 0:
		logic = "QF_BVFP"
	}
	script.Text = "(set-logic " + logic + ")\n" + q.assertion(terms, append(body, names(conjuncts)...))
	return script, true
}

// congruences say that a function gives equal results for equal arguments.
func (q Query) congruences(terms []*Term) (facts []*Term) {
	earlier := map[string][]*Term{}
	for _, t := range terms {
		if t.kind != application || len(t.args) == 0 || t.definition != "" && !q.Abstract {
			continue
		}
		for _, other := range earlier[t.head] {
			if same := sameArguments(t, other); same != t.b.False {
				facts = append(facts, same.Implies(t.Eq(other)))
			}
		}
		earlier[t.head] = append(earlier[t.head], t)
	}
	return facts
}

func sameArguments(x, y *Term) *Term {
	same := x.b.Bool(x.width == y.width && slices.EqualFunc(x.args, y.args, func(a, b *Term) bool { return a.width == b.width }))
	for i := len(x.args) - 1; i >= 0 && same != x.b.False; i-- {
		same = same.And(x.args[i].Eq(y.args[i]))
	}
	return same
}

func (q Query) definitions(terms []*Term) (formulas []string) {
	for _, t := range terms {
		if t.definition == "" || q.Abstract {
			continue
		}
		operands := []any{t.name()}
		for _, arg := range t.args {
			operands = append(operands, arg.name())
		}
		formulas = append(formulas, fmt.Sprintf(t.definition, operands...))
	}
	return formulas
}

func (q Query) appliesToBound(terms []*Term) bool {
	varies := map[*Term]bool{}
	for _, t := range q.ForAll {
		varies[t] = true
	}
	for _, t := range terms {
		if slices.ContainsFunc(t.args, func(arg *Term) bool { return varies[arg] }) {
			if t.kind == application {
				return true
			}
			varies[t] = true
		}
	}
	return false
}

// assertion names every operation once, with one let for all of the same depth.
func (q Query) assertion(terms []*Term, body []string) string {
	var text strings.Builder
	var levels [][]string
	var bound []string
	for _, t := range terms {
		switch {
		case slices.Contains(q.ForAll, t):
			bound = append(bound, fmt.Sprintf("(%s %s)", t.name(), t.sort()))
		case t.kind == application:
			fmt.Fprintf(&text, "(declare-const %s %s)\n", t.name(), t.sort())
		case t.kind == operation:
			for len(levels) <= t.depth {
				levels = append(levels, nil)
			}
			levels[t.depth] = append(levels[t.depth], "("+t.name()+" ("+t.head+" "+strings.Join(names(t.args), " ")+"))")
		}
	}
	text.WriteString("(assert ")
	open := 1
	bind := func(binder string, bindings []string) {
		if len(bindings) > 0 {
			fmt.Fprintf(&text, "(%s (%s)\n", binder, strings.Join(bindings, " "))
			open++
		}
	}
	bind("forall", bound)
	for _, level := range levels {
		bind("let", level)
	}
	fmt.Fprintf(&text, "(and true %s)%s\n", strings.Join(body, " "), strings.Repeat(")", open))
	return text.String()
}

// name holds nothing of the user's text.
func (t *Term) name() string {
	if t.isConst() {
		return t.head
	}
	return "t" + strconv.Itoa(t.id)
}

func names(terms []*Term) []string {
	list := make([]string, len(terms))
	for i, t := range terms {
		list[i] = t.name()
	}
	return list
}

func (t *Term) sort() string {
	if t.width == 0 {
		return "Bool"
	}
	return fmt.Sprintf("(_ BitVec %d)", t.width)
}
