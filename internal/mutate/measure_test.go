//go:build measure

package mutate_test

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"testing"

	"reviewbot/internal/llvm/ir"
	"reviewbot/internal/llvm/release"
	"reviewbot/internal/mutate"
	"reviewbot/internal/testenv"
)

// TestMeasureEverySingleEdit holds all the edits of the seeds to three releases.
func TestMeasureEverySingleEdit(t *testing.T) {
	for _, version := range []int{13, 16, release.Newest} {
		opt := testenv.Tool(t, fmt.Sprint("opt-", version))
		functions := seeds(t, version)
		m := mutate.New(mutate.Options{Release: version, Donors: functions})
		listed, valid := 0, 0
		for _, f := range functions {
			var mutants []mutate.Mutant
			for _, edit := range m.Edits(mutate.Prepare(f)) {
				listed++
				if edited := edit.Apply(); edited != nil {
					valid++
					mutants = append(mutants, mutate.Mutant{Function: edited, Edits: []mutate.Edit{edit}})
				}
			}
			if err := firstRejected(t, opt, version, mutants); err != nil {
				t.Errorf("opt-%d: %v", version, err)
			}
		}
		t.Logf("LLVM %d: %d of %d edits apply", version, valid, listed)
	}
}

// TestMeasureValidity stacks edits on LLVM's own tests, reduces some, and has opt verify them.
func TestMeasureValidity(t *testing.T) {
	opt := testenv.Tool(t, fmt.Sprint("opt-", release.Newest))
	files, total, rejected := 0, 0, 0
	for _, path := range testenv.LLVM21Files(t, "llvm/test/Transforms", ".ll") {
		module, err := ir.Parse(testenv.ReadFile(t, testenv.LLVM21(t, path)), ir.Options{LikeOpt: true})
		if err != nil || ir.Verify(module) != nil {
			continue
		}
		originals, mutants := mutantsOf(t, path, definitions(module))
		if err := firstRejected(t, opt, release.Newest, mutants); err != nil && firstRejected(t, opt, release.Newest, originals) == nil {
			rejected++
			t.Errorf("%s: %.2500v", path, err)
		}
		files, total = files+1, total+len(mutants)
	}
	t.Logf("%d mutants of %d files; opt rejects one of %d files", total, files, rejected)
}

func mutantsOf(t *testing.T, path string, functions []*ir.Function) (originals, mutants []mutate.Mutant) {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Errorf("%s: %v\n%.2500s", path, fault, debug.Stack())
		}
	}()
	const mostFunctions, longest = 5, 4000
	m, rng := mutate.New(mutate.Options{Release: release.Newest, Donors: functions}), rand.New(rand.NewPCG(1, 1))
	for _, f := range testenv.Every(1+len(functions)/mostFunctions, functions) {
		if f = mutate.Prepare(f); len(f.Module.String()) > longest {
			continue
		}
		originals = append(originals, mutate.Mutant{Function: f})
		for range 10 {
			mutants = append(mutants, stack(m, f, rng, 4)...)
		}
		for _, cut := range mutate.Cuts(f) {
			if smaller := cut.Apply(); smaller != nil {
				mutants = append(mutants, mutate.Mutant{Function: smaller})
			}
		}
	}
	return originals, mutants
}
