//go:build measure

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// hunted is one run of the mutants' rules.
type hunted struct {
	report.Report
	// cpu includes opt's.
	cpu           time.Duration
	tried, judged int
}

func hunt(t *testing.T, dir, path string, flags ...string) hunted {
	t.Helper()
	got := run{dir: dir}.reviewbot(t, append([]string{"check", path, "--format", "json", "--rule", "mutant-miscompile,mutant-crash"}, flags...)...)
	h := hunted{cpu: got.process.UserTime() + got.process.SystemTime()}
	if err := json.Unmarshal([]byte(got.stdout), &h.Report); err != nil || got.status != 0 {
		t.Errorf("%s: status %d: %s", path, got.status, got.stderr)
	}
	for _, m := range h.Mutants {
		h.tried, h.judged = h.tried+m.Tried, h.judged+m.Judged
	}
	return h
}

// huntCase is an entry of the manifest of real bugs.
type huntCase struct {
	ID, Kind, Pass string
	Release        int
	FixedIn        int `json:"fixed_in"`
}

// TestMeasureMutantsOnRealBugs gives each bug's seed to the release that has it, with the release that fixed it as the base.
// LLVM_BUILDS names a directory with N/bin/opt for each release N, and SEED picks the mutants.
func TestMeasureMutantsOnRealBugs(t *testing.T) {
	builds := os.Getenv("LLVM_BUILDS")
	if builds == "" {
		t.Skip("set LLVM_BUILDS to a directory that holds 15/bin/opt to 22/bin/opt")
	}
	bin := func(release int) string { return filepath.Join(builds, strconv.Itoa(release), "bin") }
	labels := bugLabels(t)
	var cases []huntCase
	var cpu []time.Duration
	var instcombine hunted
	foundAt := map[string]int{}
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Shared(t, "corpus", "hunt", "manifest.jsonl"))) {
		var c huntCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if !testenv.Measured(t, c.ID) {
			continue
		}
		h := hunt(t, testenv.Shared(t, "corpus"), c.ID+"/seed.ll", "--llvm-bin", bin(c.Release), "--base-llvm-bin", bin(c.FixedIn),
			"--seed", cmp.Or(os.Getenv("SEED"), "0"))
		cases, cpu = append(cases, c), append(cpu, h.cpu)
		if c.Pass == "instcombine" {
			instcombine.cpu, instcombine.tried, instcombine.judged = instcombine.cpu+h.cpu, instcombine.tried+h.tried, instcombine.judged+h.judged
		}
		for _, f := range h.Findings {
			keep(t, c.ID, f)
			if label := labels[c.ID]; label != nil && label.MatchString(f.Reproducer) {
				foundAt[c.ID] = min(cmp.Or(foundAt[c.ID], f.Mutant), f.Mutant)
			}
		}
		t.Logf("%s (%s): %d tried, %d judged in %.1f s; found at %d", c.ID, c.Kind, h.tried, h.judged, h.cpu.Seconds(), foundAt[c.ID])
	}
	printBugsByBudget(cases, foundAt)
	slices.Sort(cpu)
	fmt.Printf("CPU for a case: median %.1f s, most %.1f s. On InstCombine, %.0f tried and %.0f judged a CPU-second\n", cpu[len(cpu)/2].Seconds(),
		slices.Max(cpu).Seconds(), float64(instcombine.tried)/instcombine.cpu.Seconds(), float64(instcombine.judged)/instcombine.cpu.Seconds())
}

// bugLabels tell a case's own bug from the others that its base has fixed.
func bugLabels(t *testing.T) map[string]*regexp.Regexp {
	labels := map[string]*regexp.Regexp{}
	for line := range strings.Lines(testenv.ReadFile(t, "testdata/hunt-labels.txt")) {
		if id, pattern, ok := strings.Cut(strings.TrimSpace(line), " "); ok && id != "#" {
			labels[id] = regexp.MustCompile("(?s)" + strings.TrimSpace(pattern))
		}
	}
	return labels
}

func printBugsByBudget(cases []huntCase, foundAt map[string]int) {
	for _, budget := range []int{300, 1000, 3000, 10_000, 30_000} {
		found, all := map[string]int{}, map[string]int{}
		for _, c := range cases {
			all[c.Kind]++
			if foundAt[c.ID] > 0 && foundAt[c.ID] <= budget {
				found[c.Kind]++
			}
		}
		fmt.Printf("within %6d mutants: %d of %d bugs, %d of %d introducing\n",
			budget, found["neighbour"]+found["introducing"], len(cases), found["introducing"], all["introducing"])
	}
}

// TestMeasureMutantsOfLLVM21 gives LLVM 21's tests, in a shuffled order, to opt-22 until MINUTES of CPU (30) have passed.
// SEED picks the order and the mutants, and FOLDER keeps to one of Transforms.
func TestMeasureMutantsOfLLVM21(t *testing.T) {
	minutes, err := strconv.ParseFloat(cmp.Or(os.Getenv("MINUTES"), "30"), 64)
	seed, seedErr := strconv.ParseUint(cmp.Or(os.Getenv("SEED"), "0"), 10, 64)
	if err != nil || seedErr != nil {
		t.Fatal("MINUTES and SEED must be numbers")
	}
	paths := testenv.LLVM21Files(t, filepath.Join("llvm/test/Transforms", os.Getenv("FOLDER")), ".ll")
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	var total hunted
	files, findings := 0, map[string]int{}
	for _, path := range paths {
		if total.cpu.Minutes() >= minutes {
			break
		}
		// A file of many functions stands for many pull requests.
		functions := strings.Count(testenv.ReadFile(t, testenv.LLVM21(t, path)), "\ndefine ")
		budget := min(500+150*functions, 15_000)
		h := hunt(t, testenv.LLVM21(t), path, "--llvm-bin", testenv.LLVMBin(t, 22), "--mutants", fmt.Sprint(budget), "--seed", fmt.Sprint(seed))
		total.cpu, total.tried, total.judged = total.cpu+h.cpu, total.tried+h.tried, total.judged+h.judged
		files += min(h.tried, 1)
		for _, f := range h.Findings {
			findings[f.Rule+" "+f.Severity.String()]++
			keep(t, path, f)
		}
		t.Logf("%s: %d tried, %d judged in %.1f s", path, h.tried, h.judged, h.cpu.Seconds())
	}
	fmt.Printf("%d tests, %d mutants tried and %d judged in %.1f CPU-minutes\n", files, total.tried, total.judged, total.cpu.Minutes())
	for _, kind := range slices.Sorted(maps.Keys(findings)) {
		fmt.Printf("%s: %d\n", kind, findings[kind])
	}
}

// keep logs a finding, and writes it to the directory that FINDINGS names, if it names one.
func keep(t *testing.T, origin string, f finding.Finding) {
	t.Logf("%s: %s: %s\n%s", origin, f.Severity, f.Message, f.Reproducer)
	if dir := os.Getenv("FINDINGS"); dir != "" {
		text, err := json.MarshalIndent(f, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		writeFiles(t, dir, map[string]string{filepath.Join(origin, f.Fingerprint+".json"): string(text)})
	}
}
