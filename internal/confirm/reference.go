package confirm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"reviewbot/internal/change"
	"reviewbot/internal/finding"
	"reviewbot/internal/llvm/filecheck"
	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/reference"
	"reviewbot/internal/report"
	"reviewbot/irfix"
)

// referenceRun is a RUN line with the reference that it selects.
type referenceRun struct {
	lit.Check
	reference *reference.Reference
}

// byReference judges a RUN line by the reference transform that it selects, or says why none applies.
func (j *judge) byReference(check lit.Check) finding.Text {
	if !slices.ContainsFunc(referenceRules, j.rules.IsOn) {
		return "the settings turn the reference transforms off"
	}
	run, err := selectReference(check)
	if err != nil {
		return reference.Reason(err)
	}
	best, err := j.head.bestTrial(run)
	if isUnfinished(err) {
		j.giveUp(check, reference.Reason(err), referenceRules...)
	}
	if err != nil {
		return reference.Reason(err)
	}
	if best.refutes() {
		best.excuse(j.whyOutdated(run))
	}
	for _, v := range best.verdicts {
		j.record(run.Run, report.Check{Function: v.function, Method: report.Reference, Profile: v.profileOf(best), Verdict: v.verdict, Detail: v.detail})
	}
	j.reportMismatches(best)
	j.reportViolations(best)
	return "the CHECK lines check nothing that the reference prints"
}

func selectReference(check lit.Check) (referenceRun, error) {
	if len(check.Chain) > 1 {
		return referenceRun{}, reference.Unsupportedf("no reference models %s followed by %s", check.Chain[0].Tool, check.Chain[1].Tool)
	}
	selected, err := irfix.Select(check.Chain[0])
	if err != nil {
		return referenceRun{}, err
	}
	if options := check.Options; selected.Excerpt && (options.MatchFullLines || options.StrictWhitespace || len(options.ImplicitNots) > 0) {
		return referenceRun{}, reference.Unsupported("FileCheck's options ask about more of the output than the reference prints")
	}
	return referenceRun{check, selected}, nil
}

// isUnfinished tells an input that could not be judged from one that is not modelled.
func isUnfinished(err error) bool {
	_, unsupported := errors.AsType[reference.Unsupported](err)
	return err != nil && !unsupported && !errors.Is(err, filecheck.ErrUnusedPrefix)
}

// whyOutdated says why a mismatch shows that LLVM has moved past the reference, rather than that the test is wrong.
func (j *judge) whyOutdated(run referenceRun) finding.Text {
	contradicted, err := j.baseContradicts(run)
	if err != nil {
		j.skip(finding.Textf("the test at the merge base could not be judged: %s", err), report.RuleMismatch)
		return "it is not known whether the test matched the reference at the merge base"
	}
	if contradicted {
		return "the test matched no profile at the merge base either"
	}
	if path := run.reference.Test; path != "" && path != j.file.OldPath && j.targetContradicts(run.reference) {
		return finding.Textf("%s matches no profile on the target branch, so LLVM has moved past the reference", path)
	}
	return ""
}

func (j *judge) baseContradicts(run referenceRun) (bool, error) {
	base, err := j.base()
	if errors.Is(err, change.ErrAbsent) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	best, err := base.bestTrial(run)
	if isUnfinished(err) {
		return false, err
	}
	return err == nil && best.refutes(), nil
}

// targetContradicts tells whether the pass's own test, as the target branch has it, matches no profile.
func (j *judge) targetContradicts(r *reference.Reference) bool {
	text, err := j.change.Target(r.Test)
	if err != nil {
		return false
	}
	known := newTest(text)
	return slices.ContainsFunc(known.lit.Checks(), func(check lit.Check) bool {
		if known.whyUnjudgeable(check) != "" {
			return false
		}
		run, err := selectReference(check)
		if err != nil || run.reference != r {
			return false
		}
		best, err := known.bestTrial(run)
		return err == nil && best.refutes()
	})
}

// maxTransformed bounds the bytes that the RUN lines of one test may put through the references.
const maxTransformed = 32 << 20

// bestTrial returns the trial of the profile that comes nearest to the CHECK lines, and of equals the newest.
func (t *test) bestTrial(run referenceRun) (*trial, error) {
	source, ok := t.lit.File(run.Source)
	if !ok {
		return nil, reference.Unsupportedf("the test has no part %s", run.Source)
	}
	checks, checked, err := t.directives(run.Check)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(checks.Directives, run.reference.Prints) {
		return nil, reference.Unsupported("the CHECK lines look for nothing that the reference prints")
	}
	// A RUN line costs something even on a short file.
	const leastCost = 16 << 10
	if t.transformed += max(len(source.Text), leastCost); t.transformed > maxTransformed {
		return nil, fmt.Errorf("%w of %d MiB for all the RUN lines of a test", reference.ErrLimit, maxTransformed>>20)
	}
	var best *trial
	var firstErr error
	for _, profile := range run.reference.ReleasedProfiles() {
		candidate := &trial{referenceRun: run, profile: profile, source: source, checked: checked, checks: checks}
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
