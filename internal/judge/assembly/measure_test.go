//go:build measure

package assembly_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/llvm/lit"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

func TestMeasureAssemblyInCorpus(t *testing.T) {
	bad, refuted := map[string]int{}, map[string]int{}
	for _, c := range corpus(t) {
		if !testenv.Measured(t, c.ID) || !c.Visible {
			continue
		}
		bad[c.Target]++
		if c.isRefuted(t) {
			refuted[c.Target]++
		}
	}
	for _, target := range []string{"mir", "riscv32", "riscv64", "aarch64", "x86-64"} {
		fmt.Printf("| %s | %d of %d |\n", target, refuted[target], bad[target])
	}
}

var (
	scalableTest = regexp.MustCompile(`/(rvv/|s[vm]e)`)
	thirtyTwoBit = regexp.MustCompile(`^(i[3-9]86|x86$)`)
)

func TestMeasureAssemblyInLLVM21(t *testing.T) {
	for _, folder := range []string{"RISCV", "AArch64", "X86"} {
		t.Run(folder, func(t *testing.T) {
			n, all, filtered, start := map[report.Verdict]int{}, 0, 0, testenv.CPUTime()
			for _, path := range testenv.LLVM21Files(t, "llvm/test/CodeGen/"+folder, ".ll") {
				text := testenv.ReadFile(t, testenv.LLVM21(t, path))
				checks := checksOf(t, path, text)
				if len(checks) > 0 && !testfile.Parse(path, text).IsWhollyGenerated() {
					filtered += len(checks)
				}
				for _, check := range checks {
					t.Logf("%s\t%s:%d\t%s\t%s", check.Verdict, path, check.RunLine, check.Function, check.Detail)
					n[check.Verdict]++
					all++
				}
			}
			judged := 100 * float64(all-n[report.NotModelled])
			fmt.Printf("| %s | %d | %.1f%% | without %d under --filter, %.1f%% | %d confirmed, %d no counterexample, %d refuted | %.0f s |\n",
				folder, all, judged/float64(all), filtered, judged/float64(all-filtered),
				n[report.Confirmed], n[report.NoCounterexample], n[report.Refuted], (testenv.CPUTime() - start).Seconds())
		})
	}
}

// checksOf returns a verdict on each function of a generated test, under each RUN line that checks assembly.
// One on a whole RUN line counts for every function. Tests of scalable vectors, and 32-bit x86, are left out.
func checksOf(t *testing.T, path, text string) []report.Check {
	if !strings.Contains(text, "update_llc_test_checks") || strings.Contains(text, "<vscale x") || scalableTest.MatchString(path) {
		return nil
	}
	test := testfile.Parse(path, text)
	counted := map[int]bool{}
	for _, c := range test.Checks {
		if i := slices.IndexFunc(c.Chain, func(c lit.Command) bool { return c.Tool == "llc" }); i >= 0 && !c.Chain[i].Not {
			triple, _ := c.Chain[i].Option("mtriple")
			counted[c.Run.Line] = !thirtyTwoBit.MatchString(cmp.Or(triple, testfile.TripleOf(text)))
		}
	}
	var checks []report.Check
	for _, check := range judgeNew(t, path, text).Checks {
		switch {
		case counted[check.RunLine] && check.Function == "":
			checks = append(checks, slices.Repeat([]report.Check{check}, len(test.Functions()))...)
		case counted[check.RunLine]:
			checks = append(checks, check)
		}
	}
	return checks
}
