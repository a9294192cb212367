package source

import (
	"errors"
	"strings"
	"testing"

	"reviewbot/internal/change"
)

// twoCommits returns a repository whose topic branch edits, adds, renames and removes files.
func twoCommits(t *testing.T) testRepo {
	t.Helper()
	r := newRepo(t, tree{
		"lib/a.cpp": "\uFEFF" + numbered("a"), "lib/old name.cpp": numbered("o"), "lib/gone.cpp": "gone\n",
		"lib/dos.cpp": numbered("d", "\n", "\r\n"), "lib/end.cpp": "x\n",
	})
	r.git("switch", "-c", "topic")
	r.git("mv", "lib/old name.cpp", "lib/née.cpp")
	r.git("rm", "lib/gone.cpp")
	r.commit("Fix a crash\n\n- a list\n- of things", tree{"lib/a.cpp": "\uFEFF" + numbered("a", "a 02", "first"), "test/new.ll": "one\n", "lib/end.cpp": "x\ny\n"})
	r.commit("Go on", tree{
		"lib/a.cpp": "\uFEFF" + numbered("a", "a 02", "first", "a 11", "second"), "test/new.ll": "one\ntwo",
		"lib/née.cpp": numbered("o", "o 05", "edited"), "lib/dos.cpp": numbered("d", "\n", "\r\n", "d 06", "edited"),
	})
	return r
}

func TestPatchInEveryFormGivesWhatGitGives(t *testing.T) {
	r := twoCommits(t)
	want := must(Git(t.Context(), r.dir, "main..topic", ""))
	plain := r.git("diff", "main", "topic")
	forms := tree{
		"diff":             plain,
		"CRLF":             strings.ReplaceAll(strings.ReplaceAll(plain, "\r", ""), "\n", "\r\n"),
		"no final newline": strings.TrimSuffix(plain, "\n"),
		"no context":       r.git("diff", "-U0", "main", "topic"),
		"no prefix":        r.git("diff", "--no-prefix", "main", "topic"),
		"series":           r.git("format-patch", "--stdout", "main"),
	}
	for _, branch := range []string{"main", "topic"} {
		r.git("switch", branch)
		for name, patch := range forms {
			t.Run(name+" on "+branch, func(t *testing.T) {
				wantSameChange(t, want, must(Patch("p", must(change.Decode([]byte(patch))), Checkout{Dir: r.dir})))
			})
		}
	}
	if c := must(Patch("p", forms["series"], Checkout{Dir: r.dir})); len(c.Commits) != 2 || c.Commits[0].Title != "Fix a crash" {
		t.Errorf("commits %q", c.Commits)
	}
}

const hunk = "@@ -4,3 +4,3 @@\n a 04\n-a 05\n+edited\n a 06\n"

func TestPatchAppliesWhereItsLinesHaveMoved(t *testing.T) {
	dir := write(t, t.TempDir(), tree{"lib/a.cpp": "new\nlines\n" + numbered("a")})
	for _, header := range []string{
		"--- a/lib/a.cpp\n+++ b/lib/a.cpp\n",
		"--- lib/a.cpp\n+++ lib/a.cpp\n",
		"--- old/lib/a.cpp\t2026-01-01 00:00:00 +0000\n+++ new/lib/a.cpp\t2026-01-01 00:00:00 +0000\n",
	} {
		file := must(Patch("p", header+hunk, Checkout{Dir: dir})).File("lib/a.cpp")
		if file == nil || file.Partial || !must(file.Diff()).Added.Has(7) {
			t.Errorf("%q: got %+v", header, file)
		}
	}
}

func TestPatchThatDoesNotApplyGivesItsHunksAndSaysSo(t *testing.T) {
	c := must(Patch("p", "--- a/lib/a.cpp\n+++ b/lib/a.cpp\n"+hunk, Checkout{Dir: t.TempDir()}))
	file := c.File("lib/a.cpp")
	if head := must(file.Head()); !file.Partial || head != "\n\n\na 04\nedited\na 06\n" || len(c.Notes) != 1 {
		t.Errorf("got %q, notes %v", head, c.Notes)
	}
	if _, err := c.Target("lit.local.cfg"); !errors.Is(err, change.ErrUnknown) {
		t.Errorf("an unrelated directory was trusted: %v", err)
	}
}

func TestPatchCannotSupplyItsOwnSettings(t *testing.T) {
	dir := write(t, t.TempDir(), tree{"settings": numbered("a", "a 05", "edited")})
	if text := must(must(Patch("p", "--- a/settings\n+++ b/settings\n"+hunk, Checkout{Dir: dir})).Target("settings")); text != numbered("a") {
		t.Errorf("got %q", text)
	}
}

func TestBadPatches(t *testing.T) {
	const header = "diff --git a/a.cpp b/a.cpp\n--- a/a.cpp\n+++ b/a.cpp\n"
	for patch, want := range map[string]string{
		"int main() {}\n":                         "not a diff",
		hunk:                                      "not a valid diff",
		header + hunk[:len(hunk)-6]:               "not a valid diff",
		header + hunk + "+dropped\n":              "the hunk at line 4 is longer than its header says",
		"\x1b[1mdiff --git a/a b/a\x1b[m\n":       "--no-color",
		"diff --cc a.cpp\n":                       "merge",
		"--- a/../x.cpp\n+++ b/../x.cpp\n" + hunk: "outside the repository",
		"--- /etc/x.cpp\n+++ /etc/x.cpp\n" + hunk: "outside the repository",
	} {
		_, err := Patch("p", patch, Checkout{Dir: t.TempDir()})
		wantError(t, err, want)
	}
}
