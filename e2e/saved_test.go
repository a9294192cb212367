package e2e

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"reviewbot/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the expected reviews under testdata/prs")

func TestSavedPullRequestsGetTheirExpectedReviews(t *testing.T) {
	dirs, err := os.ReadDir(testenv.Root("testdata", "prs"))
	if err != nil {
		t.Fatal(err)
	}
	for _, dir := range dirs {
		t.Run(dir.Name(), func(t *testing.T) {
			t.Parallel()
			saved := filepath.Join("testdata", "prs", dir.Name())
			for format, golden := range map[string]string{"text": "review.txt", "markdown": "review.md"} {
				got := run{dir: testenv.Root()}.reviewbot(t, "review", saved, "--format", format)
				if *update {
					writeFiles(t, testenv.Root(saved), map[string]string{golden: got.stdout})
				}
				if diff := cmp.Diff(testenv.ReadFile(t, testenv.Root(saved, golden)), got.stdout); diff != "" || got.status != 0 {
					t.Errorf("%s, status %d (-want +got; -update accepts):\n%s%s", golden, got.status, diff, got.stderr)
				}
			}
		})
	}
}

func TestREADMEShowsARealReview(t *testing.T) {
	review := testenv.ReadFile(t, testenv.Root("testdata", "prs", "fold-negation", "review.txt"))
	_, sample, _ := strings.Cut(testenv.ReadFile(t, testenv.Root("README.md")), "```text\n")
	sample, _, _ = strings.Cut(sample, "```")
	// The README wraps long lines, and cuts where it shows an ellipsis.
	unwrap := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for part := range strings.SplitSeq(sample, "…") {
		wantContains(t, unwrap(review), unwrap(part))
	}
	if sample == "" {
		t.Error("the README has no sample")
	}
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	got := run{}.reviewbot(t, "rules", "--markdown").stdout
	if diff := cmp.Diff(testenv.ReadFile(t, testenv.Root("docs", "rules.md")), got); diff != "" {
		t.Errorf("docs/rules.md is stale; run `go generate ./rules`:\n%s", diff)
	}
}
