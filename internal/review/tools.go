package review

import (
	"context"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/mutants"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/report"
)

// Tools are the programs that a user has named for a review to start. The zero value starts none.
type Tools struct {
	// Build is that of the change, and Base one without it. Either may be nil.
	Build, Base *tool.Build
	// Mutants is the budget for the whole review, and Seed picks which are tried.
	Mutants int
	Seed    uint64
	// Solver is the name or path of an SMT solver, or empty.
	Solver string
}

// huntMutants comes last, as it takes longest and is the most useful when cut short.
func (r *reviewer) huntMutants(ctx context.Context) {
	if r.tools.Build == nil || r.tools.Mutants == 0 {
		return
	}
	r.report.IsMended = func(f finding.Finding) bool {
		return slices.Contains(mutants.Rules, f.Rule) && mutants.IsMended(context.WithoutCancel(ctx), f, r.tools.Build, r.settings)
	}
	tests := r.mutableTests()
	if ctx.Err() == nil {
		const stage = "trying mutants"
		r.progress(stage, 0, r.tools.Mutants)
		options := mutants.Options{Build: r.tools.Build, Base: r.tools.Base, Budget: r.tools.Mutants, Seed: r.tools.Seed}
		result := mutants.Hunt(ctx, tests, options, func(tried int) { r.progress(stage, tried, r.tools.Mutants) })
		r.report.Findings = append(r.report.Findings, result.Findings...)
		r.report.Skipped = append(r.report.Skipped, result.Skipped...)
		r.report.Mutants = result.Mutants
	}
	switch {
	case ctx.Err() != nil:
		for _, t := range tests {
			r.skipMutants(t.File, whyStopped(ctx), true)
		}
	case len(r.report.Mutants) == 0 && !slices.ContainsFunc(r.report.Skipped, func(s report.Skip) bool { return slices.Contains(mutants.Rules, s.Rule) }):
		r.report.Notes = append(r.report.Notes, "No mutants were tried: they come from the functions that the change touches in tests of `opt`.")
	}
}

func (r *reviewer) mutableTests() []*judge.Test {
	var tests []*judge.Test
	for _, file := range r.judged {
		isOn := slices.ContainsFunc(mutants.Rules, r.settings.For(file.Path).IsOn)
		if !isOn || file.Status == change.Removed || !testfile.IsIR(file.Path) {
			continue
		}
		if t, reason := judge.Open(r.change, file, r.settings); reason != "" {
			r.skipMutants(file, reason, false)
		} else {
			tests = append(tests, t)
		}
	}
	return tests
}

func (r *reviewer) skipMutants(file *change.File, reason finding.Text, fault bool) {
	for _, rule := range mutants.Rules {
		if r.settings.For(file.Path).IsOn(rule) {
			r.report.Skipped = append(r.report.Skipped, report.Skip{Path: file.Path, Rule: rule, Reason: reason, Fault: fault})
		}
	}
}

// wasOn is false for the rules that lacked their tools.
func (r *reviewer) wasOn(rule, path string) bool {
	if report.NeedsBuild(rule) && r.tools.Build == nil || slices.Contains(mutants.Rules, rule) && r.tools.Mutants == 0 {
		return false
	}
	return r.settings.For(path).IsOn(rule)
}
