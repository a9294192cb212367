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

// mutant is a function, and the edits that led to it.
type mutant struct {
	f     *ir.Function
	edits []mutate.Edit
}

func (m mutant) String() string {
	var words []string
	for _, edit := range m.edits {
		words = append(words, fmt.Sprintf("%s (%s)", edit.Words(), edit.Kind))
	}
	return fmt.Sprintf("%s:\n%s", strings.Join(words, ", "), m.f)
}

// stack makes up to a number of random edits, one upon the other.
func stack(m *mutate.Mutator, f *ir.Function, rng *rand.Rand, depth int) []mutant {
	var all []mutant
	for last := (mutant{f: f}); len(all) < depth; all = append(all, last) {
		edit, next := m.Random(last.f, rng, "")
		if next == nil {
			break
		}
		last = mutant{next, append(last.edits, edit)}
	}
	return all
}

// firstRejected has opt verify all the mutants as one module, and narrows a complaint to one of them.
func firstRejected(tb testing.TB, opt string, version int, mutants []mutant) error {
	tb.Helper()
	if len(mutants) == 0 {
		return nil
	}
	batch := mutants[0].f.Module.CloneEmpty()
	for _, m := range mutants {
		batch.Import(m.f, "mutant")
	}
	batch.Downgrade(version)
	cmd := exec.CommandContext(tb.Context(), opt, "-passes=verify", "-disable-output")
	cmd.Stdin = strings.NewReader(ir.NewPrinter(batch, version).Module())
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	if half := len(mutants) / 2; half > 0 {
		for _, part := range [][]mutant{mutants[:half], mutants[half:]} {
			if err := firstRejected(tb, opt, version, part); err != nil {
				return err
			}
		}
		return fmt.Errorf("only together: %.600s", output)
	}
	return fmt.Errorf("%.600s\n%s", output, mutants[0])
}

func TestOptAcceptsEveryMutant(t *testing.T) {
	t.Parallel()
	for _, version := range []int{14, 19, release.Newest} {
		opt := testenv.Tool(t, fmt.Sprint("opt-", version))
		functions := seeds(t, version)
		m := mutate.New(mutate.Options{Release: version, Donors: functions})
		rng := rand.New(rand.NewPCG(1, uint64(version)))
		var mutants []mutant
		for _, f := range functions {
			f = mutate.Prepare(f)
			for _, kind := range mutate.Kinds() {
				if edit, edited := m.Random(f, rng, kind); edited != nil {
					mutants = append(mutants, mutant{edited, []mutate.Edit{edit}})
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
