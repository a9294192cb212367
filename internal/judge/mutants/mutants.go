// Package mutants looks for the miscompile that a change's tests do not show. It edits the functions
// that the change touches, puts the mutants through the user's opt, and judges what comes out by refinement.
//
// A pipeline is one RUN line of one test. Each has its own share of the budget and its own
// random numbers, and learns only between rounds, so no result depends on the number of cores.
package mutants

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/report"
)

// Rules are those that a hunt raises.
var Rules = []string{report.RuleMutantMiscompile, report.RuleMutantCrash}

// Options say which builds try how many mutants.
type Options struct {
	// Build is that of the change. Base is one without it, or nil.
	Build, Base *tool.Build
	// Budget is the most mutants for all tests together.
	Budget int
	Seed   uint64
}

// Result is what a hunt gave.
type Result struct {
	Findings []finding.Finding
	Mutants  []report.Mutants
	Skipped  []report.Skip
}

// Hunt mutates the changed functions of tests, which belong to one change. If the context
// ends, it reports what it has found so far. progress hears of each number of mutants tried.
func Hunt(ctx context.Context, tests []*judge.Test, options Options, progress func(tried int)) Result {
	var result Result
	pipelines := result.plan(ctx, tests, options)
	var tried atomic.Int64
	iter.ForEach(pipelines, func(p **pipeline) {
		var err error
		crash := panics.Try(func() {
			err = (*p).hunt(ctx, func(more int) { progress(int(tried.Add(int64(more)))) })
		})
		switch {
		case crash != nil:
			(*p).fault = finding.Textf("reviewbot failed on its mutants: %s", crash.Value)
		case err != nil && ctx.Err() == nil:
			(*p).fault = finding.Textf("the build could not be started: %s", err)
		}
	})
	result.reportCauses(pipelines, options)
	result.count(pipelines, ctx.Err() == nil)
	return result
}

// skip records, once, that not all of a test was mutated.
func (r *Result) skip(t *judge.Test, reason finding.Text, fault bool) {
	for _, rule := range Rules {
		skip := report.Skip{Path: t.File.Path, Rule: rule, Reason: reason, Fault: fault}
		if t.Rules.IsOn(rule) && !slices.Contains(r.Skipped, skip) {
			r.Skipped = append(r.Skipped, skip)
		}
	}
}

// count adds each function's numbers up over its RUN lines, and says what was left out.
func (r *Result) count(pipelines []*pipeline, finished bool) {
	type function struct{ path, name string }
	rows := map[function]int{}
	for _, p := range pipelines {
		if p.fault != "" {
			r.skip(p.test, p.fault, true)
		}
		for _, reason := range p.shortfalls() {
			if finished {
				r.skip(p.test, reason, false)
			}
		}
		for _, s := range p.seeds {
			f := function{p.test.File.Path, s.name}
			if _, known := rows[f]; !known {
				rows[f], r.Mutants = len(r.Mutants), append(r.Mutants, report.Mutants{Path: f.path, Function: f.name})
			}
			row := &r.Mutants[rows[f]]
			row.Tried, row.Transformed = row.Tried+s.tried, row.Transformed+s.transformed
			row.Judged, row.Refuted = row.Judged+s.judged, row.Refuted+s.refuted
		}
	}
}
