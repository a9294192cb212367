package refine_test

import (
	"strconv"
	"strings"
	"testing"

	"reviewbot/internal/refine"
	"reviewbot/internal/refine/explain"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// A correct fold is the slow case, as the search never ends early.
const benchmarkFold = `
define TYPE @src(TYPE %a, TYPE %b) {
  %or = or TYPE %a, %b
  %and = and TYPE %a, %b
  %difference = sub nsw TYPE %or, %and
  %r = add TYPE %difference, %a
  ret TYPE %r
}
define TYPE @tgt(TYPE %a, TYPE %b) {
  %difference = xor TYPE %a, %b
  %r = add TYPE %difference, %a
  ret TYPE %r
}`

func BenchmarkCheck(b *testing.B) {
	for _, typ := range []string{"i8", "i32", "i128", "<4 x i32>"} {
		pair := refine.TransformsWithin(parse(b, strings.ReplaceAll(benchmarkFold, "TYPE", typ)))[0]
		b.Run(typ, func(b *testing.B) {
			var result refine.Result
			for b.Loop() {
				result = refine.Check(b.Context(), pair.Source, pair.Target, refine.Options{})
			}
			if result.Verdict != report.Confirmed && result.Verdict != report.NoCounterexample {
				b.Fatal(explain.Result(result))
			}
			b.ReportMetric(float64(result.Steps), "steps/op")
		})
	}
}

// BenchmarkSmallCheck is a mutant's share of a hunt, most of which is the fixed cost of a check.
func BenchmarkSmallCheck(b *testing.B) {
	var pairs []refine.Transform
	for _, file := range []string{"integers", "floats", "vectors", "memory", "calls"} {
		pairs = append(pairs, refine.TransformsWithin(parse(b, testenv.ReadFile(b, "testdata/pairs/"+file+".ll")))...)
	}
	for _, steps := range []int{1, 20_000} {
		b.Run(strconv.Itoa(steps), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				pair := pairs[i%len(pairs)]
				refine.Check(b.Context(), pair.Source, pair.Target, refine.Options{Steps: steps})
			}
		})
	}
}
