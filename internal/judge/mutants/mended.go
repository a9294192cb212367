package mutants

import (
	"context"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

// bySearch is the Means of a finding whose reproducer the usual search refutes. The input of any other came by luck.
const bySearch = "search"

// IsMended tells whether a build gets the reproducer of an earlier finding right.
// A hunt that finds nothing does not show that: another build leads it to other mutants.
func IsMended(ctx context.Context, f finding.Finding, build *tool.Build, settings *config.Config) bool {
	read := func() ([]byte, error) { return []byte(f.Reproducer), nil }
	c := change.New([]change.Entry{{Path: f.Path, Status: change.Added, ReadHead: read}}, nil)
	test, reason := judge.Open(c, c.Files[0], settings)
	if reason != "" {
		return false
	}
	pipelines := new(Result).plan(ctx, []*judge.Test{test}, Options{Build: build, Budget: 1})
	if len(pipelines) != 1 || len(pipelines[0].seeds) != 1 || pipelines[0].seeds[0].root == nil {
		return false
	}
	p, root := pipelines[0], pipelines[0].seeds[0].root
	output, err := p.build.optimiseOne(ctx, f.Reproducer, []string{root.seed.name})
	if err != nil || output.function == nil {
		return false
	}
	verdict := p.judge(ctx, root, output.function, refine.Options{}).verdict
	return verdict == report.Confirmed || verdict == report.NoCounterexample && f.Means == bySearch ||
		verdict != report.Refuted && f.Rule == report.RuleMutantCrash
}
