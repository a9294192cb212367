package refine_test

import (
	"encoding/json"
	"slices"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// tally counts verdicts.
type tally map[report.Verdict]int

func parseFile(tb testing.TB, path string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(testenv.ReadFile(tb, path), ir.Options{})
	if err != nil {
		tb.Logf("%s: %v", path, err)
		return ir.NewModule()
	}
	return module
}

func checkAll(tb testing.TB, pairs []refine.Transform, options refine.Options) (checks []report.Check) {
	for _, pair := range pairs {
		result := refine.Check(tb.Context(), pair.Source, pair.Target, options)
		checks = append(checks, report.Check{Function: pair.Source.Name, Verdict: result.Verdict, Detail: explain.Result(result)})
	}
	return checks
}

// worst returns the verdict of a whole case: that of its least certain function.
func worst(checks []report.Check) report.Check {
	for _, verdict := range []report.Verdict{report.Refuted, report.NotModelled, report.NoCounterexample, report.Confirmed} {
		for _, check := range checks {
			if check.Verdict == verdict {
				return check
			}
		}
	}
	return report.Check{Verdict: report.NotModelled, Detail: "it cannot be read"}
}

// labelledByAGap are wrong by the LangRef. They are labelled correct as Alive2 does not let a callee write to a local.
var labelledByAGap = []string{"refinement/bugs/pr1014.srctgt", "refinement/calls/nocapture.srctgt"}

// judgeCase counts a case's verdict, and fails if that contradicts its label.
func judgeCase(tb testing.TB, id string, correct bool, pairs []refine.Transform, options refine.Options, counts map[bool]tally) {
	tb.Helper()
	check := worst(checkAll(tb, pairs, options))
	correct = correct && !slices.Contains(labelledByAGap, id)
	counts[correct][check.Verdict]++
	switch {
	case !correct && check.Verdict == report.Confirmed:
		tb.Errorf("%s is wrong, and confirmed", id)
	case correct && check.Verdict == report.Refuted:
		tb.Errorf("false alarm on %s @%s: %s", id, check.Function, check.Detail)
	case !correct && check.Verdict != report.Refuted:
		tb.Logf("%s: %s: %s", id, check.Verdict, check.Detail)
	}
}

// judgeMiscompiles returns the verdicts on the fixed (true) and buggy (false) outputs.
func judgeMiscompiles(tb testing.TB, cases []testenv.Case, options refine.Options) map[bool]tally {
	counts := map[bool]tally{true: {}, false: {}}
	for _, c := range cases {
		for i, correct := range []bool{false, true} {
			source, target := parseFile(tb, c.Files[i]), parseFile(tb, c.Files[i+2])
			judgeCase(tb, c.ID, correct, []refine.Transform{{source.Function(c.Function), target.Function(c.Function)}}, options, counts)
		}
	}
	return counts
}

// judgeRefinements returns the verdicts on the correct (true) and incorrect (false) cases.
func judgeRefinements(tb testing.TB, cases []testenv.Case, options refine.Options) map[bool]tally {
	counts := map[bool]tally{true: {}, false: {}}
	for _, c := range cases {
		var label string
		if err := json.Unmarshal(c.Expected, &label); err != nil {
			tb.Fatal(err)
		}
		source := parseFile(tb, c.Files[0])
		pairs := refine.TransformsWithin(source)
		if len(c.Files) == 2 {
			pairs = refine.TransformsAcross(source, parseFile(tb, c.Files[1]))
		}
		judgeCase(tb, c.ID, label == "correct", pairs, options, counts)
	}
	return counts
}

// quick keeps the samples of the corpus within CI's time.
var quick = refine.Options{Steps: refine.DefaultSteps / 20}

func TestASampleOfRealMiscompilesIsRefutedAndTheirFixesAreNot(t *testing.T) {
	t.Parallel()
	cases := testenv.Every(2, testenv.Corpus(t, "miscompiles"))
	if got := judgeMiscompiles(t, cases, quick)[false][report.Refuted]; got*51 < 40*len(cases) {
		t.Errorf("refuted %d of %d", got, len(cases))
	}
}

func TestASampleOfIncorrectRefinementsIsRefutedAndNoCorrectOne(t *testing.T) {
	t.Parallel()
	incorrect := judgeRefinements(t, testenv.Every(2, testenv.Corpus(t, "refinement")), quick)[false]
	if missed := incorrect[report.NotModelled] + incorrect[report.NoCounterexample] + incorrect[report.Confirmed]; incorrect[report.Refuted] < 2*missed {
		t.Errorf("verdicts on the incorrect cases: %v", incorrect)
	}
}
