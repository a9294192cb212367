package mutants

import (
	"syscall"
	"testing"
	"time"

	"reviewbot/internal/testenv"
)

// BenchmarkMutants hunts on a test of InstCombine, with and without a base build.
func BenchmarkMutants(b *testing.B) {
	tests := testsOf(b, nil, map[string]string{"t.ll": testenv.ReadFile(b, testenv.Shared(b, "corpus", "hunt", "121581", "seed.ll"))})
	build := open(b, testenv.LLVMBin(b, 22))
	for name, options := range map[string]Options{"alone": {Build: build}, "base": {Build: build, Base: build}} {
		b.Run(name, func(b *testing.B) {
			options.Budget = DefaultBudget / 3
			own, opt := testenv.CPUTime(), childrenTime()
			tried, judged := 0, 0
			for b.Loop() {
				for _, row := range Hunt(b.Context(), tests, options, func(int) {}).Mutants {
					tried, judged = tried+row.Tried, judged+row.Judged
				}
			}
			own, opt = testenv.CPUTime()-own, childrenTime()-opt
			b.ReportMetric(float64(tried)/(own+opt).Seconds(), "tried/cpu-s")
			b.ReportMetric(float64(judged)/(own+opt).Seconds(), "judged/cpu-s")
			b.ReportMetric(own.Seconds()/opt.Seconds(), "x-opt")
		})
	}
}

func childrenTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // It fails only on a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
