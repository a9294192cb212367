//go:build measure

package ir_test

import (
	"fmt"
	"testing"

	"reviewbot/internal/testenv"
)

func TestMeasureCorpusFidelity(t *testing.T) {
	result := measureFidelity(t, testenv.Corpus(t, "lit"))
	fmt.Println("| Of the files that LLVM 22 accepts | Files | Share |\n|---|---|---|")
	for _, row := range []struct {
		name   string
		faults []string
		target float64
	}{
		{"Parse and verify", result.unread, 99},
		{"opt's output is printed back byte for byte", result.misprinted, 98},
		{"The file as written prints as opt prints it", result.unlikeOpt, 0},
	} {
		good := result.files - len(row.faults)
		share := 100 * float64(good) / float64(result.files)
		fmt.Printf("| %s | %d of %d | %.1f%% |\n", row.name, good, result.files, share)
		for _, fault := range row.faults {
			t.Log(fault)
		}
		if share < row.target {
			t.Errorf("%s: below the target of %.0f%%", row.name, row.target)
		}
	}
}

func TestMeasureVerifierAgreement(t *testing.T) {
	result := measureAgreement(t, mutationSubjects(t, 1), 12)
	fmt.Printf("| Mutants both accept | Both reject | Disagreements |\n|---|---|---|\n| %d | %d | %d |\n",
		result.valid, result.invalid, len(result.disagreements))
	for _, disagreement := range result.disagreements {
		t.Error(disagreement)
	}
}
