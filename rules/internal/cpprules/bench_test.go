package cpprules_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

// passOfSize returns a sound pass that compiles, of at least that many bytes.
func passOfSize(tb testing.TB, size int) string {
	tb.Helper()
	source := testenv.ReadFile(tb, "testdata/pass.cpp")
	_, body, _ := strings.Cut(source, "under a new name.")
	var pass strings.Builder
	pass.WriteString(source)
	for i := 0; pass.Len() < size; i++ {
		pass.WriteString(strings.ReplaceAll(body, "namespace narrow", fmt.Sprint("namespace narrow", i)))
	}
	return pass.String()
}

// checkSource runs every rule on a new file.
func checkSource(source string) ([]finding.Finding, []report.Skip) {
	c := changetest.FromTexts(nil, map[string]string{"llvm/lib/Transforms/InstCombine/Pass.cpp": source})
	return rules.Run(c, c.Files, rules.DefaultConfig())
}

func BenchmarkCppSource(b *testing.B) {
	for _, kilobytes := range []int{50, 500} {
		b.Run(fmt.Sprint(kilobytes, "KB"), func(b *testing.B) {
			source := passOfSize(b, kilobytes*1000)
			b.SetBytes(int64(len(source)))
			b.ReportAllocs()
			start := testenv.CPUTime()
			for b.Loop() {
				checkSource(source)
			}
			b.ReportMetric((testenv.CPUTime()-start).Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}

// BenchmarkCppBesideClangTidy runs both programs on a pass of about 1,000 lines.
func BenchmarkCppBesideClangTidy(b *testing.B) {
	file := filepath.Join(b.TempDir(), "Pass.cpp")
	if err := os.WriteFile(file, []byte(passOfSize(b, 30_000)), 0o600); err != nil {
		b.Fatal(err)
	}
	cpuTime := func(program string, args ...string) time.Duration {
		command := exec.CommandContext(b.Context(), program, args...)
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%s", program, err, output)
		}
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	}
	reviewbot, tidy := testenv.Binary(b), testenv.Tool(b, "clang-tidy-22")
	var ours, theirs time.Duration
	for b.Loop() {
		ours += cpuTime(reviewbot, "check", file)
		theirs += cpuTime(tidy, append([]string{"--checks=-*,llvm-*", file, "--"}, llvmFlags(b)...)...)
	}
	b.ReportMetric(ours.Seconds()/float64(b.N), "cpu-s/op")
	b.ReportMetric(ours.Seconds()/theirs.Seconds(), "x-clang-tidy")
}
