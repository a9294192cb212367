package refinement

import (
	"context"
	"errors"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/refine"
)

// Touched returns a test of whether the change touches a function under a RUN line:
// its input, its CHECK lines, or that RUN line, which gives every function a new output to answer for.
func Touched(t *judge.Test, check lit.Check) func(*Function) bool {
	if isNewRun(t, check) {
		return func(*Function) bool { return true }
	}
	return func(f *Function) bool { return isEdited(t, f) }
}

func isEdited(t *judge.Test, f *Function) bool {
	lines := t.Diff.HeadTouched
	return lines.Overlaps(f.Checks.First, f.Checks.Last) || lines.Overlaps(f.Input.First, f.Input.Last)
}

func isNewRun(t *judge.Test, check lit.Check) bool {
	if _, err := t.Base(); err != nil && !errors.Is(err, change.ErrAbsent) {
		return t.Diff.Added.Overlaps(check.Run.Line, check.Run.EndLine)
	}
	old, found := formerCheck(t, check)
	return !found || !slices.Equal(old.Options.ActivePrefixes(), check.Options.ActivePrefixes())
}

// formerCheck returns the FileCheck command that read the same commands' output at the
// merge base, in a test that had to pass. Of several, it prefers one with the same prefixes.
func formerCheck(t *judge.Test, check lit.Check) (former lit.Check, found bool) {
	base, err := t.Base()
	if err != nil {
		return former, false
	}
	sameCommand := func(a, b lit.Command) bool { return a.Tool == b.Tool && slices.Equal(a.Args, b.Args) }
	for _, old := range base.Checks {
		if old.Source != check.Source || !slices.EqualFunc(old.Chain, check.Chain, sameCommand) || base.WhyUnjudgeable(old) != "" {
			continue
		}
		former, found = old, true
		if slices.Equal(old.Options.ActivePrefixes(), check.Options.ActivePrefixes()) {
			break
		}
	}
	return former, found
}

const (
	// stepsForRegenerated is shared by a test's old functions, as one change may regenerate hundreds of them alike.
	stepsForRegenerated = 60 * refine.DefaultSteps
	// leastSteps still tries a small function's boundary values.
	leastSteps = refine.DefaultSteps / 50
)

// plan returns the work on the touched functions: first the new ones, and then those whose input the merge base has.
func (r *refiner) plan(ctx context.Context, run *Run, language *Language, touched []*Function) []task {
	var fresh, regenerated []task
	for _, f := range touched {
		if body, existed := r.formerBodies()[f.Name]; existed && body == bodyOf(r.Head, f.Name, f.Input) {
			regenerated = append(regenerated, task{function: f})
		} else {
			fresh = append(fresh, task{function: f})
		}
	}
	if len(regenerated) == 0 {
		return fresh
	}
	before := r.formerFunctions(ctx, run, language)
	for i := range regenerated {
		regenerated[i].before = before[regenerated[i].function.Name]
		regenerated[i].maxSteps = max(stepsForRegenerated/len(r.Head.Checks)/len(regenerated), leastSteps)
	}
	return append(fresh, regenerated...)
}

// formerBodies returns the input of each function at the merge base, by name.
func (r *refiner) formerBodies() map[string]string {
	base, err := r.Base()
	if r.bodies == nil && err == nil {
		r.bodies = map[string]string{}
		for _, f := range base.Functions() {
			r.bodies[f.Name] = bodyOf(base, f.Name, change.Range{First: f.Line, Last: f.EndLine})
		}
	}
	return r.bodies
}

// formerFunctions returns, by name, what the same commands were expected to print at the merge base.
func (r *refiner) formerFunctions(ctx context.Context, run *Run, language *Language) map[string]*Function {
	old, found := formerCheck(r.Test, run.Check)
	if !found || run.Output != nil {
		return nil
	}
	base, _ := r.Base()
	functions, _ := language.Read(ctx, &Run{Check: old, Test: base, Settings: r.Settings, AtBase: true, work: r.work})
	byName := map[string]*Function{}
	for _, f := range functions {
		byName[f.Name] = f
	}
	return byName
}

// isRenaming tells whether a pair differs from what a function was before only in the names of values and blocks.
func isRenaming(pair *Pair, before *Function) bool {
	old, reason := before.Lift()
	return reason == "" && old.Options.Legacy == pair.Options.Legacy &&
		ir.SameFunction(old.Target, pair.Target) && ir.SameFunction(old.Source, pair.Source)
}
