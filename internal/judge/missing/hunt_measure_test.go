//go:build measure

package missing_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/refine"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

type huntCase struct {
	ID        string   `json:"id"`
	Kind      string   `json:"kind"`
	Release   int      `json:"release"`
	FixedIn   int      `json:"fixed_in"`
	Arguments []string `json:"arguments"`
	Edit      []string `json:"edit"`
	Nearest   string   `json:"nearest_function"`
}

// miscompiles names the functions of a test that a release's opt gets wrong.
func miscompiles(t *testing.T, version int, arguments []string, test string) []string {
	t.Helper()
	if !release.InferredLayout.In(version) {
		arguments = strings.Fields(strings.ReplaceAll(strings.Join(arguments, " "), "<no-verify-fixpoint>", ""))
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("LLVM_BUILDS"), fmt.Sprint(version), "bin", "opt"), append([]string{"-S"}, arguments...)...)
	cmd.Stdin = strings.NewReader(test)
	output, err := cmd.Output()
	if err != nil {
		t.Logf("opt %d: %v", version, err)
		return nil
	}
	target, err := ir.Parse(string(output), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	source, err := ir.Parse(test, ir.Options{Triple: target.Triple, DataLayout: target.Layout.String()})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, pair := range refine.TransformsAcross(source, target) {
		if refine.Check(t.Context(), pair.Source, pair.Target, refine.Options{}).Verdict == report.Refuted {
			names = append(names, pair.Source.Name)
		}
	}
	return names
}

// TestMeasureMissingTestsShowBugs takes the real bugs that are one flag or attribute away from a test, and those whose own commit is known.
// LLVM_BUILDS holds each release as NUMBER/bin/opt.
func TestMeasureMissingTestsShowBugs(t *testing.T) {
	if os.Getenv("LLVM_BUILDS") == "" {
		t.Skip("set LLVM_BUILDS to a directory with LLVM 15 to 22")
	}
	const path = "llvm/test/Transforms/seed.ll"
	var wholeFile, nearestOnly, introducing tally
	for line := range strings.Lines(testenv.ReadFile(t, testenv.Shared(t, "corpus", "hunt", "manifest.jsonl"))) {
		var c huntCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		isOneEditAway := len(c.Edit) == 1 && (c.Edit[0] == "flag" || c.Edit[0] == "attribute")
		if !testenv.Measured(t, c.ID) || !isOneEditAway && c.Kind != "introducing" {
			continue
		}
		seed, settings := testenv.ReadFile(t, testenv.Shared(t, "corpus", c.ID, "seed.ll")), rules.DefaultConfig()
		settings.LLVMVersion = c.Release
		showsBug := func(base map[string]string) (shown bool) {
			for _, f := range reviewTexts(t, base, map[string]string{path: seed, codePath: unrelatedCode}, settings).Findings {
				fixed := miscompiles(t, c.FixedIn, c.Arguments, f.Reproducer)
				shows := slices.ContainsFunc(miscompiles(t, c.Release, c.Arguments, f.Reproducer), func(name string) bool { return !slices.Contains(fixed, name) })
				shown = shown || shows
				t.Logf("%s shows the bug: %t: %s", c.ID, shows, f.Message)
			}
			return shown
		}
		shown := showsBug(nil)
		if c.Kind == "introducing" {
			introducing.add(shown)
		}
		if !isOneEditAway {
			continue
		}
		wholeFile.add(shown)
		rest, functions, footer := readFunctions(path, seed)
		for _, f := range functions {
			if f.name != c.Nearest {
				rest += f.text
			}
		}
		t.Log(c.ID, "with only", c.Nearest)
		nearestOnly.add(showsBug(map[string]string{path: rest + footer}))
	}
	fmt.Println("Bugs that a named test shows, if the change adds the whole seed:", wholeFile)
	fmt.Println("The same, if it adds only the nearest function:", nearestOnly)
	fmt.Println("From the tests of the commit that brought the bug in, however far from it:", introducing)
}
