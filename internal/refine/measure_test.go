//go:build measure

package refine_test

import (
	"fmt"
	"maps"
	"slices"
	"syscall"
	"testing"
	"time"

	"reviewbot/internal/refine"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // cannot fail for this process
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func printHeader() {
	fmt.Println("| Set | Refuted | Confirmed | No counterexample | Not modelled |\n|---|--:|--:|--:|--:|")
}

func printRow(name string, t tally) {
	fmt.Printf("| %s | %d | %d | %d | %d |\n", name, t[report.Refuted], t[report.Confirmed], t[report.NoCounterexample], t[report.NotModelled])
}

func TestMeasureRefinementOutputs(t *testing.T) {
	start := cpuTime()
	counts := judgeMiscompiles(t, testenv.Corpus(t, "miscompiles"), refine.Options{})
	printHeader()
	printRow("miscompiles, buggy output", counts[false])
	printRow("miscompiles, fixed output", counts[true])
	fmt.Printf("\n%.1f s of CPU\n", (cpuTime() - start).Seconds())
	if got := counts[false][report.Refuted]; got < 40 {
		t.Errorf("refuted %d, want at least 40", got)
	}
}

func TestMeasureRefinementSet(t *testing.T) {
	start := cpuTime()
	counts := judgeRefinements(t, testenv.Corpus(t, "refinement"), refine.Options{})
	printHeader()
	printRow("refinement, incorrect", counts[false])
	printRow("refinement, correct", counts[true])
	fmt.Printf("\n%.1f s of CPU\n", (cpuTime() - start).Seconds())
	if got := counts[false][report.Refuted]; got < 100 {
		t.Errorf("refuted %d, want at least 100", got)
	}
}

func TestMeasureRefinementOpt(t *testing.T) {
	start, listed := cpuTime(), listedRefutations(t)
	counts := judgeOpt(t, transformTests(t), optPasses, refine.Options{}, listed)
	printHeader()
	functions := 0
	for _, pass := range slices.Sorted(maps.Keys(counts)) {
		printRow("opt-22 "+pass, counts[pass])
		for _, n := range counts[pass] {
			functions += n
		}
	}
	fmt.Printf("\n%v of CPU for each of %d changed functions\n", ((cpuTime() - start) / time.Duration(functions)).Round(100*time.Microsecond), functions)
	for id, unseen := range listed {
		if unseen {
			t.Errorf("%s is listed and no longer refuted", id)
		}
	}
}

func TestMeasureRefinementLLI(t *testing.T) {
	const batches, size = 10, 100
	for batch := range batches {
		agreeWithLLI(t, batch*size, size)
	}
	if !t.Failed() {
		fmt.Printf("the interpreter agrees with lli-22 on %d random programs\n", batches*size)
	}
}
