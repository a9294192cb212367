package testenv

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
)

// Binary returns the path of reviewbot, built from this checkout. Go's build
// cache holds it, so that all test packages share one build.
func Binary(tb testing.TB) string {
	tb.Helper()
	path, err := build()
	if err != nil {
		tb.Fatalf("building reviewbot: %v\n%s", err, path)
	}
	return path
}

var build = sync.OnceValues(func() (string, error) {
	// go test reuses a result until a directory that the test listed has changed.
	if err := filepath.WalkDir(Root(), skipHidden); err != nil {
		return "", err
	}
	// Packages take turns: a second build would write the cached file while the first package runs it.
	root, err := os.Open(Root())
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := syscall.Flock(int(root.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	cmd := exec.Command("go", "tool", "-n", "reviewbot")
	cmd.Dir = Root()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	path, err := cmd.Output()
	if err != nil {
		return stderr.String(), err
	}
	return strings.TrimSpace(string(path)), nil
})

func skipHidden(path string, entry fs.DirEntry, err error) error {
	if err == nil && entry.IsDir() && path != Root() && strings.HasPrefix(entry.Name(), ".") {
		return filepath.SkipDir
	}
	return err
}
