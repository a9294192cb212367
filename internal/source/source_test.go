package source

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/change"
)

type tree = map[string]string

func write(t *testing.T, dir string, files tree) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

type testRepo struct {
	*testing.T
	dir string
}

func newRepo(t *testing.T, files tree) testRepo {
	t.Helper()
	r := testRepo{t, t.TempDir()}
	r.git("init", "-b", "main")
	r.commit("Start", files)
	return r
}

func (r testRepo) git(args ...string) string {
	r.Helper()
	cmd := exec.CommandContext(r.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	output, err := cmd.Output()
	if err != nil {
		r.Fatalf("git %v: %v", args, err)
	}
	return string(output)
}

func (r testRepo) commit(message string, files tree) {
	r.Helper()
	write(r.T, r.dir, files)
	r.git("add", "-A")
	r.git("commit", "--allow-empty", "-m", message)
}

// numbered returns twelve distinct lines, after the given replacements.
func numbered(name string, pairs ...string) string {
	var text strings.Builder
	for i := 1; i <= 12; i++ {
		fmt.Fprintf(&text, "%s %02d\n", name, i)
	}
	return strings.NewReplacer(pairs...).Replace(text.String())
}

// describe states all that a review can learn of each file.
func describe(c *change.Change) []string {
	var lines []string
	for _, f := range c.Files {
		head, headErr := f.Head()
		base, baseErr := f.Base()
		var added change.Lines
		if diff, err := f.Diff(); err == nil {
			added = diff.Added
		}
		lines = append(lines, fmt.Sprintf("%s (%s, was %s, partial %t) adds %v: %q %v <- %q %v",
			f.Path, f.Status, f.OldPath, f.Partial, added, head, headErr, base, baseErr))
	}
	return lines
}

func wantSameChange(t *testing.T, want, got *change.Change) {
	t.Helper()
	if diff := cmp.Diff(describe(want), describe(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
