// Package e2e tests the built binary as its users run it.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// run is one invocation of the binary.
type run struct {
	dir   string
	env   []string
	stdin string
}

type result struct {
	stdout, stderr string
	status         int
	process        *os.ProcessState
}

// noGitHub is a closed port on loopback, for runs that must not need GitHub.
const noGitHub = "http://127.0.0.1:1/"

// reviewbot runs the binary with none of the user's tokens, settings or caches.
func (r run) reviewbot(tb testing.TB, args ...string) result {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), testenv.Binary(tb), args...)
	cmd.Dir, cmd.Stdin = r.dir, strings.NewReader(r.stdin)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + tb.TempDir(), "GITHUB_API_URL=" + noGitHub}, r.env...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		tb.Fatal(err)
	}
	return result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), cmd.ProcessState}
}

// report runs a command that must succeed, with --format json.
func (r run) report(tb testing.TB, args ...string) report.Report {
	tb.Helper()
	got := r.reviewbot(tb, append(args, "--format", "json")...)
	if got.status != 0 {
		tb.Fatalf("reviewbot %v exited with %d: %s", args, got.status, got.stderr)
	}
	var decoded report.Report
	if err := json.Unmarshal([]byte(got.stdout), &decoded); err != nil {
		tb.Fatalf("%v in:\n%s", err, got.stdout)
	}
	return decoded
}

// wantFailure expects exit status 2 and one line on stderr with all the given parts.
func (r result) wantFailure(tb testing.TB, parts ...string) {
	tb.Helper()
	if r.status != 2 || strings.Count(r.stderr, "\n") != 1 {
		tb.Errorf("want status 2 and one line, got %d and:\n%s", r.status, r.stderr)
	}
	wantContains(tb, r.stderr, parts...)
}

func wantContains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func writeFiles(tb testing.TB, dir string, files map[string]string) {
	tb.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			tb.Fatal(err)
		}
	}
}
