// Package testenv finds what tests need from outside the repository. A test
// whose need is missing skips on a user's machine and fails when CI=true.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	return filepath.Join(root, filepath.Join(elem...))
}

// root is found from the directory that a test starts in, as -trimpath hides the sources' paths.
var root = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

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

// LLVMBin returns the directory that holds the opt and llc of one of Debian's releases of LLVM.
func LLVMBin(tb testing.TB, release int) string {
	tb.Helper()
	opt, err := filepath.EvalSymlinks(Tool(tb, fmt.Sprint("opt-", release)))
	if err != nil {
		tb.Fatal(err)
	}
	return filepath.Dir(opt)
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
