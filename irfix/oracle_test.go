package irfix_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/testenv"
	"reviewbot/irfix"
)

// comparisons hold each reference to LLVM's tools on n seeded random inputs.
var comparisons = []struct {
	name, against string
	// sample is the n of an ordinary test run.
	sample int
	run    func(t *testing.T, n int)
}{
	{"amdgpu-lower-ctor-dtor", "same text as opt-22 and opt-19; idempotent", 10, compareCtorDtor},
	{"dxil-data-scalarization", "verified by opt-22; same results under lli-22", 25, compareScalarization},
	{"irtranslator", "same bodies as llc-22 and llc-19", 100, compareTranslation},
	{"spirv-emit-intrinsics", "verified by opt-22; same skeleton as llc-22", 40, compareSkeletons},
	{"instcombine", "verified by opt-22; same text as opt-14; idempotent", 60, compareSwaps},
}

func TestReferencesAgreeWithLLVMOnRandomInputs(t *testing.T) {
	for _, c := range comparisons {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			c.run(t, c.sample)
		})
	}
}

// writer writes random IR.
type writer struct {
	*rand.Rand
	strings.Builder
	names int
}

func newWriter(seed int) *writer { return &writer{Rand: rand.New(rand.NewPCG(uint64(seed), 1))} }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) oneIn(n int) bool { return w.IntN(n) == 0 }

// define writes an instruction, and returns the name of its result.
func (w *writer) define(format string, args ...any) string {
	w.names++
	name := fmt.Sprintf("%%v%d", w.names)
	w.line("  "+strings.ReplaceAll(name, "%", "%%")+" = "+format, args...)
	return name
}

func pick[T any](w *writer, items ...T) T { return items[w.IntN(len(items))] }

// tryTool runs one of LLVM's programs on a text.
func tryTool(t *testing.T, input, name string, args ...string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, name), args...)
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%.2000s", name, err, stderr.String())
	}
	return string(output), nil
}

func tool(t *testing.T, input, name string, args ...string) string {
	t.Helper()
	output, err := tryTool(t, input, name, args...)
	if err != nil {
		t.Fatal(err)
	}
	return output
}

func verify(t *testing.T, text string) {
	t.Helper()
	tool(t, text, "opt-22", "-passes=verify", "-disable-output")
}

func transform(t *testing.T, name, text string, options irfix.Options) irfix.Result {
	t.Helper()
	result, err := irfix.Transform(name, text, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// requireModelled fails the test if a function was left out of a comparison.
func requireModelled(t *testing.T, result irfix.Result) {
	t.Helper()
	for _, warning := range result.Warnings {
		if strings.Contains(warning, "is not modelled") {
			t.Fatal(warning)
		}
	}
}

// keep returns the lines that a filter accepts, leaving out blank ones.
func keep(text string, accept func(line string) bool) []string {
	var lines []string
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" && accept(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// moduleLines leaves out the name of the module.
func moduleLines(text string) []string {
	return keep(text, func(line string) bool {
		return !strings.HasPrefix(line, "; ModuleID") && !strings.HasPrefix(line, "source_filename")
	})
}

func requireSame(t *testing.T, what string, want, got []string) {
	t.Helper()
	if len(want) == 0 {
		t.Fatalf("%s: nothing to compare", what)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%.4000s", what, diff)
	}
}

// warnedLines returns the lines of the input on which an invariant was broken.
func warnedLines(result irfix.Result) map[int]bool {
	lines := map[int]bool{}
	for _, warning := range result.Warnings {
		var line int
		if _, err := fmt.Sscanf(warning, "line %d:", &line); err == nil {
			lines[line] = true
		}
	}
	return lines
}

// nextLine returns the number of the line that is written next.
func (w *writer) nextLine() int { return strings.Count(w.String(), "\n") + 1 }
