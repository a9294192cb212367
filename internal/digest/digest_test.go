package digest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"reviewbot/internal/digest"
	"reviewbot/internal/report"
	"reviewbot/internal/testenv"
)

func describe(d report.TestDigest) string {
	var b strings.Builder
	for _, c := range d.Changed {
		fmt.Fprintf(&b, "%s %s at %d: %d to %d\n", c.Function, c.Prefix, c.Line, c.Before, c.After)
	}
	list := func(title string, items []string) {
		for _, item := range items {
			fmt.Fprintf(&b, "%s: %s\n", title, item)
		}
	}
	list("renamed", d.Renamed)
	list("removed", d.RemovedFunctions)
	list("removed run", d.RemovedRuns)
	list("untransformed", d.Untransformed)
	return b.String()
}

// Each archive holds the base, the head and the digest, in that order.
func TestScenarios(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatal("no scenarios", err)
	}
	for _, name := range names {
		files := txtar.Parse([]byte(testenv.ReadFile(t, name))).Files
		got := digest.Test(files[1].Name, string(files[0].Data), string(files[1].Data))
		if diff := cmp.Diff(string(files[2].Data), describe(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestAnUnchangedTestHasAnEmptyDigest(t *testing.T) {
	for _, c := range testenv.Every(20, testenv.Corpus(t, "lit")) {
		text := testenv.ReadFile(t, c.Files[0])
		if got := digest.Test(c.ID, text, text+"\n"); !got.IsEmpty() {
			t.Errorf("%s:\n%s", c.ID, describe(got))
		}
	}
}

// The two checks of a miscompile differ in meaning, so never in names alone.
func TestAMiscompileIsNeverARenaming(t *testing.T) {
	for _, c := range testenv.Corpus(t, "miscompiles") {
		dir := filepath.Dir(c.Files[0])
		got := digest.Test("t.ll", testenv.ReadFile(t, filepath.Join(dir, "bad.ll")), testenv.ReadFile(t, filepath.Join(dir, "good.ll")))
		if len(got.Changed) == 0 {
			t.Errorf("%s:\n%s", c.ID, describe(got))
		}
	}
}
