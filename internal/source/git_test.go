package source

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reviewbot/internal/change"
	"reviewbot/internal/change/changetest"
)

func TestGitComparesTheWorkTreeWithTheMergeBase(t *testing.T) {
	base := tree{"lib/a.cpp": numbered("a"), "lib/b.cpp": numbered("b"), ".gitignore": "build/\n"}
	r := newRepo(t, base)
	r.git("switch", "-c", "topic")
	r.commit("Fix a crash\n\nDetails.", tree{"lib/a.cpp": numbered("a", "a 03", "committed")})
	r.git("switch", "main")
	r.commit("Move on", tree{"lib/b.cpp": "main's own\n"})
	r.git("switch", "topic")
	write(t, r.dir, tree{"lib/a.cpp": numbered("a", "a 03", "committed", "a 12", "unstaged"), "new é.ll": "untracked\n", "build/x.cpp": "ignored\n"})
	for _, setting := range []string{"diff.noprefix", "diff.relative", "diff.suppressBlankEmpty"} {
		r.git("config", setting, "true")
	}
	r.git("config", "color.ui", "always")

	c := must(Git(t.Context(), filepath.Join(r.dir, "lib"), "", "llvm/llvm-project"))
	wantSameChange(t, changetest.FromTexts(tree{"lib/a.cpp": base["lib/a.cpp"]},
		tree{"lib/a.cpp": numbered("a", "a 03", "committed", "a 12", "unstaged"), "new é.ll": "untracked\n"}), c)
	if c.Title != "Fix a crash" || c.Body != "Details." {
		t.Errorf("title %q, body %q", c.Title, c.Body)
	}
	if text, err := c.Target("lib/b.cpp"); text != "main's own\n" {
		t.Errorf("the target is not main's tip: %q, %v", text, err)
	}
	if _, err := c.Target("no such file"); !errors.Is(err, change.ErrAbsent) {
		t.Errorf("got %v", err)
	}
	if ranged := must(Git(t.Context(), r.dir, "main..topic", "")); len(ranged.Files) != 1 {
		t.Errorf("the range has %v", describe(ranged))
	}
}

func TestGitChoosesTheProjectsMainBranch(t *testing.T) {
	r := newRepo(t, nil)
	r.git("switch", "-c", "topic")
	r.commit("Work", tree{"a.cpp": "work\n"})
	wantBase := func(name string) {
		t.Helper()
		if c := must(Git(t.Context(), r.dir, "", "llvm/llvm-project")); !strings.Contains(string(c.Notes[0]), "`"+name+"`") || len(c.Files) != 1 {
			t.Errorf("want %s: %s, %d files", name, c.Notes[0], len(c.Files))
		}
	}
	r.git("update-ref", "refs/remotes/origin/topic", "HEAD")
	r.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/topic")
	wantBase("main")
	r.git("update-ref", "refs/remotes/origin/main", "main")
	wantBase("origin/main")
	r.git("remote", "add", "llvm", "git@example.com:llvm/llvm-project.git")
	r.git("update-ref", "refs/remotes/llvm/main", "main")
	wantBase("llvm/main")
}

func TestGitDoesNotFollowLinks(t *testing.T) {
	r := newRepo(t, tree{"was-a-file.cpp": "text\n"})
	outside := write(t, t.TempDir(), tree{"private": "private\n"})
	for _, name := range []string{"was-a-file.cpp", "untracked.cpp"} {
		_ = os.Remove(filepath.Join(r.dir, name))
		if err := os.Symlink(filepath.Join(outside, "private"), filepath.Join(r.dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	c := must(Git(t.Context(), r.dir, "", ""))
	for _, file := range c.Files {
		if text, err := file.Head(); err == nil {
			t.Errorf("%s reads as %q", file.Path, text)
		}
	}
	if len(c.Files) != 2 {
		t.Errorf("got %v", describe(c))
	}
}

func TestGitErrors(t *testing.T) {
	r := newRepo(t, nil)
	_, err := Git(t.Context(), r.dir, "nope..HEAD", "")
	wantError(t, err, `"nope" is not a commit`)
	_, err = Git(t.Context(), t.TempDir(), "", "")
	wantError(t, err, "run this in a checkout")
	r.git("branch", "-m", "trunk")
	_, err = Git(t.Context(), r.dir, "", "")
	wantError(t, err, "name the base")
}
