package e2e

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/testenv"
)

// runStep runs a script of action.yml as a runner does, and returns what it prints.
func runStep(t *testing.T, name string, env ...string) string {
	t.Helper()
	var action struct {
		Runs struct{ Steps []struct{ Name, Run string } }
	}
	if err := yaml.Unmarshal([]byte(testenv.ReadFile(t, testenv.Root("action.yml"))), &action); err != nil {
		t.Fatal(err)
	}
	for _, step := range action.Runs.Steps {
		if step.Name == name {
			script := exec.CommandContext(t.Context(), testenv.Tool(t, "bash"), "-eo", "pipefail", "-c", step.Run)
			script.Env = append(append(os.Environ(), "GITHUB_API_URL="+noGitHub), env...)
			output, err := script.CombinedOutput()
			if err != nil {
				t.Fatalf("%s: %v\n%s", name, err, output)
			}
			return string(output)
		}
	}
	t.Fatalf("the action has no step %q", name)
	return ""
}

func TestTheActionBuildsNoAppAndReviews(t *testing.T) {
	t.Parallel()
	gh, _, _ := openPull(t, fake.Spec{Head: passWith(removedZExt)})
	temp := t.TempDir()
	runStep(t, "Build reviewbot", "GITHUB_ACTION_PATH="+testenv.Root(), "RUNNER_TEMP="+temp)
	built, err := buildinfo.ReadFile(filepath.Join(temp, "reviewbot"))
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range []string{"riverqueue", "sqlite", "pgx", "client_golang", "ghinstallation"} {
		if strings.Contains(built.String(), part) {
			t.Errorf("the action builds %s", part)
		}
	}
	output := runStep(t, "Review", "RUNNER_TEMP="+temp, "HOME="+temp, "XDG_CACHE_HOME="+temp, "GITHUB_API_URL="+gh.URL, "GITHUB_TOKEN="+fake.Token,
		"GITHUB_REPOSITORY=llvm/llvm-project", "GITHUB_STEP_SUMMARY=", "PULL_REQUEST=1", "FAIL_ON=never", "POST=false", "LLVM_BIN=")
	wantContains(t, output, "::error file="+passPath)
}

func TestTheActionPassesTheBuildAsOneWord(t *testing.T) {
	t.Parallel()
	temp := t.TempDir()
	if err := os.WriteFile(filepath.Join(temp, "reviewbot"), []byte("#!/bin/sh\nprintf '<%s>' \"$@\"\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	wantContains(t, runStep(t, "Review", "RUNNER_TEMP="+temp, "LLVM_BIN=my build/$bin"), "<--llvm-bin=my build/$bin><-->")
}

func TestTheActionsCacheKeyFollowsItsSources(t *testing.T) {
	t.Parallel()
	keyOf := func(source string) string {
		dir, output := t.TempDir(), filepath.Join(t.TempDir(), "output")
		writeFiles(t, dir, tree{"go.mod": "module reviewbot\n", "cmd/main.go": source})
		runStep(t, "Identify reviewbot", "GITHUB_ACTION_PATH="+dir, "GITHUB_OUTPUT="+output)
		return testenv.ReadFile(t, output)
	}
	if first, same, other := keyOf("one"), keyOf("one"), keyOf("two"); first != same || first == other {
		t.Errorf("the keys are %q, %q and %q", first, same, other)
	}
}
