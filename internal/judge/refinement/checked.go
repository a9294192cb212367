package refinement

import (
	"slices"

	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/testfile"
)

// CheckedFunction is a function whose output from opt a test's CHECK lines describe.
type CheckedFunction struct {
	*Function
	Run     *OptRun
	Touched bool
	// Before is the function of that name under the same RUN line at the merge base, or nil.
	Before *Function
}

// CheckedFunctions lists a test's functions under each RUN line that [IR] reads. It lifts and compares nothing.
func CheckedFunctions(t *judge.Test) []CheckedFunction {
	var former []*OptRun
	if base, err := t.Base(); err == nil {
		former = optRuns(t, base)
	}
	var all []CheckedFunction
	for _, run := range optRuns(t, t.Head) {
		before, isTouched := map[string]*Function{}, Touched(t, run.Check)
		if earlier := predecessor(t, run, former); earlier != nil {
			for _, f := range earlier.Functions() {
				before[f.Name] = f
			}
		}
		for _, f := range run.Functions() {
			all = append(all, CheckedFunction{f, run, isTouched(f), before[f.Name]})
		}
	}
	return all
}

func optRuns(t *judge.Test, version *testfile.File) []*OptRun {
	var runs []*OptRun
	w := newWork()
	for _, check := range version.Checks {
		if version.WhyUnjudgeable(check) != "" || w.isSpent() {
			continue
		}
		if run, reason := ReadOpt(&Run{Check: check, Test: version, Settings: t.Settings, AtBase: version != t.Head, work: w}); reason == "" {
			runs = append(runs, run)
		}
	}
	return runs
}

// predecessor returns the former RUN line with the same commands, or else the one with the same prefixes.
func predecessor(t *judge.Test, run *OptRun, former []*OptRun) *OptRun {
	same, _ := formerCheck(t, run.Check)
	i := slices.IndexFunc(former, func(old *OptRun) bool { return old.Check.Run == same.Run })
	if i < 0 {
		i = slices.IndexFunc(former, func(old *OptRun) bool { return slices.Equal(old.Options.Prefixes, run.Options.Prefixes) })
	}
	if i < 0 {
		return nil
	}
	return former[i]
}
