package refine_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// agreeWithLLI runs random functions under lli, and requires each to be equivalent
// to returning what lli printed. Both directions count, as the interpreter runs a
// source and a target differently.
func agreeWithLLI(tb testing.TB, firstSeed, count int) {
	tb.Helper()
	var functions, calls strings.Builder
	for i := range count {
		functions.WriteString(randomFunction(fmt.Sprint("f", i), uint64(firstSeed+i)))
		fmt.Fprintf(&calls, "  %%r%d = call i64 @f%[1]d()\n  call i32 (ptr, ...) @printf(ptr @format, i64 %%r%[1]d)\n", i)
	}
	lli := exec.CommandContext(tb.Context(), testenv.Tool(tb, "lli-22"), "-O0")
	lli.Stdin = strings.NewReader(functions.String() + `
@format = constant [6 x i8] c"%lld\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
` + calls.String() + "  ret i32 0\n}\n")
	output, err := lli.CombinedOutput()
	results := strings.Fields(string(output))
	if err != nil || len(results) != count {
		tb.Fatalf("lli: %v\n%s", err, output)
	}
	programs := parse(tb, functions.String())
	for i, result := range results {
		program := programs.Function(fmt.Sprint("f", i))
		expected := parse(tb, "define i64 @expected() { ret i64 "+result+" }").Function("expected")
		for _, got := range []refine.Result{refine.Check(tb.Context(), program, expected, refine.Options{}), refine.Check(tb.Context(), expected, program, refine.Options{})} {
			if got.Verdict != report.Confirmed && got.Verdict != report.NoCounterexample {
				tb.Errorf("seed %d: %s: %s", firstSeed+i, got.Verdict, explain.Result(got))
			}
		}
	}
}

func TestTheInterpreterAgreesWithLLI(t *testing.T) {
	t.Parallel()
	agreeWithLLI(t, 0, 25)
}
