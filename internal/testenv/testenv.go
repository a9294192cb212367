// Package testenv finds what tests need from outside the repository. A test
// whose need is missing skips on a user's machine and fails when CI=true.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Missing skips the test, or fails it in CI, where nothing may be missing.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") == "true" {
		tb.Fatalf("%s is missing, and CI must provide it", what)
	}
	tb.Skipf("%s is missing", what)
}

// Root returns a path inside the repository.
func Root(elem ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", filepath.Join(elem...))
}

// Shared returns a path inside the test material kept beside the repository.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	path := Root("..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}

// Tool returns the path of an oracle, such as opt-22.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, name)
	}
	return path
}

// ReadFile returns a file's content, or fails the test.
func ReadFile(tb testing.TB, path string) string {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}
