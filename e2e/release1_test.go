package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reviewbot/internal/github/fake"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

// release1 holds what the first release wrote, and a program that was written against it. Never edit those files.
func release1(elem ...string) string {
	return testenv.Root("e2e", "testdata", "release1", filepath.Join(elem...))
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(testenv.ReadFile(t, path)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func TestAProgramForTheFirstReleaseStillBuildsAndRuns(t *testing.T) {
	t.Parallel()
	gh, _, _ := openPull(t, fake.Spec{Head: passWith(ternary)})
	dir := t.TempDir()
	writeFiles(t, dir, tree{"go.work": fmt.Sprintf("go 1.26.0\nuse %q\nuse %q\n", testenv.Root(), release1("program"))})
	program := exec.CommandContext(t.Context(), "go", "run", ".")
	program.Dir = release1("program")
	program.Env = append(os.Environ(), "GOWORK="+filepath.Join(dir, "go.work"), "GITHUB_API_URL="+gh.URL, "GITHUB_TOKEN="+fake.Token)
	output, err := program.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	wantContains(t, string(output),
		"llvm/llvm-project#1 llvm/llvm-project#1 contributor false false 1 []\n", passPath+" added ",
		"ternary-statement "+passPath+" 2 2 true lower true true\n", "check-miscompile true error false true true\n",
		"@amdgcn.device.init()", "reviewer true 0 0\n", "absent: true false\n")
}

func TestAPullRequestSavedByTheFirstReleaseGivesItsFindings(t *testing.T) {
	t.Parallel()
	then := readJSON[report.Report](t, release1("saved.json"))
	now := run{}.report(t, "review", release1("saved"))
	if now.Target != then.Target || now.Title != then.Title || len(now.Skipped) > 0 || !slices.Equal(now.Reviewed, then.Reviewed) {
		t.Errorf("read %+v", now)
	}
	for i, place := range places(then) {
		if j := slices.Index(places(now), place); j < 0 || now.Findings[j].Fingerprint != then.Findings[i].Fingerprint {
			t.Errorf("%s is lost, or has another fingerprint", place)
		}
	}
	// The saved settings raise this rule's severity.
	if i := slices.Index(places(now), passPath+":3 ternary-statement"); i < 0 || now.Findings[i].Severity.String() != "warning" {
		t.Errorf("the target branch's settings were not read: %+v", now.Findings)
	}
}

// postedByRelease1 is a pull request, and what the first release had posted on it after two pushes.
type postedByRelease1 struct {
	Base, Head tree
	Reviews    []fake.Review
	Comments   []fake.Comment
}

func TestTheFirstReleasesMarkersAreHonoured(t *testing.T) {
	t.Parallel()
	stored := readJSON[postedByRelease1](t, release1("posted.json"))
	gh, pull, user := openPull(t, fake.Spec{Base: stored.Base, Head: stored.Head})
	pull.StartDraft(fake.Login, stored.Reviews[0].Body)
	for _, comment := range stored.Comments {
		pull.AddComment(comment)
	}
	pull.SubmitDraft(fake.Login)
	only := []string{"--rule=check-miscompile,constexpr-removed,ternary-statement,comment-typo"}
	user.post(t, "no review posted; 3 findings posted earlier", only...)
	if writes := gh.Writes(); len(writes) != 0 {
		t.Errorf("wrote %v", writes)
	}

	// The miscompile and the removed API are mended, and the nit that was marked as fixed is back.
	stored.Head[foldPath] = doublingTest("", rightFold)
	stored.Head[passPath] = strings.Replace(stored.Head[passPath], removedZExt, ternary, 1)
	pull.Push(stored.Head)
	user.post(t, "no review posted; 2 findings posted earlier; 2 comments marked as fixed; 1 comment no longer marked as fixed", only...)
}
