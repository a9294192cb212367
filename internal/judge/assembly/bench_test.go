package assembly_test

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/lift/machine/oracle"
	"reviewbot/internal/testenv"
)

// compiledTest returns a test of random functions, with what llc-22 prints under each RUN line as its CHECK lines.
func compiledTest(tb testing.TB, functions int, runLines ...string) string {
	input := oracle.RandomFunctions(1, functions, slices.Concat(oracle.Integers, oracle.Floats))
	var test strings.Builder
	test.WriteString(note)
	for i, options := range runLines {
		fmt.Fprintf(&test, "; RUN: llc < %%s %s | FileCheck %%s --check-prefix=RUN%d\n", options, i)
		llc := exec.CommandContext(tb.Context(), testenv.Tool(tb, "llc-22"), strings.Fields(options)...)
		llc.Stdin = strings.NewReader(input)
		output, err := llc.Output()
		if err != nil {
			tb.Fatal(err)
		}
		suffix := ""
		for line := range strings.Lines(string(output)) {
			switch {
			case strings.HasPrefix(line, "f"):
				fmt.Fprintf(&test, "; RUN%d-LABEL: %s\n", i, strings.Fields(line)[0])
				suffix = "-NEXT"
			case strings.HasPrefix(line, ".Lfunc_end"):
				suffix = ""
			case suffix != "":
				fmt.Fprintf(&test, "; RUN%d%s: %s", i, suffix, line)
			}
		}
	}
	return test.String() + input
}

func BenchmarkHundredFunctionsUnderFourRunLines(b *testing.B) {
	test := compiledTest(b, 100, rv32, rv64, rv64+" -mattr=+m,+d,+b -target-abi=lp64d", aarch64)
	start := testenv.CPUTime()
	for b.Loop() {
		if checks := judgeNew(b, path, test).Checks; len(checks) != 400 {
			b.Fatalf("%d verdicts", len(checks))
		}
	}
	b.ReportMetric((testenv.CPUTime()-start).Seconds()/float64(b.N), "cpu-s/op")
}
