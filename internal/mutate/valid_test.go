package mutate_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/mutate"
	"reviewbot/internal/testenv"
)

func definitions(m *ir.Module) []*ir.Function {
	var defined []*ir.Function
	for _, f := range m.Functions {
		if len(f.Blocks) > 0 {
			defined = append(defined, f)
		}
	}
	return defined
}

func read(tb testing.TB, text string, version int) []*ir.Function {
	tb.Helper()
	m, err := ir.Parse(text, ir.Options{TypedPointers: !release.OpaquePointers.In(version)})
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return definitions(m)
}

func seeds(tb testing.TB, version int) []*ir.Function {
	tb.Helper()
	return read(tb, testenv.ReadFile(tb, "testdata/seeds.ll"), version)
}

func describe(m mutate.Mutant) string {
	var words []string
	for _, edit := range m.Edits {
		words = append(words, fmt.Sprintf("%s (%s)", edit.Words(), edit.Kind))
	}
	return fmt.Sprintf("%s:\n%s", strings.Join(words, ", "), m.Function)
}

// stack makes up to a number of random edits, one upon the other.
func stack(m *mutate.Mutator, f *ir.Function, rng *rand.Rand, depth int) []mutate.Mutant {
	var all []mutate.Mutant
	kinds := mutate.Kinds()
	for last := (mutate.Mutant{Function: f}); len(all) < depth; all = append(all, last) {
		var ok bool
		if last, ok = m.Stack(last, rng, func() mutate.Kind { return kinds[rng.IntN(len(kinds))] }); !ok {
			break
		}
	}
	return all
}

func someEdit(m *mutate.Mutator, f *ir.Function, rng *rand.Rand, kind mutate.Kind) (mutate.Mutant, bool) {
	return m.Stack(mutate.Mutant{Function: f}, rng, func() mutate.Kind { return kind })
}

// firstRejected has opt verify all the mutants as one module, and narrows a complaint to one of them.
func firstRejected(tb testing.TB, opt string, version int, mutants []mutate.Mutant) error {
	tb.Helper()
	if len(mutants) == 0 {
		return nil
	}
	batch := mutants[0].Function.Module.CloneEmpty()
	for _, m := range mutants {
		batch.Import(m.Function, "mutant")
	}
	batch.Downgrade(version)
	cmd := exec.CommandContext(tb.Context(), opt, "-passes=verify", "-disable-output")
	cmd.Stdin = strings.NewReader(ir.NewPrinter(batch, version).Module())
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if half := len(mutants) / 2; half > 0 {
		for _, part := range [][]mutate.Mutant{mutants[:half], mutants[half:]} {
			if err := firstRejected(tb, opt, version, part); err != nil {
				return err
			}
		}
		return fmt.Errorf("only together: %.600s", output)
	}
	return fmt.Errorf("%.600s\n%s", output, describe(mutants[0]))
}

func TestOptAcceptsEveryMutant(t *testing.T) {
	t.Parallel()
	for _, version := range []int{14, 19, release.Newest} {
		opt := testenv.Tool(t, fmt.Sprint("opt-", version))
		functions := seeds(t, version)
		m := mutate.New(mutate.Options{Release: version, Donors: functions})
		rng := rand.New(rand.NewPCG(1, uint64(version)))
		var mutants []mutate.Mutant
		for _, f := range functions {
			f = mutate.Prepare(f)
			for _, kind := range mutate.Kinds() {
				if edited, ok := someEdit(m, f, rng, kind); ok {
					mutants = append(mutants, edited)
				}
			}
			for range 8 {
				mutants = append(mutants, stack(m, f, rng, 5)...)
			}
		}
		if err := firstRejected(t, opt, version, mutants); err != nil {
			t.Errorf("opt-%d: %v", version, err)
		}
	}
}
