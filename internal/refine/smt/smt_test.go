package smt_test

import (
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/refine/smt"
	"reviewbot/internal/refine/witness"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

var solvers = []string{"z3", "cvc5"}

// open fails the test if the solver fails, or disagrees with the interpreter.
func open(tb testing.TB, name string) *smt.Solver {
	tb.Helper()
	solver := smt.Open(tb.Context(), testenv.Tool(tb, name))
	tb.Cleanup(func() {
		solver.Close()
		for _, note := range solver.Notes() {
			if !strings.Contains(string(note), "could not reproduce") {
				tb.Error(note)
			}
		}
	})
	return solver
}

func parse(tb testing.TB, text string) *ir.Module {
	tb.Helper()
	module, err := ir.Parse(text, ir.Options{})
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		tb.Fatalf("%v in\n%s", err, text)
	}
	return module
}

// solve asks the solver alone, with no search before it.
func solve(tb testing.TB, solver *smt.Solver, source, target *ir.Function) report.Verdict {
	verdict := report.NoCounterexample
	proved, _ := solver.Solve(tb.Context(), refine.Problem{
		Source: source, Target: target, Options: refine.Options{Patience: 10 * refine.DefaultPatience},
		Refutes: func(input witness.Input) bool {
			if refine.Replay(tb.Context(), source, target, input, refine.Options{}).Verdict == report.Refuted {
				verdict = report.Refuted
			}
			return verdict == report.Refuted
		},
	})
	if proved {
		return report.Confirmed
	}
	return verdict
}

func checkPairs(t *testing.T, file string, holds func(refine.Result) bool) {
	t.Helper()
	options := refine.Options{Steps: refine.DefaultSteps / 50, Solver: open(t, "z3"), Patience: 10 * refine.DefaultPatience}
	for _, pair := range refine.TransformsWithin(parse(t, testenv.ReadFile(t, "testdata/"+file))) {
		if result := refine.Check(t.Context(), pair.Source, pair.Target, options); !holds(result) {
			t.Errorf("@%s: %s: %s", pair.Source.Name, result.Verdict, explain.Result(result))
		}
	}
}

func TestRightPairsAreProved(t *testing.T) {
	t.Parallel()
	checkPairs(t, "right.ll", func(r refine.Result) bool { return r.By == report.BySolver })
}

func TestPairsThatNeedARareValueAreRefutedOnlyByTheSolver(t *testing.T) {
	t.Parallel()
	checkPairs(t, "rare.ll", func(r refine.Result) bool { return r.Verdict == report.Refuted && r.NeedsSolver })
}

func TestNoProofPassesOverWhatIsNotEncoded(t *testing.T) {
	t.Parallel()
	checkPairs(t, "unproved.ll", func(r refine.Result) bool { return r.Verdict != report.Confirmed })
}

// The search would hide a false proof of a pair that it refutes.
func TestNoWrongPairIsProvedWithoutTheSearch(t *testing.T) {
	t.Parallel()
	solver := open(t, "z3")
	for _, pair := range refine.TransformsWithin(parse(t, testenv.ReadFile(t, "testdata/wrong.ll"))) {
		if solve(t, solver, pair.Source, pair.Target) == report.Confirmed {
			t.Errorf("@%s is proved", pair.Source.Name)
		}
	}
}
