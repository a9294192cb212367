package mutants

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/llvm/tool"
	"reviewbot/internal/mutate"
)

// candidate is a RUN line that may become a pipeline.
type candidate struct {
	test  *judge.Test
	check lit.Check
	chain tool.Chain
	// rank counts the test's candidates before this one.
	rank int
}

// leastShare is the number of mutants below which a pipeline's time would go to starting opt.
const leastShare = 1500

// plan chooses the RUN lines to mutate under, and shares the budget out among them.
func (r *Result) plan(ctx context.Context, tests []*judge.Test, options Options) []*pipeline {
	var candidates []candidate
	for _, t := range tests {
		candidates = append(candidates, r.candidatesOf(t, options.Build)...)
	}
	// Each test gets one RUN line before any gets a second, and those with new functions go first.
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(min(newFunctions(b.test), 1), min(newFunctions(a.test), 1)))
	})
	var pipelines []*pipeline
	total := 0.0
	for _, c := range candidates {
		if len(pipelines) >= max(options.Budget/leastShare, min(options.Budget, 4)) {
			r.skip(c.test, "the budget of mutants does not reach all its RUN lines: raise `--mutants`", false)
			continue
		}
		p, reason := newPipeline(ctx, c, options)
		if reason != "" && ctx.Err() == nil {
			r.skip(c.test, finding.Textf("no mutants were tried under the RUN line at line %d: %s", c.check.Run.Line, reason), false)
		}
		if p != nil {
			pipelines, total = append(pipelines, p), total+p.weight()
		}
	}
	if len(pipelines) == 0 {
		return nil
	}
	dictionary := dictionaryOf(addedCode(tests[0].Change))
	given, sum := 0, 0.0
	for _, p := range pipelines {
		sum += p.weight()
		share := int(math.Round(float64(options.Budget)*sum/total)) - given
		given += share
		p.budget = newBudget(share)
		p.breeder = newBreeder(p.run.Opt, p.seeds, p.mutator(dictionary), rand.New(rand.NewPCG(options.Seed, uint64(hash(0).text(p.build.chain.RunLine())))))
	}
	return pipelines
}

func newFunctions(t *judge.Test) int {
	count := 0
	for _, f := range t.Head.Functions() {
		if t.Diff.Added.Has(f.Line) {
			count++
		}
	}
	return count
}

// candidatesOf lists a test's different uses of opt.
func (r *Result) candidatesOf(t *judge.Test, build *tool.Build) []candidate {
	var candidates []candidate
	seen := map[string]bool{}
	for _, check := range slices.Concat(t.Head.Checks, uncheckedRuns(t.Head)) {
		if !slices.ContainsFunc(check.Chain, func(c lit.Command) bool { return c.Tool == tool.Opt }) {
			continue
		}
		chain, reason := chainOf(t, check, build)
		if reason != "" {
			r.skip(t, finding.Textf("no mutants were tried under a RUN line: %s", reason), false)
		} else if key := check.Source + chain.RunLine(); !seen[key] {
			seen[key], candidates = true, append(candidates, candidate{t, check, chain, len(candidates)})
		}
	}
	return candidates
}

// uncheckedRuns lists the RUN lines that only ask opt not to crash, as if FileCheck read their output.
func uncheckedRuns(test *testfile.File) []lit.Check {
	var checks []lit.Check
	for i := range test.Runs {
		run := &test.Runs[i]
		if len(run.Pipelines) != 1 || len(run.Pipelines[0]) != 1 {
			continue
		}
		command := run.Pipelines[0][0]
		if output, _ := command.Option("o"); strings.Contains(output+command.Stdout+command.Stderr, "%") {
			continue // A later RUN line reads the file.
		}
		command.Args = slices.DeleteFunc(slices.Clone(command.Args), func(arg string) bool { return strings.TrimLeft(arg, "-") == "disable-output" })
		checks = append(checks, lit.Check{Run: run, Chain: []lit.Command{command}, Source: command.Input(), Options: filecheck.Options{CheckFile: "%s"}})
	}
	return checks
}

func chainOf(t *judge.Test, check lit.Check, build *tool.Build) (tool.Chain, finding.Text) {
	_, whyNotOpt := testfile.ReadOpt(check.Chain, refinement.AllowedBy(t.Settings))
	if reason := cmp.Or(t.Head.WhyUnjudgeable(check), whyNotOpt); reason != "" {
		return nil, reason
	}
	chain, reason := build.Chain(check.Chain, t.Settings.MeaningKeepingPasses())
	return chain.ForAnyInput(), reason
}

// newPipeline returns nil, and no reason, if the change touches no function.
func newPipeline(ctx context.Context, c candidate, options Options) (*pipeline, finding.Text) {
	p := &pipeline{test: c.test, build: &optimiser{options.Build, c.chain}}
	source, _ := c.test.Head.Part(c.check.Source)
	empty, reason := p.build.probe(ctx, source.Text)
	if reason != "" {
		return nil, reason
	}
	if p.run, reason = refinement.ReadOpt(refinement.NewRun(c.test, c.check, empty)); reason != "" {
		return nil, reason
	}
	isTouched := refinement.Touched(c.test, c.check)
	for _, f := range p.run.Functions() {
		if isTouched(f) {
			p.seeds = append(p.seeds, newSeed(c.test, p.run, f))
		}
	}
	if len(p.seeds) == 0 {
		return nil, ""
	}
	if options.Base != nil {
		p.base, p.whyNoBase = baseOptimiser(ctx, c, options.Base, source.Text)
	}
	return p, ""
}

func baseOptimiser(ctx context.Context, c candidate, base *tool.Build, source string) (*optimiser, finding.Text) {
	chain, reason := chainOf(c.test, c.check, base)
	o := &optimiser{base, chain}
	if reason == "" {
		_, reason = o.probe(ctx, source)
	}
	if reason != "" {
		return nil, reason
	}
	return o, ""
}

// probe runs the RUN line on a test's target alone. That shows whether the build takes the options, and which data layout it uses.
func (o *optimiser) probe(ctx context.Context, test string) (*judge.Output, finding.Text) {
	var target strings.Builder
	for line := range strings.Lines(test) {
		if testfile.HasDataLayout(line) || testfile.TripleOf(line) != "" {
			target.WriteString(line)
		}
	}
	result, err := o.chain.Run(ctx, target.String())
	switch {
	case err != nil:
		return nil, finding.Textf("the build could not be started: %s", err)
	case result.Ending != tool.Succeeded:
		return nil, finding.Textf("on an empty module, the `opt` of LLVM %d %s", o.build.Release, result.Describe())
	}
	if _, err := o.parse(result.Stdout); err != nil {
		return nil, finding.Textf("what `opt` prints is not IR: %s", err)
	}
	return &judge.Output{Text: result.Stdout, Release: o.build.Release, Options: o.build.ParseOptions(result.Stdout)}, ""
}

// weight grows slowly, as the functions of one test are much alike.
func (p *pipeline) weight() float64 {
	sum := 0.0
	for _, s := range p.seeds {
		sum += s.interest
	}
	return math.Sqrt(sum)
}

// mutator makes only what both builds read.
func (p *pipeline) mutator(dictionary mutate.Dictionary) *mutate.Mutator {
	options := mutate.Options{Release: p.build.build.Release, Dictionary: dictionary}
	if p.base != nil {
		options.Release = min(options.Release, p.base.build.Release)
	}
	for _, s := range p.seeds {
		if s.root != nil {
			options.Donors = append(options.Donors, s.root.Function)
		}
	}
	return mutate.New(options)
}
