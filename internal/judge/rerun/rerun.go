// Package rerun runs a changed test's RUN lines with the user's build. It raises check-fails,
// and leaves the real output for the methods after it to judge.
package rerun

import (
	"context"
	"sync"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/report"
)

// Method runs tests with a build of the change. base is a build without it, or nil.
func Method(build, base *tool.Build) judge.Method {
	return judge.Method{
		Rules: []string{report.RuleFails}, Extensions: []string{".ll", ".mir"},
		Start: func(t *judge.Test) judge.Judge { return &runner{Test: t, build: build, base: base} },
	}
}

// runner runs one test.
type runner struct {
	*judge.Test
	build, base *tool.Build
	// passed counts the FileCheck commands that the build satisfies.
	passed int
}

// Run gives no verdict: a test that passes may still be wrong.
func (r *runner) Run(ctx context.Context, check lit.Check) finding.Text {
	delete(r.Outputs, check.Run)
	if !r.Rules.IsOn(report.RuleFails) && !r.Rules.IsOn(report.RuleMiscompile) {
		return ""
	}
	result, reason := r.execute(ctx, r.build, check)
	switch {
	case ctx.Err() != nil:
	case reason != "":
		r.Skip(finding.Textf("a RUN line was not run: %s", reason), report.RuleFails)
	case result.Ending == tool.Succeeded:
		output := outputOf(r.build, result)
		output.Base = sync.OnceValue(func() *judge.Output { return r.baseOutput(ctx, check) })
		r.Outputs[check.Run] = output
		r.match(check, output)
	case result.Ending == tool.Crashed:
		r.reportCrash(check, result)
	default:
		r.Skip(finding.Textf("under the RUN line at line %d, the build of LLVM %d %s", check.Run.Line, r.build.Release, result.Describe()), report.RuleFails)
	}
	return ""
}

// Finish clears the test if all of it ran and passed.
func (r *runner) Finish(context.Context) {
	if r.passed == len(r.Head.Checks) {
		r.Clear(report.RuleFails, "", judge.WithBuild)
	}
}

func outputOf(build *tool.Build, result tool.Result) *judge.Output {
	return &judge.Output{Text: result.Stdout, Release: build.Release, Options: build.ParseOptions(result.Stdout), CheckLines: map[int]int{}}
}

func (r *runner) baseOutput(ctx context.Context, check lit.Check) *judge.Output {
	if r.base == nil {
		return nil
	}
	result, reason := r.execute(ctx, r.base, check)
	if reason != "" || result.Ending != tool.Succeeded {
		return nil
	}
	return outputOf(r.base, result)
}

// execute runs the commands whose output a FileCheck command reads, or says why it does not.
func (r *runner) execute(ctx context.Context, build *tool.Build, check lit.Check) (tool.Result, finding.Text) {
	if reason := whyUnsupported(r.Head, check, build); reason != "" {
		return tool.Result{}, reason
	}
	chain, reason := build.Chain(check.Chain, r.Settings.MeaningKeepingPasses())
	if reason != "" {
		return tool.Result{}, reason
	}
	source, _ := r.Head.Part(check.Source)
	for _, command := range chain {
		if reason := command.WhyNotFor(source.Text); reason != "" {
			return tool.Result{}, reason
		}
	}
	result, err := chain.Run(ctx, source.Text)
	if err != nil {
		return result, finding.Textf("the build could not be started: %s", err)
	}
	return result, ""
}
