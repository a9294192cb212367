package missing

import (
	"fmt"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine/explain"
)

// remarkMissing speaks for all the folds that lack the test of one topic, through the shortest.
func (r *review) remarkMissing(group []*precondition) {
	p := slices.MinFunc(group, func(a, b *precondition) int { return len(instructions(a.fold.input)) - len(instructions(b.fold.input)) })
	standing := r.code().standingOf(p)
	if standing == beyondDoubt {
		return
	}
	f, line := p.fold, p.fold.Input.First
	if inst, ok := p.at.(*ir.Instruction); ok {
		line = inst.Pos.Line
	}
	remark := finding.Finding{
		Rule: p.kind.rule(), Severity: finding.Nit, Line: anchor(f.test, f.Function, line), Message: p.breaches[0].claim,
		Scope: f.Name, Subject: fmt.Sprint(p.breaches[0].suffix, " ", f.name(p.at)), Reproducer: p.reproducer(),
	}
	if c := p.counterexample; c != nil {
		remark.Message += ", " + explain.Sentence(c, explain.Sides{Source: "the input", Target: "the folded code"}, 0)
		remark.Counterexample = explain.JSON(c)
	}
	if standing == neverAsked {
		remark.Severity, remark.Inline = finding.Warning, true
		remark.Message += finding.Textf(". No test %s, and %s and the code around it have nothing like %s: is this case handled?",
			p.lack, r.code().edited[0], finding.Text(strings.ReplaceAll(string(finding.List(waysFor(p).usual, 2)), ", ", " or ")))
	} else {
		remark.Message += finding.Textf(". No test %s.", p.lack)
	}
	r.remark(f.test, p.kind, remark)
}

// anchor returns a line of a function if the change adds it, and else the first that it does add.
func anchor(t *judge.Test, f *refinement.Function, line int) int {
	if t.Diff.Added.Has(line) {
		return line
	}
	first := min(f.Input.First, f.Checks.First)
	if added, ok := t.Diff.Added.From(first); ok && added.First <= max(f.Input.Last, f.Checks.Last) {
		return max(added.First, first)
	}
	return line
}

// reproducer returns the missing tests as a whole file, without CHECK lines: those are for the update script to write.
func (p *precondition) reproducer() string {
	f := p.fold
	module := f.input.Module.CloneEmpty()
	for _, breach := range p.breaches {
		input := newDraft(f.input)
		breach.edit(input)
		name := f.Name + "_" + breach.suffix
		for n := 2; f.input.Module.Lookup(name) != nil || module.Lookup(name) != nil; n++ {
			name = fmt.Sprint(f.Name, "_", breach.suffix, n)
		}
		module.Import(input.Function, name)
	}
	version := f.Run.Settings.LLVMVersion
	module.StripDebugInfo()
	module.Downgrade(version)
	return "; RUN: " + f.Run.Run.Run.Text + "\n" + ir.NewPrinter(module, version).Module()
}
