//go:build measure

package refinement_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

func TestMeasureRefinementOfMiscompiles(t *testing.T) {
	const wanted = 40
	cases := testenv.Corpus(t, "miscompiles")
	check := exec.CommandContext(t.Context(), testenv.Binary(t), "check", "--format", "json", ".")
	check.Dir = testenv.Shared(t, "corpus", "miscompiles")
	start := time.Now()
	output, err := check.Output()
	elapsed := time.Since(start)
	var r report.Report
	if err != nil || json.Unmarshal(output, &r) != nil {
		t.Fatalf("reviewbot check: %v\n%s", err, output)
	}
	refuted := map[string]int{}
	for _, c := range r.Checks {
		if c.Verdict == report.Refuted {
			refuted[filepath.Base(c.Path)]++
		}
	}
	fmt.Printf("| miscompiles: `bad.ll` refuted | %d of %d |\n", refuted["bad.ll"], len(cases))
	fmt.Printf("| miscompiles: `good.ll` refuted | %d of %d |\n", refuted["good.ll"], len(cases))
	fmt.Printf("| miscompiles: `reviewbot check` on all %d files | %.1f s, %.1f s of CPU |\n",
		2*len(cases), elapsed.Seconds(), (check.ProcessState.UserTime() + check.ProcessState.SystemTime()).Seconds())
	if refuted["good.ll"] > 0 || refuted["bad.ll"] < wanted || refuteMiscompiles(t, cases) != refuted["bad.ll"] {
		t.Errorf("want at least %d bad.ll refuted, each with a pair that reproduces it, and no good.ll", wanted)
	}
}

func TestMeasureRefinementOfMergedTests(t *testing.T) {
	n := judgeMergedTests(t, testenv.Corpus(t, "lit"))
	fmt.Printf("| lit: verdicts, one for each function and RUN line | %d confirmed, %d no counterexample, %d not modelled, %d refuted |\n",
		n[string(report.Confirmed)], n[string(report.NoCounterexample)], n[string(report.NotModelled)], n[string(report.Refuted)])
	fmt.Printf("| lit: functions refuted, model-labelled | %d truly wrong, %d stale, %d changed semantics, %d unexplained |\n",
		n["wrong"], n["stale"], n["changed"], n[""])
	fmt.Printf("| lit: findings | %d inline, %d in the summary |\n", n["inline true"], n["inline false"])
}

func TestMeasureRefinementSpeed(t *testing.T) {
	result := testing.Benchmark(BenchmarkRefinementOf100NewFunctions)
	if result.N == 0 {
		t.Fatal("the benchmark failed")
	}
	fmt.Printf("| a pull request with 100 new test functions | %.1f s |\n", time.Duration(result.NsPerOp()).Seconds())
}
