package missing

import (
	"context"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
)

// rank is a kind of remark. They stand in the order in which they are likely to point at a bug.
type rank int

const (
	// leakedPromise is on an instruction that the fold keeps, and now relies on in more cases.
	leakedPromise rank = iota
	// stalePromise is on one that it changes in place, or copies.
	stalePromise
	neededPromise
	bitwiseLogic
	plainAccess
	singleUse
	definedLanes
	sameOperands
	signedness
	// passedPromise is needed only by the flags of the output.
	passedPromise
	undefinedTest
	unaffectedTest
	droppedFlag
)

func (k rank) rule() string {
	if k == singleUse {
		return report.RuleMissingMultiUse
	}
	return report.RuleMissingNegative
}

// stopsFold reports whether the fold cannot fire without a precondition, and does not just adapt.
func (k rank) stopsFold() bool {
	return k == neededPromise || k == bitwiseLogic || k == plainAccess || k == sameOperands || k == signedness
}

// topic is what the preconditions of all the tests of one fold have in common.
type topic struct {
	kind rank
	// root, place and its user are operations, and detail is a promise's name.
	root, place, user, detail string
	// operand is the place's position in a user that does not commute.
	operand int
}

// breach is an edit of a fold's input that breaks what it may need.
type breach struct {
	edit func(input draft)
	// readings are the ways to carry the edit to the output. The fold is wrong only if it is in all of them.
	readings []func(output draft)
	// claim says what the fold needs, and then what is changed. It is completed by a counterexample.
	claim finding.Text
	// suffix ends the name of the test.
	suffix string
}

// candidate is something that a fold may need.
type candidate struct {
	kind   rank
	at     ir.Value
	detail string
	// breaches are the ways to break it.
	breaches []breach
	// isBrokenBy is given a match of the fold's pattern in another test.
	isBrokenBy func(*match) bool
	// lack completes "No test …".
	lack finding.Text
}

// isImpliedBy reports whether a promise that the fold needs says all that c would.
func (c candidate) isImpliedBy(p *precondition) bool {
	return p.kind == neededPromise && (c.kind == passedPromise && p.at == c.at && p.detail == c.detail || c.detail == allFastMath && isFastMath(p.detail))
}

// precondition is a candidate without which the fold is wrong. Its breaches are those that show so.
type precondition struct {
	candidate
	fold  *fold
	root  *ir.Instruction
	topic topic
	// counterexample is that of the first breach. An extra use has none.
	counterexample *witness.Counterexample
}

func (r *review) preconditionsOf(ctx context.Context, f *fold) []*precondition {
	r.relate(ctx, f)
	var all []*precondition
	var done []ir.Value
	for _, root := range slices.Concat(f.roots, f.conditions) {
		var candidates []candidate
		for _, v := range below(root) {
			if !slices.Contains(done, v) {
				done, candidates = append(done, v), append(candidates, r.candidatesAt(f, root, v)...)
			}
		}
		var own []*precondition
		for _, c := range append(candidates, f.fastMath(root)...) {
			if slices.ContainsFunc(own, c.isImpliedBy) {
				continue
			}
			if p := r.try(ctx, f, c); p != nil {
				own = append(own, p)
			}
		}
		if c, ok := f.extraUse(root); ok {
			own = append(own, &precondition{candidate: c, fold: f})
		}
		for _, p := range own {
			p.root, p.topic = root, topic{kind: p.kind, root: familyOf(root), place: familyOf(p.at), detail: p.detail}
			if uses := usesAmong(instructionsBelow(root), p.at); len(uses) == 1 {
				p.topic.user = familyOf(uses[0].user)
				if !viewOf(uses[0].user).commutes {
					p.topic.operand = uses[0].n
				}
			}
		}
		all = append(all, own...)
	}
	return all
}

// familyOf names a value's operation so that the twins of one fold agree.
func familyOf(v ir.Value) string {
	inst, ok := v.(*ir.Instruction)
	if !ok {
		return ""
	}
	name := viewOf(inst).operation
	if name == "or" {
		return "and"
	}
	return strings.Replace(name, "max", "min", 1)
}

func (r *review) try(ctx context.Context, f *fold, c candidate) *precondition {
	p := &precondition{candidate: c, fold: f}
	p.breaches = nil
	for _, breach := range c.breaches {
		// Every stale promise is worth a test of its own. For the others, one way to break them is enough.
		if len(p.breaches) > 0 && c.kind > stalePromise {
			break
		}
		if counterexample := r.refute(ctx, f, breach); counterexample != nil {
			p.breaches = append(p.breaches, breach)
			if p.counterexample == nil {
				p.counterexample = counterexample
			}
		}
	}
	if p.counterexample == nil {
		return nil
	}
	return p
}

// refute returns the counterexample to the first reading of a breach, if every reading has one that LLVM would not live with.
func (r *review) refute(ctx context.Context, f *fold, t breach) (first *witness.Counterexample) {
	input := newDraft(f.input)
	t.edit(input)
	for _, carry := range t.readings {
		output := newDraft(f.output)
		for _, p := range input.Params[len(output.Params):] {
			mutate.AddParam(output.Function, p.Typ)
		}
		carry(output)
		c := r.check(ctx, input.Function, output.Function, f.options).Counterexample
		if c == nil || c.Weakness != witness.NotWeak {
			return nil
		}
		if first == nil {
			first = c
		}
	}
	return first
}
