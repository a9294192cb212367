package reference

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
)

// referenceRun is a RUN line with the reference that it selects.
type referenceRun struct {
	lit.Check
	reference *Reference
}

// Selector returns the reference that models a command, or an error that says why none does.
type Selector func(lit.Command) (*Reference, error)

var rules = []string{report.RuleMismatch, report.RuleInvariant}

// Method raises check-mismatch and transform-invariant.
func Method(selector Selector) judge.Method {
	return judge.Method{Rules: rules, Extensions: []string{".ll"}, Start: func(t *judge.Test) judge.Judge {
		return &matcher{Test: t, selector: selector, transformed: map[*testfile.File]int{}}
	}}
}

// matcher judges one test.
type matcher struct {
	*judge.Test
	selector Selector
	// transformed counts, for each test that is read, the bytes that its RUN lines have put through the references.
	transformed map[*testfile.File]int
}

// Finish has nothing left to do.
func (*matcher) Finish(context.Context) {}

// Run judges a RUN line by the reference transform that it selects, or says why none applies.
func (j *matcher) Run(_ context.Context, check lit.Check) finding.Text {
	if !slices.ContainsFunc(rules, j.Rules.IsOn) {
		return "the settings turn the reference transforms off"
	}
	run, err := j.selectReference(check)
	if err != nil {
		return Reason(err)
	}
	best, err := j.nearestProfile(j.Head, run)
	if isUnfinished(err) {
		j.GiveUp(check.Run, Reason(err), rules...)
	}
	if err != nil {
		return Reason(err)
	}
	if best.refutes() {
		best.excuse(j.whyOutdated(run))
	}
	for _, v := range best.verdicts {
		j.Record(run.Run, report.Check{Function: v.function, Method: report.Reference, Profile: v.profileOf(best), Verdict: v.verdict, Detail: v.detail})
	}
	j.reportMismatches(best)
	j.reportViolations(best)
	return "the CHECK lines check nothing that the reference prints"
}

func (j *matcher) selectReference(check lit.Check) (referenceRun, error) {
	if len(check.Chain) > 1 {
		return referenceRun{}, Unsupportedf("no reference models %s followed by %s", check.Chain[0].Tool, check.Chain[1].Tool)
	}
	selected, err := j.selector(check.Chain[0])
	if err != nil {
		return referenceRun{}, err
	}
	if options := check.Options; selected.Excerpt && (options.MatchFullLines || options.StrictWhitespace || len(options.ImplicitNots) > 0) {
		return referenceRun{}, Unsupported("FileCheck's options ask about more of the output than the reference prints")
	}
	return referenceRun{check, selected}, nil
}

// isUnfinished tells an input that could not be judged from one that is not modelled.
func isUnfinished(err error) bool {
	_, unsupported := errors.AsType[Unsupported](err)
	return err != nil && !unsupported && !errors.Is(err, filecheck.ErrUnusedPrefix)
}

// whyOutdated says why a mismatch shows that LLVM has moved past the reference, rather than that the test is wrong.
func (j *matcher) whyOutdated(run referenceRun) finding.Text {
	contradicted, err := j.baseContradicts(run)
	if err != nil {
		j.Skip(finding.Textf("the test at the merge base could not be judged: %s", err), report.RuleMismatch)
		return "it is not known whether the test matched the reference at the merge base"
	}
	if contradicted {
		return "the test matched no profile at the merge base either"
	}
	if path := run.reference.Test; path != "" && path != j.File.OldPath && j.targetContradicts(run.reference) {
		return finding.Textf("%s matches no profile on the target branch, so LLVM has moved past the reference", path)
	}
	return ""
}

func (j *matcher) baseContradicts(run referenceRun) (bool, error) {
	base, err := j.Base()
	if errors.Is(err, change.ErrAbsent) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	best, err := j.nearestProfile(base, run)
	if isUnfinished(err) {
		return false, err
	}
	return err == nil && best.refutes(), nil
}

// targetContradicts tells whether the pass's own test, as the target branch has it, matches no profile.
func (j *matcher) targetContradicts(r *Reference) bool {
	text, err := j.Change.Target(r.Test)
	if err != nil {
		return false
	}
	known := testfile.Parse(r.Test, text)
	return slices.ContainsFunc(known.Checks, func(check lit.Check) bool {
		if known.WhyUnjudgeable(check) != "" {
			return false
		}
		run, err := j.selectReference(check)
		if err != nil || run.reference != r {
			return false
		}
		best, err := j.nearestProfile(known, run)
		return err == nil && best.refutes()
	})
}

// maxTransformed bounds the bytes that the RUN lines of one test may put through the references.
const maxTransformed = 32 << 20

// nearestProfile returns the profile that comes nearest to the CHECK lines, and of equals the newest.
func (j *matcher) nearestProfile(t *testfile.File, run referenceRun) (*profileMatch, error) {
	source, ok := t.Part(run.Source)
	if !ok {
		return nil, Unsupportedf("the test has no part %s", run.Source)
	}
	checks, checked, err := t.CheckFile(run.Check)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(checks.Directives, run.reference.Prints) {
		return nil, Unsupported("the CHECK lines look for nothing that the reference prints")
	}
	// A RUN line costs something even on a short file.
	const leastCost = 16 << 10
	j.transformed[t] += max(len(source.Text), leastCost)
	if j.transformed[t] > maxTransformed {
		return nil, fmt.Errorf("%w of %d MiB for all the RUN lines of a test", ErrLimit, maxTransformed>>20)
	}
	var best *profileMatch
	var firstErr error
	for _, profile := range run.reference.ReleasedProfiles() {
		candidate := &profileMatch{referenceRun: run, profile: profile, source: source, checked: checked, checks: checks}
		if err := candidate.match(); isUnfinished(err) {
			return nil, err
		} else if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		candidate.judge()
		if best == nil || candidate.isNearerThan(best) {
			best = candidate
		}
		if len(best.result.Failures) == 0 {
			break
		}
	}
	if best == nil || firstErr != nil && len(best.result.Failures) > 0 {
		return nil, firstErr
	}
	return best, nil
}
