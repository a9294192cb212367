package testenv

import (
	"os/exec"
	"path/filepath"
	"testing"
)

// Binary builds reviewbot as users do and returns its path.
func Binary(tb testing.TB) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "reviewbot")
	build := exec.CommandContext(tb.Context(), "go", "build", "-o", path, "./cmd/reviewbot")
	build.Dir = Root()
	if output, err := build.CombinedOutput(); err != nil {
		tb.Fatalf("go build: %v\n%s", err, output)
	}
	return path
}
