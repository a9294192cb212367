package ir_test

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/testenv"
)

func cpuTime(b *testing.B, input, program string, args ...string) time.Duration {
	b.Helper()
	cmd := exec.CommandContext(b.Context(), program, args...)
	cmd.Stdin = strings.NewReader(input)
	if err := cmd.Run(); err != nil {
		b.Fatalf("%s: %v", program, err)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

// BenchmarkPrintBesideOpt compares the CPU time of whole processes, each parsing, verifying and printing.
func BenchmarkPrintBesideOpt(b *testing.B) {
	reviewbot, peer := testenv.Binary(b), testenv.Tool(b, "opt-22")
	var largest string
	for _, c := range testenv.Corpus(b, "lit") {
		if text := testenv.ReadFile(b, c.Files[0]); c.ValidInLLVM22 && len(text) > len(largest) {
			largest = text
		}
	}
	for _, input := range []struct{ name, text string }{{"largest", largest}, {"10MB", manyFunctions(b, 10<<20)}} {
		b.Run(input.name, func(b *testing.B) {
			var ours, theirs time.Duration
			for b.Loop() {
				ours += cpuTime(b, input.text, reviewbot, "ir", "print", "-")
				theirs += cpuTime(b, input.text, peer, "-S")
			}
			b.ReportMetric(float64(ours.Microseconds())/1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(float64(ours)/float64(theirs), "x-opt")
		})
	}
}

// manyFunctions repeats a random function until the text has a given size.
func manyFunctions(b *testing.B, size int) string {
	b.Helper()
	_, function, _ := strings.Cut(stress(b, 1, 200), "define void @")
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString("define void @f" + strconv.Itoa(i) + function)
	}
	return text.String()
}

// BenchmarkGrowth shows time and memory at two sizes of the shapes most likely to be worse than linear.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct {
		name  string
		build func(n int) string
	}{
		{"functions", func(n int) string { return repeat(n, "define i32 @f%d() {\n ret i32 %d\n}\n") }},
		{"forward-uses", func(n int) string {
			return "define void @f() {\n ret void\n" + repeat(n, "%%v%d = add i8 %%v%d, 1\n") + "%v" + strconv.Itoa(n) + " = add i8 1, 1\n ret void\n}"
		}},
		{"back-edges", func(n int) string {
			return "define void @f() {\n br label %b0\n" + repeat(n, "b%d: br i1 true, label %%b%d, label %%b0\n") + "b" + strconv.Itoa(n) + ": ret void\n}"
		}},
		{"metadata-chain", func(n int) string {
			return "!chain = !{!0}\n" + repeat(n, "!%d = !{!%d}\n") + "!" + strconv.Itoa(n) + " = !{}"
		}},
		{"renamed-intrinsics", func(n int) string {
			return repeat(n, "declare i%[2]d @llvm.ctpop.i%[1]d(i%[2]d)\n")
		}},
	} {
		for _, n := range []int{20_000, 200_000} {
			b.Run(shape.name+"/"+strconv.Itoa(n), func(b *testing.B) {
				text := shape.build(n)
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					ir.NewPrinter(mustRead(b, text), 0).Module()
				}
			})
		}
	}
}
