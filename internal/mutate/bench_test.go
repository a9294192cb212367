package mutate_test

import (
	"math/rand/v2"
	"testing"

	"reviewbot/internal/mutate"
)

func BenchmarkStack(b *testing.B) {
	functions := seeds(b, 0)
	m, rng := mutate.New(mutate.Options{Donors: functions}), rand.New(rand.NewPCG(1, 1))
	for n, f := range functions {
		functions[n] = mutate.Prepare(f)
	}
	for n := 0; b.Loop(); n++ {
		stack(m, functions[n%len(functions)], rng, 1)
	}
}

func BenchmarkEdits(b *testing.B) {
	functions := seeds(b, 0)
	m, f := mutate.New(mutate.Options{Donors: functions}), mutate.Prepare(functions[0])
	for b.Loop() {
		b.ReportMetric(float64(len(m.Edits(f))), "edits")
	}
}
