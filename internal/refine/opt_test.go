package refine_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

var optPasses = []string{"instcombine<no-verify-fixpoint>", "instsimplify", "simplifycfg", "gvn", "sccp", "vector-combine"}

const transformsDir = "/llvm/test/Transforms/"

func transformTests(tb testing.TB) (paths []string) {
	for _, c := range testenv.Corpus(tb, "lit") {
		if c.ValidInLLVM22 && strings.Contains(c.Files[0], transformsDir) {
			paths = append(paths, c.Files[0])
		}
	}
	return paths
}

func belowTransforms(path string) string {
	_, name, _ := strings.Cut(path, transformsDir)
	return name
}

// optimise returns what opt-22 makes of a file, or nothing if it fails.
// Outputs are kept in $REVIEWBOT_OPT_CACHE, if that is set.
func optimise(tb testing.TB, path, pass string) string {
	tb.Helper()
	cache := os.Getenv("REVIEWBOT_OPT_CACHE")
	kept := filepath.Join(cache, fmt.Sprintf("%x.ll", sha256.Sum256([]byte(pass+testenv.ReadFile(tb, path)))))
	if output, err := os.ReadFile(kept); cache != "" && err == nil {
		return string(output)
	}
	output, err := exec.CommandContext(tb.Context(), testenv.Tool(tb, "opt-22"), "-S", "-passes="+pass, path).Output()
	if err != nil {
		output = nil
	}
	if cache != "" {
		if err := os.WriteFile(kept, output, 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return string(output)
}

var numbered = regexp.MustCompile(`[#!]\d+`)

// body leaves out the numbers of attribute groups and metadata, which change with the rest of the module.
func body(printer *ir.Printer, f *ir.Function) string {
	_, text, _ := strings.Cut(printer.Function(f), "{\n")
	return numbered.ReplaceAllString(text, "")
}

// listedRefutations returns the known faults of opt-22, each as "file pass function".
func listedRefutations(tb testing.TB) map[string]bool {
	listed := map[string]bool{}
	for line := range strings.Lines(testenv.ReadFile(tb, "testdata/opt22-refutations.txt")) {
		if fields := strings.Fields(line); len(fields) > 2 && !strings.HasPrefix(line, "#") {
			for _, function := range fields[2:] {
				listed[fields[0]+" "+fields[1]+" "+function] = true
			}
		}
	}
	return listed
}

// judgeOpt checks each function that a pass changes, and strikes refuted ones off the list.
func judgeOpt(tb testing.TB, paths, passes []string, options refine.Options, listed map[string]bool) map[string]tally {
	counts := map[string]tally{}
	for _, path := range paths {
		source := parseFile(tb, path)
		name := belowTransforms(path)
		for _, pass := range passes {
			target, err := ir.Parse(optimise(tb, path, pass), ir.Options{})
			if err != nil {
				tb.Fatalf("%s after %s: %v", name, pass, err)
			}
			pass, _, _ = strings.Cut(pass, "<")
			if counts[pass] == nil {
				counts[pass] = tally{}
			}
			before, after := ir.NewPrinter(source, 0), ir.NewPrinter(target, 0)
			for _, pair := range refine.TransformsAcross(source, target) {
				if pair.Target == nil || body(before, pair.Source) == body(after, pair.Target) {
					continue
				}
				result := refine.Check(tb.Context(), pair.Source, pair.Target, options)
				counts[pass][result.Verdict]++
				id := name + " " + pass + " " + pair.Source.Name
				if result.Verdict == report.Refuted && !listed[id] {
					tb.Errorf("%s is refuted and not listed: %s", id, explain.Result(result))
				} else if result.Verdict == report.Refuted {
					listed[id] = false
				}
			}
		}
	}
	return counts
}

func TestOnASampleOfTestsOptIsRefutedOnlyWhereListed(t *testing.T) {
	t.Parallel()
	counts := judgeOpt(t, testenv.Every(60, transformTests(t)), optPasses[:1], quick, listedRefutations(t))["instcombine"]
	if counts[report.Confirmed]+counts[report.NoCounterexample] <= counts[report.NotModelled] {
		t.Errorf("most functions are not modelled: %v", counts)
	}
}
