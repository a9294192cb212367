package filecheck_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"
)

// generatedTest returns checks in the style of update_test_checks.py, and an output that satisfies them.
func generatedTest(functions int) (checks, output string) {
	var c, o strings.Builder
	for f := range functions {
		fmt.Fprintf(&c, "; CHECK-LABEL: define i32 @f%d(\n; CHECK-SAME: i32 [[V0:%%.*]]) {\n", f)
		fmt.Fprintf(&o, "define i32 @f%d(i32 %%v0) {\n", f)
		for i := range 20 {
			fmt.Fprintf(&c, "; CHECK-NEXT:    [[V%d:%%.*]] = add nsw i32 [[V%d]], %d\n", i+1, i, f)
			fmt.Fprintf(&o, "  %%v%d = add nsw i32 %%v%d, %d\n", i+1, i, f)
		}
		c.WriteString("; CHECK-NEXT:    ret i32 [[V20]]\n")
		o.WriteString("  ret i32 %v20\n}\n\n")
	}
	return c.String(), o.String()
}

func ownCPUTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkBesideFileCheck parses and matches a test, and one ten times its size.
func BenchmarkBesideFileCheck(b *testing.B) {
	for _, functions := range []int{200, 2000} {
		b.Run(fmt.Sprintf("functions=%d", functions), func(b *testing.B) {
			checks, output := generatedTest(functions)
			peer := newOracle(b).command(b, checks, output, nil)
			if err := peer.Run(); err != nil {
				b.Fatal(err)
			}
			b.SetBytes(int64(len(checks) + len(output)))
			b.ReportAllocs()
			start := ownCPUTime(b)
			for b.Loop() {
				if got := ours(checks, output, nil); !got.equal(passes) {
					b.Fatal(got)
				}
			}
			each := (ownCPUTime(b) - start).Seconds() / float64(b.N)
			b.ReportMetric(each/(peer.ProcessState.UserTime()+peer.ProcessState.SystemTime()).Seconds(), "cpu/FileCheck")
		})
	}
}
