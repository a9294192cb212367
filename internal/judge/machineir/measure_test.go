//go:build measure

package machineir_test

import (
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

var (
	combinerOrLegalizer = regexp.MustCompile(`-run-pass[= ]\S*(\blegalizer|legalizer-combiner|legalizer-lowering|regbank-combiner)\b`)
	translator          = regexp.MustCompile(`-stop-(after|before)[= ](irtranslator|legalizer)\b`)
)

func TestMeasureMachineIRInLLVM21(t *testing.T) {
	for _, group := range []struct {
		name, suffix string
		runLine      *regexp.Regexp
	}{{"combiners and legalizers", ".mir", combinerOrLegalizer}, {"IR translator", ".ll", translator}} {
		t.Run(group.suffix, func(t *testing.T) {
			n, all := map[report.Verdict]int{}, 0
			for _, path := range testenv.LLVM21Files(t, "llvm/test/CodeGen", group.suffix) {
				for _, check := range checksOf(t, path, group.runLine) {
					t.Logf("%s\t%s:%d\t%s\t%s", check.Verdict, path, check.RunLine, check.Function, check.Detail)
					n[check.Verdict]++
					all++
				}
			}
			fmt.Printf("| %s | %d | %.1f%% | %d confirmed, %d no counterexample, %d refuted |\n", group.name, all,
				100-100*float64(n[report.NotModelled])/float64(all), n[report.Confirmed], n[report.NoCounterexample], n[report.Refuted])
		})
	}
}

// checksOf returns a verdict on each function of a generated test, under each RUN line that matches.
// One on a whole RUN line counts for every function. Tests of scalable vectors are left out.
func checksOf(t *testing.T, path string, runLine *regexp.Regexp) []report.Check {
	text := testenv.ReadFile(t, testenv.LLVM21(t, path))
	if !strings.Contains(text, "update_mir_test_checks") || !runLine.MatchString(text) || strings.Contains(text, "<vscale x") {
		return nil
	}
	test := testfile.Parse(path, text)
	var checks []report.Check
	for _, check := range judgeNew(t, path, text).Checks {
		matches := slices.ContainsFunc(test.Checks, func(c lit.Check) bool {
			return c.Run.Line == check.RunLine && c.Command.Stdin == "" && len(c.Chain) > 0 && runLine.MatchString(strings.Join(c.Chain[0].Args, " "))
		})
		switch {
		case matches && check.Function == "":
			checks = append(checks, slices.Repeat([]report.Check{check}, len(test.Functions()))...)
		case matches:
			checks = append(checks, check)
		}
	}
	return checks
}
