//go:build measure

package refinement_test

import (
	"context"
	"fmt"
	"testing"

	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/judge"
	"reviewbot/internal/judge/refinement"
	"reviewbot/internal/llvm/testfile"
	"reviewbot/internal/testenv"
	"reviewbot/rules"
)

// TestMeasureLiftingOfLLVM21 counts the verdicts that are not-modelled before anything is run. With -v it gives the reasons.
func TestMeasureLiftingOfLLVM21(t *testing.T) {
	const counted finding.Text = "counted"
	functions, unlifted, unread := 0, 0, 0
	onlyLifts := refinement.IR
	onlyLifts.Read = func(ctx context.Context, run *refinement.Run) ([]*refinement.Function, finding.Text) {
		listed, reason := refinement.IR.Read(ctx, run)
		if len(listed) == 0 {
			return nil, reason
		}
		functions += len(listed)
		for _, f := range listed {
			if _, reason := f.Lift(); reason != "" {
				unlifted++
				t.Logf("%s:%d: %s", run.Test.Path, f.Checks.First, reason)
			}
		}
		return nil, counted
	}
	methods, settings := judge.Methods{refinement.Method(onlyLifts)}, rules.DefaultConfig()
	for _, path := range testenv.LLVM21Files(t, "llvm/test/Transforms", ".ll") {
		text := testenv.ReadFile(t, testenv.LLVM21(t, path))
		if generator, _ := testfile.Parse(path, text).Generator(); generator.Tool != "update_test_checks.py" {
			continue
		}
		c := changetest.FromTexts(nil, map[string]string{path: text})
		for _, check := range methods.File(t.Context(), c, c.Files[0], settings).Checks {
			if check.Detail != counted {
				unread++
				t.Logf("%s:%d: %s", path, check.RunLine, check.Detail)
			}
		}
	}
	fmt.Printf("| %d verdicts | %d RUN lines not judged | %d functions not lifted | %.1f%% |\n",
		functions+unread, unread, unlifted, 100*float64(unread+unlifted)/float64(functions+unread))
}
