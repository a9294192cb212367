// Package missing names the test that a new fold lacks, with no build of LLVM.
//
// A fold is a test's input and its checked output. Each edit that a reviewer would name is made in
// the input and carried to the output. If the fold is then wrong, the edit shows a precondition.
// Some test should break just that, and the change's C++ should ask for it.
package missing

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/panics"

	"reviewbot/internal/change"
	"reviewbot/internal/config"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/mutate"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
)

const (
	// mostFindings is for a whole review, as an author adds a few tests when asked and ignores a long list.
	mostFindings = 5
	// stepsPerCheck finds the counterexamples that a reviewer would, at a small part of a proof's cost.
	stepsPerCheck = refine.DefaultSteps / 25
	// stepsPerReview is enough for about a hundred folds. Each check is charged for starting, too.
	stepsPerReview = 20 * refine.DefaultSteps
	// stepsForReading keeps the search for folds from leaving nothing to examine them with.
	stepsForReading = stepsPerReview / 2
	stepsPerByte    = 2
	stepsToStart    = 4000
)

var (
	foldRules = []string{report.RuleMissingNegative, report.RuleMissingMultiUse, report.RuleDroppedFlag}
	allRules  = append([]string{report.RuleUndefinedTest, report.RuleUnaffectedTest}, foldRules...)
)

// review is the work on one change.
type review struct {
	settings *config.Config
	mutator  *mutate.Mutator
	// code is nil if the change leaves the optimiser alone. It is read only if a test is missing.
	code     func() *code
	existing []existing
	folds    []*fold

	remarks []remark
	result  judge.Result
}

// remark is a finding that competes for a place in the review. The lower its rank, the likelier it points at a bug.
type remark struct {
	finding.Finding
	rank rank
}

// Review looks at the changed tests of a change together.
func Review(ctx context.Context, c *change.Change, tests []*change.File, settings *config.Config) judge.Result {
	tests = slices.DeleteFunc(slices.Clone(tests), func(file *change.File) bool {
		return file.Status == change.Removed || !testfile.IsIR(file.Path) || !slices.ContainsFunc(allRules, settings.For(file.Path).IsOn) ||
			!mayRunOpt(file, settings)
	})
	if len(tests) == 0 {
		return judge.Result{}
	}
	r := &review{settings: settings, mutator: mutate.New(mutate.Options{Release: settings.LLVMVersion})}
	recovered := panics.Try(func() {
		if files := optimiserFiles(c); len(files) > 0 {
			r.code = sync.OnceValue(func() *code { return readCode(files) })
		}
		for _, file := range tests {
			if !r.canGoOn(ctx, file.Path, stepsForReading, r.applicable()...) {
				continue
			}
			// The other judges say why a test cannot be opened.
			if t, reason := judge.Open(c, file, settings); reason == "" && (r.code != nil || addsFunction(t)) {
				r.read(ctx, t)
			}
		}
		r.examineFolds(ctx)
		r.choose()
	})
	if recovered != nil {
		r.result = judge.Result{}
		for _, file := range tests {
			r.skip(report.Skip{Path: file.Path, Reason: finding.Textf("reviewbot failed on it: %s", recovered.Value), Fault: true}, r.applicable()...)
		}
	}
	return r.result
}

// mayRunOpt keeps the backends' tests, which are often large and many, from using up the budget.
func mayRunOpt(file *change.File, settings *config.Config) bool {
	text, _ := file.Head() // The other judges say why a test cannot be read.
	for line := range strings.Lines(text) {
		_, command, _ := strings.Cut(line, "RUN:")
		names := func(program string) bool { return strings.Contains(command, program) }
		if names("opt") || slices.ContainsFunc(settings.OptDrivers, names) {
			return true
		}
	}
	return false
}

// read gathers a test's inputs and folds. A function is taken under the first RUN line that folds it.
func (r *review) read(ctx context.Context, t *judge.Test) {
	r.result.Steps += len(t.Head.Text) * stepsPerByte
	if !r.canGoOn(ctx, t.File.Path, stepsForReading, r.applicable()...) {
		return
	}
	unaffected := unaffectedFunctions(t)
	var needless []*fold
	seen, folded := map[string]bool{}, map[string]bool{}
	checked := refinement.CheckedFunctions(t)
	r.existing = append(r.existing, existingIn(t, checked)...)
	for _, f := range checked {
		if !f.Touched || folded[f.Name] || !r.canGoOn(ctx, t.File.Path, stepsForReading, r.applicable()...) {
			continue
		}
		if !seen[f.Name] && f.Before == nil {
			r.checkDefined(ctx, t, f)
		}
		seen[f.Name] = true
		if r.code == nil {
			continue
		}
		if fold := r.newFold(ctx, t, f); fold != nil && unaffected[f.Name] && f.Before == nil {
			folded[f.Name], needless = true, append(needless, fold)
		} else if fold != nil {
			folded[f.Name], r.folds = true, append(r.folds, fold)
		}
	}
	r.remarkUnaffected(needless)
}

func addsFunction(t *judge.Test) bool {
	return slices.ContainsFunc(t.Head.Functions(), func(f testfile.Function) bool { return t.Diff.Added.Has(f.Line) })
}

// applicable lists the rules that the change gives something to check.
func (r *review) applicable() []string {
	if r.code == nil {
		return []string{report.RuleUndefinedTest}
	}
	return allRules
}

// canGoOn says, if not, that rules were cut short on a test.
func (r *review) canGoOn(ctx context.Context, path string, budget int, rules ...string) bool {
	switch {
	case ctx.Err() != nil:
		r.skip(report.Skip{Path: path, Reason: "the review was interrupted", Fault: true}, rules...)
	case r.result.Steps >= budget:
		r.skip(report.Skip{Path: path, Reason: "the search for missing tests used up its budget of steps"}, rules...)
	default:
		return true
	}
	return false
}

func (r *review) skip(skip report.Skip, rules ...string) {
	for _, skip.Rule = range rules {
		if r.settings.For(skip.Path).IsOn(skip.Rule) && !slices.Contains(r.result.Skipped, skip) {
			r.result.Skipped = append(r.result.Skipped, skip)
		}
	}
}

func (r *review) clear(t *judge.Test, rule, function string) {
	r.result.Cleared = append(r.result.Cleared, report.Clearance{Rule: rule, Path: t.File.Path, Function: function})
}

func (r *review) check(ctx context.Context, source, target *ir.Function, options refine.Options) refine.Result {
	options.Steps = cmp.Or(options.Steps, stepsPerCheck)
	result := refine.Check(ctx, source, target, options)
	r.result.Steps += stepsToStart + result.Steps
	return result
}

func (r *review) remark(t *judge.Test, rank rank, f finding.Finding) {
	if t.Rules.IsOn(f.Rule) {
		f.Path, f.EndLine = t.File.Path, f.Line
		r.remarks = append(r.remarks, remark{f, rank})
	}
}

// examineFolds asks once for each precondition that no fold of its kind has a test for.
func (r *review) examineFolds(ctx context.Context) {
	var order []topic
	untested, tested := map[topic][]*precondition{}, map[topic]bool{}
	var examined []*fold
	for _, f := range r.folds {
		if !r.canGoOn(ctx, f.test.File.Path, stepsPerReview, foldRules...) {
			continue
		}
		own := r.preconditionsOf(ctx, f)
		lacking := r.untested(f, own)
		for _, p := range own {
			if !slices.ContainsFunc(lacking, func(other *precondition) bool { return other.topic == p.topic }) {
				tested[p.topic] = true
			}
		}
		for _, p := range lacking {
			if untested[p.topic] == nil {
				order = append(order, p.topic)
			}
			untested[p.topic] = append(untested[p.topic], p)
		}
		r.checkFlagsKept(ctx, f)
		examined = append(examined, f)
	}
	open := map[*fold][]string{}
	for _, topic := range order {
		if tested[topic] {
			continue
		}
		r.remarkMissing(untested[topic])
		for _, p := range untested[topic] {
			open[p.fold] = append(open[p.fold], p.kind.rule())
		}
	}
	for _, f := range examined {
		for _, rule := range []string{report.RuleMissingNegative, report.RuleMissingMultiUse} {
			if ctx.Err() == nil && !slices.Contains(open[f], rule) {
				r.clear(f.test, rule, f.Name)
			}
		}
	}
}

// choose keeps the likeliest remarks. Within a rank the folds take turns, so that one does not fill the review.
func (r *review) choose() {
	turns, turnOf := map[string]int{}, map[*remark]int{}
	byPromise := func(a, b *remark) int {
		return cmp.Or(int(b.Severity)-int(a.Severity), int(a.rank-b.rank), turnOf[a]-turnOf[b])
	}
	var remarks []*remark
	for n := range r.remarks {
		remarks = append(remarks, &r.remarks[n])
	}
	slices.SortStableFunc(remarks, byPromise)
	for _, remark := range remarks {
		turnOf[remark] = turns[remark.Scope]
		turns[remark.Scope]++
	}
	slices.SortStableFunc(remarks, byPromise)
	for _, remark := range remarks[:min(len(remarks), mostFindings)] {
		r.result.Findings = append(r.result.Findings, remark.Finding)
	}
}
