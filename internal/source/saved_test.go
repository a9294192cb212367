package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
	"reviewbot/internal/finding"
	"reviewbot/internal/report"
)

func TestSavingKeepsAllThatWasRead(t *testing.T) {
	r := twoCommits(t)
	c := must(Git(t.Context(), r.dir, "main..topic", ""))
	_, _ = c.Target("lib/a.cpp")
	_, _ = c.Target("absent.h")
	dir := filepath.Join(t.TempDir(), "pr")
	if err := Save(dir, c, &report.Report{}); err != nil {
		t.Fatal(err)
	}

	saved := must(Saved(dir))
	wantSameChange(t, c, saved)
	for path, want := range map[string]error{"lib/a.cpp": nil, "absent.h": change.ErrAbsent, "lib/dos.cpp": change.ErrUnknown} {
		if _, err := saved.Target(path); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", path, err, want)
		}
	}
	wantError(t, CheckSaveDir(dir), "not empty")

	write(t, dir, tree{"head/lib/end.cpp": "edited\nx\ny\n"})
	if added := must(must(Saved(dir)).File("lib/end.cpp").Diff()).Added; !added.Has(1) || !added.Has(3) {
		t.Errorf("after an edit by hand, the added lines are %v", added)
	}
}

// Users keep directories like this one, so it must open in every later release.
func TestFormatVersion1Opens(t *testing.T) {
	c := must(Saved(write(t, t.TempDir(), tree{
		"pr.json": `{"version": 1, "name": "o/r#1", "title": "T", "body": "B", "absent": ["gone.h"], "notes": ["N"],
			"skipped": [{"path": "", "reason": "R"}],
			"files": [{"path": "new.cpp", "old_path": "old.cpp", "status": "modified", "patch": "@@ -1 +1,2 @@\n a\n+b"},
			          {"path": "README", "status": "added"}]}`,
		"head/new.cpp": "a\nb\n", "base/old.cpp": "a\n", "target/x.h": "x\n",
	})))
	file := c.File("new.cpp")
	_, absent := c.Target("gone.h")
	if c.Name+c.Title+c.Body != "o/r#1TB" || len(c.Files) != 2 || len(c.Notes) != 1 || len(c.Skipped) != 1 || file.OldPath != "old.cpp" ||
		file.Patch == "" || must(file.Base()) != "a\n" || must(c.Target("x.h")) != "x\n" || !errors.Is(absent, change.ErrAbsent) {
		t.Errorf("got %+v, %v", c, describe(c))
	}
}

func TestOnlyHeadIsRequired(t *testing.T) {
	dir := write(t, t.TempDir(), tree{"head/a.cpp": "a\nb\n", "base/a.cpp": "a\n", "head/new.ll": "n\n", "base/gone.ll": "g\n"})
	wantSameChange(t, changetest.FromTexts(tree{"a.cpp": "a\n", "gone.ll": "g\n"}, tree{"a.cpp": "a\nb\n", "new.ll": "n\n"}), must(Saved(dir)))
}

func TestBadSavedPullRequests(t *testing.T) {
	for want, files := range map[string]tree{
		"no head/ directory":     {"a.cpp": ""},
		"not a valid manifest":   {"head/a": "", "pr.json": "{"},
		"upgrade reviewbot":      {"head/a": "", "pr.json": `{"version": 99}`},
		"outside the repository": {"head/a": "", "pr.json": `{"files": [{"path": "../a"}]}`},
	} {
		_, err := Saved(write(t, t.TempDir(), files))
		wantError(t, err, want)
	}
}

func TestSaveAndFixStayInTheirDirectory(t *testing.T) {
	outer := write(t, t.TempDir(), tree{"x.cpp": "a\n", "checkout/keep": ""})
	c := changetest.FromTexts(nil, tree{"../../x.cpp": "overwritten\n"})
	wantError(t, Save(filepath.Join(outer, "pr"), c, &report.Report{}), "outside the repository")

	file := changetest.FromTexts(nil, tree{"../x.cpp": "a\n"}).Files[0]
	_, err := Checkout{Dir: filepath.Join(outer, "checkout")}.Fix(file, []finding.Finding{{Line: 1, EndLine: 1, Suggestion: new("b")}})
	wantError(t, err, "outside the checkout")
	if got := string(must(os.ReadFile(filepath.Join(outer, "x.cpp")))); got != "a\n" {
		t.Errorf("the file outside is now %q", got)
	}
}

func TestFixLeavesAnotherVersionAlone(t *testing.T) {
	checkout := Checkout{Dir: write(t, t.TempDir(), tree{"a.cpp": "long line\r\n", "b.cpp": "edited since\n"})}
	c := changetest.FromTexts(nil, tree{"a.cpp": "long line\n", "b.cpp": "long line\n"})
	fixes := []finding.Finding{{Line: 1, EndLine: 1, Suggestion: new("short")}}
	if n := len(must(checkout.Fix(c.File("a.cpp"), fixes))); n != 1 || string(must(checkout.read("a.cpp"))) != "short\r\n" {
		t.Errorf("got %q", must(checkout.read("a.cpp")))
	}
	_, err := checkout.Fix(c.File("b.cpp"), fixes)
	wantError(t, err, "not the text that was reviewed")
}
