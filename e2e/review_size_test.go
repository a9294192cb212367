package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheLimitOnAReviewsSizeHoldsFileByFile(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	line := "; " + strings.Repeat("x", 1021) + "\n"
	writeFiles(t, dir, tree{"t00.ll": strings.Repeat(line, 19<<10)})
	for i := 1; i < 20; i++ {
		if err := os.Link(filepath.Join(dir, "t00.ll"), filepath.Join(dir, fmt.Sprintf("t%02d.ll", i))); err != nil {
			t.Fatal(err)
		}
	}
	got := run{dir: dir}.report(t, "check", ".", "--rule", "final-newline")
	if len(got.Reviewed) != 256/19 || len(got.Skipped) != 20-256/19 {
		t.Fatalf("reviewed %v, and skipped %v", got.Reviewed, got.Skipped)
	}
	wantContains(t, string(got.Skipped[0].Reason), "limit of 256 MiB")
}
